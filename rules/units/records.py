"""What lies on a counter, or is noted of it, and holds more than a marker can."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from rules.board.layout import Hex
from rules.units.figures import Facing
from rules.units.serial import LastingSerial, Serial

Task = Literal["foxhole", "wire", "roadblock", "flame", "gun"]
Mission = Literal["he", "harass", "smoke", "wp"]
Gear = Literal["forward", "reverse"]


class AmmoSupply(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An Ammo Supply counter (E10.12)."""

    gun: str
    turns_unloaded: int = 0  # An interruption does not take whole Game Turns away (E10.4).


class Acquired(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An acquisition counter (C6.5)."""

    hex: Hex
    drm: int
    arc: int  # The acquisition is lost if the gun turns from this hexspine without firing.
    follows: Serial | None = None  # This is the target's serial. The acquisition of Area fire stays on the hex.
    area: bool = False
    floor: int = 0


class Sighted(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The side record of a Bore Sighted Location (C6.42)."""

    hex: Hex
    footing: str  # This tells where the weapon set up, and for a vehicle how it faced.
    user: LastingSerial | None = None  # Only this unit gains by it. A vehicle has none.


class HdCounter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The result of a HD Maneuver, which holds while the vehicle stays as it was (D4.221)."""

    hex: Hex
    vca: int | None
    lower: tuple[Hex, ...] = ()  # The vehicle is HD across the hexsides that it shares with these hexes.


class Tow(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a Gun in tow means for its vehicle (C10.1)."""

    gun: LastingSerial
    ammo_pp: int  # C10.13
    inside: bool = False  # The Gun is a medium mortar, which hampers no move.


class Labor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A Labor counter (B24.8)."""

    task: Task
    drm: int


class TemporaryCrew(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit that has taken over a vehicle, and is not a vehicle crew of its side (A21.22)."""

    type: str
    nation: str
    strength: str | None = None
    trained: bool = False  # The unit is a vehicle crew.


class Placement(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a DC was Placed, which settles its attack in the AFPh (A23.3)."""

    placer: LastingSerial
    hex: Hex  # The placer stood here, and had then spent `mf_spent`.
    floor: int
    mf_spent: float
    fails_on: int  # This is the DC's X# in the placer's hands.
    cx: bool = False
    own_drm: int = 0
    afv: Serial | None = None  # The DC was Placed on this AFV, which showed it these sides of its hull and turret.
    facings: tuple[Facing, Facing] = ("front", "front")


class Knowledge(StrEnum):
    """What the enemy knows of a counter. Its own side and the referee always know all of it."""

    UNSEEN = "unseen"  # The counter uses Hidden Initial Placement, and the enemy sees nothing (A12.3).
    CONCEALED = "concealed"  # The enemy sees a "?" (A12.1).
    SEEN = "seen"
