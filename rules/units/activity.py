"""What a counter has done in this Player Turn. All of it is forgotten when the Player Turn ends."""

from typing import Literal

from msgspec import Struct

from rules.board.corner import Corner, Skirting
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.phases import Phase
from rules.units.markers import Mount
from rules.units.serial import LastingSerial, Serial

Moment = tuple[Serial, float]  # In First Fire, this is the mover's serial and the MP or MF that it had spent.
# Each is the serial of a MG whose Fire Lane has attacked a unit in its present hex, and the DRM of that attack.
LanesMet = tuple[tuple[LastingSerial, int], ...]
RallyPhaseAction = Literal["rally", "repair", "recover", "transfer", "scrounge", "deploy", "recombine", "lie-low"]


class InfantryShotRecord(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One Infantry unit's part in one attack."""

    phase: Phase
    # These are the serials of the unit's weapons, and its own serial for its own firepower.
    used: tuple[LastingSerial, ...] = ()
    at: Hex | None = None  # This field and the rest are known only of fire on the IFT.
    moment: Moment | None = None
    firers: tuple[Serial, ...] = ()
    sprayed: str | None = None  # Spraying Fire fell on the Location with this name too (A9.5).
    snap: bool = False  # A8.15
    floor: int = 0  # The attack fell on this floor.
    bars_smoke: bool = True  # Smoke rounds and work on a weapon do not keep others from firing smoke (C8.5).

    @property
    def hexes(self) -> list[Hex]:
        return [each.hex for each in self.floors_fired_at]

    @property
    def floors_fired_at(self) -> list[Location]:
        first = [Location(self.at, self.floor)] if self.at else []
        return [*first, Location.named(self.sprayed)] if self.sprayed else first


class ShotRecord(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    weapon: Mount
    phase: Phase
    kept_rof: bool = False
    intensive: bool = False
    smoke: bool = False  # The round was smoke or WP (C8.5).
    mp_spent: float = 0  # The firer had spent this many MP by then (C2.24).
    # The shot was fired from here. This field and the rest are known only of a shot at a target.
    hex: Hex | None = None
    at: Hex | None = None
    moment: Moment | None = None
    used_up: float = 0  # A moving target's MP up to this one have drawn their shot (C6.17).
    hull_turned: int = 0  # The firer turned this many hexspines for the shot (C5.1).
    turret_turned: int = 0
    overrun: bool = False  # The shot was part of an overrun (D7.11), or a Gun's OVR Prevention (C5.64).
    floor: int = 0  # The shot fell on this floor.
    at_nobody: bool = False  # There was no Known enemy where the firer aimed (D3.51).
    snap: bool = False  # A8.15


class CrossedHexside(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The last hexside that a unit crossed in its MPh (A8.15)."""

    left: Hex
    spent: float  # The unit had spent this many MF or MP once it was across.


class Departure(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A hex that a unit has left, and the MP or MF that it had spent by then."""

    hex: Hex
    mp_spent: float
    floor: int = 0


class Platoon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The platoon in which an AFV has set out (D14.2)."""

    first: LastingSerial  # The platoon goes by this serial, whoever of it is left.
    mp: float  # This is the allotment of the slowest member.


class Escort(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The Infantry that set out with an AFV in Armored Assault, whose MF limit how far the AFV goes (D9.31)."""

    units: tuple[Serial, ...]
    hex: Hex  # This is the last hex that they entered together.
    mf: float  # This is the allotment of the slowest, without Double Time or the road bonus.
    double_time: int = 0
    mf_spent: float = 0  # The AFV's whole way would have cost them this much.
    off_road: bool = False


class VehicleActivity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    arrived: Phase | None = None  # The counter was placed in this phase.
    mp_spent: float = 0
    esb: float = 0
    departures: tuple[Departure, ...] = ()
    moving: bool = False  # The vehicle made the last step, so it is the target of First Fire (A8.1).
    turns: tuple[tuple[float, int], ...] = ()  # For each hexspine turned, these are the MP spent and its VCA before.
    crossed: CrossedHexside | None = None
    lanes_met: LanesMet = ()
    residual_met: int = 0  # This much Residual FP has attacked the unit in its present hex.
    residual_drm: int | None = None  # That attack had this DRM.
    under_way: bool = False  # The vehicle has paid to Start, and not yet to Stop.
    stays_in_motion: bool = False
    move_over: bool = False  # Another unit has moved since this one did (A4.2).
    spent_all: bool = False  # A hex took all the vehicle's MP, so not even ESB takes it further (D2.7, D2.15).
    mp_to_start: float = 0  # The vehicle began its MPh with a Start or a Bog Removal that cost this (D2.12, D8.3).
    mp_loading: float = 0  # The vehicle has lost this many MP by waiting for Infantry to board (D6.4).
    stuck_in: Phase | None = None  # The vehicle was bogged or immobilized in this phase (D8.5).
    must_leave: bool = False  # The vehicle is no threat to an enemy AFV in its hex (D2.6).
    can_leave: bool = False  # A vehicle that must leave that hex has the MP for it.
    escort: Escort | None = None
    platoon: Platoon | None = None
    may_move_alone: bool | None = None  # A radioless AFV has passed or failed its NTC, or has needed none (D14.23).
    tried_motion: bool = False  # D2.401
    tried_smoke: bool = False  # D13.2
    turned_for_smoke: tuple[int, int] = (0, 0)  # The hull and the turret turned so many hexspines for a sM (D13.32).
    overran_on: int = 0  # The AFV has overrun its present hex on this column, with no KIA (A9.74).
    found_enemy_at: float | None = None  # With this many MP spent, it came upon none but unknown enemies (D7.1).
    overran_at: float | None = None  # The vehicle had spent this many MP when it made its last overrun.
    crew_left: bool = False  # The vehicle was abandoned in this Player Turn (D5.42).
    was_in_motion: bool = False  # The vehicle was in Motion during the MPh (D9.3).
    pushing: tuple[Serial, ...] = ()
    shots: tuple[ShotRecord, ...] = ()
    turned_instead: bool = False  # The firer gave up its fire in order to turn (C3.22).
    repairs: frozenset[Mount] = frozenset()
    hatch_used: Phase | None = None  # D5.33
    set_alight: bool = False  # B25.14
    supplies: tuple[Serial, ...] = ()  # The vehicle holds one of the two places at each of these supplies (E10.2).
    cut_off: bool = False  # The vehicle's Replenishment was broken off (E10.3).
    changed_role: bool = False  # The vehicle became, or ceased to be, an Ammo Vehicle (E10.4).
    concealed_from: tuple[Serial, ...] = ()  # The DC with these serials were Placed while it was concealed (A23.1).


class WaveCourse(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The Hex Grain that a unit of a Human Wave follows (A25.231)."""

    target: Hex
    sides: tuple[int, int]  # From the target onward the grain crosses these hexsides by turns. They may be the same.
    strayed: bool = False  # The unit bears a Range counter (A25.2321).


class InfantryActivity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    path: tuple[Hex, ...] = ()  # The unit has been in these hexes on foot in the MPh, and began in the first (D9.31).
    departures: tuple[Departure, ...] = ()  # The unit has walked out of these Locations in its MPh.
    mf_spent: float = 0
    mf_here: float = 0  # The unit paid this many MF to enter its present hex.
    moving: bool = False  # The unit is in the stack that moved last.
    # Those who made the unit's last step with it go by this serial, whoever of them is left.
    stack: Serial | None = None
    portaged: int = 0  # The unit has paid to carry this many PP (A4.4).
    move_over: bool = False
    corner: Corner | None = None  # The unit's last step took it out to this corner of a rowhouse (B23.71).
    bypass: Skirting | None = None
    must_go_on: bool = False  # The unit is in Bypass, and can pay for a way on but not for the obstacle (A4.32).
    leaving_crest: bool = False  # The unit has given up the cover of its Crest, to walk out of the hex (B20.93).
    over_the_crest: bool = False  # The unit came at an enemy in Crest status from his front (B20.94).
    by_road: bool = False  # The unit entered its present hex by road.
    # The unit has not taken the cover of any shellholes in its present hex (B2.4). One that was turned back has none
    # from an entrenchment either (A12.15).
    over_shellholes: bool = False
    off_road: bool = False  # The unit has forfeited the road bonus (B3.4).
    assault: bool = False
    minimum_move: bool = False
    dash: tuple[Hex, Hex, Hex] | None = None  # The unit Dashes from the first hex, over the road, to the last (A4.63).
    wave: WaveCourse | None = None
    double_time: int = 0  # The unit gained this many MF by Double Time.
    winded: bool = False  # The unit was CX as this MPh began (A4.51).
    crossed: CrossedHexside | None = None
    lanes_met: LanesMet = ()
    residual_met: int = 0
    residual_drm: int | None = None
    rph_action: RallyPhaseAction | None = None  # The unit took this kind of action in the RPh (A3.1).
    other_half: Serial | None = None  # The HS has just Deployed from one squad with this HS (A1.31).
    rally: Literal["tried", "declined"] | None = None
    keeps_dm: bool = False  # The unit has chosen to stay under DM as this RPh ends (A10.62).
    rout_from: Hex | None = None
    broke_by_choice: bool = False  # The unit has broken voluntarily in this RtPh (A10.41).
    left: Serial | None = None  # The unit got out of this vehicle (D9.3).
    takes_over: Serial | None = None  # The unit is about to become the crew of this vehicle (D5.42, A21.2).
    under_own_fire: bool = False  # The unit is a prisoner whom its own side is attacking (A26.222).
    hazardous: Phase | None = None  # The unit is in Hazardous Movement until this phase ends (D5.6).
    volleys: tuple[InfantryShotRecord, ...] = ()
    tried: tuple[Serial, ...] = ()  # The unit has tried to pick up or repair the weapons with these serials.
    recovered_in: Phase | None = None  # The unit last tried to pick a weapon up in this phase (A4.44).
    # The SMC may try at once for one weapon of each of these groups, which their holders have just left (A4.44).
    may_recover: tuple[tuple[LastingSerial, ...], ...] = ()
    advanced: bool = False  # The unit has entered its hex in this APh.
    charged: bool = False  # The berserk unit has begun its charge in this MPh (A15.43).
    passed_paatc: tuple[Serial, ...] = ()  # The unit has passed a PAATC against the AFV with these serials (A11.6).
    failed_paatc: tuple[LastingSerial, ...] = ()  # The unit has failed one against these (D7.21).
    cc_counter: bool = False  # The unit has used CC Reaction Fire, and the vehicle survived it (D7.21).
    sprang_up: bool = False  # The unit has come out of hiding among the enemy, which allows an Ambush (A11.4).
    fought: bool = False  # The unit has attacked in CC.
    promoted: bool = False  # The leader was created in CC, and must direct that attack (A18.12).
    by_trench: bool = False  # The unit's last step was from one trench into the next (B27.54).
    relocated: bool = False  # The unit has walked into another Location in this MPh (A4.61).
    tried_wire: bool = False  # The unit has made a Wire Exit dr (B26.4).
    dug: bool = False  # The unit has taken part in an Entrenching attempt (B27.11).
    mopped_up: bool = False  # A12.153
    fought_flame: bool = False  # B24.72
    clearing: Serial | None = None  # The unit is at work on this wire, roadblock or minefield (B24.7, B28.53).
    pushing: Literal["going", "stopped"] | None = None  # The unit has pushed a Gun, and its last DR said this (C10.3).
    limbered: bool = False  # The unit has limbered or unlimbered a Gun (C10.21).
    # At its last step the unit hooked up or unhooked the Gun and the vehicle with these serials (D5.43).
    coupling: tuple[LastingSerial, LastingSerial] | None = None
    tried_grenades: bool = False  # The unit has tried to place smoke or WP (A24.1).
    used_ft_or_dc: bool = False  # A22.3
    concealed_from: tuple[Serial, ...] = ()  # The DC with these serials were Placed while it was concealed (A23.1).
    street_from: Hex | None = None  # The unit has advanced from this building to Street Fight (A11.8).
    stays_in_street: bool = False
    infiltrates_to: Hex | None = None  # The unit leaves its CC for this hex, if a DR lets it (A11.22).


IDLE_VEHICLE, IDLE_INFANTRY = VehicleActivity(), InfantryActivity()
