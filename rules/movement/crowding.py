"""What follows at once from overstacking: a warning in set-up (A5.1), and the loss of concealment (A12.14)."""

from rules.core.lines import Line
from rules.engine.events import CounterEvent
from rules.engine.play import Play
from rules.movement.stacking import excess_squads
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Dummy, Infantry, Unit, Vehicle


def warn_of_overstacking(play: Play, event: CounterEvent) -> None:
    """Tells a side that it has set up too much in one Location."""
    game, unit = play.game, play.get(event.counter)
    if not (game.phase == "setup" and game.battle and isinstance(unit, Unit)):
        return
    kind = Vehicle if isinstance(unit, Vehicle) else Infantry
    alike = [each for each in game.stack(unit.location) if isinstance(each, kind) and each.side == unit.side]
    if alike[1:] and (kind is Vehicle or excess_squads(game, unit.location, unit.side)):
        text = f"That overstacks {unit.location}, which the rules forbid in set-up. I allow it, with its penalties."
        play.give_notice(alike, Line(text, ("A5.1",), kind="notice"))


def reveal_the_overstacked(play: Play, event: CounterEvent) -> None:
    game, mover = play.game, event.counter
    if not (game.has_concealed and game.battle and isinstance(mover, Infantry)):
        return
    units = [each for each in game.at(mover.location, Infantry) if each.side == mover.side and not each.aboard]
    if any(each.concealed for each in units) and excess_squads(game, mover.location, mover.side):
        for unit in (each for each in units if not isinstance(each, Dummy)):
            lose_concealment(play, unit, Case.E)
