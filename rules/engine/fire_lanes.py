"""The Fire Lanes of the present MPh (A9.22)."""

from collections.abc import Iterable

from msgspec import Struct

from rules.board.layout import Hex
from rules.units.serial import LastingSerial


class FireLane(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    mg: LastingSerial
    user: LastingSerial
    fp: dict[Hex, int]  # These are the hexes in which it exerts Residual FP, the nearest first.
    mishaps: tuple[int, int]  # These are the lowest Original DRs that malfunction the MG, and that destroy it.


def lane_fp(lanes: Iterable[FireLane], hex: Hex) -> int:
    """The greatest FP that any of the lanes has in the hex."""
    return max((lane.fp.get(hex, 0) for lane in lanes), default=0)
