"""Support weapons: the chart of each nation's, and the light anti-tank weapons (C13)."""

import re
from typing import NamedTuple

from msgspec.structs import astuple

from rules.core.dates import LATEST, Month, in_span, read_dated, read_month
from rules.core.sides import NATIONS, side_of
from rules.core.text import fold
from rules.units.columns import read_ammo
from rules.units.counters import Counter, Weapon
from rules.units.figures import Mortar, calibre
from rules.units.markers import Marker
from rules.units.nations import national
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
SW_CALLED = {fold(name): name for name in SW_TYPES} | {
    **{"panzerschreck": "PSK", "bazooka": "BAZ", "mortar": "MTR"},
    **{"flamethrower": "FT", "demolitioncharge": "DC", "fieldphone": "Phone"},
    **dict.fromkeys(("5cmlegrw", "5cmlegrw36", "50mmrmobr40", "m260mmmortar", "oml2inmortar", "2inmortar"), "MTR"),
    **{"50cal": ".50 HMG", "50calhmg": ".50 HMG"},
}
MAKERS = {"PSK": "german", "PIAT": "british", "BAZ": "american"}  # Each launcher has one set of figures.
MG_FAMILIES = ("LMG", "MMG", "HMG")
# The bot fires these only in a battle. Each has its name and its rule.
IN_BATTLES_ONLY = {
    "MTR": ("fire by a light mortar", "C9.2"),
    "FT": ("flamethrowers", "A22.1"),
    "DC": ("Demolition Charges", "A23.1"),
}
LIGHT_MORTARS_UP_TO = 60
_SCROUNGED_MORTAR = re.compile(r"[0-9]{1,3}(\.[0-9]+)?mm mortar")
_BY_CALIBRE = re.compile(r"([0-9]{2})(?:mm)?(?:mtr|mortar)")
LEAST_RANGE = 2  # This range stands in for the figure of a mortar that has none.
RADIOS = ("Radio", "Phone")  # Either reaches a battery, and neither fires (C1.2, C1.23).


def model_of(weapon: Weapon) -> str:
    """The weapon's type without the nation, such as `LMG`. A scrounged one may go by its vehicle's own word for it."""
    bare = weapon.type.removeprefix(f"{maker_of(weapon).title()} ").removeprefix("British ")
    return SW_CALLED.get(fold(bare), bare)


def family_of(model: str) -> str:
    """What a model in the chart is a variant of: `LMG` for a `LMG(g)`, and `MTR` for a `37mm MTR`."""
    return model.partition("(")[0].rpartition(" ")[2] if model in SW_TYPES else ""


def is_mg(weapon: Weapon) -> bool:
    return family_of(model_of(weapon)) in MG_FAMILIES


def maker_of(weapon: Weapon) -> str:
    """The nation that the weapon's type begins with, which for a lent weapon is not its owner's."""
    first = weapon.type.partition(" ")[0].lower()
    return first if first in NATIONS else weapon.nation


def captured_in_friendly_hands(weapon: Weapon, nation: str) -> bool | None:
    """Whether the weapon counts as captured for an ally of its maker, or None if that is never so.

    An American mortar or BAZ does for the British (A25.35), and any French SW for all but the French (A25.56).
    """
    maker, model = maker_of(weapon), model_of(weapon)
    if side_of(maker) != side_of(nation):
        return None
    if maker == "american" and (family_of(model) == "MTR" or model.startswith("BAZ")):
        return "british" in (nation, national(nation, "like"))
    return nation != "french" if maker == "french" else None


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


def _own_row(nation: str, model: str) -> dict[str, str] | None:
    sources = (nation, national(nation, "weapons_like"), national(nation, "like"))
    return next((_FIGURES[whose, model] for whose in sources if (whose, model) in _FIGURES), None)


def has_model(nation: str, model: str) -> bool:
    return _own_row(nation, model) is not None


def nations_with(model: str) -> list[str]:
    """The nations that have a row of their own for the model."""
    return [nation for nation, type in _FIGURES if type == model]


def mortar_of(nation: str, calibre: str) -> str | None:
    """The model of the nation's light mortar of that calibre. Its usual one comes before a variant."""
    rows = filter(None, (_own_row(nation, model) for model in ("MTR", *SW_TYPES)))
    return next((row["type"] for row in rows if row["calibre"].rstrip("*") == calibre), None)


def mortar_called(word: str, nation: str) -> str | None:
    """The model of the nation's light mortar that a name such as `60mm MTR` means."""
    found = _BY_CALIBRE.fullmatch(fold(word))
    return mortar_of(nation, found[1]) if found else None


def _figures(weapon: Weapon, model: str | None = None) -> dict[str, str]:
    """The weapon's row in the chart. A weapon that its nation lacks takes the Russian figures."""
    model = model or model_of(weapon)
    return _own_row(maker_of(weapon), model) or _FIGURES.get(("russian", model), {})


