"""The DRM of an overrun (D7.12, D7.15, D7.16)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.modifiers import Modifier, total
from rules.crews.armor_leaders import armor_leader
from rules.damage.ift import as_tem
from rules.engine.drm import DrmTable, Source, cx, special_rules, stunned_before
from rules.fire.line.cases import AttackContext, is_open_ground
from rules.morale.leadership import leader_drm
from rules.sight.line import Sight
from rules.units.counters import Infantry, Target, Vehicle


@dataclass(frozen=True, kw_only=True)
class OverrunContext(AttackContext):
    """The actors are the vehicle or its wreck, and then those aboard who join in. With no wreck there may be none."""


def cover(overrun: OverrunContext) -> tuple[Modifier, ...]:
    return as_tem(overrun.line.tem(overrun.victim))


def smoke(overrun: OverrunContext) -> list[Modifier]:
    attack = overrun.line
    return Sight(attack.public, attack.hex, attack.hex).hindrances


def open_ground(overrun: OverrunContext) -> Iterator[Modifier]:
    """FFMO, which an overrun takes together with any TEM, even in shellholes or on a bridge."""
    game, hex = overrun.game, overrun.line.hex
    terrain = game.terrain_at(hex)
    bare = is_open_ground(game, hex) or terrain.name == "shellhole" or terrain.bridge
    if bare and not isinstance(overrun.victim, Target):
        yield Modifier(-1, "overrun in the open", "D7.15")


def target_in_motion(overrun: OverrunContext) -> Iterator[Modifier]:
    if isinstance(overrun.victim, Vehicle) and overrun.victim.in_motion:
        yield Modifier(+2, "in Motion", "D7.12")


def passenger_leader(overrun: OverrunContext) -> list[Modifier]:
    """The DRM of the best leader who joins in. He directs only if other passengers take part (D6.65)."""
    men = [each for each in overrun.actors if isinstance(each, Infantry)]
    offers = (leader_drm(man, unit, True) for man in men for unit in men if unit.type != "leader")
    return [each._replace(rule="D7.16") for each in min(filter(None, offers), key=total, default=[]) if each.value]


def best_leader(overrun: OverrunContext) -> list[Modifier]:
    """Only one leader directs an overrun, but an Inexperienced crew always tells (D7.16, D3.45)."""
    own, passenger = list(armor_leader(overrun)), passenger_leader(overrun)
    return [*own, *passenger] if total(own) >= 0 else min(own, passenger, key=total)


def heroes(overrun: OverrunContext) -> list[Modifier]:
    return [Modifier(-1, f"the hero {man}", "A15.24") for man in overrun.actors if man.type == "hero"]


def if_anyone_is_left(source: Source[OverrunContext]) -> Source[OverrunContext]:
    return lambda overrun: source(overrun) if overrun.actors else ()


OVERRUN_DRM: DrmTable[OverrunContext] = (
    cover,
    smoke,
    open_ground,
    target_in_motion,
    best_leader,
    heroes,
    cx,
    if_anyone_is_left(stunned_before),
    if_anyone_is_left(special_rules),
)
