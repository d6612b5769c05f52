"""The figures of a type of vehicle or Gun, as its counter and listing print them."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.core.dates import Span
from rules.units.markers import Ammo, Mount

MovementType = Literal["tracked", "halftrack", "armored-car", "truck", "motorcycle", "wagon"]
AamgMount = Literal["free", "in-vca", "outside-vca", "remote"]
Armor = Literal["none", "open", "closed"]
ArmorFactor = int | Literal["none"]
Armoring = tuple[ArmorFactor, ArmorFactor, ArmorFactor]  # These are the front, side and rear.
GunType = Literal["AT", "INF", "ART", "AA", "MTR", "RCL", "ATR"]
GroundPressure = Literal["low", "normal", "high"]
Survival = Literal["crew", "red", "passengers"]
Turret = Literal["T", "ST", "RST", "1MT", "NT"]
WreckSide = Literal["own", "substitute", "none"]
Facing = Literal["front", "side", "rear"]
DispenserType = Literal["sd", "sm", "sn", "sp"]  # D13.31-.34


class MachineGun(NamedTuple):
    mount: Mount
    optional: bool  # The MG is not fitted unless `place` says so.


class Firepower(NamedTuple):
    mount: Mount
    fp: int


class Salvage(NamedTuple):
    name: str  # This is a mount, or a SW's own name.
    dates: Span | None


class TowingNumber(NamedTuple):
    number: int
    dates: Span | None


class Dispenser(NamedTuple):
    """A smoke dispenser (D13.3)."""

    type: DispenserType
    usage: int
    dates: Span | None


UNLIMITED = 99  # This stands for the Depletion Number of a round that never runs out.


class SpecialAmmo(NamedTuple):
    type: Ammo
    depletion: int | None  # Without a Depletion Number, the firer is asked for it.
    dates: Span | None
    max_range: int = 0  # With 0, the round reaches as far as the gun does.


class Mortar(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figures of a mortar that is a SW."""

    gun: str  # This is the calibre and barrel length.
    min_range: int
    max_range: int  # With 0, its range has no known limit.
    rof: int
    b: int
    smoke: tuple[SpecialAmmo, ...] | None = None  # With None, nobody knows whether it has smoke or WP.


