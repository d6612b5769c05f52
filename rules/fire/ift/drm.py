"""The DRM of fire that goes straight to the IFT: small arms, MG and IFE."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.modifiers import Modifier, total
from rules.crews.armor_leaders import leadership
from rules.damage.ift import as_tem
from rules.engine.drm import DrmTable, Source, cx, encircled, gather, own_drm, special_rules, stunned_before
from rules.fire.effects.harm import gunshield
from rules.fire.firer.mounted import is_armored_halftrack
from rules.fire.line.area_fire import SprayedLine
from rules.fire.line.bore_sighting import BORE_SIGHTED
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
from rules.units.counters import Armed, Gun, Vehicle


@dataclass(frozen=True, kw_only=True)
class IftContext(ShotContext):
    other_lines: Sequence[LineOfFire] = ()  # A fire group has one more for each other hex that fires.

    @property
    def lines(self) -> list[LineOfFire]:
        return [self.line, *self.other_lines]

    @property
    def range(self) -> int:
        return max(line.range for line in self.lines)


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


def armor_leader(shot: IftContext) -> Iterator[Modifier]:
    """He directs his MA, or a group in one Location that has his CE halftrack and no other leader in it (D3.44)."""
    firers = [line.firer for line in shot.lines]
    vehicle = next((each for each in firers if isinstance(each, Vehicle) and each.leader), None)
    if not vehicle or shot.directed or any(each.location != vehicle.location for each in firers):
        return
    if (is_armored_halftrack(vehicle) and vehicle.exposed) if firers[1:] else shot.weapons == (vehicle.figures.ma,):
        yield from leadership(vehicle)


def bore_sighted(shot: IftContext) -> Iterator[Modifier]:
    """Against Infantry it counts only in First Fire, and never for Spraying Fire or a Snap Shot (C6.44)."""
    line = shot.line
    plain = line.catches_movers and not isinstance(line, SprayedLine)
    if shot.sighted and plain and (line.first_fire or isinstance(shot.victim, Vehicle)):
        yield Modifier(BORE_SIGHTED, "Bore Sighted", "C6.44")


hampered = worst_line(stunned_before, overstacked_firer)

# These come from the firers, so each +1 of them and of `hampered` also lessens Residual FP (A8.26).
FIRERS_DRM: DrmTable[IftContext] = (
    direction,
    armor_leader,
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
    bore_sighted,
    own_drm,
)
