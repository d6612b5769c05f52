"""How one target reads a DR on the IFT (A7.3, A7.308, C1.55, C11.4)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.dice import Dice, Roll, chances_of
from rules.core.modifiers import Modifier, total
from rules.damage.tables import IFT, Column, Result, column_for, soft_kill, unlikely_kill

Table = Literal["infantry", "vehicle-line", "afv"]


class Reading(NamedTuple):
    table: Table
    fp: float
    modifiers: tuple[Modifier, ...] = ()
    gunshield: int = 0  # A result short of a K is read again with this much more.
    turret: bool | None = None  # This is where an AFV was hit. With None the IFT DR says.
    cowers: int = 0  # On doubles it moves this many columns left (A7.9).

    def after(self, roll: Roll) -> "Reading":
        """It is as it stands once any cowering is known."""
        if not (self.cowers and self.column and roll.faces[0] == roll.faces[1]):
            return self._replace(cowers=0)
        index = IFT.index(self.column) - self.cowers
        return self._replace(fp=IFT[index].firepower if index >= 0 else 0, cowers=0)

    @property
    def could_call_for_a_check(self) -> bool:
        """A10.62: whether its best roll would bring a NMC or worse."""
        best = (self.after(roll) for roll in (Roll("", (1, 1)), Roll("", (1, 2))))
        results = (each.column.against_infantry(dr + self.drm) for dr, each in enumerate(best, 2) if each.column)
        return any(result not in ("none", "PTC") for result in results)

    @property
    def column(self) -> Column | None:
        return column_for(self.fp) if self.fp >= IFT[0].firepower else None

    @property
    def drm(self) -> int:
        return total(self.modifiers)

    def shielded(self, roll: Roll) -> bool:
        column = self.column
        return bool(self.gunshield and column and "K" not in column.against_infantry(roll.total + self.drm))

    def has_effect_on(self, roll: Roll) -> bool:
        """It leaves cowering and an Unlikely Kill out of account."""
        return self._replace(cowers=0).result(roll, lambda purpose, number: Roll(purpose, (6,))) != "none"

    def result(self, roll: Roll, dice: Dice) -> str:
        if not (column := self.after(roll).column):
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
