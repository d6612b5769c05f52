"""A Close Combat attack or withdrawal that has been declared, and waits for the CCPh to end."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.units.serial import Serial


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A declared attack or withdrawal. Declaring reveals all its counters, so both sides may see it."""

    units: tuple[Serial, ...]
    targets: tuple[Serial, ...] = ()
    withdraw: Hex | None = None
    drm: int = 0  # This DRM is the player's own.
