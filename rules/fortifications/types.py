"""The types of fortification, and the factors that each may have (B23.9, B26 to B30)."""

import re
from typing import NamedTuple

from rules.core.refusal import Refused, impossible
from rules.core.text import code, fold, quoted, series
from rules.units.counters import Fortification

FOXHOLE, TRENCH, WIRE, MINES, AT_MINES = "foxhole", "trench", "wire", "mines", "at-mines"
ROADBLOCK, PILLBOX, FORTIFIED = "roadblock", "pillbox", "fortified"
ENTRENCHMENTS = (FOXHOLE, TRENCH)
MINEFIELDS = (MINES, AT_MINES)
SHELTERS = (*ENTRENCHMENTS, PILLBOX, WIRE)  # A unit can be inside these, or beneath.
HIGHEST_CAPACITY = 3  # B27.12, B27.51


class FortificationType(NamedTuple):
    title: str
    rule: str
    stem: str
    factors: tuple[int, ...] = ()  # A counter of the type has one of these.


TYPES = {
    FOXHOLE: FortificationType("foxhole", "B27.1", "fox", (1, 2, 3)),
    TRENCH: FortificationType("trench", "B27.51", "trench"),
    WIRE: FortificationType("wire", "B26.1", "wire"),
    MINES: FortificationType("A-P mines", "B28.1", "mines", (6, 8, 12)),
    AT_MINES: FortificationType("A-T mines", "B28.5", "at-mines", (1, 2, 3, 4, 5)),
    ROADBLOCK: FortificationType("roadblock", "B29.1", "block"),
    PILLBOX: FortificationType("pillbox", "B30.1", "box"),
    FORTIFIED: FortificationType("Fortified Location", "B23.91", "fort"),
}
_CALLED = {fold(type): type for type in TYPES} | {
    "foxholes": FOXHOLE,
    "trenches": TRENCH,
    "mine": MINES,
    "minefield": MINES,
    "apmines": MINES,
    "atmine": AT_MINES,
    "fortifiedlocation": FORTIFIED,
}
_PILLBOX_FACTORS = re.compile(r"([1-3])[+ -]([1-9])[+ -]([1-9])")


def type_called(word: str) -> str | None:
    return _CALLED.get(fold(word))


def read_factors(type: str, word: str | None) -> tuple[int, ...]:
    """The factors that a player has given a new fortification."""
    title, rule, _, allowed = TYPES[type]
    if type == PILLBOX:
        if found := _PILLBOX_FACTORS.fullmatch(word or ""):
            return tuple(map(int, found.groups()))
        wanted = f"its capacity of 1 to 3 squads, its CA TEM and its NCA TEM, like {code('factors:1+3+5')}"
        raise Refused(impossible(f"A pillbox needs {wanted}.", "B30.11"))
    if word is None and type not in MINEFIELDS:
        return allowed[:1]
    if not allowed:
        raise Refused(f"factors is for a foxhole, mines or a pillbox, and not for {title}.")
    if word not in [str(each) for each in allowed]:
        given = f", and not {quoted(word)}" if word else ""
        raise Refused(impossible(f"Give the {title} {code('factors')} of {series(allowed, 'or')}{given}.", rule))
    return (int(word or 0),)


def factors_of(fort: Fortification) -> str:
    """The factors as the counter shows them, or nothing."""
    return "+".join(map(str, fort.factors))


def described(fort: Fortification) -> str:
    """The fortification in a few words, with whatever factors this view has."""
    title, factors = TYPES[fort.type].title, factors_of(fort)
    if fort.type in MINEFIELDS:
        return f"{title}, strength {factors or 'unknown'}"
    if fort.type == ROADBLOCK:
        return f"{title} towards {fort.across}" if fort.across else title
    return f"{factors}{'S' if fort.type == FOXHOLE else ''} {title}".strip()


def capacity(fort: Fortification) -> int:
    """The squads of one side that an entrenchment or a pillbox holds (B27.12, B27.44, B27.51, B30.111)."""
    return fort.factors[0] if fort.factors else HIGHEST_CAPACITY


def within(fort: Fortification) -> str:
    """The place of whoever has the fortification as his `inside`, in words."""
    return f"{'beneath' if fort.type == WIRE else 'in'} {fort}"
