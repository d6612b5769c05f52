"""A Location: one part of a hex, in which counters are together (A2.8)."""

from typing import NamedTuple

from msgspec import Struct

from rules.board.layout import Hex

_PILLBOX = "-pillbox"
MOST_FLOORS = 4  # No board's building has more upper floors than this.


class Location(NamedTuple):
    """One part of a hex.

    A hex is a place on the map. Stacking, fire, Close Combat and leadership go by the Location within it.
    """

    hex: Hex
    floor: int = 0  # The ground floor is 0.
    pillbox: bool = False  # The inside of a pillbox is a Location of its own (B30.1).

    def __str__(self) -> str:
        if self.pillbox:
            return f"{self.hex}{_PILLBOX}"
        return f"{self.hex}h{self.floor}" if self.floor else self.hex

    @classmethod
    def named(cls, name: str) -> "Location":
        """The Location that `str` gives this name. A word that names no upper floor is taken as a hex."""
        if "-" in name[1:]:  # A path names a fortification so, like `K5-foxhole`.
            return cls(name.partition("-")[0], pillbox=name.endswith(_PILLBOX))
        upstairs = name[-2:-1] in ("h", "H") and name[-1] in "123456789" and name[-3:-2].isdigit()
        return cls(name[:-2], int(name[-1])) if upstairs and any(map(str.isalpha, name[:-3])) else cls(name)


class TypedBuilding(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the players have said of the building in a hex."""

    floors: int = 0  # These are upper floors. A factory is as high as it would be with them.
    stairwell: bool = False
    factory: bool = False
    material: str = ""  # This terrain takes the place of the printed building's.
    single_story: bool = False
