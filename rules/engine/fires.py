"""What the position holds of fires, beside its terrain Blazes."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.core.phases import Phase

MOST_FLAMES = 20  # A hex holds no more than this, since each takes a roll.


class Fires(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A new fire has appeared in this Player Turn, so it does not roll yet (B25.15, B25.6)."""

    flames: dict[Hex, int] = {}  # This counts the new ones too.
    new_flames: dict[Hex, int] = {}
    new_blazes: dict[Hex, Phase] = {}  # Each appeared in that phase.
    gusts_toward: int | None = None  # This is a hexside. Without one, there are no Gusts in this Player Turn.

    def old_flames(self, hex: Hex) -> int:
        return self.flames.get(hex, 0) - self.new_flames.get(hex, 0)
