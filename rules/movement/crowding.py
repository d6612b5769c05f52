"""An overstacked unit cannot stay concealed in an enemy's sight (A12.14)."""

from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.movement.stacking import excess_squads
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Dummy, Infantry


def reveal_the_overstacked(play: Play, event: CounterEvent) -> None:
    game, mover = play.game, event.counter
    if not (game.has_concealed and game.battle and isinstance(mover, Infantry)):
        return
    units = [each for each in game.at(mover.location, Infantry) if each.side == mover.side and not each.aboard]
    if any(each.concealed for each in units) and excess_squads(game, mover.location, mover.side):
        for unit in (each for each in units if not isinstance(each, Dummy)):
            lose_concealment(play, unit, Case.E)
