"""Everywhere that a unit could get to in what is left of its MPh, with no Bog Check."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rules.board.geometry import side_towards
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.engine.game import Game
from rules.movement.allotment import cannot_spend_mp, mp_left
from rules.movement.costs import road_rate
from rules.movement.infantry.footpaths import footpaths
from rules.movement.infantry.marching import cannot_set_out
from rules.movement.infantry.walking import cannot_go
from rules.movement.portage import mf_left
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.turning import facings_for, hexspines_between
from rules.movement.vehicles.wayfinding import passable_legs
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


class Way(NamedTuple):
    cost: float
    path: tuple[str, ...]  # These are the names of Locations, and the last is a ground floor.
    vca: int | None = None  # A vehicle arrives with this facing.


def within_reach(
    game: Game, movers: Sequence[Unit], worth_trying: Callable[[Hex], bool] = bool, spare: float = 0
) -> Iterator[Way]:
    """A cheap way to each hex, the cheapest first. A vehicle keeps to hexes worth trying, and MP to spare."""
    first = movers[0]
    if first.hex == OFF:
        return
    if isinstance(first, Vehicle):
        if not any(cannot_spend_mp(game, first, "D2.1")):
            yield from _drives(game, first, worth_trying, mp_left(first) - spare)
        return
    stack = [each for each in movers if isinstance(each, Infantry)]
    held = any(cannot_set_out(game, stack)) or any(any(cannot_go(game, unit)) for unit in stack)
    done = any(
        unit.has(Marker.PREP_FIRE, Marker.OPPORTUNITY) or unit.activity.assault or unit.activity.minimum_move
        for unit in stack
    )
    if not (held or done):
        yield from _walks(game, stack)


class _Approach(NamedTuple):
    """A way, and the vehicle at its end. With `ahead`, one more leg is yet to be judged."""

    at_least: float
    way: Way
    vehicle: Vehicle
    ahead: Hex | None = None


def _drives(game: Game, vehicle: Vehicle, worth_trying: Callable[[Hex], bool], budget: float) -> Iterator[Way]:
    """The hexes that a vehicle can reach.

    Only one facing is kept for each hex, which is quick, and may miss a way that is a turn cheaper. A leg is slow to
    judge, so each waits in the queue at the least that it could cost, and most are never needed.
    """
    reached: set[Hex] = set()

    def onward(approach: _Approach) -> Iterator[_Approach]:
        _, way, here, ahead = approach
        if ahead is None:
            reached.add(here.hex)
            for hex in (hex for hex in game.map.around(here.hex) if hex not in reached):
                if (least := way.cost + _least_mp(game, here, hex)) <= budget and worth_trying(hex):
                    yield _Approach(least, way, here, hex)
        elif ahead not in reached:
            for leg in passable_legs(game, here, ahead, DriveOptions()):
                if not leg.may_bog and (cost := way.cost + leg.mp) <= budget:
                    yield _Approach(cost, Way(cost, (*way.path, ahead), leg.vca), leg.arrived)

    approaches = cheapest_ways(
        [_Approach(0, Way(0, ()), vehicle)],
        onward,
        cost=lambda each: (each.at_least, each.ahead is not None),
        end=lambda each: (each.vehicle.hex, each.ahead),
    )
    return (each.way for each in approaches if each.way.path and each.ahead is None)


def _least_mp(game: Game, vehicle: Vehicle, hex: Hex) -> float:
    if vehicle.vca is None or vehicle.bypass:
        return road_rate(vehicle)
    facings = facings_for(side_towards(game.map.point(vehicle.hex), game.map.point(hex)), reverse=False)
    return road_rate(vehicle) + min(hexspines_between(vehicle.vca, each) for each in facings)


def _walks(game: Game, stack: Sequence[Infantry]) -> Iterator[Way]:
    """The hexes that a stack can reach, without the road bonus or any Double Time that is yet to be declared."""
    ways = footpaths(game, stack, stack[0].location, min(mf_left(game, stack).values()))
    downstairs = (way for way in islice(ways, 1, None) if way.locations[-1] == Location(way.locations[-1].hex))
    return (Way(way.mf, tuple(map(str, way.locations[1:]))) for way in downstairs)
