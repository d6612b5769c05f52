"""Whether fire reaches the road on which Infantry has entered a hex of woods or buildings (A4.132)."""

from math import hypot, sqrt

from rules.board import geometry
from rules.board.geometry import Point, Spot
from rules.board.ground import Ground
from rules.board.shelter import along_a_road
from rules.board.thread import Thread

TO_A_VERTEX = 1 / sqrt(3)  # This is from a hex's centre, in hexes.
ALONG_THE_HEXSIDE = (0.3, 0.4, 0.5, 0.6, 0.7)  # The road is looked for at these shares of the hexside's length.


def sees_the_road(ground: Ground, target: Point, firer: Point, came_from: Point | None) -> bool:
    """Whether the firer has a line past the hex's obstacle to its centre, or to the road on the hexside entered."""
    if along_a_road(ground, target, firer):
        return True
    thread = Thread(ground, firer, target)
    if ground.typed(target):
        # The terrain fills the hex, so only a neighbour that looks straight down that hexside sees the road.
        flanks = came_from and thread.range == 1 and geometry.distance(firer, came_from) == 1
        return bool(came_from and flanks and not ground.terrain(came_from).height)
    if _is_bare(ground, target, geometry.part_way(firer, target, thread.stretches[-1].passage.enters), target):
        return True
    return came_from is not None and sees_the_way_in(ground, target, firer, came_from)


def sees_the_way_in(ground: Ground, target: Point, firer: Point, came_from: Point) -> bool:
    """Whether the board's picture leaves a line to the road on the hexside entered."""
    thread = Thread(ground, firer, target)
    spots = [] if ground.typed(target) else _road_on_the_hexside(ground, target, came_from)
    return any(_reaches(thread, spot) for spot in spots)


def _road_on_the_hexside(ground: Ground, point: Point, neighbour: Point) -> list[Spot]:
    flanks = [each for each in geometry.around(point) if geometry.distance(each, neighbour) == 1]
    middle = geometry.part_way(point, neighbour, 0.5)
    one, other = (geometry.part_way(middle, flank, 1 / 3) for flank in flanks)
    spots = []
    for share in ALONG_THE_HEXSIDE:
        before, at, after = (geometry.part_way(one, other, share + reach) for reach in (-0.04, 0, 0.04))
        if any(ink.terrain == "road" for ink in ground.inks(point, before, after, 0)):
            spots.append(at)
    return spots


def _reaches(thread: Thread, spot: Spot) -> bool:
    """Whether the line from the thread's start to the spot is bare, once it has left the firer's hex (A6.2)."""
    ground, far = thread.ground, thread.between
    if any(ground.typed(each.point) or each.plot.level > ground.level(thread.end) for each in far):
        return False
    length = hypot((spot[0] - thread.start[0]) * sqrt(3) / 2, (spot[1] - thread.start[1]) / 2)
    start = geometry.part_way(thread.start, spot, min(TO_A_VERTEX / length, 1))
    return all(_is_bare(ground, point, start, spot) for point in (thread.end, *(each.point for each in far)))


def _is_bare(ground: Ground, point: Point, start: Spot, end: Spot) -> bool:
    """Whether that piece of line crosses nothing that stands up from the ground."""
    return not any(ink.height for ink in ground.inks(point, start, end, 0))
