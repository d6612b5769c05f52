"""The three hexes round a vertex that canister is fired at, and the adjacent hexes on its way (C8.4, C8.41)."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.board import geometry
from rules.board.geometry import CENTRE, STEPS, Point
from rules.board.layout import Hex
from rules.engine.game import Game


class Cluster(NamedTuple):
    hexes: tuple[Hex, ...]
    on_the_way: tuple[Hex, ...]  # There are two if the line to the vertex runs along a hexside.
    bearing: Hex  # Any Covered Arc that holds this hex holds the vertex too.


def _corners() -> Iterator[tuple[Point, ...]]:
    """Each vertex of a hex at range 2 that touches no adjacent hex, as the steps to its three hexes."""
    ring = {far for near in STEPS for far in geometry.around(near) if geometry.distance(CENTRE, far) == 2}
    for point in sorted(ring):
        around = geometry.around(point)
        for pair in zip(around, [*around[1:], around[0]], strict=True):
            if all(geometry.distance(CENTRE, each) >= 2 for each in pair):
                yield tuple(sorted((point, *pair)))


CORNERS = tuple(dict.fromkeys(_corners()))


def _first_steps(corner: tuple[Point, ...]) -> list[Point]:
    """The steps that point most nearly at the vertex. A column is √3 times as wide as a half row is high."""
    x, y = (sum(each) for each in zip(*corner, strict=True))
    nearness = {step: 3 * step[0] * x + step[1] * y for step in STEPS}
    return [step for step in STEPS if nearness[step] == max(nearness.values())]


def _is_on_a_hex_row(step: Point) -> bool:
    return step[0] == 0 or abs(step[0]) == abs(step[1])


def clusters_from(game: Game, hex: Hex) -> Iterator[Cluster]:
    """Every cluster that a gun in the hex could fire at, without any of its hexes that are off the map."""
    origin = game.map.point(hex)

    def named(steps: list[Point] | tuple[Point, ...]) -> tuple[Hex, ...]:
        return tuple(filter(None, (game.map.name(geometry.plus(origin, step)) for step in steps)))

    for corner in CORNERS:
        if bearings := named([step for step in corner if not _is_on_a_hex_row(step)]):
            yield Cluster(named(corner), named(_first_steps(corner)), bearings[0])
