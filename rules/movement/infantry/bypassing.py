"""The steps of Infantry's Bypass: round an obstacle, farther round, and into it (A4.3, A4.31)."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board import geometry
from rules.board.bypass import next_round, terrain_along
from rules.board.corner import Skirting
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.terrain import OPEN_GROUND, TERRAIN, Terrain
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fortifications.strongpoints import held_against
from rules.movement.infantry.footstep import Footstep, cost_on_foot
from rules.movement.infantry.within_a_hex import StepWithin, cost_of_terrain, streets_bypassed
from rules.setup.facing import bypass_refusals, no_room_to_bypass
from rules.sight.corners import ways_out_of
from rules.units.counters import Infantry

CHEAP_SIDES = 2  # Any more hexsides than these double the cost (A4.31).
HEXSIDES = 6


def _ground_of(way: Skirting) -> Terrain:
    return TERRAIN["woods"] if way.in_woods else OPEN_GROUND


def _doubling(way: Skirting) -> int:
    return 2 if len(way.sides) > CHEAP_SIDES else 1


def _no_room(game: Game, hex: Hex, sides: Sequence[Hex]) -> list[Refusal]:
    return list(dict.fromkeys(refusal for side in sides for refusal in no_room_to_bypass(game, hex, side, "A4.3")))


class BypassStep(Footstep):
    """A step into a hex, and round its obstacle."""

    @property
    def _way(self) -> Skirting:
        assert self.skirting
        return self.skirting

    @property
    def terrains(self) -> list[Terrain]:
        return [_ground_of(self._way)]

    @property
    def by_path(self) -> bool:
        return False

    def _for_the_ground(self, mf: float) -> float:
        return mf * _doubling(self._way)

    @property
    def reasons(self) -> list[tuple[str, str]]:
        return [("Bypass" if _doubling(self._way) == 1 else "Bypass of over two hexsides", "A4.31"), *super().reasons]

    def refusals(self) -> Iterator[Refusal]:
        yield from _no_room(self.game, self.hex, self._way.sides)
        yield from super().refusals()

    def notices(self) -> Iterator[Line]:
        yield from super().notices()
        yield from streets_bypassed(self.game, self._way)


def _going_on(game: Game, way: Skirting, sides: Sequence[Hex]) -> Skirting:
    """The Bypass with these hexsides more, each of which must follow the last."""
    point = game.map.point
    for side in sides:
        if refusals := list(bypass_refusals(game, way.hex, side)):
            raise Refused(*refusals)
        if way.sides and side != (ahead := ways_out_of(game, way)[1]):
            next_one = "is at the edge of the map" if ahead == OFF else f"is that with {ahead}"
            raise Refused(
                impossible(f"After the side {way.hex}/{way.sides[-1]}, the next one round {next_one}.", "A4.31")
            )
        wooded = game.terrain_at(way.hex).building and any(
            each.woods for each in terrain_along(game.ground, point(way.hex), point(side))
        )
        way = replace(way, sides=(*way.sides, side), in_woods=way.in_woods or wooded)
    if len(way.sides) > HEXSIDES:
        raise Refused(impossible(f"That goes more than once round {way.hex}.", "A4.31"))
    return way


def first_sides(game: Game, origin: Hex, hex: Hex, came_by: Skirting | None = None) -> dict[Hex, bool]:
    """The hexsides along which a Bypass from `origin` may begin, and for each whether it then goes clockwise."""
    centre, name = game.map.point(hex), game.map.name
    if came_by:  # The unit is at one corner already, and may follow either side from it.
        at_the_corner = {
            game.map.point(each) for each in (origin, *ways_out_of(game, came_by)) if each not in (hex, OFF)
        }
        behind: list[Point] = [each for each in at_the_corner if geometry.distance(each, centre) == 1]
    else:
        behind = [each for each in geometry.around(centre) if (name(each) or OFF) == origin]
    ways = ((next_round(centre, each, clockwise), clockwise) for each in behind for clockwise in (True, False))
    found = {name(side): clockwise for side, clockwise in ways if not came_by or side in behind}
    return {side: clockwise for side, clockwise in found.items() if side}


def in_bypass_along(step: Footstep, sides: Sequence[Hex]) -> Footstep:
    """A step into the next hex, made instead round its obstacle along these hexsides."""
    game, hex = step.game, step.hex
    came_by = step.from_bypass if step.from_bypass and hex in ways_out_of(game, step.from_bypass) else None
    if refusals := list(bypass_refusals(game, hex, sides[0])):
        raise Refused(*refusals)
    if sides[0] not in (firsts := first_sides(game, step.origin, hex, came_by)):
        instead = f" Begin with {series((code(f'bypass:{each}') for each in sorted(firsts)), 'or')}." if firsts else ""
        raise Refused(
            impossible(f"The side {hex}/{sides[0]} does not begin where {step.unit} comes in.{instead}", "A4.31")
        )
    way = _going_on(game, Skirting(hex, (), firsts[sides[0]], uphill=step.climb > 0), sides)
    return step.remade(BypassStep, skirting=way)


def _mf_for(unit: Infantry, way: Skirting) -> float:
    cost = float(cost_on_foot(unit, _ground_of(way)))
    return cost * _doubling(way) * (2 if way.uphill else 1)


def _step_from_bypass(
    game: Game,
    stack: Sequence[Infantry],
    way: Skirting,
    cost: float,
    why: tuple[str, str],
    barred: Sequence[Refusal],
    onward: Skirting | None = None,
) -> StepWithin:
    """A step that stays in the hex of a Bypass, and ends in the Bypass `onward` or else in the obstacle."""
    step = StepWithin.at(game, stack, Location(way.hex), cost, why)
    return dataclasses.replace(step, from_bypass=way, skirting=onward, barred=tuple(barred))


def farther_round(game: Game, stack: Sequence[Infantry], way: Skirting, sides: Sequence[Hex]) -> StepWithin:
    """The step along more hexsides, which costs whatever they add to the whole Bypass."""
    longer = _going_on(game, way, sides)
    cost, barred = _mf_for(stack[0], longer) - _mf_for(stack[0], way), _no_room(game, way.hex, sides)
    return _step_from_bypass(game, stack, way, cost, ("farther round in Bypass", "A4.31"), barred, longer)


def into_the_obstacle(game: Game, stack: Sequence[Infantry], way: Skirting) -> StepWithin:
    """The step from Bypass into the woods or building, at its full cost (A4.3)."""
    unit, terrain = stack[0], game.terrain_at(way.hex)
    cost, barred = cost_of_terrain(game, unit, way.hex), list(held_against(game, Location(way.hex), unit))
    if cost is None:
        barred.append(forbidden(f"{unit} cannot enter the {terrain} in {way.hex}.", terrain.rule))
    return _step_from_bypass(game, stack, way, cost or 0, (f"into the {terrain}", "A4.3"), barred)
