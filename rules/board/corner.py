"""A corner of a hex, to which a line of sight is sometimes traced (A6.12), and Infantry's way from one to another."""

from typing import NamedTuple

from msgspec import Struct

from rules.board.layout import Hex


class Corner(NamedTuple):
    """A vertex at ground level, by the three hexes that meet there. A unit at it counts as being in the first."""

    hex: Hex
    across: Hex
    third: Hex

    def __str__(self) -> str:
        return f"the corner {self.hex}/{self.across}/{self.third}"


class Skirting(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The way that Infantry in Bypass has come round the obstacle in a hex (A4.3)."""

    hex: Hex
    sides: tuple[Hex, ...]  # These are the hexes across its hexsides, in turn.
    clockwise: bool
    uphill: bool = False  # The unit climbed into the hex.
    in_woods: bool = False  # The way leads round a building through woods (A4.31).
