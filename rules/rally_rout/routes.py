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
from rules.engine.options import waypoint_of
from rules.fortifications.obstacles import in_view, passes_safely
from rules.fortifications.types import ENTRENCHMENTS, PILLBOX
from rules.movement.costs import ablaze
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.shellholes import in_the_open
from rules.movement.infantry.sheltering import Spot, spot_of
from rules.movement.portage import WOUNDED_MF
from rules.rally_rout.danger import Danger
from rules.rally_rout.ducking import Flight, is_entrenched_by, steps_in_flight
from rules.units.counters import Fortification
from rules.units.markers import Marker

ROUT_MF = 6


class Route(NamedTuple):
    in_the_open: int  # The route enters this many open hexes.
    mf: float
    path: tuple[Location, ...]  # The path begins with the Location that the unit leaves.
    ducks: frozenset[str] = frozenset()  # See `Flight`.
    shelter: Fortification | None = None  # The route ends in this fortification, or beneath it.

    @property
    def spot(self) -> Spot:
        return Spot(self.path[-1], self.shelter)

    @property
    def flight(self) -> Flight:
        return Flight(self.path[1:], self.ducks)


class Routes:
    def __init__(self, danger: Danger) -> None:
        self.danger, self.game, self.unit = danger, danger.game, danger.unit
        self.mf = WOUNDED_MF if self.unit.has(Marker.WOUNDED) else ROUT_MF
        self.start = Route(0, 0, (self.unit.location,), shelter=spot_of(self.game, self.unit).shelter)
        self._avoided = danger.hazards  # B28.413

    def is_cover(self, location: Location) -> bool:
        terrains = self.game.ground.terrains(self.game.map.point(location.hex))
        return location.pillbox or any(each.woods or each.roofed for each in terrains)  # B30.5

    def _steps(self, route: Route, location: Location) -> list[Footstep]:
        steps = steps_in_flight(self.game, self.unit, route.spot, location, route.ducks)
        return in_the_open(steps) if self.danger.over_shellholes else steps

    def is_covered(self, route: Route, location: Location) -> bool:
        """Whether a foxhole, a trench or a pillbox spares the unit Interdiction as it enters (B27.41, B30.41)."""
        if not (route.ducks or route.shelter):
            return False
        return f"{location.hex}-{PILLBOX}" in route.ducks or is_entrenched_by(self._steps(route, location))

    def objections(self, route: Route, location: Location) -> Iterator[Refusal]:
        game, here = self.game, route.path[-1]
        stays = location == here and route.ducks and not route.path[1:]
        if location not in game.locations_around(here) and not stays:
            yield impossible(f"A rout goes hex by hex on the map, and {location} is not next to {here}.", "A10.5")
            return
        steps = self._steps(route, location)
        if barred := [*ablaze(game, location), *(each for step in steps for each in step.refusals())]:
            yield from barred
            return
        if (mf := route.mf + self._cost(steps)) > self.mf:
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

    def _cost(self, steps: list[Footstep]) -> float:
        return self.mf if any(step.takes_all for step in steps) else sum(step.mf for step in steps)

    def extended(self, route: Route, location: Location) -> Route:
        danger, here, steps = self.danger, route.path[-1], self._steps(route, location)
        exposed = danger.is_open(location, here) and not self.is_covered(route, location)
        in_the_open = route.in_the_open + (exposed or bool(danger.interdicted_corner(here, location)))
        shelter = steps[-1].into if steps else route.shelter
        return Route(in_the_open, route.mf + self._cost(steps), (*route.path, location), route.ducks, shelter)

    def onward(self, start: Route) -> list[Route]:
        """To each Location within reach, the routes that no other beats on both safety and MF."""
        routes = cheapest_ways(
            [start],
            self._one_further,
            cost=lambda route: route[:3],
            end=lambda route: (route.path[-1], route.spot.is_sheltered),
            improves=lambda route, safer: route.mf < safer.mf,
        )
        return list(routes)

    def _one_further(self, route: Route) -> Iterator[Route]:
        for location in self.game.locations_around(route.path[-1]):
            if location in route.path or self._runs_a_risk(route, location):
                continue
            yield from self._into(route, location)
            for fort in self._shelters(route, location):
                ducking = route._replace(ducks=route.ducks | {waypoint_of(fort)})
                for ducked in self._into(ducking, location):
                    yield from self._into(ducked, fort.location) if fort.type == PILLBOX else [ducked]

    def _runs_a_risk(self, route: Route, location: Location) -> bool:
        """Whether the step meets a hazard that is avoided. Those of the hex where the rout begins cannot be."""
        here = route.path[-1].hex
        if not self._avoided & ({here, location.hex} - {self.unit.hex}):
            return False
        by_trench = any(step.by_trench for step in self._steps(route, location))
        return not passes_safely(self.game, here, location.hex, by_trench=by_trench)

    def _into(self, route: Route, location: Location) -> list[Route]:
        return [] if any(self.objections(route, location)) else [self.extended(route, location)]

    def _shelters(self, route: Route, location: Location) -> list[Fortification]:
        """The fortifications of the next hex that would spare the unit an Interdiction there."""
        found = [fort for types in (ENTRENCHMENTS, [PILLBOX]) if (fort := in_view(self.game, location.hex, *types))]
        return found if found and not location.pillbox and self.danger.interdicted(location, route.path[-1]) else []

    @cached_property
    def every(self) -> list[Route]:
        """Every route, which keeps out of known mines and wire unless that leaves no way to safety."""
        routes = self.onward(self.start)[1:]
        if self._avoided and all(self.danger.threatening(route.path[-1]) for route in routes):
            self._avoided = set()
            return self.onward(self.start)[1:]
        return routes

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

    def refusals(self, flight: Flight, *, crawl: bool) -> Iterator[Refusal]:
        path = flight.path  # A Low Crawl's one hex may cost any MF.
        route = self.start._replace(mf=-inf if crawl else 0, ducks=flight.ducks)
        for location in path:
            if wrong := list(self.objections(route, location)):
                yield from wrong
                return
            route = self.extended(route, location)
        if not self.required:
            return
        crawl = crawl or (not set(path) & set(self.required) and self._falls_short(route))
        reached = self._nearer_goals(route) if crawl else path
        arrival = next((index for index, each in enumerate(reached) if each in self.required), None)
        if arrival is None:
            yield forbidden(f"It must make for the nearest woods or building: {some(self.required)}.", "A10.51")
        elif not crawl and not all(map(self.is_cover, path[arrival:])):
            yield forbidden(f"From {path[arrival]} it may go on only through woods or buildings.", "A10.51")

    def _falls_short(self, route: Route) -> bool:
        """Whether the route ends in an entrenchment, with too few MF left for any goal (B27.41)."""
        if not (route.ducks and route.spot.is_sheltered):
            return False
        return not any(each.path[-1] in self.goals for each in self.onward(route))

    def _nearer_goals(self, crawled: Route) -> list[Location]:
        """The goals that take fewer MF from the end of a Low Crawl than from its start (A10.52)."""
        onward = self.onward(crawled._replace(mf=0, ducks=frozenset(), shelter=None))
        return [route.path[-1] for route in onward if route.mf < self.goals.get(route.path[-1], 0)]

    def best(self) -> Flight:
        """The way to the nearest goal through the fewest open hexes, or else to wherever is safest."""
        danger, point = self.danger, self.game.map.point
        nearest = min(self.goals.values(), default=None)
        routes = [route for route in self.every if nearest is not None and self.goals.get(route.path[-1]) == nearest]
        routes = routes or [route for route in self.every if not danger.threatening(route.path[-1])]

        def rank(route: Route) -> tuple[object, ...]:
            end = route.path[-1]
            return (
                route.in_the_open,
                danger.is_open(end) and not route.spot.is_sheltered,
                route.mf,
                point(end.hex),
                end.floor,
            )

        if not routes:
            return Flight()
        best = min(routes, key=rank)
        safer = (each for each in self.every if each.ducks and each.in_the_open == 0 < best.in_the_open)
        stops = (each for each in safer if each.path == best.path[: len(each.path)] and self._falls_short(each))
        safe = [each for each in stops if not danger.threatening(each.path[-1])]
        return max(safe, key=lambda each: len(each.path), default=best).flight
