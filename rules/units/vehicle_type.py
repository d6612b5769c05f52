"""A type of vehicle or Gun. A rule that reads a figure nobody has given asks for it."""

import re
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.text import code, fold, series
from rules.units.figures import (
    FIGURE_HELP,
    Armor,
    ArmorFactor,
    Armoring,
    Figures,
    Firepower,
    GroundPressure,
    MachineGun,
    MovementType,
    Salvage,
    SpecialAmmo,
    Survival,
    TowingNumber,
    Turret,
    WreckSide,
    calibre,
)
from rules.units.markers import MGS, Mount
from rules.units.printed import Printed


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
    tow = RequiredFigure[tuple[TowingNumber, ...]]()
    qsu = RequiredFigure[bool]()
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

    @cached_property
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

    @cached_property
    def ordnance(self) -> str:
        """The MA's calibre and barrel length, or nothing if it is a MG, an ATR or a flamethrower."""
        return self.gun if self.gun[:1].isdigit() else ""

    @cached_property
    def secondary(self) -> str:
        """The calibre and barrel length of the SA, or nothing if it has none that is a gun (D1.34)."""
        found = re.fullmatch(r"[BT]([0-9]{2,3}(\*|L|LL)?)", (self.known.sa or "").upper())
        return found[1] if found else ""

    @property
    def sa_in_a_turret(self) -> bool:
        return (self.known.sa or "").upper().startswith("T")

    def with_its_sa_as_ma(self) -> "VehicleType":
        """The type as its SA fires: with B12, no ROF, AP and HE, and any smoke if it is the larger gun."""
        larger = calibre(self.secondary) > calibre(self.ordnance or "0")
        smoke = tuple(each for each in self.known.ammo or () if larger and each.type in ("smoke", "wp"))
        plain = dict.fromkeys(("circled", "no_ap", "no_he", "multiple_hits"), False)
        plain_numbers = dict.fromkeys(("rof", "ife", "moving_drm", "min_range", "max_range"), 0)
        return self.updated(gun=self.secondary, b=12, ammo=smoke, ma_notes="", salvage=(), **plain, **plain_numbers)

    @property
    def atr(self) -> bool:
        """Whether the MA is an ATR."""
        return self.gun == "ATR"

    @property
    def has_a_bow_ft(self) -> bool:
        """Whether the type has a flamethrower that is not its MA (D1.8)."""
        known = self.known
        return known.gun != "ft" and bool(known.ft_fp or known.ft_range or known.ft_x)

    @cached_property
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
        """The MA, every MG that is fitted, any SA, and any flamethrower in the bow."""
        fitted = [mg.mount for mg in self.mgs if not mg.optional]
        if self.gun and MachineGun(self.ma, optional=True) not in self.mgs:
            fitted.insert(0, self.ma)
        if self.secondary:
            fitted.append("sa")
        if self.has_a_bow_ft:
            fitted.append("ft")
        return tuple(dict.fromkeys(fitted))
