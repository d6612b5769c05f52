"""What the position holds of fires, beside its terrain Blazes."""

from msgspec import Struct

from rules.board.location import Location
from rules.core.phases import Phase

MOST_FLAMES = 20  # A Location holds no more Flames than this, since each takes a roll.


class Fires(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The Flames and new fires, by the names of their Locations, and the Gusts.

    A fire that has appeared in this Player Turn is new, and does not roll yet (B25.15, B25.6).
    """

    flames: dict[str, int] = {}  # The count of Flames counts the new ones too.
    new_flames: dict[str, int] = {}
    new_blazes: dict[str, Phase] = {}  # Each Blaze appeared in that phase.
    # Gusts blow towards this hexside. Without one, there are no Gusts in this Player Turn.
    gusts_toward: int | None = None

    def old_flames(self, location: Location) -> int:
        return self.flames.get(str(location), 0) - self.new_flames.get(str(location), 0)
