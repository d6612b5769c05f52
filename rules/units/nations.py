"""What goes by nation: the colour of the To Hit numbers, and a crew's morale (A25, D5.1)."""

from rules.core.dates import Month, in_span, read_dated
from rules.units.counters import Armed, Counter, Gun, Vehicle
from rules.units.markers import Marker
from seeds import chart

_NATIONS = {row["nation"]: row for row in chart("nations")}


def is_minor(nation: str) -> bool:
    return nation not in _NATIONS or nation.endswith("-minor")


def _row(counter: Counter) -> dict[str, str]:
    return _NATIONS[f"{counter.side}-minor" if is_minor(counter.nation) else counter.nation]


def fires_on_red(firer: Armed, date: Month | None) -> bool:
    """Whether the firer uses the red To Hit numbers (A21.12, A25.242, A25.32, A25.52, A25.6, A25.79, A25.83)."""
    noted = firer.figures.known.red_to_hit
    if firer.has(Marker.CAPTURED) or (noted and in_span(date, noted, "C3.3")):
        return True
    if firer.figures.known.black_to_hit:
        return False
    colours = map(read_dated, _row(firer)["guns" if isinstance(firer, Gun) else "vehicles"].split())
    return any(colour == "red" and in_span(date, dates, "C3.3") for colour, dates in colours)


def crew_morale(vehicle: Vehicle) -> int:
    return int(_row(vehicle)["afv_morale" if vehicle.armored else "unarmored_morale"])
