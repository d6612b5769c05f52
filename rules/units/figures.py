"""A type of vehicle or Gun, and its figures. A rule that reads a figure nobody has given asks for it."""

from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.core.dates import Span
from rules.core.refusal import Refused
from rules.core.text import code, fold, series
from rules.units.markers import MGS, Ammo, Mount
from rules.units.printed import Printed

MovementType = Literal["tracked", "halftrack", "armored-car", "truck", "motorcycle", "wagon"]
Armor = Literal["none", "open", "closed"]
ArmorFactor = int | Literal["none"]
Armoring = tuple[ArmorFactor, ArmorFactor, ArmorFactor]  # These are the front, side and rear.
GunType = Literal["AT", "INF", "ART", "AA", "MTR", "RCL", "ATR"]
GroundPressure = Literal["low", "normal", "high"]
Survival = Literal["crew", "red", "passengers"]
Turret = Literal["T", "ST", "RST", "1MT", "NT"]
WreckSide = Literal["own", "substitute", "none"]


class MachineGun(NamedTuple):
    mount: Mount
    optional: bool  # The MG is not fitted unless `place` says so.


class Firepower(NamedTuple):
    mount: Mount
    fp: int


class Salvage(NamedTuple):
    name: str  # This is a mount, or a SW's own name.
    dates: Span | None


UNLIMITED = 99  # This stands for the Depletion Number of a round that never runs out.


class SpecialAmmo(NamedTuple):
    type: Ammo
    depletion: int | None  # Without a Depletion Number, the firer is asked for it.
    dates: Span | None
    max_range: int = 0  # With 0, the round reaches as far as the gun does.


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
    sa: str | None = None
    mgs: tuple[MachineGun, ...] | None = None
    mg_fp: tuple[Firepower, ...] | None = None
    fixed_bmg: bool | None = None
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
        """These figures, with the other's wherever one is unknown."""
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
    "sa": "Its secondary armament, like B75 or T45L, which I show but do not fire",
    "mgs": "The MG fitted, with ? on an optional one: bmg cmg aamg?",
    "mg_fp": "The firepower of each MG: bmg3 cmg5 aamg2",
    "fixed_bmg": "yes if its BMG has a fixed mount",
    "salvage": "What can be scrounged: bmg, cmg, aamg, ma for a mortar, or a SW's name",
    "ammo": "Types with Depletion Numbers: heat6 apcr5@1943 heat6[9] for 9 hexes at most; he@1944.. is unlimited",
    "leaves": "Its wreck: own, substitute (a two-sided counter) or none",
    "ma_notes": "Notes that I repeat with each shot of its MA, for the players to apply",
    "mg_notes": "The same for each shot of its MG",
    "quirks": "Notes to show the players, which I do not apply",
    "aka": "Other names, split by |",
}


def ask_for(type_name: str, figures: tuple[str, ...]) -> str:
    wanted = series(f"{name} ({FIGURE_HELP[name]})" for name in figures)
    command = code(" ".join([f'define "{type_name}"', *(f"{name}:…" for name in figures)]))
    if len(figures) == 1:
        return f"I need a figure for the {type_name}: {wanted}. Give it with {command}"
    return f"I need figures for the {type_name}: {wanted}. Give them with {command}"


class MissingFigure(Refused):
    def __init__(self, type_name: str, *figures: str) -> None:
        self.type_name, self.figures = type_name, figures
        super().__init__(ask_for(type_name, figures))


T = TypeVar("T")