def borrowing(weapon: Weapon) -> str:
    """A sentence that says that the weapon's figures are borrowed, or nothing if they are its nation's own."""
    nation, model = maker_of(weapon), model_of(weapon)
    lender = MAKERS.get(model.partition(" ")[0]) or ("russian" if _figures(weapon) else None)
    if not lender or lender == nation or has_model(nation, model):
        return ""
    return f"My chart has no {nation.title()} {model}, so it takes the {lender.title()} figures."


def firearm_of(weapon: Weapon) -> Firearm | None:
    """The figures of a MG or an ATR (A9.8). Of dismantled MG only the German ones fire, and those as a LMG."""
    dismantled, row = weapon.has(Marker.DISMANTLED), _figures(weapon)
    if not row or family_of(row["type"]) not in (*MG_FAMILIES, "ATR") or (dismantled and weapon.nation != "german"):
        return None
    row = _figures(weapon, "LMG") if dismantled else row
    return Firearm(int(row["firepower"]), int(row["range"]), int(row["rof"] or 0), int(row["b"]), int(row["pp"]) > 1)


def mortar_figures(weapon: Weapon) -> Mortar | None:
    """The figures of a mortar. One that was scrounged before its vehicle's were kept has the usual ones."""
    if weapon.mortar or _SCROUNGED_MORTAR.fullmatch(weapon.type):
        return weapon.mortar or Mortar(f"{weapon.type.partition('mm')[0]}*", LEAST_RANGE, 0, 3, 12)
    if not (row := _figures(weapon)).get("calibre"):
        return None
    smoke = read_ammo(row["smoke"].removeprefix("none"), "smoke") if row["smoke"] else None
    return Mortar(row["calibre"], int(row["min_range"]), int(row["range"]), int(row["rof"] or 0), int(row["b"]), smoke)


def is_medium_mortar(counter: Counter) -> bool:
    """Whether the counter is a SW only while it is dismantled, and a Gun in all but name once assembled (C9.2)."""
    figures = mortar_figures(counter) if isinstance(counter, Weapon) and counter.type.endswith("mortar") else None
    return figures is not None and calibre(figures.gun) > LIGHT_MORTARS_UP_TO


def lone_family(weapon: Weapon) -> str:
    """`MTR`, `FT` or `DC` for a weapon of these kinds, which never fire in a group, and otherwise nothing."""
    family = "MTR" if _SCROUNGED_MORTAR.fullmatch(weapon.type) else family_of(model_of(weapon))
    return family if family in IN_BATTLES_ONLY else ""


def portage_of(weapon: Weapon) -> int:
    """The weapon's PP. A dismantled weapon has half, rounded up (A9.8), but a medium mortar has 5 (C9.2)."""
    if is_medium_mortar(weapon):
        return 5
    pp = int(_figures(weapon).get("pp") or (5 if "mortar" in weapon.type else 1))
    return (pp + 1) // 2 if weapon.has(Marker.DISMANTLED) else pp


def never_dismantled(weapon: Weapon) -> bool:
    """Whether the chart has the weapon, and gives it no dismantled side (A9.8)."""
    return _figures(weapon).get("dismantled_pp") == ""


def has_only_an_x(weapon: Weapon) -> bool:
    """Whether the weapon has an X# and no B#, so that it is never repaired (A9.7)."""
    figures = printed_on(weapon, None)
    return bool(figures.x and not figures.b)


def breaks_on(weapon: Weapon) -> int:
    return int(_figures(weapon).get("b") or 12)


def repaired_on(weapon: Weapon) -> int:
    return 2 if model_of(weapon) == "PIAT" else int(_figures(weapon).get("repair") or 1)  # C13.63


class WeaponFigures(NamedTuple):
    """What is printed on a SW. None stands for a figure that it lacks."""

    firepower: int | None = None
    range: int | None = None
    min_range: int | None = None
    rof: int | None = None
    b: int | None = None
    x: int | None = None
    pp: int | None = None
    calibre: int | None = None
    contact: int | None = None


def printed_on(weapon: Weapon, date: Month | None) -> WeaponFigures:
    """The weapon's figures at that date. A BAZ in a game with no date is the latest."""
    if launcher := launcher_of(weapon, date or LATEST):
        b, x = (None if dr == NEVER else dr for dr in (launcher.malfunctions_on, launcher.removed_on))
        reach = sum(map(bool, launcher.basic_to_hit)) - 1
        return WeaponFigures(launcher.fp, reach, b=b, x=x, pp=1)
    if not (row := _figures(weapon)) and (mortar := mortar_figures(weapon)):
        gun, least, most, rof, b, _ = astuple(mortar)
        return WeaponFigures(None, most or None, least, rof or None, b, pp=5, calibre=int(calibre(gun)))
    return WeaponFigures(*(_at_date(row.get(column, ""), date) for column in WeaponFigures._fields))


def _at_date(cell: str, date: Month | None) -> int | None:
    for figure, dates in map(read_dated, cell.split()):
        if not dates or (date and in_span(date, dates, "C1.2")):
            return int(figure.rstrip("*"))
    return None
