"""The kinds of counter."""

from functools import lru_cache
from typing import ClassVar, Literal

from msgspec import Struct

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.outcomes import Named
from rules.core.sides import Side
from rules.core.text import HIDDEN_BY, bold
from rules.units.activity import IDLE_INFANTRY, IDLE_VEHICLE, InfantryActivity, VehicleActivity
from rules.units.figures import Mortar
from rules.units.markers import DISABLED, HATCHES_SHUT, IMMOBILE, MALFUNCTIONED, Kind, Marker, Mount
from rules.units.printed import Printed
from rules.units.records import (
    Acquired,
    AmmoSupply,
    Gear,
    HdCounter,
    Knowledge,
    Labor,
    Mission,
    Placement,
    Sighted,
    TemporaryCrew,
    Tow,
)
from rules.units.serial import LastingSerial, Serial
from rules.units.vehicle_type import VehicleType

_location = lru_cache(maxsize=4096)(Location)  # It is quicker to find a Location again than to make one.


class Counter(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    """Anything that is on the table. The rules know a counter by its serial, and players by its name."""

    kind: ClassVar[Kind]
    noun: ClassVar[str]

    name: str  # A hidden counter may share its name only with a hidden counter of the other side.
    type: str
    side: Side
    nation: str
    hex: Hex
    floor: int = 0
    in_pillbox: bool = False
    inside: Serial | None = None  # The counter is in this foxhole or trench, or beneath this wire.
    serial: Serial = 0  # The serial is 0 until the counter is placed.
    knowledge: Knowledge = Knowledge.SEEN
    was_seen: bool = False  # The counter went under a "?" in the enemy's view, so its name is no secret.
    markers: frozenset[Marker] = frozenset()
    crest: Hex | None = None  # Infantry in Crest status faces this hex, across its middle hexside (B20.9).
    kept_from_wall: bool = False  # An enemy's Wall Advantage, or its own HIP, keeps the unit from claiming that.
    wall_freed_at: str = ""  # That ended at this time on the clock, which allows a claim out of turn (B9.322).
    shortage: bool = False  # The counter suffers an Ammunition Shortage (A19.131).
    group: str = ""  # The counter belongs to this group of the card.
    given: frozenset[str] = frozenset()  # Special rules give the counter these markers and traits.
    role: str = ""  # A campaign's later battles know the counter by this name, whatever it is called by then.
    saved_as: str = ""  # This tells which piece of a VASL save the counter came in for, so that none comes in twice.

    def __str__(self) -> str:
        return HIDDEN_BY[self.side] + bold(self.name) if self.hidden else bold(self.name)

    @property
    def named(self) -> Named:
        """The counter as an outcome keeps it."""
        return Named(self.serial, self.name, self.side, self.kind, self.type)

    @property
    def location(self) -> Location:
        return _location(self.hex, self.floor, self.in_pillbox)

    @property
    def hidden(self) -> bool:
        """Whether the enemy does not know the counter, be it under a "?" or wholly out of his view (A12.3)."""
        return self.knowledge is not Knowledge.SEEN

    @property
    def concealed(self) -> bool:
        return self.knowledge is Knowledge.CONCEALED

    @property
    def uses_hip(self) -> bool:
        return self.knowledge is Knowledge.UNSEEN

    @property
    def all_markers(self) -> list[Marker]:
        """The counter's markers as players see them."""
        markers = set(self.markers)
        if self.hidden:
            markers.add(Marker.CONCEALED if self.concealed else Marker.HIDDEN)
        if isinstance(self, Supply) and self.supply:
            markers.add(Marker.AMMO_SUPPLY)
        return sorted(markers)

    def has(self, *markers: Marker) -> Marker | None:
        """The first of these markers that the counter bears."""
        for marker in markers:
            if marker in self.markers:
                return marker
        return None


class Armed(Counter, frozen=True, kw_only=True):
    """A vehicle, a wreck or a Gun: whatever has a type's figures and a facing."""

    figures: VehicleType
    vca: int | None = None
    tca: int | None = None
    elite: bool = False
    began_with: Side | None = None  # In a battle, this side had the counter as play began (A26.222).
    crew_morale: int | None = None  # A special rule gives the crew this morale.
    rounds_fired: int = 0
    acquired: Acquired | None = None
    sa_acquired: Acquired | None = None
    sighted: Sighted | None = None
    spotter: LastingSerial | None = None  # This unit spots for its mortar (C9.3).
    activity: VehicleActivity = IDLE_VEHICLE

    @property
    def circled_b(self) -> int | None:
        """The gun's circled B# (D3.71). An Ammunition Shortage gives every gun one, 1 below its own (A19.131)."""
        if not self.figures.ordnance:
            return None
        if self.shortage:
            return self.figures.b - 1
        return self.figures.b if self.figures.circled else None

    def fault(self, weapon: Mount) -> str | None:
        """The word for what is wrong with the weapon, if anything is."""
        if DISABLED[weapon] in self.markers:
            return "disabled"
        return "malfunctioned" if MALFUNCTIONED[weapon] in self.markers else None


class VehicleOrWreck(Armed, frozen=True, kw_only=True):
    """A vehicle, alive or wrecked."""

    bypass: Hex | None = None  # In Bypass, this is the hex across the hexside.
    off_road: bool = False  # The vehicle drove into the trees or the building of its hex, and not along any road there.
    into_woods_from: Hex | None = None  # The vehicle drove into the trees of its hex from this one (B13.421).
    hd_counter: HdCounter | None = None
    gear: Gear | None = None  # The vehicle last moved this way, unless it has started again since (D2.23).

    @property
    def armored(self) -> bool:
        return self.figures.armored

    @property
    def path(self) -> list[Hex]:
        """The vehicle's way in this Player Turn, from where it began."""
        return [*(each.hex for each in self.activity.departures), self.hex]


class Gun(Armed, frozen=True, kw_only=True, tag="gun"):
    """A towed Gun. It has one Covered Arc, which is its `vca`."""

    kind: ClassVar[Kind] = "gun"
    noun: ClassVar[str] = "a Gun"

    holder: Serial | None = None  # This Infantry mans the Gun.
    tow: Serial | None = None  # The Gun is hooked up to this vehicle.


class Vehicle(VehicleOrWreck, frozen=True, kw_only=True, tag="vehicle"):
    kind: ClassVar[Kind] = "vehicle"
    noun: ClassVar[str] = "a vehicle"

    supply: AmmoSupply | None = None
    turns_replenished: int = 0  # An interruption does not take whole Game Turns away (E10.3).
    crew: TemporaryCrew | None = None
    towing: Tow | None = None
    leader: str | None = None  # This is its armor leader's grade (D3.4).
    leader_shown: bool = False  # A roll has used him, so he is no secret (D3.41).

    @property
    def allotment(self) -> float:
        """The vehicle's MP allotment, which is halved if Infantry drives it (A21.22)."""
        return self.figures.mp / 2 if self.crew and not self.crew.trained else self.figures.mp

    @property
    def immobile(self) -> Marker | None:
        """The marker that makes the vehicle Immobile, if any does."""
        return self.has(*IMMOBILE)

    @property
    def exposed(self) -> bool:
        """Whether the vehicle is CE, as the crew of an unarmored vehicle always is while it is fit."""
        return Marker.CE in self.markers or not (self.has(*HATCHES_SHUT) or self.armored)

    @property
    def sealed(self) -> bool:
        """Whether the vehicle is a closed-top AFV that is BU."""
        return self.figures.armor == "closed" and not self.exposed

    @property
    def in_motion(self) -> bool:
        return Marker.MOTION in self.markers or self.activity.stays_in_motion

    @property
    def pp(self) -> int:
        """The vehicle's usable passenger capacity (E10.12, C10.13)."""
        return 0 if self.supply else max(self.figures.pp - (self.towing.ammo_pp if self.towing else 0), 0)


class Wreck(VehicleOrWreck, frozen=True, kw_only=True, tag="wreck"):
    kind: ClassVar[Kind] = "wreck"
    noun: ClassVar[str] = "a wreck"


class Portable(Counter, frozen=True, kw_only=True):
    """What another counter can carry."""

    holder: Serial | None = None


class Infantry(Portable, frozen=True, kw_only=True, tag="infantry"):
    kind: ClassVar[Kind] = "infantry"
    noun: ClassVar[str] = "Infantry"

    strength: str | None = None  # See `rating_of`.
    printed: Printed | None = None
    seat: int = 0  # Passengers are numbered as they are loaded.
    rider: bool = False
    labor: Labor | None = None
    leader: str | None = None  # A vehicle's crew has this armor leader again when it mans another (D3.43).
    recalled_in: LastingSerial | None = None  # The crew was Recalled in this AFV, and may not man it again (D5.341).
    stunned_before: bool = False  # A vehicle's crew takes its +1 for a stun into any other that it mans (D5.34).
    charging: Location | None = None  # A berserk unit last saw its target here (A15.431).
    cut_off: bool = False  # The unit is Encircled only for as long as it has no way down (A7.72).
    activity: InfantryActivity = IDLE_INFANTRY

    @property
    def path(self) -> tuple[Hex, ...]:
        """The unit's way on foot in this MPh, if it has moved."""
        return self.activity.path

    @property
    def boarding(self) -> bool:
        """Whether the unit is climbing into a vehicle at this step, and so is still fired on as Infantry (D5.43)."""
        return bool(self.holder) and self.activity.moving

    @property
    def aboard(self) -> bool:
        return bool(self.holder) and not self.activity.moving


class Dummy(Infantry, frozen=True, kw_only=True, tag="dummy"):
    """A "?" with nothing under it. It moves as Infantry does, and does nothing else (A12.11)."""

    kind: ClassVar[Kind] = "dummy"
    noun: ClassVar[str] = "a dummy"


class Placeholder(Dummy, frozen=True, kw_only=True, tag="concealed"):
    """All that a side has concealed in one Location, as its enemy sees that. Only a view holds one."""

    kind: ClassVar[Kind] = "concealed"
    noun: ClassVar[str] = 'a "?"'

    count: int = 1
    bypass: Hex | None = None  # All of it straddles the hexside with this hex, as a vehicle in Bypass does.
    clockwise: bool = True  # Lines of sight go to that end of the hexside.

    def __str__(self) -> str:
        return bold(self.name)


class Weapon(Portable, frozen=True, kw_only=True, tag="weapon"):
    kind: ClassVar[Kind] = "weapon"
    noun: ClassVar[str] = "a weapon"

    # It has moved in this MPh (A4.41). Once "set-down", nobody may carry it farther in that phase (A4.4).
    portage: Literal["carried", "set-down"] | None = None
    acquired: Acquired | None = None  # Of the SW, only a mortar acquires (C9.2).
    spotter: LastingSerial | None = None  # This unit spots for the mortar (C9.3).
    sighted: Sighted | None = None
    mortar: Mortar | None = None  # A mortar that was a vehicle's keeps these figures (D10.51).
    placement: Placement | None = None


class Dump(Counter, frozen=True, kw_only=True, tag="dump"):
    kind: ClassVar[Kind] = "dump"
    noun: ClassVar[str] = "an Ammo Dump"

    supply: AmmoSupply


class Sniper(Counter, frozen=True, kw_only=True, tag="sniper"):
    """A Sniper counter. It is no unit, and its side's `Army` has its SAN (A14.01)."""

    kind: ClassVar[Kind] = "sniper"
    noun: ClassVar[str] = "a sniper"

    # Each attack that he made at this time on the clock allows one Sniper Check from its Location (A14.4).
    attacked_when: str = ""
    attacked: tuple[Location, ...] = ()


class Prisoner(Portable, frozen=True, kw_only=True, tag="prisoner"):
    """Captured Infantry, whose `holder` is its Guard (A20.5).

    A prisoner takes no orders and holds no ground, so the rules for `Infantry` pass it by until it is freed.
    """

    kind: ClassVar[Kind] = "infantry"
    noun: ClassVar[str] = "a prisoner"

    strength: str | None = None
    printed: Printed | None = None
    # Its Guard's "?" covers it. That is a secret from its own side, which `knowledge` cannot express.
    covered: bool = False

    @property
    def all_markers(self) -> list[Marker]:
        return sorted(self.markers | {Marker.CONCEALED} if self.covered else self.markers)


class Fortification(Counter, frozen=True, kw_only=True, tag="fortification"):
    """A foxhole, a trench, wire, a minefield, a roadblock, a pillbox or a Fortified Building Location.

    A pillbox stands in the Location that it makes.
    """

    kind: ClassVar[Kind] = "fortification"
    noun: ClassVar[str] = "a fortification"

    # These are a foxhole's squads, a minefield's strength, or a pillbox's capacity, CA TEM and NCA TEM.
    factors: tuple[int, ...] = ()
    secret_strength: bool = False  # The enemy's view of this minefield lacks its factors (B28.1).
    vca: int | None = None  # A pillbox faces this hexspine.
    across: Hex | None = None  # A roadblock lies on the hexside that it shares with this hex.


class Battery(Counter, frozen=True, kw_only=True, tag="battery"):
    """A battery of offboard artillery, with its Draw Pile (C1.1, C1.211)."""

    kind: ClassVar[Kind] = "battery"
    noun: ClassVar[str] = "a battery"

    calibre: int
    black: int
    red: int
    drew_red: bool = False  # One red chit has left the pile for good.
    ammo: tuple[Mission, ...] = ()  # The battery has these besides HE.
    mortar: bool = False
    radio: LastingSerial | None = None
    observer: tuple[Hex, int] | None = None  # An Offboard Observer looks from this hex and level (C1.63).
    registered: tuple[Hex, ...] = ()  # The enemy's view lacks the Pre-Registered hexes (C1.73).
    registered_by: LastingSerial | None = None  # Only this leader may use them (C1.733).
    asked: Hex | None = None  # The last AR was in this hex.
    called_when: str = ""  # The battery was last called at this time on the clock,
    called_by: LastingSerial | None = None  # and by this leader.
    too_late_when: str = ""  # At this time on the clock its side has attacked, so no call may follow (C1.2).


class Artillery(Counter, frozen=True, kw_only=True, tag="artillery"):
    """A battery's SR or FFE. Its `type` is `SR`, `FFE:2` or `FFE:C`."""

    kind: ClassVar[Kind] = "artillery"
    noun: ClassVar[str] = "a SR or FFE"

    battery: LastingSerial
    mission: Mission = "he"
    beyond: tuple[int, int] | None = None  # Past the edge of the map, the counter is at this point (C1.321).
    fell_when: str = ""  # The FFE last fell at this time on the clock.
    seen_enemy: tuple[Hex, ...] = ()  # In this Fire Mission the Observer has seen enemies in these hexes (C1.334).
    uncalled: bool = False  # A PFPh or DFPh of its side has gone by with no call for this FFE:C.
    on_himself: bool = False  # The Observer placed the FFE accurately, and so keeps his morale in it (C1.54).


Gunfire = Battery | Artillery  # Neither is part of any stack.
AnyCounter = Vehicle | Wreck | Infantry | Dummy | Weapon | Dump | Gun | Fortification | Sniper | Prisoner | Gunfire
Crewed = Vehicle | Gun  # Either kind fires a MA.
Unit = Vehicle | Infantry
Supply = Vehicle | Dump  # Either kind can hold an Ammo Supply counter (E10.6).
Target = Vehicle | Wreck | Dump  # These kinds are attacked as vehicles are (D10.1, E10.6).


def holder_of(counter: Counter) -> Serial | None:
    return counter.holder if isinstance(counter, Portable | Gun) else None


def carrier_of(counter: Counter) -> Serial | None:
    """The counter that this one goes with: the vehicle that tows a Gun, or else its holder."""
    return (counter.tow if isinstance(counter, Gun) else None) or holder_of(counter)


def is_armored(counter: Counter) -> bool:
    return isinstance(counter, VehicleOrWreck) and counter.armored


def is_moving(unit: Counter) -> bool:
    """Whether the unit made the last step, alone or in its stack (A8.1)."""
    return isinstance(unit, Unit) and unit.activity.moving
