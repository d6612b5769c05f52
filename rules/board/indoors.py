"""What a building's own walls and floors do to a line of sight that ends in it (B23.25, B23.71, B23.741)."""

from rules.board import geometry
from rules.board.buildings import (
    REACH,
    across_a_factory,
    connected,
    has_stairs,
    is_factory,
    rowhouse_wall,
    under_a_roof,
)
from rules.board.geometry import Point
from rules.board.ground import Ground
from rules.board.location import Location
from rules.board.thread import Thread

BOTH_SIDES = (-2, 2)  # A building must show this many pixels to each side of the thread (A6.1).
Obstruction = tuple[str, tuple[str, ...]]  # These are a sentence and its rules.


def obstruction(thread: Thread, start_floor: int, end_floor: int) -> Obstruction | None:
    """Whatever blocks the line within the building at one of its ends."""
    ground, start, end = thread.ground, thread.start, thread.end
    if thread.range == 0:
        near = abs(start_floor - end_floor) == 1 and has_stairs(ground, start)
        if start_floor == end_floor or near:
            return None
        return "Within a hex, a unit sees only one floor up or down a stairwell.", ("B23.25", "B23.26")
    if thread.range == 1 and rowhouse_wall(ground, start, end):
        if not _leaves_indoors(ground, start, end):
            return None
        one, other = (ground.map.name(point) for point in sorted((start, end)))
        return f"It meets the rowhouse wall between {one} and {other}.", ("B23.71",)
    if not (start_floor or end_floor) or (thread.range == 1 and start_floor == end_floor):
        return None
    for here, there, floor in ((start, end, start_floor), (end, start, end_floor)):
        if ground.terrain(here).roofed and floor <= ground.upper_floors(here) and _leaves_indoors(ground, here, there):
            where = Location(ground.map.name(here) or "", floor)
            return f"It reaches {where} through the floors and walls of its own building.", ("B23.25",)
    return None


def within_a_factory(ground: Ground, one: Point, other: Point) -> bool:
    """Whether the line between two hexes keeps inside one factory (B23.741)."""
    if not (is_factory(ground, one) and is_factory(ground, other)):
        return False
    if one == other:
        return True
    thread = Thread(ground, one, other)
    crossed = [stretch for stretch in thread.between if not stretch.passage.grazes]
    if not all(is_factory(ground, stretch.point) for stretch in crossed):
        return False
    inks = (ink for stretch in crossed for ink in thread.inks(stretch))
    indoors = all(ink.height for ink in inks)
    return indoors and _leaves_indoors(ground, one, other) and _leaves_indoors(ground, other, one)


def has_factory_tem(ground: Ground, target: Point, firer: Point) -> bool:
    """Whether fire comes from within the target's factory, or in over that factory's rubble (B23.741, B23.743)."""
    if not is_factory(ground, target):
        return False
    over_rubble = (each for each in _next_hexes(ground, target, firer) if ground.terrain(each).rubble)
    return within_a_factory(ground, target, firer) or any(
        across_a_factory(ground, each, target) for each in over_rubble
    )


def _next_hexes(ground: Ground, point: Point, towards: Point) -> list[Point]:
    """The neighbour that a line from the hex enters, or the two between which it runs."""
    beyond = Thread(ground, point, towards).stretches[1:]
    return [each.point for each in beyond if each.from_start == 1 and not each.passage.grazes]


def _leaves_indoors(ground: Ground, point: Point, towards: Point) -> bool:
    """Whether a line from the hex's centre crosses its hexside inside the building."""
    hexes = _next_hexes(ground, point, towards)
    if any(map(ground.typed, (point, *hexes))):
        return all(connected(ground, point, each) or rowhouse_wall(ground, point, each) for each in hexes)
    crossing = geometry.passages(geometry.minus(towards, point))[0].leaves
    reach = REACH / geometry.distance(point, towards)
    before, after = (geometry.part_way(point, towards, crossing + far) for far in (-reach, reach))
    return all(under_a_roof(ground, point, before, after, shift) for shift in BOTH_SIDES)
