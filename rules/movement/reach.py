"""Everywhere that a unit could get to in what is left of its MPh, with no Bog Check."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.engine.game import Game
from rules.movement.allotment import held_fast, mp_left
from rules.movement.crossing import Manner
from rules.movement.legs import Leg
from rules.movement.marching import cannot_set_out, enemies_in
from rules.movement.portage import allotments
from rules.movement.walking import Footstep, cannot_go
from rules.movement.wayfinding import passable_legs
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


class Way(NamedTuple):
    cost: float
    path: tuple[Hex, ...]
    vca: int | None = None  # A vehicle arrives with this facing.


def within_reach(
    game: Game, movers: Sequence[Unit], worth_trying: Callable[[Hex], bool] = bool, spare: float = 0
) -> dict[Hex, Way]:
    """A cheap way to each hex, the cheapest first. A vehicle keeps to hexes worth trying, and MP to spare."""
    first = movers[0]
    if first.hex == OFF:
        return {}
    if isinstance(first, Vehicle):
        return {} if any(held_fast(game, first, "D2.1")) else _drives(game, first, worth_trying, mp_left(first) - spare)
    stack = [each for each in movers if isinstance(each, Infantry)]
    held = any(cannot_set_out(game, stack)) or any(any(cannot_go(game, unit)) for unit in stack)
    done = any(unit.has(Marker.PREP_FIRE) or unit.activity.assault or unit.activity.minimum_move for unit in stack)
    return {} if held or done else _walks(game, stack)


def _drives(game: Game, vehicle: Vehicle, worth_trying: Callable[[Hex], bool], budget: float) -> dict[Hex, Way]:
    """It keeps one facing for each hex, which is quick, and may miss a way that is a turn cheaper."""
    order = count()
    frontier: list[tuple[float, int, Leg | None, tuple[Hex, ...]]] = [(0, next(order), None, ())]
    ways: dict[Hex, Way] = {}
    while frontier:
        spent, _, leg, path = heappop(frontier)
        if path and path[-1] in ways:
            continue
        here = leg.arrived if leg else vehicle
        ways[here.hex] = Way(spent, path, here.vca)
        for hex in (
            hex for hex in game.map.around(here.hex) if spent < budget and hex not in ways and worth_trying(hex)
        ):
            for leg in passable_legs(game, here, hex, Manner()):
                if not leg.may_bog and (cost := spent + leg.mp) <= budget:
                    heappush(frontier, (cost, next(order), leg, (*path, hex)))
    del ways[vehicle.hex]
    return ways


def _walks(game: Game, stack: Sequence[Infantry]) -> dict[Hex, Way]:
    """It counts on neither Double Time that is yet to be declared nor the road bonus."""
    unit = stack[0]
    budget = min(allotments(game, stack).values()) + unit.activity.double_time - unit.activity.mf_spent
    frontier, ways = [Way(0, ())], dict[Hex, Way]()
    while frontier:
        way = heappop(frontier)
        here = way.path[-1] if way.path else unit.hex
        if ways.setdefault(here, way) is not way:
            continue
        for hex in game.map.around(here) if way.cost < budget else ():
            if hex in ways or hex in game.blazes or enemies_in(game, hex, unit):
                continue
            step = Footstep(game, unit, here, hex)
            if not any(step.refusals()) and not step.takes_all and (cost := way.cost + step.mf) <= budget:
                heappush(frontier, Way(cost, (*way.path, hex)))
    del ways[unit.hex]
    return ways
