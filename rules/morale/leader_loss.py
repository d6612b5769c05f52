"""The checks that a leader's death or breaking calls for (A10.2)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.core.roll_kinds import RollKind
from rules.engine.play import Play
from rules.morale.casualties import rating
from rules.morale.checks import in_checking_order, morale_check, pin_check
from rules.morale.drm import CheckContext
from rules.morale.leadership import leadership_over, morale_level
from rules.morale.traits import is_commissar
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.ratings import Rating, rating_of


@contextmanager
def checking_leader_loss(play: Play, units: Iterable[Infantry]) -> Iterator[None]:
    """Wraps whatever befalls these units, and afterwards rolls the LLMC or LLTC for any leader among them who was
    lost.
    """
    leaders = [(play[unit], rating(play, unit)) for unit in units if unit.type == "leader" and unit in play]
    yield
    for man, strength in leaders:
        if man not in play or (play[man].has(Marker.BROKEN) and not man.has(Marker.BROKEN)):
            _check_leader_loss(play, man, strength)


def _check_leader_loss(play: Play, man: Infantry, strength: Rating) -> None:
    """Rolls the LLMC or LLTC for one leader; `man` is as he was before.

    Riders, and units in Close Combat, neither take these checks nor cause them.
    """
    game = play.game
    if man.rider or (game.phase == "CCPh" and any(each.side != man.side for each in game.at(man.location, Infantry))):
        return
    moving = game.phase == "MPh" and man.activity.moving
    with_him = [
        unit
        for unit in game.at(man.location, Infantry)
        if (unit.side, unit.holder, unit.rider) == (man.side, man.holder, False) and unit.serial != man.serial
        if rating_of(unit, game.battle) and (game.battle or not unit.hidden) and (not moving or unit.activity.moving)
        if not (unit.has(Marker.BERSERK, Marker.PRISONER) or is_commissar(unit))  # A15.42, A20.54, A25.221
    ]
    unseen = man.hidden and man.serial not in play.revealed
    for unit in in_checking_order(play, with_him):
        if unit not in play or leadership_over(man, unit, game.battle) is None:
            continue
        as_steady = morale_level(game, play[unit], rating(play, unit)) >= morale_level(game, man, strength)
        if as_steady and not _outranks(man, unit):
            continue
        kind = RollKind.LLTC if man in play else RollKind.LLMC
        check = CheckContext(kind, play.game, [play[unit]], leaders=(), lost_leader=man, lost_unseen=unseen)
        if man in play:
            pin_check(play, check, "A10.2")
        else:
            with checking_leader_loss(play, [unit]):
                morale_check(play, check, "A10.2")


def _outranks(man: Infantry, unit: Infantry) -> bool:
    """Whether a lost Commissar outranks the unit (A25.221). A Commissar's loss shakes any other leader."""
    return is_commissar(man) and unit.type == "leader"
