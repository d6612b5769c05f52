"""A factory's vehicular-sized entrances, as Infantry uses them (B23.742)."""

from rules.board.buildings import across_a_factory, is_factory
from rules.board.geometry import Point
from rules.core.sides import Side
from rules.engine.controllers import hex_controller
from rules.engine.game import Game
from rules.engine.views import view


def by_a_wide_entrance(game: Game, side: Side, origin: Point, to: Point) -> bool:
    """Whether a step comes from outside into a factory's stairwell hex that the side knows itself to Control."""
    ground = game.ground
    if (
        not (is_factory(ground, to) and ground.plot(to).stairwell)
        or origin == to
        or across_a_factory(ground, origin, to)
    ):
        return False
    return hex_controller(view(game, frozenset({side})), game.map.name(to) or "") == side
