"""The cheapest way to a far hex that needs no Bog Check."""

from heapq import heappop, heappush
from itertools import count

from rules.board import geometry
from rules.board.layout import Hex
from rules.engine.game import Game
from rules.movement.costs import road_rate
from rules.movement.crossing import Crossing, Manner
from rules.movement.legs import Leg, legs_to
from rules.movement.turning import facings_for, turns_to
from rules.units.counters import Vehicle


def find_way(game: Game, vehicle: Vehicle, goal: Hex, manner: Manner, budget: float) -> list[Hex] | None:
    """It is an A* search over hexes and facings. Of ways that cost the same, it keeps most to the road."""
    manner = Manner(road=False if manner.road is False else None, reverse=manner.reverse)
    least_a_hex, order, target = road_rate(vehicle), count(), game.map.point(goal)
    frontier: list[tuple[float, int, int, float, Vehicle, list[Hex]]] = [(0, 0, next(order), 0, vehicle, [])]
    settled, ways_on = set(), _WaysOn(game, manner)
    while frontier:
        _, off_road, _, spent, here, path = heappop(frontier)
        if here.hex == goal:
            return path
        if (here.hex, here.vca) in settled:
            continue
        settled.add((here.hex, here.vca))
        for leg in ways_on.safe_legs(here, first=not path):
            cost, hex = spent + leg.mp, leg.crossing.hex
            at_best = cost + least_a_hex * geometry.distance(leg.crossing.to, target)
            if at_best <= budget and (hex, leg.vca) not in settled:
                rank = at_best, off_road + (not leg.crossing.by_road), next(order)
                heappush(frontier, (*rank, cost, leg.arrived, [*path, hex]))
    return None


class _WaysOn:
    """It judges the hexsides of each hex only once, however the vehicle faces there."""

    def __init__(self, game: Game, manner: Manner) -> None:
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
            if not any(turn.check for turn in turns):
                legs.append(Leg(crossing, turns, turns[-1].vca if turns else vehicle.vca or 0))
        return legs

    def _passable(self, vehicle: Vehicle) -> list[Leg]:
        return [
            leg
            for hex in self.game.map.around(vehicle.hex)
            for leg in passable_legs(self.game, vehicle, hex, self.manner)
        ]


def passable_legs(game: Game, vehicle: Vehicle, hex: Hex, manner: Manner) -> list[Leg]:
    legs = legs_to(game, vehicle, hex, manner)
    return [leg for leg in legs if not leg.astray and is_safe(leg.crossing) and not leg.minimum_move]


def is_safe(crossing: Crossing) -> bool:
    """Whether it is allowed, needs no Bog Check, and leaves the vehicle some MP."""
    if any(crossing.refusals()) or any(crossing.entering.refusals()):
        return False
    return not (crossing.takes_all or crossing.checks_to_leave or crossing.check_to_enter)
