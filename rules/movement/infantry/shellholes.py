"""Infantry's choice to cross shellholes as Open Ground, for 1 MF less and without their cover (B2.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from rules.board.layout import OFF
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.options import Flag
from rules.movement.infantry.footstep import Footstep
from rules.units.counters import Counter, Infantry

FARTHEST_MOVE = 9  # Infantry has no more MF than this, with a leader, Double Time and a road (A4.12, A4.5, B3.4).
Open = Annotated[bool, Flag("Infantry takes shellholes as Open Ground: 1 MF less, and no cover")]


def enters_shellholes(step: Footstep) -> bool:
    """Whether the step pays for shellholes that its unit could do without. Cavalry has no such choice."""
    enters = step.origin != step.hex != OFF and step.unit.type != "cavalry"
    return enters and any(each.name == "shellhole" for each in step.terrains)


def in_the_open(steps: Sequence[Footstep]) -> list[Footstep]:
    """The same steps, with all their shellholes taken as Open Ground."""
    return [replace(step, over_shellholes=True) if enters_shellholes(step) else step for step in steps]


def cannot_keep_to_the_open(game: Game, movers: Sequence[Counter]) -> Iterator[Refusal]:
    """Refuses `open` where B2.4 gives no choice. An advance ends in the shellholes, as no First Fire can meet it."""
    on_foot = any(isinstance(each, Infantry) and each.type != "cavalry" for each in movers)
    if not (on_foot and game.battle and _shellholes_in_reach(game, movers[0])) or game.phase == "APh":
        yield impossible(f"{code('open')} is for Infantry that moves or routs through a battle's shellholes.", "B2.4")


def _shellholes_in_reach(game: Game, unit: Counter) -> bool:
    if unit.hex == OFF:
        return True
    near = map(game.map.point, game.map.within(FARTHEST_MOVE, frozenset({unit.hex})))
    return any(each.name == "shellhole" for point in near for each in game.ground.underfoot(point))
