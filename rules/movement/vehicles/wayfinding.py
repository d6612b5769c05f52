"""The cheapest way to a far hex that needs no Bog Check."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import NamedTuple

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import Hex
from rules.board.search import cheapest_ways
from rules.engine.game import Game
from rules.movement.costs import road_rate
from rules.movement.vehicles.crossing import Crossing, DriveOptions
from rules.movement.vehicles.legs import Leg, legs_to
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.riders import would_sweep_riders_off
from rules.movement.vehicles.turning import facings_for, turns_to
from rules.units.counters import Vehicle


class _Way(NamedTuple):
    at_best: float  # These are the MP spent, and the least that the rest could cost.
    off_road: int
    spent: float
    legs: tuple[Leg, ...]


def find_way(
    game: Game,
    vehicle: Vehicle,
    goal: Hex,
    manner: DriveOptions,
    budget: float,
    avoided: Callable[[Hex], bool] | None = None,
) -> list[Hex] | None:
    """Searches hexes and facings by A*. Of ways that cost the same, the one most by road wins."""
    ways = ways_toward(game, vehicle, [goal], manner, budget, avoided)
    found = (legs for legs in ways if (legs[-1].crossing.hex if legs else vehicle.hex) == goal)
    return next(([leg.crossing.hex for leg in legs] for legs in found), None)


def ways_toward(
    game: Game,
    vehicle: Vehicle,
    goals: Collection[Hex],
    manner: DriveOptions,
    budget: float,
    avoided: Callable[[Hex], bool] | None = None,
) -> Iterator[tuple[Leg, ...]]:
    """The cheapest way to each hex and facing, in the order of the least that a way on to a goal could cost."""
    manner = DriveOptions(road=manner.road, reverse=manner.reverse)
    least_a_hex, targets, ways_on = road_rate(vehicle), list(map(game.map.point, goals)), _WaysOn(game, manner)

    @cache
    def least_from(point: Point) -> float:
        return least_a_hex * min(geometry.distance(point, target) for target in targets)

    def onward(way: _Way) -> Iterator[_Way]:
        for leg in ways_on.safe_legs(way.legs[-1].arrived if way.legs else vehicle, first=not way.legs):
            if avoided and avoided(leg.crossing.hex):
                continue
            spent = way.spent + leg.mp
            if (at_best := spent + least_from(leg.crossing.to)) <= budget:
                yield _Way(at_best, way.off_road + (not leg.crossing.by_road), spent, (*way.legs, leg))

    def end(way: _Way) -> tuple[Hex, int | None]:
        return (way.legs[-1].crossing.hex, way.legs[-1].vca) if way.legs else (vehicle.hex, vehicle.vca)

    ways = cheapest_ways([_Way(0, 0, 0, ())], onward, cost=lambda way: (way.at_best, way.off_road), end=end)
    return (way.legs for way in ways)


class _WaysOn:
    """Finds the legs that lead on from a way.

    Each hex's sides are judged only once, however the vehicle faces there.
    """

    def __init__(self, game: Game, manner: DriveOptions) -> None:
        self.game, self.manner = game, manner
        self._known: dict[Hex, list[Leg]] = {}

    def safe_legs(self, vehicle: Vehicle, *, first: bool) -> list[Leg]:
        if first:  # Only here can it be stopped, in Bypass, or with no facing.
            return [leg for leg in self._passable(vehicle) if not leg.may_bog]
        if vehicle.hex not in self._known:
            self._known[vehicle.hex] = self._passable(vehicle)
        legs = []
        for crossing in (leg.crossing for leg in self._known[vehicle.hex]):
            side = geometry.side_towards(crossing.origin, crossing.to)
            turns = turns_to(self.game, vehicle, *facings_for(side, self.manner.reverse))
            cramped = turns and any(no_room_to_turn(self.game, vehicle, turns[-1].vca))
            if not (cramped or any(turn.check for turn in turns)):
                legs.append(Leg(crossing, turns, turns[-1].vca if turns else vehicle.vca or 0))
        return legs

    def _passable(self, vehicle: Vehicle) -> list[Leg]:
        return [
            leg
            for hex in self.game.map.around(vehicle.hex)
            for leg in passable_legs(self.game, vehicle, hex, self.manner)
        ]


def passable_legs(game: Game, vehicle: Vehicle, hex: Hex, manner: DriveOptions) -> list[Leg]:
    legs = legs_to(game, vehicle, hex, manner)
    return [leg for leg in legs if not any(leg.refusals()) and _is_easy(leg.crossing) and not leg.minimum_move]


def is_safe(crossing: Crossing) -> bool:
    return not any(crossing.all_refusals()) and _is_easy(crossing)


def _is_easy(crossing: Crossing) -> bool:
    """Whether the crossing needs no Bog Check, keeps its Riders on, and leaves the vehicle some MP."""
    if not crossing.by_road and would_sweep_riders_off(crossing.game, crossing.vehicle, crossing.hex):
        return False
    return not (crossing.takes_all or crossing.checks_to_leave or crossing.check_to_enter)
