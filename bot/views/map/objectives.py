"""The hexes that a scenario is fought for, and who holds them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.core.sides import Side
from rules.engine.comparison import PLACES, Comparison
from rules.engine.condition import Condition, conditions_in
from rules.engine.game import Game
from rules.scenario.conditions import amount, counted, hexes_of
from rules.scenario.counts import area_of, places_of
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
        for condition in conditions_in(goal.when):
            for objective in (
                _counted_in(game, condition) if isinstance(condition, Comparison) else _named_by(game, condition)
            ):
                areas.setdefault(frozenset(objective.hexes), objective)
    if areas or len(sides) != 1:
        return list(areas.values())
    targets = game.numbered(objectives_of(game, sides[0]).destroy)
    hexes = tuple(dict.fromkeys(each.hex for each in targets if each.hex != OFF))
    return [Objective(hexes, targets=True)] if hexes else []


def _named_by(game: Game, condition: Condition) -> Iterator[Objective]:
    hexes = tuple(hex for hex in hexes_of(game, condition) if hex != OFF)
    if hexes and condition.form != "cover":
        yield Objective(hexes, _holder(game, condition))


def _counted_in(game: Game, comparison: Comparison) -> Iterator[Objective]:
    """The places whose Control is counted, by holder; any area for units; and the way off for Exit VP."""
    for count in comparison.counts:
        leaving = count.measure in ("exit-vp", "exited")
        if count.measure in PLACES and count.area:
            places = places_of(game, count)
            for holder in dict.fromkeys(places.values()):
                yield Objective(tuple(hex for place in places if places[place] == holder for hex in place), holder)
        elif area := game.card.exits.get(count.side) if leaving else area_of(game, count):
            yield Objective(tuple(sorted(area, key=game.map.point)))


def _holder(game: Game, condition: Condition) -> Side | None:
    """The side that holds the area, by the measure of the first goal that names it."""
    who = condition.who
    if not condition.compares:
        return next((each.side for each in counted(game, condition, who)), None)
    (less, _), (more, side) = sorted((amount(game, condition, each), each.side) for each in (who, who.rivals))
    return side if more > less and not (less and condition.form == "control") else None
