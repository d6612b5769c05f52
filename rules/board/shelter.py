"""The TEM that the ground gives. Where a function takes a `floor`, that is the firer's."""

from functools import lru_cache

from rules.board import geometry
from rules.board.geometry import CENTRE, Point
from rules.board.ground import Ground
from rules.board.indoors import has_factory_tem
from rules.board.terrain import BORDERS, Terrain
from rules.board.thread import Thread
from rules.core.modifiers import Modifier
from rules.core.text import series

NO_TEM = Modifier(0, "")
FACTORY_TEM = Modifier(+1, "the factory, from within", "B23.741")


def hex_tem(ground: Ground, target: Point, firer: Point | None, on_foot: bool, floor: int = 0) -> Modifier:
    """The TEM of the hex's own terrain. Residual FP has no `firer`, and meets all of it but a bridge's (A8.2, B6.3)."""
    terrains = [each for each in ground.terrains(target) if each.tem and (on_foot or each.name != "shellhole")]
    if not terrains:
        return NO_TEM
    if firer and (terrains[0].bridge or terrains[0].name == "shellhole") and overlooked(ground, target, firer, floor):
        return NO_TEM  # B9.33
    if firer and terrains[0].building and has_factory_tem(ground, target, firer):
        return FACTORY_TEM
    if terrains[0].bridge:
        from_the_side = firer and not along_a_road(ground, target, firer)
        return Modifier(terrains[0].tem, f"the {terrains[0]}", "B6.31") if from_the_side else NO_TEM
    if firer and ground.terrain(target).name == "stream" and up_the_stream(ground, target, firer):
        return NO_TEM
    return Modifier(sum(each.tem for each in terrains), f"the {series(terrains)}", "D9.3")


def up_the_stream(ground: Ground, target: Point, firer: Point) -> bool:
    """Whether fire comes along a stream, or from within its hex, and so meets no woods on the banks (B33.13)."""
    if firer == target:
        return True
    thread = Thread(ground, firer, target)
    before, last = thread.stretches[-2:]
    return ground.joined(before.point, target) and thread.crosses_at(before, last, ground.level(target))


def along_a_road(ground: Ground, target: Point, firer: Point) -> bool:
    return firer == target or any(road in entered_by(target, firer) for road in ground.roads_from(target))


def border_crossed(
    ground: Ground, target: Point, firer: Point, moving: bool = False, floor: int = 0, corner: Point = CENTRE
) -> Terrain | None:
    """The best wall or hedge that the fire crosses, or runs along, as it enters the hex (B9.3, B1.16).

    Fire at a unit in Bypass ends at that `corner` (A4.34).
    """
    if corner != CENTRE:
        sides = geometry.sides_entered(firer, target, corner)
    else:
        neighbours = entered_by(target, firer)
        if moving and len(neighbours) == 1 and _through_a_gap(ground, target, firer, neighbours[0]):
            return None
        sides = [(target, neighbour) for neighbour in neighbours]
        if len(neighbours) == 2:  # It comes down a hexspine.
            sides.append((neighbours[0], neighbours[1]))
    borders = [
        border
        for side in sides
        if (border := BORDERS.get(ground.hexside(*side).border))
        and border.tem > overlooked(ground, target, firer, floor)
        and ground.foot_of(*side) == ground.level(target)
    ]
    return max(borders, key=lambda border: border.tem, default=None)


def _through_a_gap(ground: Ground, target: Point, firer: Point, neighbour: Point) -> bool:
    """Whether the fire meets a moving target through the gap that a road makes in a wall or hedge (B9.3)."""
    if not (ground.sheets and ground.road(target, neighbour)) or ground.hexside(target, neighbour).roadblock:
        return False
    thread = Thread(ground, firer, target)
    crossing = thread.stretches[-1].passage.enters
    before, at, after = (geometry.part_way(firer, target, crossing + far / thread.range) for far in (-0.12, 0, 0.12))
    halves = ground.inks(neighbour, before, at, 0), ground.inks(target, at, after, 0)
    return all(any(ink.terrain == "road" for ink in half) for half in halves)


def hexside_tem(
    ground: Ground, target: Point, firer: Point, moving: bool = False, floor: int = 0, corner: Point = CENTRE
) -> Modifier:
    if not (border := border_crossed(ground, target, firer, moving, floor, corner)):
        return NO_TEM
    lessened = overlooked(ground, target, firer, floor)
    return Modifier(border.tem - lessened, f"the {border}", "B9.3 B9.33" if lessened else "B9.3")


def indirect_hexside_tem(ground: Ground, target: Point) -> Modifier:
    """The TEM of a wall or hedge on any side of the hex against Indirect Fire, which is 1 less than usual (B9.34)."""
    borders = [
        border
        for neighbour in geometry.around(target)
        if (border := BORDERS.get(ground.hexside(target, neighbour).border))
        and ground.foot_of(target, neighbour) == ground.level(target)
    ]
    best = max(borders, key=lambda border: border.tem, default=None)
    return Modifier(best.tem - 1, f"the {best}", "B9.34") if best and best.tem > 1 else NO_TEM


def overlooked(ground: Ground, target: Point, firer: Point, floor: int) -> int:
    """How much the firer's height takes off the TEM of a wall, a hedge or an entrenchment (B9.33)."""
    return max(0, ground.level(firer) + floor - ground.level(target) - geometry.distance(target, firer))


def height_advantage(
    ground: Ground, target: Point, firer: Point, came_from: Point | None = None, floor: int = 0
) -> Modifier:
    """The Height Advantage TEM (B10.31, B5.3).

    A mover has none if it climbed in from `came_from` across the hexside that the fire crosses.
    """
    if came_from and ground.level(came_from) < ground.level(target) and came_from in entered_by(target, firer):
        return NO_TEM
    return Modifier(+1, "Height Advantage", "B10.31") if ground.level(target) > ground.level(firer) + floor else NO_TEM


@lru_cache(maxsize=256)
def entered_by(target: Point, firer: Point) -> tuple[Point, ...]:
    """The neighbour from which the fire enters the hex, or the two at the vertex by which it does."""
    ring = [] if firer == target else geometry.around(target)
    return tuple(neighbour for neighbour in ring if geometry.touches_hexside(firer, target, target, neighbour))
