"""The ways that a rout may take, and the one that the bot would choose (A10.51)."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from rules.board.buildings import building_at, is_rowhouse
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import halves, series, some
from rules.movement.costs import ablaze
from rules.movement.footstep import Footstep
from rules.movement.portage import WOUNDED_MF
from rules.rally_rout.danger import Danger
from rules.units.markers import Marker


class Route(NamedTuple):
    in_the_open: int  # The route enters this many open hexes.
    mf: float
    path: tuple[Location, ...]  # The path begins with the Location that the unit leaves.


class Routes:
    def __init__(self, danger: Danger) -> None:
        self.danger, self.game, self.unit = danger, danger.game, danger.unit
        self.mf = WOUNDED_MF if self.unit.has(Marker.WOUNDED) else 6
        self.start = Route(0, 0, (self.unit.location,))

    def is_cover(self, location: Location) -> bool:
        return any(each.woods or each.roofed for each in self.game.ground.terrains(self.game.map.point(location.hex)))

    def objections(self, route: Route, location: Location) -> Iterator[Refusal]:
        game, here = self.game, route.path[-1]
        if location not in game.locations_around(here):
            yield impossible(f"A rout goes hex by hex on the map, and {location} is not next to {here}.", "A10.5")
            return
        step = Footstep(game, self.unit, here, location)
        if barred := [*ablaze(game, location), *step.refusals()]:
            yield from barred
            return
        if (mf := route.mf + self._cost(step)) > self.mf:
            yield forbidden(f"That takes {halves(mf)} MF, and a rout has {self.mf}.", "A10.5")
        danger, range = self.danger, game.map.range
        neared = (each for each in danger.enemy_locations if range(location.hex, each.hex) < range(here.hex, each.hex))
        if seen := next((other for other in neared if any(danger.sees(each, other) for each in route.path)), None):
            yield forbidden(f"{location} is nearer to the enemy in {seen}, whom it has seen.", "A10.51")
        others = (each for each in danger.beside(location, danger.enemies) if each.location != here)
        if beside := [each for each in others if each.location == location or danger.sees(here, each.location)]:
            yield forbidden(f"{location} is ADJACENT to {series(beside)}.", "A10.51")

    @property
    def hemmed_in(self) -> bool:
        return all(
            any(self.objections(self.start, location)) for location in self.game.locations_around(self.unit.location)
        )

    def _cost(self, step: Footstep) -> float:
        return self.mf if step.takes_all else step.mf

    def extended(self, route: Route, location: Location) -> Route:
        danger, step = self.danger, Footstep(self.game, self.unit, route.path[-1], location)
        exposed = danger.is_open(location, step.start) or bool(danger.interdicted_corner(step.start, location))
        in_the_open = route.in_the_open + exposed
        return Route(in_the_open, route.mf + self._cost(step), (*route.path, location))

    def onward(self, start: Route) -> list[Route]:
        """To each Location within reach, the routes that no other beats on both safety and MF."""
        routes = cheapest_ways(
            [start],
            self._one_further,
            cost=lambda route: route,
            end=lambda route: route.path[-1],
            improves=lambda route, safer: route.mf < safer.mf,
        )
        return list(routes)

    def _one_further(self, route: Route) -> Iterator[Route]:
        for location in self.game.locations_around(route.path[-1]):
            if location not in route.path and not any(self.objections(route, location)):
                yield self.extended(route, location)

    @cached_property
    def every(self) -> list[Route]:
        return self.onward(self.start)[1:]

    @cached_property
    def goals(self) -> dict[Location, float]:
        """The woods and buildings within reach, each with the least MF to it."""
        ends = (r for r in self.every if self.is_cover(r.path[-1]) and not self.danger.threatening(r.path[-1]))
        return {route.path[-1]: route.mf for route in sorted(ends, key=lambda route: -route.mf)}

    def _may_ignore(self, goal: Location) -> bool:
        map, start = self.game.map, self.unit.location
        ground, here, there = self.game.ground, map.point(start.hex), map.point(goal.hex)
        apart = here != there and is_rowhouse(ground, here)  # B23.71: each hex of a rowhouse is a building.
        same_building = there in building_at(ground, here) and not apart
        enemies = self.danger.enemy_locations
        no_farther = (each for each in enemies if map.range(goal.hex, each.hex) <= map.range(start.hex, each.hex))
        return same_building or any(self.danger.sees(start, each) for each in no_farther)

    @cached_property
    def required(self) -> list[Location]:
        """The hexes of which the unit must make for one. With none, any legal path will do."""
        limit = min((mf for goal, mf in self.goals.items() if not self._may_ignore(goal)), default=0)
        return sorted(goal for goal, mf in self.goals.items() if mf <= limit)

    def refusals(self, path: tuple[Location, ...], *, crawl: bool) -> Iterator[Refusal]:
        route = self.start._replace(mf=-inf) if crawl else self.start  # A Low Crawl's one hex may cost any MF.
        for location in path:
            if wrong := list(self.objections(route, location)):
                yield from wrong
                return
            route = self.extended(route, location)
        if not self.required:
            return
        reached = self._nearer_goals(route) if crawl else path
        arrival = next((index for index, each in enumerate(reached) if each in self.required), None)
        if arrival is None:
            yield forbidden(f"It must make for the nearest woods or building: {some(self.required)}.", "A10.51")
        elif not crawl and not all(map(self.is_cover, path[arrival:])):
            yield forbidden(f"From {path[arrival]} it may go on only through woods or buildings.", "A10.51")

    def _nearer_goals(self, crawled: Route) -> list[Location]:
        """The goals that take fewer MF from the end of a Low Crawl than from its start (A10.52)."""
        onward = self.onward(crawled._replace(mf=0))
        return [route.path[-1] for route in onward if route.mf < self.goals.get(route.path[-1], 0)]

    def best(self) -> tuple[Location, ...]:
        """The path to the nearest goal through the fewest open hexes, or else to wherever is safest."""
        danger, point = self.danger, self.game.map.point
        nearest = min(self.goals.values(), default=None)
        routes = [route for route in self.every if nearest is not None and self.goals.get(route.path[-1]) == nearest]
        routes = routes or [route for route in self.every if not danger.threatening(route.path[-1])]

        def rank(route: Route) -> tuple[object, ...]:
            end = route.path[-1]
            return route.in_the_open, danger.is_open(end), route.mf, point(end.hex), end.floor

        return min(routes, key=rank).path[1:] if routes else ()
