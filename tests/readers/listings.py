"""Small listings in VASL's format, of made-up vehicles."""

import csv
import io

TANK = {
    **{"count": "6", "name": "Badger <i>MT</i>", "weight": "21.5", "bpv": "50", "size": "0", "af": "6/4"},
    **{"ta": "", "ot": "", "cs": "5", "mp": "14", "gp": "", "gt": "T", "ma": "T75L", "rof_ife": "1", "breakdown": ""},
    **{"intensive_fire": "", "bmg": "2", "cmg": "4", "aamg": "", "sa": "", "ammunition": ""},
    **{"smoke_depletion": "", "transport": "", "piece": "bdg", "overrides": "nat=it"},
}


def listing(*changes: dict[str, str], delimiter: str = ",") -> bytes:
    """One row for each set of changes to the Badger."""
    file = io.StringIO()
    writer = csv.DictWriter(file, TANK, delimiter=delimiter)
    writer.writeheader()
    writer.writerow({"count": "<b>#</b>", "name": "<b>Vehicle</b>", "weight": "<b>Tons</b>", "bpv": "<b>BPV</b>"})
    writer.writerows(TANK | change for change in changes)
    return file.getvalue().encode()
