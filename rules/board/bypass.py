"""The ground along a hexside that is Bypassed: whether the obstacle leaves room (A4.3, D2.3)."""

from functools import lru_cache

from rules.board import geometry
from rules.board.buildings import connected
from rules.board.geometry import CORNERS, Point, Spot
from rules.board.ground import Ground
from rules.board.terrain import TERRAIN, Terrain

# The picture is read this share of the way from the hexside to the centre: a pixel in, or just clear of a wall.
INSIDE, INSIDE_A_WALL = 0.03, 0.12
CLEAR_OF_THE_CORNER = 0.04


def obstacle_in(ground: Ground, point: Point) -> Terrain | None:
    """The woods or building that could be Bypassed in a hex. In a gully there is none (A4.3)."""
    terrains = ground.terrains(point)
    if any(each.lies for each in terrains):
        return None
    obstacles = (each for each in terrains if each.building or each.woods)
    return max(obstacles, key=lambda each: each.building, default=None)


def obstacle_touches(ground: Ground, point: Point, across: Point) -> bool:
    """Whether the hex's obstacle reaches its side with `across`. A typed one does if both hexes have it."""
    if not (obstacle := obstacle_in(ground, point)):
        return False
    if ground.typed(point):
        return (
            any(each.woods for each in ground.terrains(across)) if obstacle.woods else connected(ground, point, across)
        )
    return any(each.building or (each.woods and obstacle.woods) for each in terrain_along(ground, point, across))


@lru_cache(maxsize=512)
def terrain_along(ground: Ground, point: Point, across: Point) -> tuple[Terrain, ...]:
    """What the board's picture shows just inside one side of a hex. A wall or hedge counts as the hexside."""
    if ground.typed(point):
        return ()
    side = geometry.side_towards(point, across)
    inward = INSIDE_A_WALL if ground.hexside(point, across).border in ("wall", "hedge") else INSIDE
    one, other = (
        geometry.part_way(geometry.spot_of_corner(point, CORNERS[end]), point, inward) for end in (side - 1, side)
    )
    ends: list[Spot] = [
        geometry.part_way(one, other, share) for share in (CLEAR_OF_THE_CORNER, 1 - CLEAR_OF_THE_CORNER)
    ]
    return tuple(TERRAIN[ink.terrain] for ink in ground.inks(point, ends[0], ends[1], 0) if ink.terrain in TERRAIN)


def next_round(centre: Point, neighbour: Point, clockwise: bool) -> Point:
    """The hex that follows a neighbour, in the ring round a hex."""
    return geometry.around(centre)[(geometry.side_towards(centre, neighbour) + (1 if clockwise else -1)) % 6]
