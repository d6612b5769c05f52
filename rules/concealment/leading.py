"""A "?" is lost by leading others, and by taking a check for a lost leader (A12.141)."""

from rules.core.roll_kinds import RollKind
from rules.engine.events import Settled
from rules.engine.play import Play
from rules.morale.drm import CheckContext
from rules.morale.leadership import best_leader, can_reach_to_lead, leader_drm
from rules.sight.concealment import lose_concealment
from rules.units.counters import Infantry


def give_leaders_away(play: Play, event: Settled) -> None:
    check = event.context
    if not (play.game.has_secrets and play.game.battle and isinstance(check, CheckContext)):
        return
    doers = [check.unit] if check.kind in (RollKind.LLMC, RollKind.LLTC) else []
    if check.kind is not RollKind.PAATC or not check.unit.hidden:
        doers += _helpers(check)
    for unit in doers:
        if unit in play:
            lose_concealment(play, unit)


def _helpers(check: CheckContext) -> list[Infantry]:
    """The leader who rallies the unit, or whose DRM its check takes."""
    game, unit = check.game, check.unit
    if check.leaders is not None or not isinstance(unit, Infantry):
        return list(check.leaders or ())
    given = [each.value for each in best_leader(game, unit)]
    leaders = (each for each in game.at(unit.location, Infantry) if given and can_reach_to_lead(game, each, unit))
    able = [each for each in leaders if [drm.value for drm in leader_drm(each, unit, game.battle)] == given]
    return sorted(able, key=lambda each: each.hidden)[:1]
