"""A way on foot that ends in Bypass or in Crest status, and whether a Bypass leads anywhere (A4.3, B20.91)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refused, impossible
from rules.core.text import code
from rules.engine.game import Game
from rules.movement.infantry.bypassing import HEXSIDES, farther_round, first_sides, in_bypass_along, into_the_obstacle
from rules.movement.infantry.cresting import check_crest, stopping_at_the_crest, up_to_the_crest
from rules.movement.infantry.footpaths import steps_along
from rules.movement.infantry.footstep import Footstep, kept_out
from rules.movement.infantry.rowhouses import corners_between
from rules.movement.infantry.sheltering import Spot, spot_after, spot_of, steps_out, steps_to
from rules.setup.facing import no_room_to_bypass
from rules.sight.corners import ways_out_of
from rules.units.counters import Infantry


def steps_of_a_move(
    game: Game,
    stack: Sequence[Infantry],
    waypoints: Sequence[str],
    road: bool | None,
    bypass: Sequence[Hex] = (),
    crest: Hex | None = None,
) -> list[Footstep]:
    """Every step of a way through the waypoints. In the last hex it may go round the obstacle, or to a Crest."""
    if not (bypass or crest):
        return steps_along(game, stack, waypoints, road)
    if not crest and (steps := _by_the_corners(game, stack, waypoints, road, bypass)):
        return steps
    hex = waypoints[-1]
    if hex == OFF or hex != Location.named(hex).hex or (bypass and crest):
        raise Refused(
            impossible(
                f"A move ends with {code('bypass')} or {code('crest')}, not both, in a hex at ground level.",
                "A4.3",
                "B20.9",
            )
        )
    way = _Way(game, stack, waypoints[:-1], road)
    if crest:
        check_crest(game, stack, hex, crest)
    return way.to_the_crest(hex, crest) if crest else way.round(hex, bypass)


def third_hex(step: Footstep, named: Sequence[Hex]) -> Hex | None:
    """The hex, of those named, that marks a corner by which the step goes from one rowhouse to the next (B23.71)."""
    corners = corners_between(step.game, step.origin, step.hex) if named and step.round_a_corner else []
    return next((hex for hex in named if any(corner.third == hex for corner in corners)), None)


def names_corners(steps: Sequence[Footstep], named: Sequence[Hex]) -> bool:
    return all(any(third_hex(step, [hex]) for step in steps) for hex in named)


def _by_the_corners(
    game: Game, stack: Sequence[Infantry], waypoints: Sequence[str], road: bool | None, named: Sequence[Hex]
) -> list[Footstep]:
    """The plain steps of a way, if the hexes name its rowhouse corners, and no Bypass of its last hex."""
    with suppress(Refused):
        steps = steps_along(game, stack, waypoints, road)
        last = steps[-1]
        outside = not (last.end.floor or last.round_a_corner) and last.origin != last.hex != OFF
        if names_corners(steps, named) and not (outside and _may_bypass(last, named[0])):
            return steps
    return []


def _may_bypass(step: Footstep, side: Hex) -> bool:
    game = step.game
    return side in first_sides(game, step.origin, step.hex) and not any(no_room_to_bypass(game, step.hex, side))


class _Way:
    """The steps of a move up to its last hex, and the spot that they end at."""

    def __init__(self, game: Game, stack: Sequence[Infantry], waypoints: Sequence[str], road: bool | None) -> None:
        self.game, self.stack, self.waypoints, self.road = game, stack, waypoints, road
        self.steps = steps_along(game, stack, waypoints, road)
        self.here = spot_after(self.steps[-1]) if self.steps else spot_of(game, stack[0])

    def _next_to(self, hex: Hex) -> bool:
        start = self.here.location
        return not start.floor and (start.hex == OFF or self.game.map.adjacent(start.hex, hex))

    def _on_to(self, hex: Hex) -> list[Footstep]:
        """All the steps, with those into a hex in the open. A trench does not lead into Bypass or to a Crest."""
        steps = steps_along(self.game, self.stack, (*self.waypoints, hex), self.road)
        return [*steps[:-1], *steps_out(self.game, self.stack, self.here), steps[-1]] if steps[-1].by_trench else steps

    def _by_way_of(self, hexes: Sequence[Hex]) -> Iterator["_Way"]:
        for hex in hexes:
            with suppress(Refused):
                yield _Way(self.game, self.stack, (*self.waypoints, hex), self.road)

    def round(self, hex: Hex, sides: Sequence[Hex]) -> list[Footstep]:
        game, unit = self.game, self.stack[0]
        if self.here.location.hex == hex:
            if not self.here.skirting:
                raise Refused(
                    impossible(f"{unit} is in {hex} already, and Bypass begins as a unit enters a hex.", "A4.3")
                )
            return [*self.steps, farther_round(game, self.stack, self.here.skirting, sides)]
        if self._next_to(hex):
            *before, last = self._on_to(hex)
            return [*before, last if last.round_a_corner and not sides[1:] else in_bypass_along(last, sides)]
        starts = [each for each in game.map.around(hex) if game.map.adjacent(each, sides[0]) and each not in sides[1:2]]
        if not (ways := [way.round(hex, sides) for way in self._by_way_of(starts)]):
            raise Refused(impossible(f"{unit} has no way to the side {hex}/{sides[0]} in one MPh.", "A4.11"))
        return min(ways, key=_cost)

    def to_the_crest(self, hex: Hex, faced: Hex) -> list[Footstep]:
        game, here = self.game, self.here
        if here.location.hex == hex and here.crest:
            down = code(f"move {game.label(self.stack[0])} {hex}")
            raise Refused(
                impossible(f"{self.stack[0]} is at a Crest already, and must first go down: {down}.", "B20.93")
            )
        if here.location.hex == hex:
            return [
                *self.steps,
                *steps_out(game, self.stack, here),
                up_to_the_crest(game, self.stack, Location(hex), faced),
            ]
        *before, last = self._on_to(hex)
        if last.origin == faced:
            return [*before, stopping_at_the_crest(last)]
        ways = [
            [
                *before,
                last,
                *steps_out(game, self.stack, spot_after(last)),
                up_to_the_crest(game, self.stack, Location(hex), faced),
            ]
        ]
        if not self._next_to(hex):
            ways += [way.to_the_crest(hex, faced) for way in self._by_way_of([faced])]
        return min(ways, key=_cost)


def _cost(steps: Sequence[Footstep]) -> tuple[bool, float]:
    return any(any(kept_out(step)) for step in steps), sum(step.mf for step in steps)


def steps_from_bypass(game: Game, stack: Sequence[Infantry], here: Spot) -> Iterator[Footstep]:
    """Each next step from Bypass: into the obstacle, out of the hex, and along one more hexside."""
    way = here.skirting
    assert way
    yield into_the_obstacle(game, stack, way)
    across, ahead = ways_out_of(game, way)
    outward = [steps_to(game, stack, here, Location(hex))[-1] for hex in (across, ahead) if hex != OFF]
    yield from outward
    if ahead != OFF and len(way.sides) < HEXSIDES:
        yield farther_round(game, stack, way, [ahead])
    for step in outward:
        yield from (in_bypass_along(step, [side]) for side in sorted(first_sides(game, way.hex, step.hex, way)))


def leads_on(game: Game, stack: Sequence[Infantry], here: Spot, mf: float, *, in_this_hex: bool) -> bool:
    """Whether a stack in Bypass with so many MF could still end its move out of Bypass (A4.32)."""
    steps = (step for step in steps_from_bypass(game, stack, here) if step.start == step.end or not in_this_hex)
    return any(
        not step.skirting or leads_on(game, stack, spot_after(step), mf - step.mf, in_this_hex=in_this_hex)
        for step in steps
        if step.mf <= mf and not any(kept_out(step))
    )
