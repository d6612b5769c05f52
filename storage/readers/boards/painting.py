"""Painting a described board into the same pixels that VASL's boards have. A line of sight goes by these shapes."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, cos, hypot, pi, sin
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from rules.board import geometry
from rules.board.geometry import Point, part_way
from rules.board.sheet import Ink, Sheet
from rules.board.terrain import CHART
from rules.core.refusal import Refused
from storage.readers.boards.canvas import Canvas, Pixel
from storage.readers.boards.description import Description

COLUMN, ROW = 56.25, 64.5  # These are in pixels, as on VASL's standard boards.
ROAD, BRIDGE, CHANNEL, BORDER = 15, 25, 30, 7  # These are widths, in pixels.


def paint(board: Description) -> Sheet:
    painter = _Painter(board)
    painter.hills()
    painter.fields()
    painter.watercourses()
    painter.roads()
    painter.buildings()
    painter.borders()
    return painter.canvas.sheet(board.name, painter.plots, board.hexsides())


class _Painter:
    def __init__(self, board: Description) -> None:
        size = round((board.columns - 1) * COLUMN), round(board.rows * ROW)
        self.board, self.plots, self.chance = board, board.plots(), Random(board.name)
        self.canvas = Canvas(board.columns, board.rows, Image.new("L", size), [Ink("open", 0)])
        self.layers = {0: Image.new("L", size, 255)}  # Each masks the ground of one level.

    # The features, from the bottom up

    def hills(self) -> None:
        levels = self.board.levels
        heights = range(1, max(levels.values(), default=0) + 1), range(-1, min(levels.values(), default=0) - 1, -1)
        for level in (level for run in heights for level in run):
            hexes = [point for point, other in levels.items() if other / level >= 1]
            mask = self._patch(hexes, 30 - min(abs(level), 4), softness=6)
            self.layers = {other: ImageChops.subtract(layer, mask) for other, layer in self.layers.items()}
            self.layers[level] = mask
            self.canvas.image.paste(self._number("open", level), mask=mask)

    def fields(self) -> None:
        for name in sorted(set(self.board.areas.values()), key=lambda name: (name == "water", name)):
            hexes = [point for point, other in self.board.areas.items() if other == name]
            if CHART[name].whole_hex:
                mask, draw = self._blank()
                for point in hexes:
                    draw.polygon(self.canvas.corners(point), 255)
                self._lay(name, mask)
            else:
                self._lay(name, self._patch(hexes, 30 if name == "water" else 25, softness=2))

    def watercourses(self) -> None:
        dry = ImageChops.invert(self._where("water"))
        for name in sorted({name for name, _ in self.board.depressions}):
            mask, draw = self._blank()
            for hexes in (hexes for other, hexes in self.board.depressions if other == name):
                for point, at in self._curve(hexes):
                    overgrown = point in self.plots and self.plots[point].also
                    _disc(draw, at, CHANNEL / (6 if overgrown else 2) + self.chance.uniform(-1.5, 2.5))
            self._lay(name, ImageChops.darker(mask, dry))

    def roads(self) -> None:
        (road, on_road), (bridge, on_bridge) = self._blank(), self._blank()
        for hexes in self.board.roads:
            for _, at in self._curve(hexes):
                _disc(on_road, at, ROAD / 2)
            for point, span in self._spans(hexes):
                if point in self.plots and CHART[self.plots[point].terrain].bridge:
                    on_bridge.line(span, 255, BRIDGE, "curve")
        self._lay("bridge", bridge)
        self._lay("road", road)

    def buildings(self) -> None:
        draw = ImageDraw.Draw(self.canvas.image)
        for name, hexes in self.board.buildings:
            level = max(self.board.levels.get(point, 0) for point in hexes)
            ink = self._number(name, level, self.board.height_of(hexes))
            if len(hexes) == 1:
                size = self.chance.uniform(30, 38), self.chance.uniform(22, 27)
                draw.polygon(_block(self.canvas.pixel(hexes[0]), *size, self.chance.randrange(6) * pi / 6), ink)
            for one, other in _neighbours(hexes):
                (x, y), (far_x, far_y) = self.canvas.pixel(one), self.canvas.pixel(other)
                middle, length = part_way((x, y), (far_x, far_y), 0.5), hypot(far_x - x, far_y - y) + 32
                draw.polygon(_block(middle, length, 30, atan2(far_y - y, far_x - x)), ink)
                for third in set(geometry.around(one)) & set(geometry.around(other)) & set(hexes):
                    draw.polygon([(x, y), (far_x, far_y), self.canvas.pixel(third)], ink)

    def borders(self) -> None:
        draw = ImageDraw.Draw(self.canvas.image)
        for (one, other), name in self.board.borders.items():
            side, corners = geometry.side_towards(one, other), self.canvas.corners(one)
            ink = self._number(name, min(self.board.levels.get(point, 0) for point in (one, other)))
            draw.line([corners[side - 1], corners[side]], ink, BORDER)
            for corner in (corners[side - 1], corners[side]):
                _disc(draw, corner, BORDER / 2 - 0.5, ink)

    # Shapes

    def _patch(self, hexes: list[Point], radius: float, softness: int) -> Image.Image:
        """A ragged disc on each hex, joined to those of its neighbours."""
        mask, draw = self._blank()
        centres = {point: self.canvas.pixel(point) for point in hexes}
        for at in centres.values():
            self._ragged(draw, at, radius)
        for one, other in _neighbours(hexes):
            self._ragged(draw, part_way(centres[one], centres[other], 0.5), radius - 3)
            for third in set(geometry.around(one)) & set(geometry.around(other)) & centres.keys():
                draw.polygon([centres[one], centres[other], centres[third]], 255)
        return mask.filter(ImageFilter.BoxBlur(softness)).point(lambda shade: 255 * (shade > 127))

    def _ragged(self, draw: ImageDraw.ImageDraw, at: Pixel, radius: float) -> None:
        _disc(draw, at, radius - 4)
        for lobe in range(7):
            angle, size = (lobe + self.chance.random()) * 2 * pi / 7, self.chance.uniform(7, 12)
            far = radius - size + self.chance.uniform(-1, 3)
            _disc(draw, (at[0] + far * cos(angle), at[1] + far * sin(angle)), size)

    def _spans(self, hexes: Sequence[Point]) -> Iterator[tuple[Point, list[Pixel]]]:
        """A line's way through each hex: from the middle of one hexside to the next, and close by the centre."""
        padded = [hexes[0], *hexes, hexes[-1]]
        for before, point, after in zip(padded, hexes, padded[2:], strict=False):
            centre = self.canvas.pixel(point)
            start, end = (part_way(centre, self.canvas.pixel(other), 0.5) for other in (before, after))
            shares = (step / 48 for step in range(49))
            yield point, [_bend(start, centre, end, share) for share in shares]

    def _curve(self, hexes: Sequence[Point]) -> Iterator[tuple[Point, Pixel]]:
        return ((point, at) for point, span in self._spans(hexes) for at in span)

    # Inks

    def _blank(self) -> tuple[Image.Image, ImageDraw.ImageDraw]:
        mask = Image.new("L", self.canvas.image.size)
        return mask, ImageDraw.Draw(mask)

    def _where(self, name: str) -> Image.Image:
        shades = [255 * (ink.terrain == name) for ink in self.canvas.inks]
        return self.canvas.image.point(shades + [0] * (256 - len(shades)))

    def _lay(self, name: str, mask: Image.Image) -> None:
        """Paints a terrain on whatever level lies under each pixel."""
        for level, layer in self.layers.items():
            if (part := ImageChops.darker(mask, layer)).getbbox():
                self.canvas.image.paste(self._number(name, level + CHART[name].lies), mask=part)

    def _number(self, name: str, level: int, height: float | None = None) -> int:
        ink, inks = Ink(name, level, CHART[name].height if height is None else height), self.canvas.inks
        if ink not in inks:
            inks.append(ink)
        if len(inks) > 256:
            raise Refused("That board has too many kinds of terrain on too many levels.")
        return inks.index(ink)


def _neighbours(hexes: Iterable[Point]) -> list[tuple[Point, Point]]:
    among = set(hexes)
    return [(one, other) for one in sorted(among) for other in geometry.around(one)[1:4] if other in among]


def _disc(draw: ImageDraw.ImageDraw, at: Pixel, radius: float, ink: int = 255) -> None:
    draw.ellipse((at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius), ink)


def _block(at: Pixel, length: float, width: float, angle: float) -> list[Pixel]:
    corners = ((length / 2 * u, width / 2 * v) for u, v in ((1, 1), (1, -1), (-1, -1), (-1, 1)))
    return [(at[0] + u * cos(angle) - v * sin(angle), at[1] + u * sin(angle) + v * cos(angle)) for u, v in corners]


def _bend(start: Pixel, centre: Pixel, end: Pixel, share: float) -> Pixel:
    """A place on the cubic Bézier curve whose two control points are both the centre."""
    from_start, to_end = (1 - share) ** 3, share**3
    x, y = (
        centre[axis] + from_start * (start[axis] - centre[axis]) + to_end * (end[axis] - centre[axis])
        for axis in (0, 1)
    )
    return x, y
