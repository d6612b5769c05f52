"""Losing a "?" by moving where an enemy can see (A12.14, A12.2). Open Ground is as First Fire finds it (A10.531)."""

from functools import partial

from msgspec.structs import replace

from rules.concealment.review import come_out_of_hiding
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.line.cases import allows_ffmo
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.concealment import Case, lose_concealment
from rules.units.counters import Infantry, Unit


def lose_concealment_by_moving(play: Play, event: CounterEvent) -> None:
    if event.counter not in play:
        return
    come_out_of_hiding(play, event.counter, "A12.32")
    play.keep_private()  # The step was made under the "?", even if it costs that.
    game, unit = play.game, play[event.counter]
    if not isinstance(unit, Infantry) or unit.aboard:
        lose_concealment(play, unit, Case.B)
    elif unit.activity.by_trench:  # B27.54
        return
    elif game.phase == "MPh" and not unit.activity.assault:
        lose_concealment(play, unit, Case.A)
    else:
        lose_concealment(play, unit, Case.B, partial(_sees_it_in_the_open, game, unit))


def _sees_it_in_the_open(game: Game, unit: Infantry, enemy: Unit) -> bool:
    if game.phase != "MPh":
        unit = replace(unit, activity=replace(unit.activity, by_road=False))
    return allows_ffmo(LineOfFire(game, enemy, unit), unit)
