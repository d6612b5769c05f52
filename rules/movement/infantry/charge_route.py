"""Whom a berserk unit charges, and by what way (A15.43, A15.431, A15.45)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from rules.board.bypass import obstacle_in
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.engine.game import Game
from rules.engine.views import view
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import TRENCH
from rules.movement.infantry.bypassing import farther_round, first_sides, in_bypass_along, into_the_obstacle
from rules.movement.infantry.footstep import Footstep, enemies_barring, kept_out
from rules.movement.infantry.last_steps import steps_from_bypass, steps_of_a_move
from rules.movement.infantry.marching import March
from rules.movement.infantry.sheltering import Spot, spot_after, spot_of, steps_to
from rules.movement.portage import BERSERK_MF
from rules.sight.corners import skirting_of
from rules.sight.enemies import enemy_locations_in_sight
from rules.units.counters import Infantry

_LONGEST_DETOUR = 12  # A way round an obstacle is looked for only within this many more hexes than the range.
_TIE_BREAK = 0.001


class _Way(NamedTuple):
    cost: float
    spots: tuple[Spot, ...]

    @property
    def end(self) -> Spot:
        return self.spots[-1]


class ChargeStep(NamedTuple):
    """One step of a charge, with the Location that is being charged once the step is made."""

    end: Location
    goal: Location | None
    bypass: tuple[Hex, ...] = ()  # The step goes along these sides of its hex.


@dataclass(frozen=True)
class ChargingMarch(March):
    """A march that may Bypass any hex on its way, and not only the last."""

    strides: Sequence[ChargeStep] = ()

    @cached_property
    def steps(self) -> list[Footstep]:
        if not any(each.bypass for each in self.strides):
            return steps_of_a_move(self.game, self.stack, self.waypoints, None)
        game, stack, steps = self.game, self.stack, list[Footstep]()
        here = spot_of(game, stack[0])
        for end, _, sides in self.strides:
            if (way := here.skirting) and end == here.location:
                steps.append(farther_round(game, stack, way, sides) if sides else into_the_obstacle(game, stack, way))
            else:
                *before, last = steps_to(game, stack, here, end)
                steps += [*before, in_bypass_along(last, sides) if sides else last]
            here = spot_after(steps[-1])
        return steps


class ChargeRoute:
    """Finds a berserk stack's targets and ways. It goes by what the stack's own side can see."""

    def __init__(self, game: Game, stack: Sequence[Infantry]) -> None:
        self.game, self.stack, self.unit = view(game, frozenset({stack[0].side})), stack, stack[0]

    def nearest(self, origin: Location) -> list[Location]:
        """The nearest Known enemies' Locations in sight, by column and row.

        Nearness is in hexes, by the way round any water, cliff or Blaze. One that no way leads to does not count.
        """
        hexes: dict[Location, float] = {}
        for target in enemy_locations_in_sight(self.game, self.unit.side, origin):
            if hexes and self._range(origin, target) > min(hexes.values()):
                break
            if way := self._way(Spot(origin), target, lambda step: step.origin != step.hex, self._plain_steps):
                hexes[target] = way.cost
        return self.game.in_map_order(each for each in hexes if hexes[each] == min(hexes.values()))

    def goals(self) -> list[Location]:
        """The Locations that the stack may charge now. One that is on its way, or sees nobody, has no choice."""
        here, charging = self.unit.location, self.unit.charging
        if charging and self.unit.activity.charged:
            return [goal] if (goal := self._goal_from(here, charging)) else []
        return self.nearest(here) or ([charging] if charging and charging != here else [])

    def strides(self, goal: Location) -> Iterator[ChargeStep]:
        """The steps of a charge at that Location, which turns on any nearer enemy that comes into sight."""
        here = Spot(self.unit.location, skirting=skirting_of(self.game, self.unit))
        ahead = self._footpath(here, goal)
        for _ in range(2 * BERSERK_MF):
            if not ahead:
                return
            behind = here.skirting.sides if here.skirting and here.location == ahead[0].location else ()
            here, ahead = ahead[0], ahead[1:]
            next_goal = self._goal_from(here.location, goal)
            yield ChargeStep(here.location, next_goal, here.skirting.sides[len(behind) :] if here.skirting else ())
            if next_goal in (None, here.location):
                return
            if next_goal and next_goal != goal:
                goal, ahead = next_goal, self._footpath(here, next_goal)

    def _goal_from(self, here: Location, goal: Location) -> Location | None:
        in_sight = enemy_locations_in_sight(self.game, self.unit.side, here)
        if here in in_sight:
            return here
        if goal != here and not (in_sight and self._range(here, in_sight[0]) < self._range(here, goal)):
            return goal
        nearest = self.nearest(here)
        return goal if goal != here and (goal in nearest or not nearest) else next(iter(nearest), None)

    def _range(self, one: Location, other: Location) -> int:
        return self.game.map.range(one.hex, other.hex)

    def _footpath(self, origin: Spot, goal: Location) -> list[Spot]:
        """The spots of the cheapest way, which uses Bypass only to save MF. Each Bypass of a hex is one step."""

        def mf(step: Footstep) -> float:
            return step.mf_for(BERSERK_MF) + _TIE_BREAK * bool(step.skirting)

        way = self._way(origin, goal, mf, self._all_steps)
        spots = way.spots[1:] if way else ()
        return [
            spot
            for spot, after in zip_longest(spots, spots[1:])
            if not (after and after.skirting and after.location == spot.location)
        ]

    def _plain_steps(self, here: Spot) -> Iterator[Footstep]:
        start = here.location
        return (Footstep(self.game, self.unit, start, to, None, self.stack) for to in self.game.locations_around(start))

    def _all_steps(self, here: Spot) -> Iterator[Footstep]:
        if here.skirting:
            steps = steps_from_bypass(self.game, self.stack, here)
            yield from (step for step in steps if not step.skirting or self._may_go_round(step))
            return
        for step in self._plain_steps(here):
            yield step
            if not (step.start.floor or step.end.floor or step.start.hex == step.hex) and self._may_go_round(step):
                yield from (in_bypass_along(step, [side]) for side in first_sides(self.game, step.origin, step.hex))

    def _may_go_round(self, step: Footstep) -> bool:
        """Whether the step's hex has an obstacle with no enemy in it (A4.3). A trench leads into no Bypass."""
        game = self.game
        if not obstacle_in(game.ground, game.map.point(step.hex)) or step.round_a_corner:
            return False
        return not (enemies_barring(game, step.end, self.unit) or in_view(game, step.hex, TRENCH))

    def _way(
        self,
        origin: Spot,
        goal: Location,
        cost: Callable[[Footstep], float],
        steps_from: Callable[[Spot], Iterator[Footstep]],
    ) -> _Way | None:
        """The cheapest way into the goal, or up to a pillbox or a building that cannot be entered."""
        game, farthest = self.game, self._range(origin.location, goal) + _LONGEST_DETOUR

        def onward(way: _Way) -> Iterator[_Way]:
            for step in steps_from(way.end):
                there = Spot(step.end, skirting=step.skirting)
                near = len(way.spots) + self._range(step.end, goal) <= farthest
                if near and there not in way.spots and not any(kept_out(step)):
                    yield _Way(way.cost + cost(step), (*way.spots, there))

        def at_best(way: _Way) -> tuple[float, int]:
            rest = self._range(way.end.location, goal)
            return way.cost + rest, rest

        ways = cheapest_ways([_Way(0, (origin,))], onward, cost=at_best, end=lambda way: way.end)
        outside = None
        for way in (each for each in ways if not each.end.skirting):
            if (end := way.end.location) == goal or (goal.pillbox and end == Location(goal.hex)):
                return way
            if not outside and game.terrain_at(goal.hex).building and goal in game.locations_around(end):
                outside = way
        return outside
