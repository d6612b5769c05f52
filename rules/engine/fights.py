"""What a position keeps of Close Combat until the CCPh ends: the declarations, and the fights that have begun."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.core.sides import Side
from rules.units.markers import Kind
from rules.units.serial import Serial


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A declared attack or withdrawal. Both sides may see it, unless its units are concealed."""

    units: tuple[Serial, ...]
    targets: tuple[Serial, ...] = ()
    withdraw: Hex | None = None
    drm: int = 0  # This DRM is the player's own.
    target_kind: Kind = "infantry"  # A vehicle that has since become a wreck is no longer the target.
    ccv: int | None = None  # This CCV is the player's own.
    atmm: bool = False  # The attacker tries for an ATMM (C13.7).


class FightSoFar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A Location's Close Combat, once an attack on a vehicle has begun it. Its Ambush drs are behind it."""

    location: str
    ambusher: Side | None = None
    last: Side | None = None  # This side made the latest attack.
