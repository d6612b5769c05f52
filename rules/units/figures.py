"""A vehicle type and its figures. A rule that reads a figure nobody has given asks for it."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from msgspec import Struct

from rules.core.dates import Dated
from rules.core.refusal import Refused, read_choice, read_number, read_yes
from rules.core.sides import read_nation
from rules.core.text import code, fold, quoted, tidy

MGS = ("bmg", "cmg", "aamg")
WEAPONS = ("ma", *MGS)
AMMO_TYPES = ("heat", "apcr", "apds", "smoke", "wp", "canister", "he", "ap")
DRIVES = ("tracked", "halftrack", "armored-car", "truck", "motorcycle", "wagon")
MAX_NAME, MAX_FIGURE = 60, 300
_AMMO = re.compile(f"({'|'.join(AMMO_TYPES)})([0-9]{{1,2}}|[?])")  # ? is a number that the figures lack


def _number(word: str, what: str, low: int = 0, high: int = 999, *, whole: bool = True) -> str:
    return str(read_number(word, what, low, high, whole=whole))


def _yes(word: str, what: str) -> str:
    return "yes" if read_yes(word, what) else ""


def _rear_af(word: str, what: str) -> str:
    return "none" if word.lower() == "none" else _number(word, what)


def _gun(word: str, what: str) -> str:
    if word.lower() in (*MGS, "ft"):
        return word.lower()
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?(\*|L|LL)?", word.upper()):
        raise Refused(f"{what} must be like 75*, 75, 75L or 75LL, a MG's name or ft, not {quoted(word)}.")
    return word.upper()


def _entries(word: str) -> list[str]:
    return list(dict.fromkeys(word.replace(",", " ").split()))


def _mgs(word: str, what: str) -> str:
    return " ".join(read_choice(mg, "MG", MGS) + "?" * mg.endswith("?") for mg in _entries(word))


def _salvage(word: str, what: str) -> str:
    entries = []
    for entry in word.replace(",", " ").split():
        name = Dated.read(entry).name
        if not re.fullmatch(r"[A-Za-z0-9-]{1,20}", name):
            raise Refused(f"{what} lists weapons such as bmg, aamg, ma or ATR, not {quoted(entry)}.")
        entries.append(entry.lower() if name.lower() in WEAPONS else entry)
    return " ".join(entries)


def _ammo(word: str, what: str) -> str:
    for entry in _entries(word.lower()):
        if not _AMMO.fullmatch(Dated.read(entry).name):
            raise Refused(f"{what} lists types with numbers, like heat6 apcr5@1943, not {quoted(entry)}.")
    return " ".join(_entries(word.lower()))


def _aka(word: str, what: str) -> str:
    return "|".join(name.strip() for name in word.split("|") if fold(name))


class Column(NamedTuple):
    help: str
    read: Callable[[str, str], str]
    blank: str | None = None  # what leaving it out means; None is "not known"


COLUMNS = {
    "nation": Column("Its nation", lambda word, _: read_nation(word)),
    "weight": Column("Weight in tons", partial(_number, whole=False)),
    "mp": Column("MP allotment", _number),
    "drive": Column(", ".join(DRIVES), partial(read_choice, choices=DRIVES)),
    "armor": Column("none, open or closed (the top)", partial(read_choice, choices=("none", "open", "closed"))),
    "rear_af": Column("The weakest rear armor factor, or none if part of the rear is unarmored", _rear_af),
    "size": Column("Target size, from -4 to 4", partial(_number, low=-4, high=4)),
    "bpv": Column("DYO value", _number),
    "pp": Column("Passenger capacity", _number, "0"),
    "cs": Column("The survival number", _number),
    "cs_kind": Column(
        "crew, red, or passengers for a lower-case cs#",
        partial(read_choice, choices=("crew", "red", "passengers")),
        "crew",
    ),
    "gun": Column("The MA: a calibre and barrel such as 75L, the MG that serves as MA, or ft", _gun, ""),
    "restricted": Column("yes for a restricted turret (RST, 1MT)", _yes, ""),
    "rof": Column("The MA's rate of fire", partial(_number, high=6), ""),
    "b": Column("The MA's B#", partial(_number, low=2, high=12), "12"),
    "circled": Column("yes if the B# is circled", _yes, ""),
    "no_if": Column("yes if it may not use Intensive Fire", _yes, ""),
    "mgs": Column("The MG fitted, with ? on an optional one: bmg cmg aamg?", _mgs, ""),
    "salvage": Column("What can be scrounged: bmg, cmg, aamg, ma for a mortar, or a SW's name", _salvage, ""),
    "ammo": Column("Types with Depletion Numbers: heat6 apcr5@1943", _ammo, ""),
    "leaves": Column(
        "Its wreck: own, substitute (a two-sided counter) or none",
        partial(read_choice, choices=("own", "substitute", "none")),
        "own",
    ),
    "aka": Column("Other names, split by |", _aka, ""),
}
BLANKS = {name: column.blank for name, column in COLUMNS.items() if column.blank is not None}


def read_figure(name: str, word: str) -> str:
    """One figure in its canonical spelling. `none` empties a figure that may be empty."""
    column, word = COLUMNS[name], tidy(word)
    if len(word) > MAX_FIGURE:
        raise Refused(f"{name} is over the limit of {MAX_FIGURE} characters.")
    if column.blank == "" and word.lower() in ("", "none"):
        return ""
    return column.read(word, name)


def read_type_name(word: str) -> str:
    name = tidy(word).replace('"', "")
    if not fold(name) or len(name) > MAX_NAME:
        raise Refused(f"A type's name needs a letter or digit, and at most {MAX_NAME} characters.")
    return name


class MissingFigure(Refused):
    def __init__(self, type_name: str, column: str) -> None:
        self.type_name = type_name
        command = code(f'define "{type_name}" {column}:…')
        ask = f"I need a figure for the {type_name}: {column} ({COLUMNS[column].help}). Give it with {command}"
        super().__init__(ask)


class VehicleType(Struct, frozen=True, dict=True):
    """`given` holds the known figures as text, by column. The properties raise MissingFigure for the rest."""

    name: str
    given: dict[str, str]

    @classmethod
    def read(cls, name: str, words: Mapping[str, str]) -> "VehicleType":
        """A type from unchecked text. Columns left out are unknown; merge in BLANKS to make them empty."""
        return cls(read_type_name(name), {column: read_figure(column, word) for column, word in words.items()})

    def __getitem__(self, column: str) -> str:
        if column not in self.given:
            raise MissingFigure(self.name, column)
        return self.given[column]

    def updated(self, **figures: str) -> "VehicleType":
        return VehicleType(self.name, self.given | figures)

    def need(self, *columns: str) -> None:
        """Ask for figures before any die is rolled, so that no roll is ever thrown away."""
        for column in columns:
            self[column]

    @cached_property
    def names(self) -> list[str]:
        return [self.name, *filter(None, self.given.get("aka", "").split("|"))]

    @cached_property
    def folded_names(self) -> list[str]:
        return [fold(name) for name in self.names]

    @property
    def weight(self) -> float:
        return float(self["weight"])

    @property
    def mp(self) -> int:
        return int(self["mp"])

    @property
    def pp(self) -> int:
        return int(self["pp"])

    @property
    def drive(self) -> str:
        return self["drive"]

    @property
    def armored(self) -> bool:
        return self["armor"] != "none"

    @property
    def open_top(self) -> bool:
        return self["armor"] == "open"

    @property
    def rear_af(self) -> int | None:
        return None if self["rear_af"] == "none" else int(self["rear_af"])

    @property
    def has_crew(self) -> bool:
        return self["cs_kind"] != "passengers"

    @property
    def gun(self) -> str:
        """The MA's calibre and barrel length, if it is ordnance."""
        return self["gun"] if self["gun"][:1].isdigit() else ""

    @property
    def ma(self) -> str:
        """The name that the MA goes by: `ma`, or that of the MG which serves as it."""
        return self["gun"] if self["gun"] in MGS else "ma"

    @cached_property
    def weapons(self) -> tuple[str, ...]:
        """The MA and every MG that is fitted."""
        mgs = self["mgs"].split()
        ma = [self.ma] if self["gun"] and f"{self.ma}?" not in mgs else []
        return tuple(dict.fromkeys([*ma, *(mg for mg in mgs if mg in MGS)]))

    @property
    def salvage(self) -> list[Dated]:
        return [Dated.read(entry) for entry in self["salvage"].split()]

    def depletion_numbers(self, ammo: str) -> list[tuple[str, Dated]]:
        entries = [Dated.read(entry) for entry in self["ammo"].split()]
        return [(m[2], entry) for entry in entries if (m := _AMMO.fullmatch(entry.name)) and m[1] == ammo]


def calibre(gun: str) -> float:
    return float(gun.rstrip("*L"))


NO_FIGURES = VehicleType("", {})
