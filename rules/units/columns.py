"""Figures as text, the way that `define`, a CSV file and `examine` write them."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from rules.core.dates import EARLIEST, LATEST, Span, read_dated, write_dated
from rules.core.refusal import Refused, read_choice, read_number, read_yes
from rules.core.sides import read_nation
from rules.core.text import fold, quoted, tidy
from rules.units.figures import (
    UNLIMITED,
    AamgMount,
    Armor,
    ArmorFactor,
    Armoring,
    Dispenser,
    DispenserType,
    Figures,
    Firepower,
    GroundPressure,
    GunType,
    MachineGun,
    MovementType,
    Salvage,
    SpecialAmmo,
    Survival,
    TowingNumber,
    Turret,
    WreckSide,
)
from rules.units.markers import AMMO_TYPES, MGS, MOUNTS
from rules.units.vehicle_type import VehicleType

MAX_NAME, MAX_FIGURE = 60, 300
_AMMO = re.compile(rf"({'|'.join(AMMO_TYPES)})([0-9]{{1,2}}|[?])?(?:\[([0-9]{{1,3}})\])?")


def _entries(word: str) -> list[str]:
    return word.replace(",", " ").split()


def _read_weight(word: str, what: str) -> float:
    return float(read_number(word, what, whole=False))


def _read_m_number(word: str, what: str) -> int:
    return int(read_number(word, what, low=-12, high=15))


def _read_armor_factor(word: str, what: str) -> ArmorFactor:
    return "none" if word.lower() == "none" else int(read_number(word, what))


def _read_armoring(word: str, what: str) -> Armoring:
    """Reads the front, side and rear armor. As on a counter, the last factor given serves the facings after it."""
    factors = [_read_armor_factor(each.strip(), what) for each in word.split("/")]
    if len(factors) > 3:
        raise Refused(f"{what} is front, side and rear, like 8/3/3, not {quoted(word)}.")
    front, side, rear = (factors + factors[-1:] * 2)[:3]
    return front, side, rear


def _read_dates(word: str, what: str) -> Span | str:
    if word[:1].isalpha():
        return (EARLIEST, LATEST) if read_yes(word, what) else ""
    return read_dated(f"@{word}")[1] or ""


def _write_dates(dates: Span | str) -> str:
    if isinstance(dates, str):
        return dates
    return "yes" if dates == (EARLIEST, LATEST) else write_dated("", dates)[1:]


def _read_firepower(word: str, what: str) -> tuple[Firepower, ...]:
    matches = [re.fullmatch(f"({'|'.join(MGS)})([1-9][0-9]?)", entry) for entry in _entries(word.lower())]
    if not all(matches):
        raise Refused(f"{what} lists each MG with its firepower, like bmg3 cmg5, not {quoted(word)}.")
    by_mount = {match[1]: int(match[2]) for match in matches if match}
    return tuple(Firepower(mount, by_mount[mount]) for mount in MGS if mount in by_mount)


def _read_gun(word: str, what: str) -> str:
    if word.lower() in (*MGS, "ft"):
        return word.lower()
    if not re.fullmatch(r"ATR|[0-9]{1,3}(\.[0-9]{1,2})?(\*|L|LL)?", word.upper()):
        raise Refused(f"{what} must be like 75*, 75, 75L or 75LL, a MG's name, ATR or ft, not {quoted(word)}.")
    return word.upper()


def _read_mgs(word: str, what: str) -> tuple[MachineGun, ...]:
    return tuple(dict.fromkeys(MachineGun(read_choice(mg, "MG", MGS), mg.endswith("?")) for mg in _entries(word)))


def _write_mgs(mgs: tuple[MachineGun, ...]) -> str:
    return " ".join(f"{mg.mount}?" if mg.optional else mg.mount for mg in mgs)


def _read_salvage(word: str, what: str) -> tuple[Salvage, ...]:
    salvage = []
    for entry in _entries(word):
        name, dates = read_dated(entry)
        if not re.fullmatch(r"[A-Za-z0-9-]{1,20}", name):
            raise Refused(f"{what} lists weapons such as bmg, aamg, ma or ATR, not {quoted(entry)}.")
        salvage.append(Salvage(name.lower() if name.lower() in MOUNTS else name, dates))
    return tuple(salvage)


def _write_salvage(salvage: tuple[Salvage, ...]) -> str:
    return " ".join(write_dated(each.name, each.dates) for each in salvage)


def read_ammo(word: str, what: str) -> tuple[SpecialAmmo, ...]:
    rounds = []
    for entry in _entries(word.lower()):
        name, dates = read_dated(entry)
        if not (match := _AMMO.fullmatch(name)) or not (match[2] or dates):
            raise Refused(f"{what} lists types with numbers, like heat6 apcr5@1943, not {quoted(entry)}.")
        depletion = None if match[2] == "?" else int(match[2] or UNLIMITED)
        rounds.append(SpecialAmmo(read_choice(match[1], what, AMMO_TYPES), depletion, dates, int(match[3] or 0)))
    return tuple(dict.fromkeys(rounds))


def _write_ammo(rounds: tuple[SpecialAmmo, ...]) -> str:
    return " ".join(map(_write_round, rounds))


def _write_round(round: SpecialAmmo) -> str:
    number = "?" if round.depletion is None else "" if round.depletion == UNLIMITED and round.dates else round.depletion
    reach = f"[{round.max_range}]" if round.max_range else ""
    return write_dated(f"{round.type}{number}{reach}", round.dates)


def _read_tow(word: str, what: str) -> tuple[TowingNumber, ...]:
    entries = (read_dated(entry.removeprefix("t")) for entry in _entries(word.lower()))
    return tuple(TowingNumber(int(_read_m_number(number, what)), dates) for number, dates in entries)


def _write_tow(numbers: tuple[TowingNumber, ...]) -> str:
    return " ".join(write_dated(str(each.number), each.dates) for each in numbers)


def _read_dispensers(word: str, what: str) -> tuple[Dispenser, ...]:
    dispensers = []
    for entry in _entries(word.lower()):
        name, dates = read_dated(entry)
        if not (match := re.fullmatch("(s[dmnp])([2-9]|1[0-2])", name)):
            raise Refused(f"{what} lists sd, sm, sn or sp with a number, like sd7 sm8@1944.., not {quoted(entry)}.")
        dispensers.append(Dispenser(read_choice(match[1], what, get_args(DispenserType)), int(match[2]), dates))
    return tuple(dict.fromkeys(dispensers))


def _write_dispensers(dispensers: tuple[Dispenser, ...]) -> str:
    return " ".join(write_dated(f"{each.type}{each.usage}", each.dates) for each in dispensers)


def _read_aka(word: str, what: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in word.split("|") if fold(name))


class FigureColumn(NamedTuple):
    read: Callable[[str, str], Any]  # The reader takes the word, and the figure's name for any refusal.
    write: Callable[[Any], str] = str
    blank: Any = None  # This is what leaving the figure out means. None leaves it unknown.
    may_be_empty: bool = False  # In such a column, `none` or nothing at all gives the blank figure.


def _one_of(choices: object, blank: str | None = None) -> FigureColumn:
    return FigureColumn(partial(read_choice, choices=get_args(choices)), blank=blank)


_YES_OR_NO = FigureColumn(read_yes, lambda yes: "yes" if yes else "", False, may_be_empty=True)


def _optional_number(high: int = 999) -> FigureColumn:
    return FigureColumn(partial(read_number, high=high), lambda number: str(number or ""), 0, may_be_empty=True)


_TEXT = FigureColumn(lambda word, _: word, blank="", may_be_empty=True)
_ARMORING = FigureColumn(_read_armoring, lambda factors: "/".join(map(str, factors)))

COLUMNS = {
    "nation": FigureColumn(lambda word, _: read_nation(word)),
    "gun_type": _one_of(GunType, "")._replace(may_be_empty=True),
    "weight": FigureColumn(_read_weight, lambda tons: f"{tons:.12g}"),
    "mp": FigureColumn(read_number),
    "red_mp": _YES_OR_NO,
    "drive": _one_of(MovementType),
    "ground_pressure": _one_of(GroundPressure),
    "armor": _one_of(Armor),
    "rear_af": FigureColumn(_read_armor_factor),
    "hull_af": _ARMORING,
    "turret_af": _ARMORING,
    "size": FigureColumn(partial(read_number, low=-4, high=4)),
    "bpv": FigureColumn(read_number),
    "pp": FigureColumn(read_number, blank=0),
    "riders": FigureColumn(read_number),
    "tow": FigureColumn(_read_tow, _write_tow, (), may_be_empty=True),
    "dispensers": FigureColumn(_read_dispensers, _write_dispensers, (), may_be_empty=True),
    "radioless": _YES_OR_NO,
    "cs": FigureColumn(read_number),
    "cs_kind": _one_of(Survival, "crew"),
    "gun": FigureColumn(_read_gun, blank="", may_be_empty=True),
    "turret": _one_of(Turret),
    "restricted": _YES_OR_NO,
    "rof": _optional_number(6),
    "b": FigureColumn(partial(read_number, low=2, high=12), blank=12),
    "circled": _YES_OR_NO,
    "no_if": _YES_OR_NO,
    "no_ap": _YES_OR_NO,
    "no_he": _YES_OR_NO,
    "ife": _optional_number(36),
    "multiple_hits": _YES_OR_NO,
    "aa": _YES_OR_NO,
    "red_to_hit": FigureColumn(_read_dates, _write_dates, "", may_be_empty=True),
    "black_to_hit": _YES_OR_NO,
    "moving_drm": _optional_number(4),
    "min_range": _optional_number(),
    "max_range": _optional_number(),
    "no_gunshield": _YES_OR_NO,
    "manhandling": FigureColumn(_read_m_number, blank="", may_be_empty=True),
    "m_circled": _YES_OR_NO,
    "qsu": _YES_OR_NO,
    "limbered_fire": _YES_OR_NO,
    "no_movement": _YES_OR_NO,
    "sa": _TEXT,
    "ft_fp": _optional_number(36),
    "ft_range": _optional_number(2),
    "ft_x": _optional_number(12),
    "mgs": FigureColumn(_read_mgs, _write_mgs, (), may_be_empty=True),
    "mg_fp": FigureColumn(_read_firepower, lambda mgs: " ".join(f"{mount}{fp}" for mount, fp in mgs)),
    "fixed_bmg": _YES_OR_NO,
    "aamg_mount": _one_of(AamgMount, "free"),
    "cmg_range": _optional_number(16),
    "rear_mg": _optional_number(12),
    "salvage": FigureColumn(_read_salvage, _write_salvage, (), may_be_empty=True),
    "ammo": FigureColumn(read_ammo, _write_ammo, (), may_be_empty=True),
    "leaves": _one_of(WreckSide, "own"),
    "ma_notes": _TEXT,
    "mg_notes": _TEXT,
    "quirks": _TEXT,
    "aka": FigureColumn(_read_aka, "|".join, (), may_be_empty=True),
}
BLANKS = Figures(**{name: column.blank for name, column in COLUMNS.items()})


def with_blanks(given: Figures) -> Figures:
    """The figures, with those that were left out made empty. A Gun with no M# is asked how it moves when it must."""
    unknown = ("manhandling", "m_circled", "qsu") if given.gun_type and given.manhandling is None else ()
    return given.filled_from(replace(BLANKS, **dict.fromkeys(unknown)))


def read_figure(name: str, word: str) -> Any:
    column, word = COLUMNS[name], tidy(word)
    if len(word) > MAX_FIGURE:
        raise Refused(f"{name} is over the limit of {MAX_FIGURE} characters.")
    if column.may_be_empty and word.lower() in ("", "none"):
        return column.blank
    return column.read(word, name)


def read_figures(words: Mapping[str, str]) -> Figures:
    """Figures from unchecked text. Those left out stay unknown; fill them from BLANKS to make them empty."""
    given, refusals = {}, []
    for name, word in words.items():
        try:
            given[name] = read_figure(name, word)
        except Refused as refused:
            refusals += refused.refusals
    if refusals:
        raise Refused(*refusals)
    return Figures(**given)


def write_figures(figures: Figures) -> dict[str, str]:
    return {name: COLUMNS[name].write(figure) for name, figure in figures.given.items()}


def read_type_name(word: str) -> str:
    name = tidy(word).replace('"', "")
    if not fold(name) or len(name) > MAX_NAME:
        raise Refused(f"A type's name needs a letter or digit, and at most {MAX_NAME} characters.")
    return name


def read_type(name: str, words: Mapping[str, str]) -> VehicleType:
    return VehicleType(read_type_name(name), read_figures(words))
