"""The modifications of a To Kill number (C7.2), and the DRM of Residual FP (A8.2)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.modifiers import Modifier
from rules.damage.ift import as_tem
from rules.engine.drm import DrmTable
from rules.fire.effects.charts import Round
from rules.fire.line.cases import AttackContext, ShotContext, crowding, exposure
from rules.sight.smoke import smoke_at
from rules.units.figures import Facing


@dataclass(frozen=True, kw_only=True)
class ToKillContext(ShotContext):
    round: Round
    facing: Facing


def for_range(hit: ToKillContext) -> Iterator[Modifier]:
    if change := hit.round.for_range(hit.range):
        yield Modifier(change, "range", "C7.24")


def rear_hit(hit: ToKillContext) -> Iterator[Modifier]:
    if hit.facing == "rear":
        yield Modifier(+1, "from the rear", "C7.21")


# These are added to the number against armor, and not to the DR.
TO_KILL_MODIFICATIONS: DrmTable[ToKillContext] = (
    for_range,
    rear_hit,
)


def tem(attack: AttackContext) -> tuple[Modifier, ...]:
    return as_tem(attack.line.tem(attack.victim))


def smoke(attack: AttackContext) -> Iterator[Modifier]:
    if hindrance := smoke_at(attack.game, attack.line.location):
        yield Modifier(hindrance, "smoke", "A24.2")


RESIDUAL_FP_DRM: DrmTable[AttackContext] = (
    tem,
    smoke,
    exposure,
    crowding,
)
