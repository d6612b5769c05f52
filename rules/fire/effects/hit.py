"""From a To Hit DR to a hit: where it lands, and whether it is Improbable, Critical or Multiple (C3.6-.9)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.dice import Dice, Roll, chances_of
from rules.core.roll_kinds import RollKind
from rules.fire.effects.charts import TargetType
from rules.units.figures import Facing

HitLocation = Literal["miss", "hull", "turret", "hit"]


class Hit(NamedTuple):
    location: HitLocation
    critical: bool = False
    multiple: bool = False
    facing: Facing | None = None  # In the target's own hex the coloured die gives the Target Facing (D3.2).

    @property
    def lands(self) -> bool:
        return self.location != "miss"


MISS = Hit("miss")
_SNAKE_EYES, _NEXT_LOWEST = Roll("", (1, 1)), Roll("", (1, 2))


def facing_in_own_hex(roll: Roll) -> Facing:
    return "rear" if roll.faces[0] <= 2 else "side" if roll.faces[0] <= 4 else "front"


class ToHitNumber(NamedTuple):
    """A To Hit Number, with all else that settles whether one target is hit."""

    target_type: TargetType
    to_hit: int
    drm: int
    lower_die_twice: bool = False  # Under Case C4 the lower die counts twice.
    has_a_hull: bool = False
    hull_down: bool = False
    same_hex: bool = False
    may_be_critical: bool = True
    may_be_multiple: bool = False
    own_table: bool = False  # A LATW's own table has its Critical Hit on an Original 2, whatever the target.
    highest_dr: int = 12  # Above this DR, the round was never there (C8.9) or has misfired.

    def final(self, roll: Roll) -> int:
        return roll.total + self.drm + (min(roll.faces) if self.lower_die_twice else 0)

    @property
    def improbable(self) -> bool:
        return self.final(_SNAKE_EYES) > self.to_hit

    def hits_on(self, roll: Roll) -> bool:
        """Whether the roll hits, leaving aside where it lands and any Improbable Hit."""
        return roll.total <= self.highest_dr and self.final(roll) <= self.to_hit

    def hit(self, roll: Roll, dice: Dice) -> Hit:
        if roll.total > self.highest_dr:
            return MISS
        if self.improbable:
            dr = dice(RollKind.IMPROBABLE_HIT, 1).total if roll.total == 2 else 6
            critical = dr == 1 and self.may_be_critical
            return (
                MISS
                if dr > 3
                else self._located(roll, turret=dr == 2 or (dr == 1 and self.hull_down), critical=critical)
            )
        if self.final(roll) > self.to_hit:
            return MISS
        critical = self.may_be_critical and self._critical(roll, dice)
        barely = roll.total == 2 and self.final(_NEXT_LOWEST) > self.to_hit
        hit = self._located(roll, turret=roll.hits_turret or (barely and self.hull_down), critical=critical)
        doubles = roll.faces[0] == roll.faces[1] and self.target_type != "area"
        return hit._replace(multiple=True) if hit.lands and doubles and self.may_be_multiple and not critical else hit

    def _critical(self, roll: Roll, dice: Dice) -> bool:
        """Whether the hit is a Critical Hit (C3.7)."""
        if self.target_type == "infantry" and not self.own_table:
            if 2 * self.final(roll) < self.to_hit:
                return True
            return roll.total == 2 and 2 * dice(RollKind.CRITICAL_HIT, 1).total <= max(self.to_hit, 2)
        return roll.total == 2 and (
            self.final(_NEXT_LOWEST) <= self.to_hit or dice(RollKind.CRITICAL_HIT, 1).total == 1
        )

    def _located(self, roll: Roll, *, turret: bool, critical: bool) -> Hit:
        if not self.has_a_hull:
            return Hit("hit", critical)
        if self.hull_down and not (turret or critical):  # D4.2
            return MISS
        facing = facing_in_own_hex(roll)
        return Hit("turret" if turret or self.hull_down else "hull", critical, facing=facing if self.same_hex else None)


@lru_cache(maxsize=512)
def hit_chances(need: ToHitNumber) -> Mapping[Hit, Fraction]:
    return chances_of(lambda dice: need.hit(dice(RollKind.TO_HIT, 2), dice))
