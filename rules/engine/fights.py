"""A Close Combat attack or withdrawal that has been declared, and waits for the CCPh to end."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.units.serial import Serial


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It names counters by serial. Declaring reveals them all, so both sides may see it."""

    units: tuple[Serial, ...]
    targets: tuple[Serial, ...] = ()
    withdraw: Hex | None = None
    drm: int = 0  # This is the player's own.
