"""The checks that a leader's death or breaking calls for (A10.2)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.core.modifiers import Modifier
from rules.engine.play import Play
from rules.morale.casualties import rating
from rules.morale.checks import in_checking_order, morale_check, pin_check
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.ratings import Rating, leadership_of, morale_of, rating_of


@contextmanager
def minding_leaders(play: Play, units: Iterable[Infantry]) -> Iterator[None]:
    """Whatever befalls these units meanwhile, the loss of any leader among them is felt afterwards."""
    leaders = [(play[unit], rating(play, unit)) for unit in units if unit.type == "leader" and unit in play]
    yield
    for man, strength in leaders:
        if man not in play or (play[man].has(Marker.BROKEN) and not man.has(Marker.BROKEN)):
            _feel_the_loss(play, man, strength)


def _feel_the_loss(play: Play, man: Infantry, strength: Rating) -> None:
    """`man` is as he was before it."""
    game, drm = play.game, -leadership_of(man, strength)
    moving = game.phase == "MPh" and man.activity.moving
    with_him = [
        unit
        for unit in game.at(man.hex, Infantry)
        if (unit.side, unit.holder) == (man.side, man.holder) and unit.serial != man.serial
        if rating_of(unit, game.battle) and not unit.hidden and (not moving or unit.activity.moving)
    ]
    modifiers = [Modifier(drm, f"for {man}")] if drm > 0 else []
    for unit in in_checking_order(play, with_him):
        if unit not in play or morale_of(play[unit], rating(play, unit)) >= morale_of(man, strength):
            continue
        if man in play:
            pin_check(play, unit, "Leader Loss Task Check", modifiers, "A10.2")
        else:
            with minding_leaders(play, [unit]):
                morale_check(play, unit, "Leader Loss Morale Check", modifiers, "A10.2")
