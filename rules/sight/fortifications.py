"""How hidden fortifications come into view (A12.33, B23.911)."""

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.engine.events import CounterEvent, Event
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.fortifications.occupancy import shelter_of
from rules.fortifications.strongpoints import try_the_door
from rules.fortifications.types import FORTIFIED, MINEFIELDS, WIRE
from rules.sight.concealment import ANY_RANGE, is_concealment_terrain
from rules.sight.corners import skirting_of
from rules.sight.lookouts import NEAR, strips_concealment, those_who_see, unbroken_enemies
from rules.units.counters import Fortification, Gun, Unit


def _in_sight(game: Game) -> list[Fortification]:
    """The hidden fortifications that a Good Order enemy can now see. Mines and Fortified Locations never show."""
    hidden = (each for each in (game.hidden if game.has_fortified else ()) if isinstance(each, Fortification))
    return [each for each in hidden if each.type not in (*MINEFIELDS, FORTIFIED) and _is_seen(game, each)]


def _is_seen(game: Game, fort: Fortification) -> bool:
    lookouts = [each for each in unbroken_enemies(game, fort.side) if strips_concealment(game, each)]
    for hex in filter(None, (fort.hex, fort.across)):
        reach = NEAR if is_concealment_terrain(game, Location(hex)) else ANY_RANGE
        if any(those_who_see(game, lookouts, replace(fort, hex=hex, in_pillbox=False), reach)):
            return True
    return False


def look_for_fortifications(play: Play, event: Event | None = None) -> None:
    """Queues the revealing of whatever has come into sight. As a step, that halts a move which it could change."""
    if play.game.phase != "setup" and SpotFortifications() not in play.steps and _in_sight(play.game):
        play.queue(SpotFortifications())


class SpotFortifications(Step, frozen=True):
    name = "spot-fortifications"

    def resolve(self, play: Play) -> None:
        for fort in _in_sight(play.game):
            play.reveal(fort)


def reveal_shelter(play: Play, event: CounterEvent) -> None:
    """Reveals the entrenchment or pillbox of a unit that is revealed in it."""
    if isinstance(event.counter, Unit | Gun) and (fort := shelter_of(play.game, event.counter)) and fort.type != WIRE:
        play.reveal(fort)


def reveal_fortified(play: Play, event: CounterEvent) -> None:
    """Reveals a Fortified Location to an enemy who comes in."""
    unit = event.counter
    if (
        play.game.phase != "setup"
        and isinstance(unit, Unit)
        and unit.hex != OFF
        and not skirting_of(play.game, play.get(unit))
    ):
        try_the_door(play, unit, unit.location)
