"""How one target reads a DR on the IFT (A7.3, A7.308, C1.55, C11.4)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.combat.tables import IFT, Column, Result, column_for, soft_kill, unlikely_kill
from rules.core.dice import Dice, Roll, chances_of
from rules.core.modifiers import Modifier, total

Table = Literal["infantry", "vehicle-line", "afv"]


class Reading(NamedTuple):
    table: Table
    fp: float
    modifiers: tuple[Modifier, ...] = ()
    gunshield: int = 0  # A result short of a K is read again with this much more.
    turret: bool | None = None  # This is where an AFV was hit. With None the IFT DR says.

    @property
    def column(self) -> Column | None:
        return column_for(self.fp) if self.fp >= IFT[0].firepower else None

    @property
    def drm(self) -> int:
        return total(self.modifiers)

    def shielded(self, roll: Roll) -> bool:
        column = self.column
        return bool(self.gunshield and column and "K" not in column.against_infantry(roll.total + self.drm))

    def result(self, roll: Roll, dice: Dice) -> str:
        if not (column := self.column):
            return "none"
        final = roll.total + self.drm
        if self.table == "vehicle-line":
            return unlikely_kill(soft_kill(final, column.vehicle_line), roll, dice)[0]
        if self.table == "afv":
            return self._on_armor(column, final, roll.hits_turret if self.turret is None else self.turret)
        return column.against_infantry(final + self.gunshield * self.shielded(roll))

    def _on_armor(self, column: Column, final: int, turret: bool) -> Result:
        """C1.55"""
        k = next(dr for dr, result in enumerate(column.results) if result.startswith("K/"))
        if final < k:
            return "burn" if 2 * final <= k else "eliminated"
        return "none" if final > k + 1 else "shocked" if turret else "immobilized"


def roll_effect(dice: Dice, *, twice: bool) -> list[Roll]:
    """C3.8: of a Multiple Hit's two DR the firer keeps the lower, which comes first here."""
    return sorted((dice("IFT", 2) for _ in range(1 + twice)), key=lambda roll: roll.total)


@lru_cache(maxsize=512)
def _effect_chances(reading: Reading, twice: bool) -> Mapping[str, Fraction]:
    return chances_of(lambda dice: reading.result(roll_effect(dice, twice=twice)[0], dice))


def effect_chances(reading: Reading, *, twice: bool = False) -> Mapping[str, Fraction]:
    return _effect_chances(reading._replace(modifiers=(Modifier(reading.drm, ""),)), twice)
