"""The hexes that a scenario is fought for, and who holds them."""

from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.core.sides import Side
from rules.engine.condition import Condition, read_condition
from rules.engine.game import Game
from rules.scenario.conditions import amount, counted, hexes_of
from rules.scenario.objectives import objectives_of


class Objective(NamedTuple):
    hexes: tuple[Hex, ...]
    holder: Side | None = None
    targets: bool = False  # The counters in these hexes are to be destroyed.


def objectives_in(game: Game, sides: tuple[Side, ...]) -> list[Objective]:
    """The areas that the goals name. With none, a player of one side gets the hexes of his targets."""
    if not (scenario := game.scenario):
        return []
    areas: dict[frozenset[Hex], Objective] = {}
    for goal in (each for each in scenario.goals if each.won_by(scenario.player)):
        for condition in map(read_condition, goal.when):
            hexes = tuple(hex for hex in hexes_of(game, condition) if hex != OFF)
            if hexes and condition.form != "cover":
                areas.setdefault(frozenset(hexes), Objective(hexes, _holder(game, condition)))
    if areas or len(sides) != 1:
        return list(areas.values())
    targets = game.numbered(objectives_of(game, sides[0]).destroy)
    hexes = tuple(dict.fromkeys(each.hex for each in targets if each.hex != OFF))
    return [Objective(hexes, targets=True)] if hexes else []


def _holder(game: Game, condition: Condition) -> Side | None:
    """The side that holds the area, by the measure of the first goal that names it."""
    who = condition.who
    if not condition.compares:
        return next((each.side for each in counted(game, condition, who)), None)
    (less, _), (more, side) = sorted((amount(game, condition, each), each.side) for each in (who, who.rivals))
    return side if more > less and not (less and condition.form == "control") else None
