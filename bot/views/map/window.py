"""Which hexes to draw, and where on the picture each one lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt

from rules.board import geometry
from rules.board.geometry import Point, Spot
from rules.board.layout import OFF, Hex
from rules.core.sides import SIDES, Side
from rules.engine.game import Game

Pixel = tuple[float, float]
CLOSE = 96  # Close up, there are this many pixels from a hex's centre to a vertex.
MARGIN = 12
WIDEST, LARGEST = 1100, 2000  # A picture is no wider than the first, and one of a whole map no larger than the second.
# A default view is one of a few widths, in columns, so that a move seldom changes its scale.
BATTLE_WIDTHS, OWN_BOARD_WIDTHS = (11, 13, 15, 19, 25, 33), (5, 7, 9, 11, 15)
WITH_A_BORDER = 11  # A view of more columns than this is not widened only to give them a border.
LEGIBLE = 15  # A phone shows the counters' names in a view of up to this many columns.


@dataclass(frozen=True)
class Window:
    hexes: dict[Hex, Point]
    origin: tuple[int, int]  # This is its top left corner, in pixels from the whole map's.
    size: tuple[int, int]
    radius: float

    @classmethod
    def on(
        cls,
        game: Game,
        centre: Hex | None,
        *,
        far: bool = False,
        sides: Sequence[Side] = SIDES,
        holding: Sequence[Hex] = (),
    ) -> "Window":
        """Around that hex, or else around those sides' units. It holds the hexes of `holding` too."""
        held = [game.map.point(hex) for hex in holding if hex != OFF]
        if not centre:
            return cls._default(game, sides, held)
        (x, y), (across, down) = game.map.point(centre), (6, 12) if far else (2, 5)
        xs, ys = zip((x - across, y - down), (x + across, y + down), *held, strict=True)
        return cls._of(game, range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1))

    @classmethod
    def whole(cls, game: Game) -> "Window":
        right, bottom = _far_corner(game)
        return cls._of(game, range(right + 1), range(bottom + 1), LARGEST)

    @classmethod
    def over(cls, game: Game, origin: tuple[int, int], size: tuple[int, int], radius: float) -> "Window":
        """That rectangle of the whole map, with every hex that touches it."""
        bare = cls({}, origin, size, radius)
        (left, top), (right, bottom) = bare.spot((0, 0)), bare.spot(size)
        xs, ys = range(floor(left) - 1, ceil(right) + 2), range(floor(top) - 1, ceil(bottom) + 2)
        return cls(_named(game, xs, ys), origin, size, radius)

    @classmethod
    def _default(cls, game: Game, sides: Sequence[Side], held: list[Point]) -> "Window":
        """Holds one's own units and `held`, and then the nearest other counters while all stays legible."""
        counters = [each for each in game.counters.values() if each.hex != OFF]
        own = [game.map.point(each.hex) for each in counters if each.side in sides and game.stands_alone(each)]
        units = [game.map.point(each.hex) for each in counters if game.stands_alone(each)]
        rest = [game.map.point(each.hex) for each in counters if not game.stands_alone(each)]
        if game.battle and not (counters or held):
            return cls.whole(game)
        widths = BATTLE_WIDTHS if game.battle else OWN_BOARD_WIDTHS
        points = [*held, *own] or units or rest or [game.map.point(hex) for hex in game.marked_hexes] or [(10, 9)]
        if _columns(points) > widths[-1]:
            points = _busiest(points, LEGIBLE)
        most = next(width for width in widths if width >= max(_columns(points), LEGIBLE))
        box = _box(points)
        for group in (units, rest):
            for point in sorted(set(group), key=lambda each: (_columns([*box, each]), each)):
                if _columns([*box, point]) <= most:
                    box = _box([*box, point])
        (left, top), (right, bottom) = box
        border = 2 if _columns(box) <= WITH_A_BORDER else 0
        width = next(width for width in widths if width >= _columns(box) + border)
        height = min(max(bottom - top + 5, width + 2), max(_half_rows(width), bottom - top + 1))
        last_x, last_y = _far_corner(game)
        return cls._of(game, _span(left, right, width, last_x), _span(top, bottom, height, last_y))

    @classmethod
    def _of(cls, game: Game, xs: range, ys: range, widest: int = WIDEST) -> "Window":
        named = _named(game, xs, ys)
        (left, *_, right), (top, *_, bottom) = (sorted(2 * [p[axis] for p in named.values()]) for axis in (0, 1))
        width, height = 1.5 * (right - left) + 2, (bottom - top + 2) * sqrt(3) / 2  # These are in radii.
        radius = min(CLOSE, (widest - 2 * MARGIN) / width, LARGEST / height)
        origin = round((1.5 * left - 1) * radius) - MARGIN, round((top - 1) * sqrt(3) / 2 * radius) - MARGIN
        return cls(named, origin, (round(width * radius) + 2 * MARGIN, round(height * radius) + 2 * MARGIN), radius)

    @property
    def scale(self) -> float:
        return self.radius / CLOSE

    @property
    def half_height(self) -> float:
        return self.radius * sqrt(3) / 2

    def pixel(self, spot: Spot) -> Pixel:
        return 1.5 * spot[0] * self.radius - self.origin[0], spot[1] * self.half_height - self.origin[1]

    def spot(self, pixel: Pixel) -> Spot:
        return (pixel[0] + self.origin[0]) / (1.5 * self.radius), (pixel[1] + self.origin[1]) / self.half_height

    def centre(self, hex: Hex) -> Pixel:
        return self.pixel(self.hexes[hex])

    def corners(self, hex: Hex, scale: float = 1) -> list[Pixel]:
        x, y = self.hexes[hex]
        return [self.pixel((x + dx / 3 * scale, y + dy * scale)) for dx, dy in geometry.CORNERS]

    def hexside(self, hex: Hex, side: int, scale: float = 1) -> list[Pixel]:
        corners = self.corners(hex, scale)
        return [corners[side - 1], corners[side]]


def _named(game: Game, xs: range, ys: range) -> dict[Hex, Point]:
    return {name: (x, y) for x in xs for y in ys if (x + y) % 2 and (name := game.map.name((x, y)))}


def _far_corner(game: Game) -> Point:
    return max(board.right for board in game.map.boards), max(board.bottom for board in game.map.boards)


def _box(points: list[Point]) -> list[Point]:
    """The top left and bottom right corners of the points."""
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _half_rows(columns: int) -> int:
    """The height of the tallest view of that width, in half hexes."""
    return 2 * columns + 1


def _columns(points: list[Point]) -> int:
    """The width of the narrowest view that holds the points."""
    (left, top), (right, bottom) = _box(points)
    return max(right - left + 1, ceil((bottom - top) / 2))


def _busiest(points: list[Point], columns: int) -> list[Point]:
    """As many of the points as a view of that width can hold."""
    down = _half_rows(columns) - 1

    def near(x: int, y: int) -> list[Point]:
        return [p for p in points if 0 <= p[0] - x < columns and 0 <= p[1] - y <= down]

    corners = {(x, y - up) for x, y in list(dict.fromkeys(points))[:100] for up in (0, down // 2, down)}
    return max((near(x, y) for x, y in sorted(corners)), key=len)


def _span(low: int, high: int, length: int, last: int) -> range:
    """A range of that length around the two numbers. It keeps between 0 and `last` if it can."""
    start = max(min(low - (length - 1 - high + low) // 2, max(last, high) + 1 - length), min(low, 0))
    return range(start, start + length)
