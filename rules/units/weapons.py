"""Support weapons: the MG and ATR of each nation, and the other light anti-tank weapons (C13)."""

from typing import NamedTuple

from rules.core.dates import LATEST, Month, in_span, read_dated, read_month
from rules.core.sides import NATIONS
from rules.core.text import fold
from rules.units.counters import Weapon
from rules.units.markers import Marker
from seeds import chart

NEVER = 13


class Launcher(NamedTuple):
    """A PF, PSK, BAZ or PIAT."""

    name: str
    since: Month
    basic_to_hit: tuple[str, ...]  # The numbers are by range, and some have dates.
    basic_tk: int
    unarmored_tk: int
    fp: int
    removed_on: int
    malfunctions_on: int

    @property
    def backblast(self) -> bool:
        return self.name != "PIAT"

    def to_hit(self, range: int, date: Month | None) -> int | None:
        number, dates = read_dated("".join(self.basic_to_hit[range : range + 1]))
        return int(number) if number and in_span(date, dates, "C13.3") else None


LAUNCHERS = {
    row["weapon"]: Launcher(
        row["weapon"],
        read_month(row["since"]),
        tuple(row[str(range)] for range in range(6)),
        int(row["basic_tk"]),
        int(row["unarmored"]),
        int(row["fp"]),
        int(row["removed_on"] or NEVER),
        int(row["malfunctions_on"] or NEVER),
    )
    for row in chart("latw")
}
_FIGURES = {(row["nation"], row["type"]): row for row in chart("weapons")}
SW_TYPES = tuple(dict.fromkeys([*(type for _, type in _FIGURES), "PSK", "BAZ", "BAZ 43", "BAZ 44", "BAZ 45", "PIAT"]))
SW_CALLED = {fold(name): name for name in SW_TYPES} | {"panzerschreck": "PSK", "bazooka": "BAZ"}


def model_of(weapon: Weapon) -> str:
    """The weapon's type without the nation, such as `LMG`. A scrounged one may go by its vehicle's own word for it."""
    bare = weapon.type.removeprefix(f"{_maker_of(weapon).title()} ").removeprefix("British ")
    return SW_CALLED.get(fold(bare), bare)


def _maker_of(weapon: Weapon) -> str:
    """The nation that the weapon's type begins with, which for a lent weapon is not its owner's."""
    first = weapon.type.partition(" ")[0].lower()
    return first if first in NATIONS else weapon.nation


def launcher_of(weapon: Weapon, date: Month | None) -> Launcher | None:
    """The figures of a PF, PSK, BAZ or PIAT. A BAZ with no year is the latest that there is at that date."""
    if (model := model_of(weapon)) != "BAZ":
        return LAUNCHERS.get(model)
    bazookas = [each for name, each in LAUNCHERS.items() if name.startswith("BAZ")]
    return next((each for each in bazookas[::-1] if in_span(date, (each.since, LATEST), "C13.4")), bazookas[0])


class Firearm(NamedTuple):
    """A MG or an ATR."""

    fp: int
    range: int
    rof: int
    b: int
    heavy: bool


def _figures(weapon: Weapon, model: str | None = None) -> dict[str, str]:
    """The weapon's row in the chart. A nation that the chart lacks takes the Russian figures."""
    model, nation = model or model_of(weapon), _maker_of(weapon)
    return _FIGURES.get((nation, model)) or _FIGURES.get(("russian", model), {})


def firearm_of(weapon: Weapon) -> Firearm | None:
    """The figures of a MG or an ATR (A9.8). Of dismantled MG only the German ones fire, and those as a LMG."""
    dismantled = weapon.has(Marker.DISMANTLED)
    if not (row := _figures(weapon)) or (dismantled and weapon.nation != "german"):
        return None
    row = _figures(weapon, "LMG") if dismantled else row
    return Firearm(int(row["firepower"]), int(row["range"]), int(row["rof"] or 0), int(row["b"]), int(row["pp"]) > 1)


def portage_of(weapon: Weapon) -> int:
    """The weapon's PP. A dismantled weapon has half, rounded up (A9.8)."""
    pp = int(_figures(weapon).get("pp", 5 if "mortar" in weapon.type else 1))
    return (pp + 1) // 2 if weapon.has(Marker.DISMANTLED) else pp


def breaks_on(weapon: Weapon) -> int:
    return int(_figures(weapon).get("b", 12))


def repaired_on(weapon: Weapon) -> int:
    return 2 if model_of(weapon) == "PIAT" else int(_figures(weapon).get("repair", 1))  # C13.63
