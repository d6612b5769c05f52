"""A counter, and what it has done in this Player Turn."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from rules.board.layout import Hex
from rules.core.phases import Phase
from rules.core.sides import Seats, Side
from rules.core.text import bold, fold
from rules.units.figures import NO_FIGURES, VehicleType

Kind = Literal["vehicle", "wreck", "infantry", "weapon", "dump"]
KINDS: tuple[Kind, ...] = ("vehicle", "wreck", "infantry", "weapon", "dump")
MAX_COUNTERS = 2000  # in a game; and as many types of its own
MAX_ID = 32
ID = re.compile(r"[a-z0-9][a-z0-9_-]*")


class Personnel(NamedTuple):
    squads: float  # A5.1
    pp: int  # D6.1
    ccv: int  # A11.5


PERSONNEL = {
    "squad": Personnel(1, 10, 5),
    "half-squad": Personnel(0.5, 5, 3),
    "crew": Personnel(0.5, 5, 4),
    "leader": Personnel(0, 0, 2),
    "hero": Personnel(0, 0, 2),
    "cavalry": Personnel(1, 10, 5),
}
PERSONNEL_CALLED = {fold(name): name for name in PERSONNEL} | {"hs": "half-squad"}
MMC = ("squad", "half-squad", "crew")

OUT_OF_ACTION = ("abandoned", "broken", "shocked", "stunned")  # no crew fit to work the vehicle
IMMOBILE = ("immobilized", "bogged", "mired", "dug-in", *OUT_OF_ACTION)  # D.7, D9.54


class Shot(Struct, frozen=True, omit_defaults=True):
    weapon: str
    phase: Phase
    kept_rof: bool = False
    intensive: bool = False


class Stop(Struct, frozen=True, omit_defaults=True):
    """A vehicle as it left a hex, so that Defensive Fire typed later can put it back there."""

    hex: Hex
    mp_spent: float
    vca: int | None = None
    tca: int | None = None
    bypass: Hex | None = None
    markers: frozenset[str] = frozenset()
    pushes: int = 0
    shots: int = 0


class Activity(Struct, frozen=True, omit_defaults=True):
    """Forgotten when the Player Turn ends."""

    arrived: Phase | None = None
    mp_spent: float = 0
    esb: float = 0
    trail: tuple[Stop, ...] = ()
    under_way: bool = False  # has paid to Start, and not yet to Stop
    stays_in_motion: bool = False
    was_in_motion: bool = False  # during the MPh (D9.3)
    pushing: tuple[str, ...] = ()
    shots: tuple[Shot, ...] = ()
    repairs: frozenset[str] = frozenset()
    hatch_used: Phase | None = None  # D5.33
    cc_attacks: int = 0  # made on it
    set_alight: bool = False  # B25.14
    left: str | None = None  # the vehicle it got out of (D9.3)
    got_in: int = 0  # how long the vehicle's trail was at the time
    got_out: int = 0
    supplies: tuple[str, ...] = ()  # where it holds one of the two places (E10.2)
    cut_off: bool = False  # its Replenishment was broken off (E10.3)
    changed_role: bool = False  # became, or ceased to be, an Ammo Vehicle (E10.4)


IDLE = Activity()


class Counter(Struct, frozen=True, omit_defaults=True):
    """A hidden counter's id is `side/name`, so that it can never clash with one that others can see."""

    id: str
    kind: Kind
    type: str
    side: Side
    nation: str
    hex: Hex
    order: int = 0  # of placing
    markers: frozenset[str] = frozenset()
    figures: VehicleType = NO_FIGURES
    vca: int | None = None
    tca: int | None = None
    bypass: Hex | None = None
    holder: str | None = None
    seat: int = 0  # a passenger's order of loading
    rider: bool = False
    elite: bool = False
    shortage: bool = False
    supply: str | None = None  # the armament that its Ammo Supply counter is for
    turns_replenished: int = 0  # whole Game Turns that an interruption does not take away
    turns_unloaded: int = 0
    rounds_fired: int = 0
    activity: Activity = IDLE

    def __str__(self) -> str:
        return bold(self.id)

    @property
    def name(self) -> str:
        return self.id.rpartition("/")[2]

    @property
    def hidden(self) -> bool:
        return "/" in self.id

    @property
    def secret(self) -> Seats:
        return frozenset({self.side} if self.hidden else ())

    @property
    def all_markers(self) -> list[str]:
        return sorted([*self.markers, *["hidden"] * self.hidden, *["ammo-supply"] * bool(self.supply)])

    def has(self, *markers: str) -> str | None:
        """The first of these markers that it bears."""
        for marker in markers:
            if marker in self.markers:
                return marker
        return None

    @property
    def immobile(self) -> str | None:
        """Why it is Immobile, if it is."""
        return self.has(*IMMOBILE) if self.kind == "vehicle" else f"a {self.kind}"

    @property
    def armored(self) -> bool:
        return self.kind in ("vehicle", "wreck") and self.figures.armored

    @property
    def exposed(self) -> bool:
        """CE, as the crew of an unarmored vehicle always is while it is fit."""
        return "ce" in self.markers or not (self.has("abandoned", "shocked", "stunned") or self.armored)

    @property
    def in_motion(self) -> bool:
        return "motion" in self.markers or self.activity.stays_in_motion

    @property
    def pp(self) -> int:
        """Usable passenger capacity (E10.12)."""
        return self.figures.pp if self.kind == "vehicle" and not self.supply else 0

    @property
    def circled_b(self) -> int | None:
        """The gun's circled B# (D3.71), which an Ammunition Shortage gives to any gun (A19.131)."""
        if self.kind not in ("vehicle", "wreck") or not self.figures.gun:
            return None
        if self.figures["circled"]:
            return int(self.figures["b"])
        return int(self.figures["b"]) - 1 if self.shortage else None

    def fault(self, weapon: str) -> str | None:
        """`malfunctioned` or `disabled`, if the weapon is."""
        marker = self.has(f"{weapon}-disabled", f"{weapon}-malfunctioned")
        return marker and marker.partition("-")[2]
