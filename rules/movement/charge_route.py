"""Whom a berserk unit charges, and by what way (A15.43, A15.431, A15.45)."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.engine.game import Game
from rules.engine.views import view
from rules.movement.footstep import Footstep, kept_out
from rules.movement.portage import BERSERK_MF
from rules.sight.enemies import enemy_locations_in_sight
from rules.units.counters import Infantry

_LONGEST_DETOUR = 12  # A way round an obstacle is looked for only within this many more hexes than the range.


class _Way(NamedTuple):
    cost: float
    locations: tuple[Location, ...]


class Stride(NamedTuple):
    """One step of a charge, with the Location that is being charged once the step is made."""

    end: Location
    goal: Location | None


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
            if way := self._way(origin, target, lambda step: step.origin != step.hex):
                hexes[target] = way.cost
        return self.game.in_map_order(each for each in hexes if hexes[each] == min(hexes.values()))

    def goals(self) -> list[Location]:
        """The Locations that the stack may charge now. One that is on its way, or sees nobody, has no choice."""
        here, charging = self.unit.location, self.unit.charging
        if charging and self.unit.activity.charged:
            return [goal] if (goal := self._goal_from(here, charging)) else []
        return self.nearest(here) or ([charging] if charging and charging != here else [])

    def strides(self, goal: Location) -> Iterator[Stride]:
        """The steps of a charge at that Location, which turns on any nearer enemy that comes into sight."""
        here, ahead = self.unit.location, self._footpath(self.unit.location, goal)
        for _ in range(2 * BERSERK_MF):
            if not ahead:
                return
            here, ahead = ahead[0], ahead[1:]
            yield Stride(here, next_goal := self._goal_from(here, goal))
            if next_goal in (None, here):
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

    def _footpath(self, origin: Location, goal: Location) -> tuple[Location, ...]:
        way = self._way(origin, goal, lambda step: step.mf_for(BERSERK_MF))
        return way.locations[1:] if way else ()

    def _way(self, origin: Location, goal: Location, cost: Callable[[Footstep], float]) -> _Way | None:
        """The cheapest way into the goal, or up to a pillbox or a building that cannot be entered."""
        game, farthest = self.game, self._range(origin, goal) + _LONGEST_DETOUR

        def onward(way: _Way) -> Iterator[_Way]:
            for there in game.locations_around(here := way.locations[-1]):
                if len(way.locations) + self._range(there, goal) <= farthest and there not in way.locations:
                    step = Footstep(game, self.unit, here, there, None, self.stack)
                    if not any(kept_out(step)):
                        yield _Way(way.cost + cost(step), (*way.locations, there))

        def at_best(way: _Way) -> tuple[float, int]:
            rest = self._range(way.locations[-1], goal)
            return way.cost + rest, rest

        ways = cheapest_ways([_Way(0, (origin,))], onward, cost=at_best, end=lambda way: way.locations[-1])
        outside = None
        for way in ways:
            if (end := way.locations[-1]) == goal or (goal.pillbox and end == Location(goal.hex)):
                return way
            if not outside and game.terrain_at(goal.hex).building and goal in game.locations_around(end):
                outside = way
        return outside
