"""Prisoners who turn on their Guard (A20.55), and the unarmed who take the arms of the fallen (A20.551)."""

from collections.abc import Sequence

from rules.board.location import Location
from rules.core.roll_kinds import RollKind
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.checks import roll_against_morale, tell_of_check
from rules.morale.drm import CheckContext
from rules.morale.prisoners import prisoners_of, same_men, set_free, unit_size
from rules.units.counters import Counter, Infantry, Prisoner
from rules.units.markers import Marker
from rules.units.nations import national
from rules.units.ratings import defined, rated, rating_of, rearmed_strength, squads_that_reduce_to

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


def rearm(play: Play, attackers: Sequence[Counter], fallen: Sequence[Infantry]) -> None:
    """Rearms one unarmed attacker for each armed enemy of its size or more that has fallen, the largest first."""
    for enemy in sorted((each for each in fallen if not each.has(Marker.UNARMED)), key=unit_size, reverse=True):
        living = (unit for each in attackers if isinstance(unit := play.get(each), Infantry))
        fitting = [unit for unit in living if unit.has(Marker.UNARMED) and unit_size(unit) <= unit_size(enemy)]
        if fitting:
            unit = _as_green(play, play.unmark(max(fitting, key=unit_size), Marker.UNARMED))
            play.say(unit, f"{unit} takes the arms of {enemy}, and is a {unit.strength}.", "A20.551")


def _as_green(play: Play, unit: Infantry) -> Infantry:
    """Makes a MMC its nation's Green or Conscript squad or HS. A crew has become a HS (A20.51)."""
    types, was = play.game.types, rating_of(unit, play.game.battle)
    if not was or unit_size(unit) == 1:
        return unit
    type, strength = "half-squad", rearmed_strength(types, unit.nation, was)
    if unit.type == "squad":
        half = rated(unit.nation, type, strength, defined(types, unit.nation, strength))
        squads = squads_that_reduce_to(types, unit.nation, half) if half else []
        type, strength = "squad", squads[0].name if squads else was.name
    return play.change(unit, type=type, strength=strength, printed=defined(types, unit.nation, strength))
