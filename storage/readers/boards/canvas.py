"""A board's pixels while it is being read or painted."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil, floor

import msgspec
from PIL import Image

from rules.board.geometry import CORNERS, Point, Spot
from rules.board.ground import BARE_HEXSIDE, BARE_PLOT
from rules.board.sheet import EDITION, Hexside, HexTerrain, Ink, Sheet, Survey
from rules.core.refusal import Refused
from storage.readers.boards.checks import MAX_SHEET

Pixel = tuple[float, float]


@dataclass(frozen=True)
class Canvas:
    columns: int
    rows: int
    image: Image.Image  # Each pixel is the number of an ink.
    inks: list[Ink]

    @property
    def hexes(self) -> Iterator[Point]:
        return ((x, y) for x in range(self.columns) for y in range(1 - x % 2, 2 * self.rows + 1, 2))

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.columns and 0 <= point[1] <= 2 * self.rows

    def pixel(self, spot: Spot) -> Pixel:
        return spot[0] * self.image.width / (self.columns - 1), spot[1] * self.image.height / (2 * self.rows)

    def corners(self, point: Point, scale: float = 1) -> list[Pixel]:
        return [self.pixel((point[0] + dx * scale / 3, point[1] + dy * scale)) for dx, dy in CORNERS]

    def box(self, point: Point) -> tuple[int, int, int, int]:
        """The hex's bounds on the board, with a pixel to spare."""
        xs, ys = zip(*self.corners(point), strict=True)
        right, bottom = min(ceil(max(xs)) + 2, self.image.width), min(ceil(max(ys)) + 2, self.image.height)
        return max(floor(min(xs)) - 1, 0), max(floor(min(ys)) - 1, 0), right, bottom

    def ink_at(self, pixel: Pixel) -> Ink:
        """The ink at a pixel. Beyond the board's edge, the nearest pixel serves."""
        x, y = (min(max(int(at), 0), size - 1) for at, size in zip(pixel, self.image.size, strict=True))
        number = self.image.getpixel((x, y))
        assert isinstance(number, int)
        return self.inks[number]

    def sheet(
        self, name: str, plots: dict[Point, HexTerrain], hexsides: dict[Point, Hexside], picture: bytes | None = None
    ) -> Sheet:
        marked = {point: self._marked(point, plots.get(point, BARE_PLOT)) for point in self.hexes}
        survey = Survey(
            name,
            self.columns,
            self.rows,
            *self.image.size,
            tuple(self.inks),
            memoryview(zlib.compress(self.image.tobytes())),
            {point: plot for point, plot in marked.items() if plot != BARE_PLOT},
            {key: hexside for key, hexside in sorted(hexsides.items()) if hexside != BARE_HEXSIDE},
            memoryview(picture) if picture else None,
            EDITION,
        )
        sheet = Sheet.unpack(msgspec.msgpack.encode(survey))
        if len(sheet.packed) > MAX_SHEET:
            raise Refused(f"That board is over the limit of {MAX_SHEET >> 10} KiB, once it is packed.")
        return sheet

    def _marked(self, point: Point, plot: HexTerrain) -> HexTerrain:
        """The hex's terrain, marked plain if it is.

        A line of sight need not read the pixels of a hex that is marked plain.
        """
        counts = self.image.crop(self.box(point)).histogram()
        flat = (Ink("open", plot.level), Ink("road", plot.level), Ink("road", plot.level, paved=True))
        plain = plot.terrain in ("open", "road") and all(
            ink in flat for ink, n in zip(self.inks, counts, strict=False) if n
        )
        return msgspec.structs.replace(plot, plain=plain)
