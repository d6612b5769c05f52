"""Which hexes to draw, and where on the picture each one lies."""

from dataclasses import dataclass
from math import sqrt

from rules.board import geometry
from rules.board.geometry import Point, Spot
from rules.board.layout import OFF, Hex
from rules.engine.game import Game

Pixel = tuple[float, float]
CLOSE = 96  # Close up, it is this many pixels from a hex's centre to a vertex.
NEAR, FAR = (3, 8), (6, 12)  # These reach in columns and half hexes. A phone can read the second, if only just.
MARGIN = 12
WIDEST, LARGEST = 1100, 2000  # A picture is no wider than the first, and one of a whole map no larger than the second.


@dataclass(frozen=True)
class Window:
    hexes: dict[Hex, Point]
    left: int
    top: int
    size: tuple[int, int]
    radius: float

    @classmethod
    def on(cls, game: Game, centre: Hex | None, *, far: bool = False) -> "Window":
        """Around that hex, or else around as many counters as will fit."""
        if centre:
            (x, y), (across, down) = game.map.point(centre), FAR if far else (2, 5)
            return cls._of(game, range(x - across, x + across + 1), range(y - down, y + down + 1))
        counters = [game.map.point(each.hex) for each in game.counters.values() if each.hex != OFF]
        if game.battle and not counters:
            return cls.whole(game)
        across, down = FAR if game.battle else NEAR
        features = [game.map.point(hex) for hex in game.marked_hexes]
        points, border = _busiest(counters or features or [(10, 9)], across, down), 2 if game.battle else 1
        xs, ys = _span([x for x, _ in points], border, 2, across), _span([y for _, y in points], 2 * border, 3, down)
        return cls._of(game, xs, ys)

    @classmethod
    def whole(cls, game: Game) -> "Window":
        right, bottom = max(board.right for board in game.map.boards), max(board.bottom for board in game.map.boards)
        return cls._of(game, range(right + 1), range(bottom + 1), LARGEST)

    @classmethod
    def _of(cls, game: Game, xs: range, ys: range, widest: int = WIDEST) -> "Window":
        named = {name: (x, y) for x in xs for y in ys if (x + y) % 2 and (name := game.map.name((x, y)))}
        (left, *_, right), (top, *_, bottom) = (sorted(2 * [p[axis] for p in named.values()]) for axis in (0, 1))
        width, height = 1.5 * (right - left) + 2, (bottom - top + 2) * sqrt(3) / 2  # These are in radii.
        radius = min(CLOSE, (widest - 2 * MARGIN) / width, LARGEST / height)
        return cls(named, left, top, (round(width * radius) + 2 * MARGIN, round(height * radius) + 2 * MARGIN), radius)

    @property
    def scale(self) -> float:
        return self.radius / CLOSE

    @property
    def half_height(self) -> float:
        return self.radius * sqrt(3) / 2

    def pixel(self, spot: Spot) -> Pixel:
        x, y = spot[0] - self.left, spot[1] - self.top
        return MARGIN + (1.5 * x + 1) * self.radius, MARGIN + (y + 1) * self.half_height

    def spot(self, pixel: Pixel) -> Spot:
        x, y = (pixel[0] - MARGIN) / self.radius, (pixel[1] - MARGIN) / self.half_height
        return self.left + (x - 1) / 1.5, self.top + y - 1

    def centre(self, hex: Hex) -> Pixel:
        return self.pixel(self.hexes[hex])

    def corners(self, hex: Hex, scale: float = 1) -> list[Pixel]:
        x, y = self.hexes[hex]
        return [self.pixel((x + dx / 3 * scale, y + dy * scale)) for dx, dy in geometry.CORNERS]

    def hexside(self, hex: Hex, side: int, scale: float = 1) -> list[Pixel]:
        corners = self.corners(hex, scale)
        return [corners[side - 1], corners[side]]


def _busiest(points: list[Point], across: int, down: int) -> list[Point]:
    def near(x: int, y: int) -> list[Point]:
        return [p for p in points if 0 <= p[0] - x <= 2 * across and 0 <= p[1] - y <= 2 * down]

    corners = {(x, y - up) for x, y in list(dict.fromkeys(points))[:100] for up in (0, down, 2 * down)}
    corners.add((min(x for x, _ in points), min(y for _, y in points)))
    return max((near(x, y) for x, y in sorted(corners)), key=len)


def _span(values: list[int], border: int, least: int, most: int) -> range:
    low, high = min(values), max(values)
    spare = min(max(2 * border, 2 * least - (high - low)), 2 * most - (high - low))
    return range(low - spare // 2, high + spare - spare // 2 + 1)
