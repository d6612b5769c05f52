"""Which hexes to draw, and where on the picture each one lies."""

from dataclasses import dataclass
from math import sqrt

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.engine.game import Game

Pixel = tuple[float, float]
RADIUS = 96  # It is this many pixels from a hex's centre to a vertex.
HALF_HEIGHT = RADIUS * sqrt(3) / 2
REACH_X, REACH_Y = 3, 8  # A phone can still read 7 columns and 9 rows.
MARGIN = 12


@dataclass(frozen=True)
class Window:
    hexes: dict[Hex, Point]
    left: int
    top: int
    size: tuple[int, int]

    @classmethod
    def on(cls, game: Game, centre: Hex | None) -> "Window":
        """Around that hex, or else around as many counters as will fit."""
        counters = [game.map.point(c.hex) for c in game.counters.values() if c.hex != OFF]
        features = [game.map.point(hex) for hex in (*game.terrain, *sorted(game.blazes))]
        if centre:
            x, y = game.map.point(centre)
            xs, ys = range(x - 2, x + 3), range(y - 5, y + 6)
        else:
            points = _busiest(counters or features or [(10, 9)])
            xs, ys = (
                _span([p[0] for p in points], 1, 2, REACH_X),
                _span([p[1] for p in points], 2, 3, REACH_Y),
            )
        named = {name: (x, y) for x in xs for y in ys if (x + y) % 2 and (name := game.map.name((x, y)))}
        (left, *_, right), (top, *_, bottom) = (sorted(2 * [p[axis] for p in named.values()]) for axis in (0, 1))
        width, height = (1.5 * (right - left) + 2) * RADIUS, (bottom - top + 2) * HALF_HEIGHT
        return cls(named, left, top, (round(width) + 2 * MARGIN, round(height) + 2 * MARGIN))

    def centre(self, hex: Hex) -> Pixel:
        x, y = self.hexes[hex]
        return MARGIN + (1.5 * (x - self.left) + 1) * RADIUS, MARGIN + (y - self.top + 1) * HALF_HEIGHT

    def corners(self, hex: Hex, scale: float = 1) -> list[Pixel]:
        x, y = self.centre(hex)
        return [(x + dx * RADIUS / 2 * scale, y + dy * HALF_HEIGHT * scale) for dx, dy in geometry.CORNERS]

    def hexside(self, hex: Hex, side: int, scale: float = 1) -> list[Pixel]:
        corners = self.corners(hex, scale)
        return [corners[side - 1], corners[side]]


def _busiest(points: list[Point]) -> list[Point]:
    def near(x: int, y: int) -> list[Point]:
        return [p for p in points if 0 <= p[0] - x <= 2 * REACH_X and 0 <= p[1] - y <= 2 * REACH_Y]

    corners = {(x, y - up) for x, y in list(dict.fromkeys(points))[:100] for up in (0, REACH_Y, 2 * REACH_Y)}
    corners.add((min(x for x, _ in points), min(y for _, y in points)))
    return max((near(x, y) for x, y in sorted(corners)), key=len)


def _span(values: list[int], border: int, least: int, most: int) -> range:
    low, high = min(values), max(values)
    spare = min(max(2 * border, 2 * least - (high - low)), 2 * most - (high - low))
    return range(low - spare // 2, high + spare - spare // 2 + 1)
