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
CENTRE = (0, 0)


def corner_between(centre: Point, one: Point, other: Point) -> Point:
    """Which of CORNERS a hex shares with two neighbours that are next to each other."""
    dx, dy = plus(minus(one, centre), minus(other, centre))
    return dx, dy // 3


def spot_of_corner(centre: Point, corner: Point) -> Spot:
    return centre[0] + corner[0] / 3, centre[1] + corner[1]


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


def sides_entered(start: Point, centre: Point, corner: Point) -> list[tuple[Point, Point]]:
    """The sides of a hex, and its hexspines, that a line from outside crosses or follows to one of its CORNERS."""
    a = 3 * start[0], start[1]
    b = 3 * centre[0] + corner[0], centre[1] + corner[1]
    middle = 3 * centre[0], centre[1]
    ring, found = around(centre), []
    for side in range(6):
        c, d = (plus(middle, CORNERS[end]) for end in (side - 1, side))
        outside = _turn(c, d, a) * _turn(c, d, middle)
        if b not in (c, d):
            enters = outside < 0 and _turn(a, b, c) * _turn(a, b, d) <= 0
        elif outside < 0:  # The line must come to the corner through the hex across that side (B9.42).
            third = ring[(side + (1 if b == d else -1)) % 6]
            enters = _apart(start, ring[side]) <= _apart(start, third)
        else:
            enters = outside == 0 and _lies_between(a, c, d, b)
        if enters:
            found.append((centre, ring[side]))
        if a != middle and _turn(middle, d, a) == _turn(middle, d, b) == 0 and min(a, middle) <= d <= max(a, middle):
            found.append((ring[side], ring[(side + 1) % 6]))
    return found


def _apart(one: Point, other: Point) -> int:
    """The square of the straight distance between two hexes, to scale."""
    return 3 * (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _lies_between(start: Point, one: Point, other: Point, end: Point) -> bool:
    """Whether two points on a line both lie between its ends."""
    return min(start, end) <= min(one, other) and max(one, other) <= max(start, end)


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
            if (x + y) % 2 == 0 and (passage := _passage(CENTRE, (3 * end[0], end[1]), (x, y))):
                found.append(passage)
    return _in_order(found)


@lru_cache(maxsize=128)
def passages_by_corners(end: Point, start_corner: Point, end_corner: Point) -> tuple[Passage, ...]:
    """The same, for a line with either end at one of CORNERS instead of CENTRE.

    A corner is an end of its own, so the rest of its hex may lie between.
    """
    stop = 3 * end[0] + end_corner[0], end[1] + end_corner[1]
    near = {hex for passage in passages(end) for hex in (passage.step, *around(passage.step))}
    met = filter(None, (_passage(start_corner, stop, hex) for hex in near))
    found = _in_order([each for each in met if each.leaves > 0 and each.enters < 1])
    first = (Passage((0, 0), 0, 0, None),) if start_corner != CENTRE else ()
    last = (Passage(end, 1, 1, None),) if end_corner != CENTRE else ()
    return (*first, *found, *last)


def _in_order(found: list[Passage]) -> tuple[Passage, ...]:
    return tuple(sorted(found, key=lambda passage: (passage.enters, passage.leaves, passage.step)))


def _passage(start: Point, end: Point, hex: Point) -> Passage | None:
    """The part of the line that lies in the hex, if any. The line's ends have x tripled.

    A hexagon is where three bands overlap, each between two opposite hexsides.
    """
    enters, leaves, beside = 0.0, 1.0, None
    for across, down, half_width, step in ((0, 1, 1, STEPS[3]), (1, 1, 2, STEPS[2]), (1, -1, 2, STEPS[1])):
        origin = across * start[0] + down * start[1]
        middle, run = across * 3 * hex[0] + down * hex[1] - origin, across * end[0] + down * end[1] - origin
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
    return hexsides_along(passages(end))


def hexsides_along(line: tuple[Passage, ...]) -> tuple[tuple[Point, Point], ...]:
    return tuple(
        (one.step, other.step)
        for index, one in enumerate(line)
        for other in line[index + 1 : index + 4]
        if other.enters <= one.leaves and distance(one.step, other.step) == 1
    )


def along_an_arc(hexspine: int, step: Point) -> tuple[int, int]:
    """The step as so many of each of the two steps that name a Covered Arc. Within the arc, neither is negative."""
    (ux, uy), (vx, vy), (x, y) = STEPS[hexspine], STEPS[(hexspine + 1) % 6], step
    return (x * vy - y * vx) // 2, (ux * y - uy * x) // 2
