"""The chart of nations: whose counters each uses, its traits, its To Hit colour and its crews' morale (A25, D5.1)."""

from rules.core.dates import EARLIEST, Month, in_span, read_dated
from rules.units.armor_leaders import morale_of
from rules.units.counters import Armed, Counter, Gun, Vehicle
from rules.units.markers import Marker
from seeds import chart

_ROWS = {row["nation"]: row for row in chart("nations")}
# The row that a nation is `like` fills its blanks.
_NATIONS = {
    nation: {column: cell or _ROWS.get(row["like"], row)[column] for column, cell in row.items()}
    for nation, row in _ROWS.items()
}


def national(nation: str, column: str) -> str:
    """The nation's cell in that column. It is blank for a nation that the chart lacks."""
    return _NATIONS[nation][column] if nation in _NATIONS else ""


def class_has(nation: str, column: str, quality: str, date: Month | None) -> bool:
    """Whether a trait's cell lists that class. A game with no date takes the trait as it was at first."""
    listed = map(read_dated, national(nation, column).split())
    return any(word in ("all", quality or "none") and in_span(date or EARLIEST, dates, "A25") for word, dates in listed)


def is_minor(nation: str) -> bool:
    return nation not in _NATIONS or (national(nation, "like") or nation).endswith("-minor")


def _row(counter: Counter) -> dict[str, str]:
    return _NATIONS.get(counter.nation) or _NATIONS[f"{counter.side}-minor"]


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
    if vehicle.leader:  # D3.42
        return morale_of(vehicle.leader)
    return vehicle.crew_morale or int(_row(vehicle)["afv_morale" if vehicle.armored else "unarmored_morale"])
