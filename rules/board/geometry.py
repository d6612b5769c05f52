"""The hex grid, in exact integers. x counts columns; y counts half hexes downwards."""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

Point = tuple[int, int]
Spot = tuple[float, float]  # A spot is any place, and not only a hex's centre.

# Clockwise from north. Hexspine n lies between the neighbours n and n + 1.
STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
DIRECTIONS = ("n", "ne", "se", "s", "sw", "nw")
HEXSPINES = ("ne", "e", "se", "sw", "w", "nw")
# With x tripled, every vertex is a whole number. Corner n ends hexside n, and hexspine n starts there.
CORNERS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


def distance(a: Point, b: Point) -> int:
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return dx + max(0, (dy - dx) // 2)


def plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def part_way(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def around(centre: Point) -> list[Point]:
    return [(centre[0] + dx, centre[1] + dy) for dx, dy in STEPS]


def side_towards(centre: Point, neighbour: Point) -> int:
    return STEPS.index(minus(neighbour, centre))


def ahead(centre: Point, hexspine: int) -> list[Point]:
    """The two hexes that name a facing (D2.11)."""
    ring = around(centre)
    return sorted([ring[hexspine], ring[(hexspine + 1) % 6]])


def touches_hexside(start: Point, end: Point, centre: Point, across: Point) -> bool:
    """Whether the line between two hex centres meets the side that two hexes share, vertices included."""
    side = side_towards(centre, across)
    a, b = (3 * start[0], start[1]), (3 * end[0], end[1])
    c, d = ((3 * centre[0] + dx, centre[1] + dy) for dx, dy in (CORNERS[side - 1], CORNERS[side]))
    if _turn(a, b, c) == _turn(a, b, d) == 0:
        return min(a, b) <= c <= max(a, b)
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def _turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


class Passage(NamedTuple):
    """The part of a line that lies in one hex. Hexes are given as steps from the line's start."""

    step: Point
    enters: float  # The line enters and leaves the hex at these shares of its length.
    leaves: float
    beside: Point | None  # If the line runs along a hexside, this is the hex on its other side.

    @property
    def grazes(self) -> bool:
        """Whether the line touches only a vertex of the hex."""
        return self.enters == self.leaves


@lru_cache(maxsize=512)
def passages(end: Point) -> tuple[Passage, ...]:
    """Every hex that the line from (0, 0) to the centre of `end` touches, in order, both ends included."""
    found = []
    for x in range(min(0, end[0]), max(0, end[0]) + 1):
        heights = [end[1] * min(max((x + reach) / end[0], 0), 1) for reach in (-1, 1)] if end[0] else [0, end[1]]
        for y in range(floor(min(heights)) - 1, ceil(max(heights)) + 2):
            if (x + y) % 2 == 0 and (passage := _passage(end, (x, y))):
                found.append(passage)
    return tuple(sorted(found, key=lambda passage: (passage.enters, passage.leaves, passage.step)))


def _passage(end: Point, hex: Point) -> Passage | None:
    """The part of the line that lies in the hex, if any.

    A hexagon is where three bands overlap, each between two opposite hexsides.
    """
    enters, leaves, beside = 0.0, 1.0, None
    for across, down, half_width, step in ((0, 1, 1, STEPS[3]), (3, 1, 2, STEPS[2]), (3, -1, 2, STEPS[1])):
        middle, run = across * hex[0] + down * hex[1], across * end[0] + down * end[1]
        if run:
            near, far = sorted(((middle - half_width) / run, (middle + half_width) / run))
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(middle) > half_width:
            return None
        elif abs(middle) == half_width:
            beside = minus(hex, step) if middle > 0 else plus(hex, step)
    return Passage(hex, enters, leaves, beside) if enters <= leaves else None


@lru_cache(maxsize=512)
def hexsides_met(end: Point) -> tuple[tuple[Point, Point], ...]:
    """Every hexside that the same line touches, vertices included, as the two hexes that share it."""
    line = passages(end)
    return tuple(
        (one.step, other.step)
        for index, one in enumerate(line)
        for other in line[index + 1 : index + 4]
        if other.enters <= one.leaves and distance(one.step, other.step) == 1
    )
