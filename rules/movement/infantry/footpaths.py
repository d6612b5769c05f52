"""The ways that steps on foot make: the cheapest ones, and the one through a player's waypoints."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.board.buildings import stairs_unknown
from rules.board.layout import OFF
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.core.refusal import Refusal, Refused, impossible
from rules.engine.game import Game
from rules.fortifications.types import within
from rules.movement.infantry.footstep import Footstep, kept_out
from rules.movement.infantry.sheltering import Spot, shelter_named, spot_after, spot_of, steps_into, steps_out, steps_to
from rules.sight.notices import ask_for_stairwells
from rules.units.counters import Fortification, Infantry
from rules.units.personnel import PERSONNEL

MOST_BONUS = 5  # A leader, Double Time and a road together give this many MF.


class Footpath(NamedTuple):
    mf: float
    off_road: int
    locations: tuple[Location, ...]  # The first is where it begins.
    shelter: Fortification | None = None  # The way ends in this fortification, or beneath it.


def _end_of(game: Game, unit: Infantry, way: Footpath) -> Spot:
    """Where a way ends. A unit that has yet to set out may be in Bypass, or at a Crest."""
    if way.locations == (unit.location,):
        return spot_of(game, unit)._replace(shelter=way.shelter)
    return Spot(way.locations[-1], way.shelter)


def footpaths(
    game: Game,
    stack: Sequence[Infantry],
    origin: Location,
    budget: float,
    *,
    road: bool | None = None,
    goal: Location | None = None,
    avoided: Callable[[str], bool] | None = None,
    shelter: Fortification | None = None,
) -> Iterator[Footpath]:
    """The cheapest way to each Location, and of those the one most by road.

    With a goal, it gives only ways that could reach it. A hex that takes all of a unit's MF is left out, and so is
    a Location whose name is `avoided`. The ways begin in `shelter`, or from the stack's own Location as the stack is.
    """
    reached: set[Location] = set()

    def onward(way: Footpath) -> Iterator[Footpath]:
        reached.add(here := way.locations[-1])
        for there in game.locations_around(here):
            rest = game.map.range(there.hex, goal.hex) if goal else 0
            if there in reached or way.mf + 1 + rest > budget or (avoided and avoided(str(there))):
                continue
            steps = steps_to(game, stack, _end_of(game, stack[0], way), there, road)
            if any(any(kept_out(step)) or step.takes_all for step in steps):
                continue
            if (mf := way.mf + sum(step.mf for step in steps)) + rest <= budget:
                yield Footpath(mf, way.off_road + (not steps[-1].by_road), (*way.locations, there), steps[-1].into)

    shelter = shelter or (spot_of(game, stack[0]).shelter if origin == stack[0].location else None)
    start = Footpath(0, 0, (origin,), shelter)
    return cheapest_ways([start], onward, cost=lambda way: way[:3], end=lambda way: way.locations[-1])


def find_footpath(
    game: Game,
    stack: Sequence[Infantry],
    origin: Location,
    goal: Location,
    road: bool | None,
    shelter: Fortification | None = None,
) -> tuple[Location, ...]:
    """The Locations to enter on the way to a far one."""
    unit, barred = stack[0], list[Refusal]()
    most = PERSONNEL[unit.type].mf + MOST_BONUS
    for way in footpaths(game, stack, origin, most, road=road, goal=goal, shelter=shelter):
        if way.locations[-1] == goal:
            return way.locations[1:]
        if not barred and goal in game.locations_around(way.locations[-1]):
            last = steps_to(game, stack, _end_of(game, unit, way), goal, road)
            barred, nearest = [refusal for step in last for refusal in kept_out(step)], way
    if barred:  # The move is then refused for what bars its last hex.
        return (*nearest.locations[1:], goal)
    for hex in (each.hex for each in (origin, goal) if each.floor):
        if stairs_unknown(game.ground, game.map.point(hex)):
            raise Refused(impossible(ask_for_stairwells(game, hex), "B23.23"))
    raise Refused(impossible(f"{unit} has no way from {origin} to {goal} in one MPh.", "A4.11"))


def steps_along(game: Game, stack: Sequence[Infantry], waypoints: Sequence[str], road: bool | None) -> list[Footstep]:
    """Every step of a way through the waypoints, each of which names a Location or a fortification."""
    unit, steps = stack[0], list[Footstep]()
    here = spot_of(game, unit)
    for name in waypoints:
        fort, made = shelter_named(game, unit, name), len(steps)
        goal = Location(fort.hex) if fort else Location.named(name)
        if not (fort and here.location.hex == fort.hex and not here.location.floor):
            for there in _locations_to(game, stack, here, goal, road, has_left=any(step.hex == OFF for step in steps)):
                steps += steps_to(game, stack, here, there, road)
                here = spot_after(steps[-1])
        if fort or (goal == here.location and here.is_apart and len(steps) == made):
            steps += steps_into(game, stack, here, fort) if fort else steps_out(game, stack, here)
        if len(steps) == made and not (fort and steps):
            raise Refused(impossible(f"{unit} is {within(fort) if fort else f'in {goal}'} already."))
        here = spot_after(steps[-1])
    return steps


def _locations_to(
    game: Game, stack: Sequence[Infantry], spot: Spot, goal: Location, road: bool | None, *, has_left: bool
) -> tuple[Location, ...]:
    unit, here = stack[0], spot.location
    if goal == here:
        return ()
    if OFF in (goal.hex, here.hex):
        edge = here if goal.hex == OFF else goal
        if not game.map.on_the_edge(edge.hex) or edge.floor or has_left:
            raise Refused(
                impossible(f"{unit} comes on or leaves only at the edge of the map, and not by {edge}.", "A2.6")
            )
        return (goal,)
    if goal in game.locations_around(here._replace(pillbox=False)) or goal in game.locations_around(here):
        return (goal,)
    return find_footpath(game, stack, here, goal, road, spot.shelter)
