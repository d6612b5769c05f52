"""How hidden counters come to be found."""

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.sides import sides_of
from rules.engine.events import CounterEvent, Event, Intruded, Stepped
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Dummy, Dump, Fortification, Gun, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.places import from_to


def enter(play: Play, unit: Counter, location: Location) -> None:
    """Finds what the enemy has hidden in a Location that a unit has entered.

    In a battle, what becomes of units is a matter of concealment. On an own board each is revealed to the other.
    """
    game = play.game
    if not game.hidden or game.phase == "setup" or not isinstance(unit, Unit):
        return
    enemies = [other for other in game.stack(location) if other.side != unit.side]
    enemies = [other for other in enemies if not isinstance(other, Fortification)]
    if game.battle:
        for other in (other for other in enemies if _is_come_upon(game, other, unit)):
            play.reveal(other)
        if any(play[other].hidden and isinstance(other, Unit) for other in enemies):
            play.emit(Intruded(play[unit]))
    elif met := [other for other in enemies if other.hidden or isinstance(other, Unit | Dump)]:
        for counter in (*met, unit):
            play.reveal(counter)


def _is_come_upon(game: Game, counter: Counter, mover: Unit) -> bool:
    """Whether the mover finds a hidden counter: any that is no unit, or a vehicle that it pays to get by (D2.14)."""
    in_the_way = isinstance(mover, Vehicle) and isinstance(counter, Vehicle) and not mover.bypass
    loose = not isinstance(game.holder_or_self(counter), Unit)
    return counter.uses_hip and not isinstance(mover, Dummy) and (in_the_way or loose)


def step_into_view(play: Play, unit: Unit | Gun) -> None:
    """Notes that a unit which the enemy does not know has made a step, which he may see (A12.14)."""
    unit = play[unit]
    if unit.hidden and unit.hex != OFF and (play.game.battle or unit.concealed):
        play.emit(Stepped(unit))


def reveal_fires(play: Play, event: CounterEvent) -> None:
    """Reveals each burning wreck, for its smoke hinders both sides alike (B25.2)."""
    if event.counter.hidden and event.counter in play and play[event.counter].has(Marker.BURNING):
        play.reveal(event.counter)


def tell_of_passengers(play: Play, carrier: Counter, origin: Hex, how: str = "") -> None:
    """Logs a hidden carrier's move for its passengers.

    One of them may be revealed without the carrier, and the log must then show how it came there.
    """
    if play[carrier].hidden and play.game.phase != "setup" and play[carrier].hex != origin:
        for unit in play.game.passengers(play[carrier]):
            play.say(unit, f"{unit} is carried {from_to(origin, unit.hex)}{how}.")


def note_search(play: Play, event: Event) -> None:
    """Records that an action could have found a hidden enemy.

    That tells its author something, even where it finds none.
    """
    secretive = play.game.has_hidden | play.game.has_fortified
    if play.game.phase != "setup" and secretive.difference(sides_of(play.seats)):
        play.tested_a_secret = True
