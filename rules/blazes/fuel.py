"""What can burn in a hex, and whether it touches what can burn in the next (B25.62)."""

from rules.board import geometry
from rules.board.buildings import connected
from rules.board.geometry import Point, Spot
from rules.board.ground import Ground
from rules.board.layout import OFF, Hex
from rules.board.terrain import CHART, Terrain
from rules.core.modifiers import Modifier
from rules.engine.game import Game
from rules.setup.weather import FIRE_DRM

PLACES = 20  # A hexside is looked at in this many places, about two pixels apart.
NEAR, FAR = 0.03, 0.09  # These are shares of the way from a hexside to the centre: one pixel, and three.


def fuel(game: Game, hex: Hex) -> Terrain | None:
    """The terrain in the hex that catches fire most readily. Grain burns only while it stands (B15.6)."""
    if hex == OFF:
        return None
    bare_field = game.battle and not game.ground.season.grain_stands
    terrains = game.ground.terrains(game.map.point(hex))
    burnable = [each for each in terrains if each.spread and not (bare_field and each.name == "grain")]
    return min(burnable, key=spread_number, default=None)


def spread_number(terrain: Terrain) -> int:
    assert terrain.spread
    return terrain.spread


def conditions_drm(game: Game, terrain: Terrain) -> list[Modifier]:
    drm = 0 if terrain.roofed else FIRE_DRM[game.conditions]
    return [Modifier(drm, game.conditions.replace("-", " "), "B25.5")] if drm else []


def touching(game: Game, hex: Hex, other: Hex) -> bool:
    """Whether the Burnable Terrain of two hexes touches.

    Typed terrain has no picture, so it touches its own kind and no other.
    """
    one, two = fuel(game, hex), fuel(game, other)
    if not (one and two):
        return False
    if one.whole_hex and one.kind == two.kind:
        return True
    ground, here, there = game.ground, game.map.point(hex), game.map.point(other)
    if connected(ground, here, there):
        return True
    if ground.typed(here) or ground.typed(there):
        return one == two
    return any(_reaches(ground, here, one, at) and _reaches(ground, there, two, at) for at in _along(here, there))


def one_building(game: Game, hex: Hex, other: Hex) -> bool:
    """Whether two hexes hold parts of one building. Rubble beside rubble counts as one building too (B24.6)."""
    one, two = fuel(game, hex), fuel(game, other)
    alike = one and two and one.kind == two.kind and (one.building or one.rubble)
    return bool(alike) and touching(game, hex, other)


def _along(point: Point, other: Point) -> list[Spot]:
    side = geometry.side_towards(point, other)
    start, end = ((point[0] + dx / 3, point[1] + dy) for dx, dy in (geometry.CORNERS[side - 1], geometry.CORNERS[side]))
    return [geometry.part_way(start, end, (place + 0.5) / PLACES) for place in range(PLACES)]


def _reaches(ground: Ground, point: Point, terrain: Terrain, spot: Spot) -> bool:
    """Whether the hex's terrain comes up to that spot on one of its sides."""
    inks = ground.inks(point, geometry.part_way(spot, point, NEAR), geometry.part_way(spot, point, FAR), 0)
    return terrain.whole_hex or {CHART[ink.terrain].kind for ink in inks if ink.terrain in CHART} == {terrain.kind}
