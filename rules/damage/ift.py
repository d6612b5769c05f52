"""How one target reads a DR on the IFT (A7.3, A7.308, C1.55, C11.4)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.dice import Dice, Roll, chances_of
from rules.core.modifiers import Cause, Modifier, total
from rules.core.roll_kinds import RollKind
from rules.damage.tables import DUD, IFT, IftColumn, VehicleResult, column_for, flame_kill, soft_kill, unlikely_kill
from rules.morale.ift_result import IftResult

IftLine = Literal["infantry", "vehicle-line", "afv"]
Effect = IftResult | VehicleResult  # The first is for Personnel, and the second for a vehicle.
CE = Modifier(+2, "CE", "D5.31")


def as_tem(cover: Modifier) -> tuple[Modifier, ...]:
    return (Modifier(cover.value, cover.why, "A7.6", Cause.TEM),) if cover.value else ()


class IftAttack(NamedTuple):
    table: IftLine
    fp: float
    modifiers: tuple[Modifier, ...] = ()
    gunshield: int = 0  # A result short of a K is read again with this DRM added.
    turret: bool | None = None  # An AFV was hit on the turret, or on the hull. With None, the IFT DR says which.
    cowers: int = 0  # On doubles the attack moves this many columns left (A7.9).
    may_be_a_dud: bool = False  # An Original 12 has no effect (C13.36).
    hull_down: bool = False  # An Unlikely Kill cannot immobilize a hull-down target (A7.309).
    flame: bool = False  # A FT burns an unarmored vehicle that other fire would only eliminate (A7.308).
    armored: Literal["hull", "turret"] | None = None  # On the Vehicle line, this one aspect has armor (D1.22).

    def after(self, roll: Roll) -> "IftAttack":
        """The attack as it stands once the DR has shown any cowering."""
        if not (self.cowers and self.column and roll.faces[0] == roll.faces[1]):
            return self._replace(cowers=0)
        index = IFT.index(self.column) - self.cowers
        return self._replace(fp=IFT[index].firepower if index >= 0 else 0, cowers=0)

    @property
    def could_call_for_a_check(self) -> bool:
        """Whether the attack's best roll would bring a NMC or worse (A10.62)."""
        best = (self.after(roll) for roll in (Roll("", (1, 1)), Roll("", (1, 2))))
        results = (each.column.against_infantry(dr + self.drm) for dr, each in enumerate(best, 2) if each.column)
        return any(result.nmc_or_worse for result in results)

    @property
    def column(self) -> IftColumn | None:
        return column_for(self.fp) if self.fp >= IFT[0].firepower else None

    @property
    def drm(self) -> int:
        return total(self.modifiers)

    def shielded(self, roll: Roll) -> bool:
        column = self.column
        return bool(self.gunshield and column and not column.against_infantry(roll.total + self.drm).casualties)

    def plain_result(self, roll: Roll) -> Effect:
        """The result without cowering or an Unlikely Kill."""
        return self._replace(cowers=0).result(roll, lambda kind, number: Roll(kind.value, (6,)))

    @property
    def highest_with_effect(self) -> int:
        """The highest Original DR that does anything, or 0 if none does."""
        rolls = (Roll("", (dr // 2, dr - dr // 2)) for dr in range(12, 1, -1))
        return next((roll.total for roll in rolls if self.has_effect_on(roll)), 0)

    def has_effect_on(self, roll: Roll) -> bool:
        return self.plain_result(roll) != "none"

    def result(self, roll: Roll, dice: Dice) -> Effect:
        if self.table == "infantry":
            return self.on_infantry(roll)
        if self.table == "vehicle-line":
            return self.on_vehicle_line(roll, dice)[0]
        column, turret = self._column_for(roll), roll.hits_turret if self.turret is None else self.turret
        return self._on_armor(column, roll.total + self.drm, turret) if column else "none"

    def meets_armor(self, roll: Roll) -> bool:
        """Whether the DR's own dice put the fire on the armored aspect, as they place a hit (C3.9)."""
        return self.armored == ("turret" if roll.hits_turret else "hull")

    def on_vehicle_line(self, roll: Roll, dice: Dice) -> tuple[VehicleResult, Roll | None]:
        """The result for an unarmored vehicle, and any Unlikely Kill dr that it took (A7.308, A7.309)."""
        if not (column := self._column_for(roll)) or self.meets_armor(roll):
            return "none", None
        result = (flame_kill if self.flame else soft_kill)(roll.total + self.drm, column.vehicle_line)
        return unlikely_kill(result, roll, dice, hull_down=self.hull_down)

    def on_infantry(self, roll: Roll) -> IftResult:
        return self.near_miss(roll) if self.shielded(roll) else self._replace(gunshield=0).near_miss(roll)

    def near_miss(self, roll: Roll) -> IftResult:
        """The result for Infantry once any gunshield is added (C11.4)."""
        column = self._column_for(roll)
        return column.against_infantry(roll.total + self.drm + self.gunshield) if column else IftResult.NONE

    def _column_for(self, roll: Roll) -> IftColumn | None:
        return None if self.may_be_a_dud and roll.total == DUD else self.after(roll).column

    def _on_armor(self, column: IftColumn, final: int, turret: bool) -> VehicleResult:
        """The result of an IFT DR against an AFV (C1.55)."""
        k = next(dr for dr, result in enumerate(column.results) if result.kind == "K")
        if final < k:
            return "burn" if 2 * final <= k else "eliminated"
        return "none" if final > k + 1 else "shocked" if turret else "immobilized"


def behind_armor(ift_attack: IftAttack, plunge: int = 0) -> IftAttack:
    """The attack as it falls on those who are CE.

    The CE DRM is never added to a positive TEM (D5.31). Fire from above takes `plunge` off the CE DRM (D6.61).
    """
    tem = total(each for each in ift_attack.modifiers if each.cause is Cause.TEM and each.value > 0)
    if tem >= CE.value - plunge:
        return ift_attack
    return ift_attack._replace(modifiers=(*ift_attack.modifiers, CE._replace(value=CE.value - plunge - tem)))


def roll_effect(dice: Dice, *, twice: bool) -> list[Roll]:
    """Makes the Effects DR. A Multiple Hit has two, and the firer keeps the lower, which comes first (C3.8)."""
    return sorted((dice(RollKind.IFT, 2) for _ in range(1 + twice)), key=lambda roll: roll.total)


@lru_cache(maxsize=512)
def _effect_chances(ift_attack: IftAttack, twice: bool) -> Mapping[Effect, Fraction]:
    return chances_of(lambda dice: ift_attack.result(roll_effect(dice, twice=twice)[0], dice))


def effect_chances(ift_attack: IftAttack, *, twice: bool = False) -> Mapping[Effect, Fraction]:
    return _effect_chances(ift_attack._replace(modifiers=(Modifier(ift_attack.drm, ""),)), twice)
