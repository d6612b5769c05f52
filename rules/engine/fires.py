"""What the position holds of fires, beside its terrain Blazes."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.core.phases import Phase

MOST_FLAMES = 20  # A hex holds no more Flames than this, since each takes a roll.


class Fires(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The Flames, new fires and Gusts.

    A fire that has appeared in this Player Turn is new, and does not roll yet (B25.15, B25.6).
    """

    flames: dict[Hex, int] = {}  # The count of Flames counts the new ones too.
    new_flames: dict[Hex, int] = {}
    new_blazes: dict[Hex, Phase] = {}  # Each Blaze appeared in that phase.
    # Gusts blow towards this hexside. Without one, there are no Gusts in this Player Turn.
    gusts_toward: int | None = None

    def old_flames(self, hex: Hex) -> int:
        return self.flames.get(hex, 0) - self.new_flames.get(hex, 0)
