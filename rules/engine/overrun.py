"""An overrun, from its declaration until the DEFENDER has had his Reaction Fire (D7.1, D7.2)."""

from msgspec import Struct

from rules.board.layout import Hex
from rules.units.markers import Mount
from rules.units.serial import LastingSerial, Serial


class Overrun(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A declared overrun. Its firepower is fixed then, for it is rolled even if the vehicle is gone (D7.11)."""

    vehicle: LastingSerial
    hex: Hex
    came_from: Hex
    firepower: tuple[tuple[str, float], ...]  # Each part has its name and its FP.
    weapons: tuple[Mount, ...] = ()
    joined_by: tuple[Serial, ...] = ()  # These passengers, Riders and SW take part.
    rolled: bool = False
    compelled: tuple[Serial, ...] = ()  # These DEFENDERS must attack the vehicle (D7.212, D7.23).
