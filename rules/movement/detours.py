"""Another way to a far hex, for a mover that would keep out of some hexes."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.engine.game import Game
from rules.movement.allotment import mp_left
from rules.movement.infantry.footpaths import MOST_BONUS, footpaths
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.wayfinding import find_way
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.personnel import PERSONNEL


def detour(
    game: Game, movers: Sequence[Unit], waypoints: Sequence[str], avoided: Callable[[str], bool], options: DriveOptions
) -> tuple[str, ...] | None:
    """Every step of a way through the waypoints that enters no Location that is avoided. All go by their names.

    A path named in full has no other way.
    """
    mover = movers[0]
    stages = list(pairwise((mover.location, *map(Location.named, waypoints))))
    if OFF in (mover.hex, *waypoints) or all(end in (start, *game.locations_around(start)) for start, end in stages):
        return None
    path: list[str] = []
    for (origin, goal), name in zip(stages, waypoints, strict=True):
        if origin.hex == goal.hex and origin.floor == goal.floor:  # The stage is into a fortification, or out.
            path.append(name)
            continue
        if avoided(str(goal)):
            return None
        if goal in game.locations_around(origin):
            way: Sequence[str] | None = [str(goal)]
        elif isinstance(mover, Vehicle):
            there = replace(mover, hex=origin.hex, vca=None) if path else mover
            way = find_way(game, there, goal.hex, options, mp_left(mover), avoided)
        else:
            stack = [each for each in movers if isinstance(each, Infantry)]
            most = PERSONNEL[mover.type].mf + MOST_BONUS
            ways = footpaths(game, stack, origin, most, road=options.road, goal=goal, avoided=avoided)
            found = next((each.locations for each in ways if each.locations[-1] == goal), ())
            way = [str(each) for each in found[1:]]
        if not way:
            return None
        path += [*way[:-1], name]
    return tuple(path)


def swept(game: Game) -> dict[str, int]:
    """All the Residual FP in each Location, with that of every Fire Lane, by the Location's name."""
    found = dict(game.residual)
    for lane in game.lanes:
        found |= {hex: found.get(hex, 0) + fp for hex, fp in lane.fp.items()}
    return found
