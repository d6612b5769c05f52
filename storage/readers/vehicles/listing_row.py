"""One row of a VASL listing, and how figures are taken from its marked-up cells."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from rules.core.refusal import Refused
from rules.units.columns import read_figure
from rules.units.figures import Figures

TURRETS = ("", "T", "ST", "RST", "1MT", "NT")
_ARMAMENT = (
    *("gt", "ma", "rof_ife", "breakdown", "intensive_fire", "bmg", "cmg", "aamg", "sa"),
    *("ammunition", "smoke_depletion"),
)

_TAG = re.compile(r"<[^<>]*>")
_SUPERSCRIPT = re.compile(r"<sup>([^<]*)</sup>")
_FOOTNOTE = re.compile(r"†(<sup>)*(?(1)[^<]*(</sup>)*)")


class Unreadable(Exception):
    """The cell is missing, odd, or defers to a note."""


def without_markup(cell: str) -> str:
    return _TAG.sub("", _SUPERSCRIPT.sub("", _FOOTNOTE.sub("", cell))).strip()


def with_carets(cell: str) -> str:
    """The cell without markup, but with ^ before each superscript that is no footnote."""
    return _TAG.sub("", _SUPERSCRIPT.sub(r"^\1", _FOOTNOTE.sub("", cell))).strip()


def superscripts(cell: str) -> str:
    return "".join(_SUPERSCRIPT.findall(cell))


class ListingRow:
    """One row, with its listing's nation and the type code from a vehicle's name."""

    def __init__(self, cells: Mapping[str, str], nation: str | None, code: str = "") -> None:
        self.cells, self.nation, self.code = dict(cells), nation, code
        self.overrides = overrides(cells)
        self.cells |= _moved_back(cells)
        # Some variants repeat their parent's cells, and give their own figures only as their counter prints them.
        for column, printed in (("mp", self.overrides.get("mp", "")), ("breakdown", self.overrides.get("mb", ""))):
            if column in cells and re.fullmatch("B?[0-9]+", without_markup(printed)):
                self.cells[column] = printed + "".join(re.findall("(?:†|<sup>).*", cells[column]))

    def raw(self, column: str) -> str:
        if column not in self.cells:
            raise Unreadable
        return self.cells[column]

    def __getitem__(self, column: str) -> str:
        return without_markup(self.raw(column))

    def stated(self, column: str) -> str:
        """The text of a cell in which a † by itself means "see the note", and not "none"."""
        if "†" in self.raw(column) and not self[column]:
            raise Unreadable
        return self[column]

    def armament(self, column: str) -> str:
        # A few rows have lost a cell, which leaves the MA in the turret's column and all after it adrift.
        if not set(without_markup(self.cells.get("gt", "")).split("-")) <= set(TURRETS):
            raise Unreadable
        return self[column]


def _moved_back(cells: Mapping[str, str]) -> dict[str, str]:
    """The armament of a row that has lost its turret's cell, which shows in a BMG's FP in the column before its own."""
    if not (without_markup(cells.get("intensive_fire", "")).isdigit() and {*_ARMAMENT} <= cells.keys()):
        return {}
    return dict(zip(_ARMAMENT, ["", *(cells[column] for column in _ARMAMENT)], strict=False))


def overrides(cells: Mapping[str, str]) -> dict[str, str]:
    pairs = (override.partition("=") for override in cells.get("overrides", "").split("|"))
    return {key: value for key, _, value in pairs}


def matched(pattern: str, text: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, text)):
        raise Unreadable
    return match


def yes_if(condition: object) -> str:
    return "yes" if condition else ""


class Figure(NamedTuple):
    read: Callable[[ListingRow], str]
    sources: tuple[str, ...] = ()  # A † in these cells bears on the figure.


def as_given(column: str) -> Figure:
    return Figure(lambda row: row[column], (column,))


def figures_in(row: ListingRow, figures: Mapping[str, Figure]) -> Figures:
    """Every one of these figures that the row gives for certain."""
    given = {}
    for name, figure in figures.items():
        with suppress(Unreadable, Refused):
            given[name] = read_figure(name, figure.read(row))
    return Figures(**given)


def daggered(row: ListingRow, figures: Mapping[str, Figure]) -> tuple[str, ...]:
    return tuple(
        name for name, figure in figures.items() if any("†" in row.cells.get(column, "") for column in figure.sources)
    )
