"""Another way to a far hex, for a mover that would keep out of some hexes."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.engine.game import Game
from rules.movement.allotment import mp_left
from rules.movement.crossing import DriveOptions
from rules.movement.footstep import MOST_BONUS, footpaths
from rules.movement.wayfinding import find_way
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.personnel import PERSONNEL


def detour(
    game: Game, movers: Sequence[Unit], waypoints: Sequence[Hex], avoided: Callable[[Hex], bool], options: DriveOptions
) -> tuple[Hex, ...] | None:
    """Every hex of a way through the waypoints that enters none that is avoided. A path named in full has no other."""
    mover = movers[0]
    stages = list(pairwise((mover.hex, *waypoints)))
    if OFF in (mover.hex, *waypoints) or all(game.map.range(*stage) <= 1 for stage in stages):
        return None
    path: list[Hex] = []
    for origin, goal in stages:
        if avoided(goal):
            return None
        if game.map.adjacent(origin, goal):
            way: Sequence[Hex] | None = [goal]
        elif isinstance(mover, Vehicle):
            there = replace(mover, hex=origin, vca=None) if path else mover
            way = find_way(game, there, goal, options, mp_left(mover), avoided)
        else:
            stack = [each for each in movers if isinstance(each, Infantry)]
            most = PERSONNEL[mover.type].mf + MOST_BONUS
            ways = footpaths(
                game, stack, Location(origin), most, road=options.road, goal=Location(goal), avoided=avoided
            )
            found = next((each.locations for each in ways if each.locations[-1] == Location(goal)), ())
            way = [each.hex for each in found[1:]]
        if not way:
            return None
        path += way
    return tuple(path)
