"""Which hexes make one building, which Locations a hex has, and how they connect (B23)."""

from functools import lru_cache

from rules.board import geometry
from rules.board.geometry import Point, Spot
from rules.board.ground import Ground
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.sheet import FACTORY, FIRST_WITH_STAIRWELLS, ROWHOUSE
from rules.board.terrain import ROOFED

SECTIONS = 13  # A building's picture is looked for at this many places along a hexside.
REACH = 0.04  # The picture crosses a hexside if it goes this far, in hexes, to each side.


def locations_of(ground: Ground, hex: Hex) -> list[Location]:
    """Every floor of a hex, the lowest first (B23.42)."""
    floors = 0 if hex == OFF else ground.upper_floors(ground.map.point(hex))
    return [Location(hex, floor) for floor in range(floors + 1)]


def level_of(ground: Ground, location: Location) -> int:
    """The level of a unit in the Location."""
    return ground.level(ground.map.point(location.hex)) + location.floor


def building_hexes(ground: Ground, hex: Hex) -> list[Hex]:
    """The hexes of the building in a hex, in map order, or none (B23.1). A row of rowhouses is one building."""
    points = () if hex == OFF else building_at(ground, ground.map.point(hex))
    return [name for point in sorted(points) if (name := ground.map.name(point))]


@lru_cache(maxsize=512)
def building_at(ground: Ground, point: Point) -> frozenset[Point]:
    """The points of the building's hexes."""
    found = [point] if ground.terrain(point).roofed else []
    for each in found:
        found += [other for other in geometry.around(each) if other not in found and connected(ground, each, other)]
    return frozenset(found)


@lru_cache(maxsize=2048)
def connected(ground: Ground, point: Point, other: Point) -> bool:
    """Whether one building crosses the side that two hexes share (B23.1)."""
    if not (ground.terrain(point).roofed and ground.terrain(other).roofed):
        return False
    if rowhouse_wall(ground, point, other):
        return True
    kinds = {(ground.terrain(each).name, is_factory(ground, each)) for each in (point, other)}
    return (ground.typed(point) and ground.typed(other) and len(kinds) == 1) or _pictured_across(ground, point, other)


def _pictured_across(ground: Ground, point: Point, other: Point) -> bool:
    side, (dx, dy) = geometry.side_towards(point, other), geometry.minus(other, point)
    one, far = (geometry.spot_of_corner(point, geometry.CORNERS[corner]) for corner in (side - 1, side))
    places = (geometry.part_way(one, far, (place + 0.5) / SECTIONS) for place in range(SECTIONS))
    sections = (((x - REACH * dx, y - REACH * dy), (x + REACH * dx, y + REACH * dy)) for x, y in places)
    return bool(ground.sheets) and any(under_a_roof(ground, point, *section) for section in sections)


def under_a_roof(ground: Ground, point: Point, start: Spot, end: Spot, shift: int = 0) -> bool:
    """Whether a building's picture covers the whole of a piece of thread, in or beside that hex."""
    inks = ground.inks(point, start, end, shift)
    return bool(inks) and all(ink.terrain in ROOFED for ink in inks)


def rowhouse_wall(ground: Ground, point: Point, other: Point) -> bool:
    """Whether a black bar parts two rowhouses. It stands until both are rubble (B23.71)."""
    terrains = ground.terrain(point), ground.terrain(other)
    if not any(each.roofed for each in terrains) or not all(each.roofed or each.rubble for each in terrains):
        return False
    return ground.hexside(point, other).really == ROWHOUSE


def open_corners(ground: Ground, point: Point, other: Point) -> list[Point]:
    """The third hex at each end of a building's hexside, where that corner is out of doors (B23.71)."""
    thirds = [each for each in geometry.around(point) if geometry.distance(each, other) == 1]
    return [third for third in thirds if not _is_roofed_over(ground, point, other, third)]


def _is_roofed_over(ground: Ground, point: Point, other: Point, third: Point) -> bool:
    if any(map(ground.typed, (point, other, third))):
        return connected(ground, point, third) and connected(ground, other, third)
    x, y = geometry.spot_of_corner(point, geometry.corner_between(point, other, third))
    return under_a_roof(ground, point, (x - REACH, y), (x + REACH, y))


def is_rowhouse(ground: Ground, point: Point) -> bool:
    return ground.terrain(point).roofed and any(rowhouse_wall(ground, point, each) for each in geometry.around(point))


def is_factory(ground: Ground, point: Point) -> bool:
    return ground.plot(point).really == FACTORY


def across_a_factory(ground: Ground, origin: Point, to: Point) -> bool:
    """Whether a step into a factory's hex comes from within that factory, or from its rubble (B23.742, B23.743)."""
    if not is_factory(ground, to):
        return False
    return connected(ground, origin, to) or (ground.terrain(origin).rubble and ground.was_a_factory(origin))


def is_interior(ground: Ground, point: Point) -> bool:
    """Whether the building crosses all six sides of the hex."""
    return all(connected(ground, point, other) for other in geometry.around(point))


def has_stairs(ground: Ground, point: Point) -> bool:
    """Whether the hex has a stairwell, printed or inherent (B23.22, B23.23, B23.24)."""
    floors = ground.upper_floors(point)
    if floors < 2 or ground.plot(point).stairwell:
        return floors > 0
    unmarked = not any(ground.plot(each).stairwell for each in building_at(ground, point))
    return floors > 2 and unmarked and not stairs_unknown(ground, point)


def stairs_unknown(ground: Ground, point: Point) -> bool:
    """Whether the hex needs a printed stairwell, and its board was stored before those were read."""
    if ground.upper_floors(point) < 2 or ground.typed(point) or ground.plot(point).stairwell:
        return False
    editions = (ground.sheets[board.name].survey.edition for board in ground.map.boards_under(point))
    return min(editions) < FIRST_WITH_STAIRWELLS


def steps_from(ground: Ground, location: Location) -> list[Location]:
    """The Locations that are one step away: in the next hexes, and then down and up the stairs (B23.4, B23.422)."""
    if location.hex == OFF:
        return []
    map, floor = ground.map, location.floor
    point, hexes = map.point(location.hex), map.around(location.hex)
    if floor:
        hexes = [hex for hex in hexes if _floor_runs_on(ground, point, map.point(hex), floor)]
    steps = [Location(hex, floor) for hex in hexes]
    if has_stairs(ground, point):
        steps += [each for each in locations_of(ground, location.hex) if abs(each.floor - floor) == 1]
    return steps


def _floor_runs_on(ground: Ground, point: Point, other: Point, floor: int) -> bool:
    reaches = ground.upper_floors(other) >= floor
    return reaches and connected(ground, point, other) and not rowhouse_wall(ground, point, other)
