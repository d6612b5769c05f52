"""The Known enemy units that a unit can see."""

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import BYSTANDER, Side
from rules.engine.game import Game
from rules.engine.views import view
from rules.sight.corners import standpoints
from rules.sight.line import Sight
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


def known_enemies(game: Game, side: Side) -> list[Unit]:
    """The side's Known enemy units on the map. A vehicle stands for those aboard, and an abandoned one is no unit."""
    return [
        each
        for each in view(game, BYSTANDER).counters.values()
        if (isinstance(each, Vehicle) or (isinstance(each, Infantry) and not each.holder))
        if each.side != side and each.hex != OFF and not (each.hidden or each.has(Marker.ABANDONED))
    ]


def enemy_locations_in_sight(game: Game, side: Side, origin: Location) -> list[Location]:
    """The Locations of the Known enemy units in sight of `origin`: the nearest first, and then by column and row."""
    if origin.hex == OFF:
        return []
    public = view(game, BYSTANDER)
    enemies = known_enemies(public, side)
    seen = (
        held
        for held in game.in_map_order({each.location for each in enemies})
        if held == origin or any(Sight(public, origin, each).clear for each in standpoints(public, held, enemies))
    )
    return sorted(seen, key=lambda each: game.map.range(origin.hex, each.hex))
