"""Close Combat between those in a pillbox and those outside (B30.6).

A garrison that the enemy can get at counts as in his Location for as long as the CCPh lasts. Its `inside` says where it
really is.
"""

from collections.abc import Iterator, Sequence

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import enemy_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import shelter_of
from rules.fortifications.pillboxes import outside
from rules.fortifications.types import PILLBOX
from rules.units.counters import Counter, Fortification, Infantry, Vehicle


def is_besieged(game: Game, unit: Counter) -> bool:
    """Whether the unit is fighting from within a pillbox in this CCPh."""
    return bool(unit.inside and (fort := shelter_of(game, unit)) and fort.type == PILLBOX)


def open_pillboxes(play: Play) -> None:
    """Brings each garrison into the fight that has enemy Infantry outside, and no friend."""
    game = play.game
    for box in (each for each in game.every(Fortification) if each.type == PILLBOX):
        if not (garrison := game.at(box.location, Infantry)):
            continue
        side = garrison[0].side
        besiegers = (each for each in game.at(Location(box.hex), Infantry) if each.side == enemy_of(side))
        if any(not each.holder for each in besiegers) and not outside(game, box.hex, side, seen=False):
            play.reveal(box)
            for each in (each for each in game.stack(box.location) if each is not box):
                play.change(each, in_pillbox=False, inside=box.serial)


def shut_pillboxes(play: Play) -> None:
    game = play.game
    for each in [each for each in game.counters.values() if each.inside and is_besieged(game, each)]:
        play.change(each, in_pillbox=True, inside=None)


def no_cc_with_a_vehicle(game: Game, parties: Sequence[Counter]) -> Iterator[Refusal]:
    if any(isinstance(each, Vehicle) for each in parties) and any(is_besieged(game, each) for each in parties):
        yield forbidden("There is no CC between a vehicle and those in a pillbox.", "B30.6")
