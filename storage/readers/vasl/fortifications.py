"""The fortifications in a saved game, by the names that VASL gives its counters."""

import re
from typing import NamedTuple

from rules.board.layout import Hex
from rules.fortifications.types import AT_MINES, FORTIFIED, FOXHOLE, MINES, PILLBOX, TRENCH, WIRE, read_factors
from storage.readers.vasl.counters import VaslCounter

# A minefield that lies face down is called only Minefield, so its strength stays a secret.
_TITLES = {
    FOXHOLE: r"(?:(?P<factors>[1-3])S .*)?Foxhole.*",
    TRENCH: r"Trench( BRT)?",
    WIRE: r"Wire",
    PILLBOX: r"(?P<factors>[1-3]\+[1-9]\+[1-9]) (Pillbox|PTObox) ca(?P<facing>[1-6])",
    AT_MINES: r"(?P<factors>[1-5]) AT Minefield",
    MINES: r"(?P<factors>6|8|12) FP Minefield",
    FORTIFIED: r"(Fort Bldg|Fortified Building) (Ground Level|Level (?P<floor>[0-3]))",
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
    for type, pattern in _TITLES.items():
        if found := re.fullmatch(pattern, counter.in_view_as):
            parts = found.groupdict()
            vca = int(parts["facing"]) - 1 if "facing" in parts else None
            return SavedFortification(type, read_factors(type, parts.get("factors")), int(parts.get("floor") or 0), vca)
    return None
