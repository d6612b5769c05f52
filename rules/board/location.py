"""A Location: one part of a hex, in which counters are together (A2.8)."""

from typing import NamedTuple

from rules.board.layout import Hex


class Location(NamedTuple):
    """One part of a hex.

    A hex is a place on the map. Stacking, fire, Close Combat and leadership go by the Location within it.
    """

    hex: Hex
    floor: int = 0  # The ground floor is 0.

    def __str__(self) -> str:
        return f"{self.hex}h{self.floor}" if self.floor else self.hex
