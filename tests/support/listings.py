"""Small listings in VASL's format, of made-up vehicles and Guns."""

import csv
import io

TANK = {
    **{"count": "6", "name": "Badger <i>MT</i>", "weight": "21.5", "bpv": "50", "size": "0", "af": "6/4"},
    **{"ta": "", "ot": "", "cs": "5", "mp": "14", "gp": "", "gt": "T", "ma": "T75L", "rof_ife": "1", "breakdown": ""},
    **{"intensive_fire": "", "bmg": "2", "cmg": "4", "aamg": "", "sa": "", "ammunition": ""},
    **{"smoke_depletion": "", "transport": "", "notes": "1", "piece": "bdg", "overrides": "nat=it"},
}
GUN = {
    **{"count": "4", "name": "Hornet", "gun_type": "AT", "caliber": "60L", "rof_ife": "2", "breakdown": ""},
    **{"range": "140", "manhandling": "9", "target_size": "1", "special": "NT", "bpv": "33"},
    **{"piece": "itAT60L", "overrides": "", "reverse": ""},
}


def listing(*changes: dict[str, str], delimiter: str = ",") -> bytes:
    """One row for each set of changes to the Badger."""
    return _file(TANK, changes, delimiter)


def ordnance(*changes: dict[str, str], delimiter: str = ",") -> bytes:
    """One row for each set of changes to the Hornet."""
    return _file(GUN, changes, delimiter)


def _file(usual: dict[str, str], changes: tuple[dict[str, str], ...], delimiter: str) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, usual, delimiter=delimiter)
    writer.writeheader()
    writer.writerow({"count": "<b>#</b>", "name": "<b>Name</b>", "bpv": "<b>BPV</b>"})
    writer.writerows(usual | change for change in changes)
    return file.getvalue().encode()


def lined(line: str, calibre: str) -> str:
    return f'<span style="text-decoration:{line}">{calibre}</span>'
