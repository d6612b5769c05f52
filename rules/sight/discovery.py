"""How hidden counters come to be found."""

from rules.board.layout import OFF, Hex
from rules.engine.events import Happened
from rules.engine.play import Play
from rules.sight.line import Sight
from rules.units.counters import Counter, Dump, Gun, Unit
from rules.units.markers import Marker


def enter(play: Play, unit: Counter, hex: Hex) -> None:
    """A unit has entered a hex. It finds any enemy there, and is seen by them too."""
    if not play.game.hidden or play.game.phase == "setup" or not isinstance(unit, Unit):
        return
    enemies = [other for other in play.game.stack(hex) if other.side != unit.side]
    if met := [other for other in enemies if other.hidden or isinstance(other, Unit | Dump)]:
        for counter in (*met, unit):
            play.reveal(counter)


def step_into_view(play: Play, unit: Unit | Gun) -> None:
    """In a battle, a hidden unit is revealed by its own step in an enemy's line of sight (A12.14)."""
    game, unit = play.game, play[unit]
    if not (unit.hidden and game.battle) or unit.hex == OFF:
        return
    enemies = (other for other in game.counters.values() if other.side != unit.side and isinstance(other, Unit))
    lookouts = {other.hex for other in enemies if other.hex != OFF and not other.has(Marker.ABANDONED)}
    if any(Sight(game, hex, unit.hex).clear for hex in lookouts):
        play.reveal(unit)


def reveal_fires(play: Play, event: Happened) -> None:
    """Smoke hinders both sides alike (B25.2), so no burning wreck stays hidden."""
    if event.counter.hidden and event.counter in play and play[event.counter].has(Marker.BURNING):
        play.reveal(event.counter)


def tell_of_passengers(play: Play, carrier: Counter, origin: Hex, how: str = "") -> None:
    """A passenger may be revealed without its carrier, and the log must then show how it came there."""
    if play[carrier].hidden and play.game.phase != "setup" and play[carrier].hex != origin:
        for unit in play.game.passengers(play[carrier]):
            play.say(unit, f"{unit} is carried from {origin} to {unit.hex}{how}.")
