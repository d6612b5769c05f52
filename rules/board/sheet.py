"""One board's ground, hex by hex and pixel by pixel. A sheet never changes, and goes by a digest of its content."""

import zlib
from functools import lru_cache
from hashlib import sha256
from math import ceil, floor
from typing import ClassVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct

from rules.board.geometry import Point, Spot

EDITION = 2  # A board of edition 0 lacks paving, paths, Hillside walls, rowhouses, factories and ground such as bocage.
FIRST_WITH_STAIRWELLS = 2
FACTORY, ROWHOUSE = "a factory", "a rowhouse wall"  # The field `really` marks these two parts of a building.
MAX_SHEETS = 12  # A battle has at most this many boards, and the pixels of no more are held unpacked.


class _Stored(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """A stored part of a sheet. Fields are stored by place, so a new one goes last, with a default."""


class Ink(_Stored, frozen=True):
    """What a pixel shows."""

    terrain: str
    level: int  # This is the ground's own level.
    height: float = 0  # The terrain stands this high on it.
    really: str = ""  # The board really has this ground, for which the terrain only stands in.
    paved: bool = False


class HexTerrain(_Stored, frozen=True):
    """What a hex holds."""

    terrain: str = "open"
    level: int = 0  # A unit in the hex is at this level.
    also: str = ""  # A hex may have a second terrain, as the woods in a gully (A2.4).
    plain: bool = True  # The hex's pixels show nothing but flat ground at its own level.
    really: str = ""
    paved: bool = False  # The hex has a paved road (B3.1).
    stairwell: bool = False  # The hex has a printed stairwell (B23.2).


class Hexside(_Stored, frozen=True):
    border: str = ""  # A border is a wall, a hedge or a cliff.
    road: bool = False
    cut: bool = False  # A depression runs across the hexside.
    really: str = ""
    paved: bool = False
    path: bool = False
    hillside: bool = False  # The hexside's wall or hedge stands on the higher hex (B9.6).
    roadblock: bool = False  # The wall is a roadblock counter's, and so has no gap for the road (B29.2).


class Survey(_Stored, frozen=True):
    """A board as it is stored. Its points count from its own top left corner."""

    name: str
    columns: int
    rows: int
    width: int
    height: int
    inks: tuple[Ink, ...]
    pixels: memoryview  # The pixels are the numbers of inks, row by row, packed with zlib.
    plots: dict[Point, HexTerrain]  # A hex of bare Open Ground at level 0 is left out.
    hexsides: dict[Point, Hexside]  # Each hexside goes by the sum of its two hexes' points.
    picture: memoryview | None = None
    edition: int = 0  # This is the EDITION that was current when the board was read.


class Sheet:
    """A board that is ready to be read.

    Games on the same board share one sheet, which lasts only as long as something holds it.
    """

    _alive: ClassVar[WeakValueDictionary[str, "Sheet"]] = WeakValueDictionary()

    def __init__(self, packed: bytes, digest: str) -> None:
        self.packed, self.digest = packed, digest
        self.survey = msgspec.msgpack.decode(packed, type=Survey)

    @classmethod
    def unpack(cls, packed: bytes) -> "Sheet":
        digest = sha256(packed).hexdigest()
        return cls.in_memory(digest) or cls._alive.setdefault(digest, cls(packed, digest))

    @classmethod
    def in_memory(cls, digest: str) -> "Sheet | None":
        return cls._alive.get(digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @property
    def pixels(self) -> bytes:
        return _unpacked(self)

    def pixel(self, spot: Spot) -> tuple[float, float]:
        survey = self.survey
        return spot[0] * survey.width / (survey.columns - 1), spot[1] * survey.height / (2 * survey.rows)

    def inks_between(self, start: Spot, end: Spot, shift: int = 0) -> set[Ink]:
        """What a thread between two spots lies on, if it is moved that many pixels aside."""
        survey, pixels = self.survey, self.pixels
        one, other = self.pixel(start), self.pixel(end)
        if abs(one[0] - other[0]) >= abs(one[1] - other[1]):
            found = _along(pixels, one, other, shift, (survey.width, survey.height), (1, survey.width))
        else:
            found = _along(pixels, one[::-1], other[::-1], shift, (survey.height, survey.width), (survey.width, 1))
        return {survey.inks[number] for number in found}


@lru_cache(maxsize=MAX_SHEETS)
def _unpacked(sheet: Sheet) -> bytes:
    return zlib.decompress(sheet.survey.pixels, bufsize=sheet.survey.width * sheet.survey.height)


def _along(pixels: bytes, one: Spot, other: Spot, shift: int, size: Point, strides: Point) -> set[int]:
    """Reads one pixel at each step along the first axis, which must be the one that the line runs further on."""
    (u0, v0), (u1, v1) = sorted((one, other))
    slope = (v1 - v0) / (u1 - u0) if u1 > u0 else 0
    steps = range(max(ceil(u0), 0), min(floor(u1), size[0] - 1) + 1)
    origin, last, (forward, sideways) = v0 - slope * u0 + shift, size[1] - 1, strides
    if min(v0, v1) + shift < 0 or max(v0, v1) + shift > last:
        return {pixels[u * forward + min(max(int(origin + slope * u), 0), last) * sideways] for u in steps}
    return {pixels[u * forward + int(origin + slope * u) * sideways] for u in steps}
