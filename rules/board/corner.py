"""A corner of a hex, to which a line of sight is sometimes traced (A6.12)."""

from typing import NamedTuple

from rules.board.layout import Hex


class Corner(NamedTuple):
    """A vertex at ground level, by the three hexes that meet there. A unit at it counts as being in the first."""

    hex: Hex
    across: Hex
    third: Hex

    def __str__(self) -> str:
        return f"the corner {self.hex}/{self.across}/{self.third}"
