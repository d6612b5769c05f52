"""A Close Combat attack or withdrawal that has been declared, and waits for the CCPh to end."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.board.layout import Hex


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It names counters by serial. Declaring reveals them all, so both sides may see it."""

    units: tuple[int, ...]
    targets: tuple[int, ...] = ()
    withdraw: Hex | None = None
    drm: int = 0  # This is the player's own.


def renumbered(declared: Iterable[Declaration], serials: Mapping[int, int]) -> tuple[Declaration, ...]:
    """The declarations for a position whose counters have new serials. A counter that has none is left out."""

    def new(old: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(serials[serial] for serial in old if serial in serials)

    return tuple(replace(each, units=new(each.units), targets=new(each.targets)) for each in declared)
