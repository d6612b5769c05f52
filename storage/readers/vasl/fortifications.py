"""The fortifications in a saved game, by the names that VASL gives its counters."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from rules.core.refusal import Refused
from rules.fortifications.types import AT_MINES, FORTIFIED, FOXHOLE, MINES, PILLBOX, TRENCH, WIRE, read_factors
from storage.readers.vasl.counters import VaslCounter

# Each pattern has a group for the factors, if the type has any. A roadblock's hexside cannot be told from its name.
_NAMES = {
    FOXHOLE: r"(?:\b([1-3])S )?\bFoxhole",
    TRENCH: r"\bTrench\b",
    WIRE: r"\bWire\b",
    PILLBOX: r"\b([1-3]\+[1-9]\+[1-9]) (?:Pillbox|PTObox)",
    AT_MINES: r"\b([1-5])(?: ?FP)? A-?T Mines?\b",
    MINES: r"\b(6|8|12)(?: ?FP)? (?:A-?P )?Mines?\b",
    FORTIFIED: r"\bFort Bldg (?:Ground )?Level",
}


class SavedFortification(NamedTuple):
    type: str
    factors: tuple[int, ...]
    floor: int = 0
    vca: int | None = None
    hex: Hex = ""
    key: str = ""
    over: tuple[str, ...] = ()  # These are the keys of the pieces beneath it in its stack.


def fortification_of(counter: VaslCounter) -> SavedFortification | None:
    """The fortification that a counter in view is. A hidden one shows no side, so nobody may import it."""
    if counter.vehicle or counter.hidden:
        return None
    shown = " ".join([*(layer.name for layer in counter.layers), counter.face.name])
    for type, pattern in _NAMES.items():
        if found := re.search(pattern, shown):
            floor, facing = re.search(r"\bLevel ([1-3])\b", shown), re.search(r"\bca([1-6])\b", shown)
            vca = (int(facing[1]) - 1 + counter.turns) % 6 if facing and type == PILLBOX else None
            try:
                factors = read_factors(type, next(iter(found.groups()), None))
            except Refused:
                return None
            return SavedFortification(type, factors, int(floor[1]) if floor and type == FORTIFIED else 0, vca)
    return None