class Figures(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is known of a type. None means that nobody has given the figure."""

    nation: str | None = None
    gun_type: GunType | Literal[""] | None = None  # Only a towed Gun has a gun type.
    weight: float | None = None
    mp: int | None = None
    red_mp: bool | None = None
    drive: MovementType | None = None
    ground_pressure: GroundPressure | None = None
    armor: Armor | None = None
    rear_af: ArmorFactor | None = None
    hull_af: Armoring | None = None
    turret_af: Armoring | None = None
    size: int | None = None
    bpv: int | None = None
    pp: int | None = None
    riders: int | None = None
    tow: tuple[TowingNumber, ...] | None = None
    dispensers: tuple[Dispenser, ...] | None = None
    radioless: bool | None = None
    cs: int | None = None
    cs_kind: Survival | None = None
    gun: str | None = None
    turret: Turret | None = None
    restricted: bool | None = None
    rof: int | None = None
    b: int | None = None
    circled: bool | None = None
    no_if: bool | None = None
    no_ap: bool | None = None
    no_he: bool | None = None
    ife: int | None = None
    multiple_hits: bool | None = None
    aa: bool | None = None
    red_to_hit: Span | Literal[""] | None = None
    black_to_hit: bool | None = None
    moving_drm: int | None = None
    min_range: int | None = None
    max_range: int | None = None
    no_gunshield: bool | None = None
    manhandling: int | Literal[""] | None = None  # Only a towed Gun has a M#.
    m_circled: bool | None = None
    qsu: bool | None = None
    limbered_fire: bool | None = None
    no_movement: bool | None = None
    sa: str | None = None
    ft_fp: int | None = None
    ft_range: int | None = None
    ft_x: int | None = None
    mgs: tuple[MachineGun, ...] | None = None
    mg_fp: tuple[Firepower, ...] | None = None
    fixed_bmg: bool | None = None
    aamg_mount: AamgMount | None = None
    cmg_range: int | None = None
    rear_mg: int | None = None
    salvage: tuple[Salvage, ...] | None = None
    ammo: tuple[SpecialAmmo, ...] | None = None
    leaves: WreckSide | None = None
    ma_notes: str | None = None
    mg_notes: str | None = None
    quirks: str | None = None
    aka: tuple[str, ...] | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: figure for name, figure in asdict(self).items() if figure is not None}

    def filled_from(self, other: "Figures") -> "Figures":
        """The figures, with the other's wherever one is unknown."""
        return replace(other, **self.given)


TO_BE_WRECKED = ("armor", "cs_kind", "leaves", "gun", "mgs")  # A wreck cannot be made without these figures.
FIGURE_HELP = {
    "nation": "Its nation",
    "gun_type": "For a towed Gun only: AT, INF, ART, AA, MTR, RCL or ATR",
    "weight": "Weight in tons",
    "mp": "MP allotment",
    "red_mp": "yes if the MP allotment is printed in red",
    "drive": "tracked, halftrack, armored-car, truck, motorcycle, wagon",
    "ground_pressure": "low, normal or high",
    "armor": "none, open or closed (the top)",
    "rear_af": "The weakest rear armor factor, or none if part of the rear is unarmored",
    "hull_af": "The hull's armor factors at front, side and rear, with none for no armor: 8/3/3",
    "turret_af": "The same for the turret or upper superstructure: 6/4/none",
    "size": "Target size, from -4 to 4",
    "bpv": "DYO value",
    "pp": "Passenger capacity",
    "riders": "The PP of Riders that it takes: 14, 8 for a Carrier, or 0",
    "tow": "Its T#, with any dates: 7, 10@1944.., or none",
    "dispensers": "Its smoke dispensers, with Usage Numbers: sd7 sm8 sn9@7/1944.. sp5",
    "radioless": "yes if it has no radio",
    "cs": "The survival number",
    "cs_kind": "crew, red, or passengers for a lower-case cs#",
    "gun": "The MA: a calibre and barrel such as 75L, the MG that serves as MA, ATR or ft",
    "turret": "T, ST, RST, 1MT, or NT for none",
    "restricted": "yes for a restricted turret (RST, 1MT)",
    "rof": "The MA's rate of fire",
    "b": "The MA's B#",
    "circled": "yes if the B# is circled",
    "no_if": "yes if it may not use Intensive Fire",
    "no_ap": "yes if it has no AP, but for any in ammo",
    "no_he": "yes if it has no HE, but for any in ammo",
    "ife": "The MA's Infantry Firepower Equivalent, or none",
    "multiple_hits": "yes if a note gives it Multiple Hits",
    "aa": "yes if a vehicle's MA can fire at aircraft, and so steeply upwards",
    "red_to_hit": "yes, or dates such as ..12/1943, if a note gives it red To Hit numbers",
    "black_to_hit": "yes if it has black To Hit numbers, though its nation has red",
    "moving_drm": "A To Hit DRM that its MA adds at a moving target, or none",
    "min_range": "The MA's shortest range, or none",
    "max_range": "The MA's longest range, or none",
    "no_gunshield": "yes if an AT or INF Gun has no gunshield",
    "manhandling": "A Gun's M#",
    "m_circled": "yes if the M# is circled",
    "qsu": "yes if a Gun is QSU, and so is never limbered",
    "limbered_fire": "yes if a Gun has figures for firing while limbered",
    "no_movement": "yes if a Gun is NM or RFNM",
    "sa": "Its secondary armament, in the bow or a turret: B75 or T45L",
    "ft_fp": "The firepower of its flamethrower, which is in the bow unless gun is ft; 24 by default",
    "ft_range": "The Normal Range of its flamethrower; 1 by default",
    "ft_x": "The X# of its flamethrower; 10 by default",
    "mgs": "The MG fitted, with ? on an optional one: bmg cmg aamg?",
    "mg_fp": "The firepower of each MG: bmg3 cmg5 aamg2",
    "fixed_bmg": "yes if its BMG has a fixed mount",
    "aamg_mount": "free; in-vca or outside-vca if the AAMG fires only there; remote if only while BU",
    "cmg_range": "The Normal Range of its CMG; 12 by default",
    "rear_mg": "The firepower of any rear MG, which I name in CC but do not fire",
    "salvage": "What can be scrounged: bmg, cmg, aamg, ma for a mortar, or a SW's name",
    "ammo": "Types with Depletion Numbers: heat6 apcr5@1943 heat6[9] for 9 hexes at most; he@1944.. is unlimited",
    "leaves": "Its wreck: own, substitute (a two-sided counter) or none",
    "ma_notes": "Notes that I repeat with each shot of its MA, for the players to apply",
    "mg_notes": "The same for each shot of its MG",
    "quirks": "Notes to show the players, which I do not apply",
    "aka": "Other names, split by |",
}


def calibre(gun: str) -> float:
    return float(gun.rstrip("*L"))
