"""The ways that a rout may take, and the one that the bot would choose (A10.51)."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.board.search import cheapest_ways
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import halves, series, some
from rules.movement.costs import ablaze
from rules.movement.portage import WOUNDED_MF
from rules.movement.walking import Footstep
from rules.rally_rout.danger import Danger
from rules.units.markers import Marker


class Route(NamedTuple):
    in_the_open: int  # The route enters this many open hexes.
    mf: float
    path: tuple[Hex, ...]  # The path begins with the hex that the unit leaves.


class Routes:
    def __init__(self, danger: Danger) -> None:
        self.danger, self.game, self.unit = danger, danger.game, danger.unit
        self.mf = WOUNDED_MF if self.unit.has(Marker.WOUNDED) else 6
        self.start = Route(0, 0, (self.unit.hex,))

    def is_cover(self, hex: Hex) -> bool:
        return any(each.woods or each.roofed for each in self.game.ground.terrains(self.game.map.point(hex)))

    def objections(self, route: Route, hex: Hex) -> Iterator[Refusal]:
        game, here = self.game, route.path[-1]
        if hex == OFF or not game.map.adjacent(here, hex):
            yield impossible(f"A rout goes hex by hex on the map, and {hex} is not next to {here}.", "A10.5")
            return
        step = Footstep(game, self.unit, here, hex)
        if barred := [*ablaze(game, hex), *step.refusals()]:
            yield from barred
            return
        if (mf := route.mf + self._cost(step)) > self.mf:
            yield forbidden(f"That takes {halves(mf)} MF, and a rout has {self.mf}.", "A10.5")
        danger, range = self.danger, game.map.range
        neared = (other for other in danger.enemy_hexes if range(hex, other) < range(here, other))
        if seen := next((other for other in neared if any(danger.sees(each, other) for each in route.path)), None):
            yield forbidden(f"{hex} is nearer to the enemy in {seen}, whom it has seen.", "A10.51")
        others = (each for each in danger.beside(hex, danger.enemies) if each.hex != here)
        if beside := [each for each in others if each.hex == hex or danger.sees(here, each.hex)]:
            yield forbidden(f"{hex} is ADJACENT to {series(beside)}.", "A10.51")

    @property
    def hemmed_in(self) -> bool:
        return all(any(self.objections(self.start, hex)) for hex in self.game.map.around(self.unit.hex))

    def _cost(self, step: Footstep) -> float:
        return self.mf if step.takes_all else step.mf

    def extended(self, route: Route, hex: Hex) -> Route:
        danger, step = self.danger, Footstep(self.game, self.unit, route.path[-1], hex)
        in_the_open = route.in_the_open + danger.is_open(hex, route.path[-1])
        return Route(in_the_open, route.mf + self._cost(step), (*route.path, hex))

    def onward(self, start: Route) -> list[Route]:
        """To each hex within reach, the routes that no other beats on both safety and MF."""
        routes = cheapest_ways(
            [start],
            self._one_further,
            cost=lambda route: route,
            end=lambda route: route.path[-1],
            improves=lambda route, safer: route.mf < safer.mf,
        )
        return list(routes)

    def _one_further(self, route: Route) -> Iterator[Route]:
        for hex in self.game.map.around(route.path[-1]):
            if hex not in route.path and not any(self.objections(route, hex)):
                yield self.extended(route, hex)

    @cached_property
    def every(self) -> list[Route]:
        return self.onward(self.start)[1:]

    @cached_property
    def goals(self) -> dict[Hex, float]:
        """The woods and buildings within reach, each with the least MF to it."""
        ends = (r for r in self.every if self.is_cover(r.path[-1]) and not self.danger.threatening(r.path[-1]))
        return {route.path[-1]: route.mf for route in sorted(ends, key=lambda route: -route.mf)}

    def _may_ignore(self, goal: Hex) -> bool:
        map, start = self.game.map, self.unit.hex
        same_building = (
            map.adjacent(start, goal)
            and self.game.terrain_at(start).building
            and self.game.terrain_at(start) == self.game.terrain_at(goal)
        )
        no_farther = (each for each in self.danger.enemy_hexes if map.range(goal, each) <= map.range(start, each))
        return same_building or any(self.danger.sees(start, each) for each in no_farther)

    @cached_property
    def required(self) -> list[Hex]:
        """The hexes of which the unit must make for one. With none, any legal path will do."""
        limit = min((mf for goal, mf in self.goals.items() if not self._may_ignore(goal)), default=0)
        return sorted(goal for goal, mf in self.goals.items() if mf <= limit)

    def refusals(self, path: tuple[Hex, ...], *, crawl: bool) -> Iterator[Refusal]:
        route = self.start._replace(mf=-inf) if crawl else self.start  # A Low Crawl's one hex may cost any MF.
        for hex in path:
            if wrong := list(self.objections(route, hex)):
                yield from wrong
                return
            route = self.extended(route, hex)
        if not self.required:
            return
        reached = self._nearer_goals(route) if crawl else path
        arrival = next((index for index, hex in enumerate(reached) if hex in self.required), None)
        if arrival is None:
            yield forbidden(f"It must make for the nearest woods or building: {some(self.required)}.", "A10.51")
        elif not crawl and not all(map(self.is_cover, path[arrival:])):
            yield forbidden(f"From {path[arrival]} it may go on only through woods or buildings.", "A10.51")

    def _nearer_goals(self, crawled: Route) -> list[Hex]:
        """The goals that take fewer MF from the end of a Low Crawl than from its start (A10.52)."""
        onward = self.onward(crawled._replace(mf=0))
        return [route.path[-1] for route in onward if route.mf < self.goals.get(route.path[-1], 0)]

    def best(self) -> tuple[Hex, ...]:
        """The path to the nearest goal through the fewest open hexes, or else to wherever is safest."""
        danger, point = self.danger, self.game.map.point
        nearest = min(self.goals.values(), default=None)
        routes = [route for route in self.every if nearest is not None and self.goals.get(route.path[-1]) == nearest]
        routes = routes or [route for route in self.every if not danger.threatening(route.path[-1])]

        def rank(route: Route) -> tuple[object, ...]:
            return route.in_the_open, danger.is_open(route.path[-1]), route.mf, point(route.path[-1])

        return min(routes, key=rank).path[1:] if routes else ()
