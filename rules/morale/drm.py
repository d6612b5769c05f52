"""The DRM of a morale check or a task check, and the drm of a wound dr."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.modifiers import Modifier
from rules.core.roll_kinds import RollKind
from rules.engine.drm import DrmTable, RollContext, own_drm, special_rules, stunned_before
from rules.morale.ift_result import IftResult
from rules.morale.leadership import best_leader, leader_drm, leadership_over
from rules.morale.traits import inexperienced, paatc_is_a_1tc
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


@dataclass(frozen=True, kw_only=True)
class CheckContext(RollContext):
    """A check or a rally, by one Infantry unit or by a vehicle's crew."""

    result: IftResult = IftResult.NONE  # This result calls for the check.
    cover: Sequence[Modifier] = ()  # The unit's cover counts for this much against WP (A24.31).
    leaders: Sequence[Infantry] | None = None  # Only these may help. With None, the best in its Location does.
    lost_leader: Infantry | None = None  # His loss calls for the check.
    lost_unseen: bool = False  # The enemy has not seen that leader, so he is not named.

    @property
    def unit(self) -> Unit:
        assert isinstance(self.actor, Unit)
        return self.actor


def numbered_mc(check: CheckContext) -> Iterator[Modifier]:
    if check.result.number:
        yield Modifier(check.result.number, f"for the {check.result}")


def cover_against_wp(check: CheckContext) -> Sequence[Modifier]:
    return check.cover


def leader_loss(check: CheckContext) -> Iterator[Modifier]:
    """A10.2: a good leader's DRM is reversed."""
    man, unit = check.lost_leader, check.unit
    if man and isinstance(unit, Infantry) and (drm := leadership_over(man, unit, check.game.battle) or 0) < 0:
        yield Modifier(-drm, "for its leader" if check.lost_unseen else f"for {man}")


def leadership(check: CheckContext) -> list[Modifier]:
    game, unit = check.game, check.unit
    if not isinstance(unit, Infantry):
        return []
    if check.leaders is None:
        return best_leader(game, unit)
    return [each for man in check.leaders for each in leader_drm(man, unit, game.battle) if each.value]


def fear_of_armor(check: CheckContext) -> Iterator[Modifier]:
    """A PAATC is +1 for Inexperience (A19.34) or for the unit's nation, never for both."""
    if check.kind is RollKind.PAATC and isinstance(unit := check.unit, Infantry):
        if inexperienced(check.game, unit):
            yield Modifier(+1, "Inexperienced")
        elif paatc_is_a_1tc(check.game, unit):
            yield Modifier(+1, "not elite")


def crew_stunned_before(check: CheckContext) -> Iterator[Modifier]:
    if isinstance(check.unit, Vehicle):
        yield from stunned_before(check)


CHECK_DRM: DrmTable[CheckContext] = (
    numbered_mc,
    own_drm,
    cover_against_wp,
    leader_loss,
    leadership,
    fear_of_armor,
    crew_stunned_before,
    special_rules,
)


@dataclass(frozen=True, kw_only=True)
class WoundContext(RollContext):
    grave: bool  # A Casualty MC gave the wound (A10.31).


def earlier_wound(wound: WoundContext) -> Iterator[Modifier]:
    if wound.grave or wound.actor.has(Marker.WOUNDED):
        yield Modifier(+1, "wounded already", "A17.11")


WOUND_DRM: DrmTable[WoundContext] = (
    earlier_wound,
    special_rules,
)