class RequiredFigure(Generic[T]):
    """Reads the figure of the same name, and raises MissingFigure if it is unknown."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, vehicle_type: "VehicleType", owner: type) -> T:
        figure: T | None = getattr(vehicle_type.known, self.name)
        if figure is None:
            raise MissingFigure(vehicle_type.name, self.name)
        return figure


class VehicleType(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    """A type of vehicle or Gun.

    A rule reads `type.weight`. Whatever can do without a figure reads `type.known.weight`.
    """

    name: str
    known: Figures
    # A type that has these figures is no vehicle, but a strength that the players defined.
    infantry: Printed | None = None

    nation = RequiredFigure[str]()
    weight = RequiredFigure[float]()
    mp = RequiredFigure[int]()
    red_mp = RequiredFigure[bool]()
    drive = RequiredFigure[MovementType]()
    ground_pressure = RequiredFigure[GroundPressure]()
    armor = RequiredFigure[Armor]()
    rear_af = RequiredFigure[ArmorFactor]()
    hull_af = RequiredFigure[Armoring]()
    turret_af = RequiredFigure[Armoring]()
    size = RequiredFigure[int]()
    bpv = RequiredFigure[int]()
    pp = RequiredFigure[int]()
    cs = RequiredFigure[int]()
    cs_kind = RequiredFigure[Survival]()
    gun = RequiredFigure[str]()
    turret = RequiredFigure[Turret]()
    restricted = RequiredFigure[bool]()
    rof = RequiredFigure[int]()
    b = RequiredFigure[int]()
    circled = RequiredFigure[bool]()
    no_if = RequiredFigure[bool]()
    no_ap = RequiredFigure[bool]()
    no_he = RequiredFigure[bool]()
    ife = RequiredFigure[int]()
    mgs = RequiredFigure[tuple[MachineGun, ...]]()
    mg_fp = RequiredFigure[tuple[Firepower, ...]]()
    salvage = RequiredFigure[tuple[Salvage, ...]]()
    ammo = RequiredFigure[tuple[SpecialAmmo, ...]]()
    leaves = RequiredFigure[WreckSide]()

    def __str__(self) -> str:
        return self.name

    def updated(self, **figures: Any) -> "VehicleType":
        return VehicleType(self.name, replace(self.known, **figures))

    def lacks(self, *figures: str) -> list[str]:
        return [name for name in figures if getattr(self.known, name) is None]

    def need(self, *figures: str) -> None:
        """Asks for these figures now, before any die is rolled."""
        if missing := self.lacks(*figures):
            raise MissingFigure(self.name, *missing)

    @cached_property
    def names(self) -> list[str]:
        return [self.name, *(self.known.aka or ())]

    @cached_property
    def folded_names(self) -> list[str]:
        return [fold(name) for name in self.names]

    @property
    def unlisted(self) -> bool:
        """Whether nothing is known of the type but what a saved game tells, as when one brings it in without a
        listing.
        """
        return self.known.given.keys() <= ({"nation", "gun_type", "gun"} if self.towed else {"nation"})

    @property
    def towed(self) -> bool:
        return bool(self.known.gun_type)

    @property
    def mortar(self) -> bool:
        """Whether the MA is a mortar. Of all the MA, only a mortar can be scrounged (D10.51)."""
        return self.known.gun_type == "MTR" or bool(self.ordnance and any(each.name == "ma" for each in self.salvage))

    @property
    def armored(self) -> bool:
        return self.armor != "none"

    @property
    def open_top(self) -> bool:
        return self.armor == "open"

    @property
    def has_crew(self) -> bool:
        return self.cs_kind != "passengers"

    @property
    def restricted_turret(self) -> bool:
        return self.turret in ("RST", "1MT") if self.known.turret else self.restricted

    @property
    def may_be_one_man(self) -> bool:
        """Whether the type could have a one-man turret, which only the `turret` figure can tell."""
        return bool(self.known.turret) or (self.known.restricted is not False and self.known.armor != "none")

    @property
    def one_man_turret(self) -> bool:
        return self.may_be_one_man and self.turret == "1MT"

    @property
    def ordnance(self) -> str:
        """The MA's calibre and barrel length, or nothing if it is a MG, an ATR or a flamethrower."""
        return self.gun if self.gun[:1].isdigit() else ""

    @property
    def atr(self) -> bool:
        """Whether the MA is an ATR."""
        return self.gun == "ATR"

    @property
    def ma(self) -> Mount:
        """The name that the MA goes by: `ma`, or that of the MG which serves as it."""
        return next((mg for mg in MGS if mg == self.gun), "ma")

    def firepower(self, weapon: Mount) -> int:
        """The FP of a MG, of the MA's IFE, or of an ATR as small arms (C13.24)."""
        if weapon == "ma":
            return 1 if self.atr else self.ife
        if (fp := dict(self.mg_fp).get(weapon)) is None:
            raise Refused(
                f"The mg_fp of the {self.name} lacks its {weapon.upper()}. Make a new type with {code('define')}."
            )
        return fp

    @cached_property
    def weapons(self) -> tuple[Mount, ...]:
        """The MA and every MG that is fitted."""
        fitted = [mg.mount for mg in self.mgs if not mg.optional]
        if self.gun and MachineGun(self.ma, optional=True) not in self.mgs:
            fitted.insert(0, self.ma)
        return tuple(dict.fromkeys(fitted))


def calibre(gun: str) -> float:
    return float(gun.rstrip("*L"))
