"""Prisoners who turn on their Guard (A20.55)."""

from rules.board.location import Location
from rules.core.roll_kinds import RollKind
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.checks import roll_against_morale, tell_of_check
from rules.morale.drm import CheckContext
from rules.morale.prisoners import prisoners_of, same_men, set_free
from rules.units.counters import Infantry, Prisoner
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.ratings import rating_of

_NEVER_ESCAPE = ("italian", "japanese", "axis-minor")


def would_escape(game: Game, guard: Infantry) -> list[Prisoner]:
    """The prisoners who may try to turn on this unit, because it is broken or in Melee."""
    if guard.holder or not guard.has(Marker.BROKEN, Marker.MELEE):
        return []
    prisoners = (each for each in prisoners_of(game, guard) if rating_of(each, game.battle))
    return [each for each in prisoners if (national(each.nation, "like") or each.nation) not in _NEVER_ESCAPE]


def rise_up(play: Play, location: Location) -> list[tuple[list[Infantry], Infantry]]:
    """Frees each prisoner that dares to attack its Guard. Returns those of each Guard, with the Guard."""
    risings = []
    for guard in play.game.at(location, Infantry):
        if bold := [each for each in would_escape(play.game, guard) if guard.has(Marker.MELEE) or _dares(play, each)]:
            guard = play.reveal(guard)
            for prisoner in bold:
                set_free(play, prisoner, "It turns on its Guard")
            freed = play.game.numbered(each.serial for each in bold)
            risings.append(([play.record(each, fought=True) for each in freed if isinstance(each, Infantry)], guard))
    return risings


def _dares(play: Play, prisoner: Prisoner) -> bool:
    """Rolls the prisoner's NTC, for which it stands as Infantry with no leader."""
    unit = play.swap(Infantry(**same_men(prisoner), markers=prisoner.markers))
    context = CheckContext(RollKind.TC, play.game, [unit], leaders=())
    check = roll_against_morale(play, context, name="Task check to escape")
    tell_of_check(play, check, "failed" if check.over > 0 else "held", "A20.55")
    play.swap(prisoner)
    return check.over <= 0
