"""The DRM of fire that goes straight to the IFT: small arms, MG and IFE."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.modifiers import Modifier, total
from rules.damage.ift import as_tem
from rules.engine.drm import DrmTable, Source, cx, encircled, gather, own_drm, special_rules, stunned_before
from rules.fire.effects.harm import gunshield
from rules.fire.line.cases import (
    ShotContext,
    crowding,
    direction,
    exposure,
    heroes,
    hindrances,
    on_wire,
    overstacked_firer,
    turning,
)
from rules.fire.line.line_of_fire import LineOfFire, is_moving_target
from rules.units.counters import Armed, Gun


@dataclass(frozen=True, kw_only=True)
class IftContext(ShotContext):
    other_lines: Sequence[LineOfFire] = ()  # A fire group has one more for each other hex that fires.

    @property
    def range(self) -> int:
        return max(line.range for line in (self.line, *self.other_lines))


def worst_line(*sources: Source[IftContext]) -> Source[IftContext]:
    """A fire group takes the worst sum of these sources that any of its hexes has (A7.52, A.5)."""

    def worst(shot: IftContext) -> list[Modifier]:
        shots = (shot, *(replace(shot, line=line) for line in shot.other_lines))
        return max((gather(sources, each) for each in shots), key=total)

    return worst


def cover(shot: IftContext) -> Iterator[Modifier]:
    tem = shot.line.tem(shot.victim, ordnance=False)
    yield from as_tem(tem)
    if isinstance(shot.victim, Gun) and (shield := gunshield(shot.line, shot.victim, tem.value)):
        yield Modifier(shield, "gunshield", "C11.5")


def fixed_bmg(shot: IftContext) -> Iterator[Modifier]:
    fixed = "bmg" in shot.weapons and isinstance(shot.actor, Armed) and shot.actor.figures.known.fixed_bmg
    if fixed and (shot.line.first_fire or any(map(is_moving_target, shot.line.victims()[:1]))):
        yield Modifier(+1, "fixed BMG", "D1.81")


hampered = worst_line(stunned_before, overstacked_firer)

# These come from the firers, so each +1 of them and of `hampered` also lessens Residual FP (A8.26).
FIRERS_DRM: DrmTable[IftContext] = (
    direction,
    heroes,
    cx,
    on_wire,
    encircled,
    turning,
    fixed_bmg,
    special_rules,
)
IFT_DRM: DrmTable[IftContext] = (
    hampered,
    worst_line(cover),
    worst_line(hindrances),
    worst_line(exposure, crowding),  # These are for First Fire alone, and not against the pinned (A8.13, A7.83).
    *FIRERS_DRM,
    own_drm,
)
