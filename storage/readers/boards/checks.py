"""The limits on a board, and whether one from an export is sound."""

import io
import zlib

import msgspec

from rules.board.layout import lay_out
from rules.board.sheet import Sheet
from rules.board.terrain import BORDERS, CHART, HIGHEST, LOWEST, TERRAIN
from rules.core.refusal import Refused
from rules.core.text import tidy
from rules.units.columns import MAX_NAME

MAX_PIXELS = 5_000_000  # VASL's largest geomorphic boards have half as many.
MAX_PICTURE = 512 << 10
MAX_SHEET = 768 << 10  # With this limit, the export of a battle on the most boards still fits in a file.
PICTURE_FORMATS = ("GIF", "PNG")


def has_shape(name: str, columns: int, rows: int) -> bool:
    """Whether a board of that name has that many hexes in a layout."""
    try:
        board = lay_out(name).boards[0]
    except Refused:
        return False
    return bool(name) and (board.name, board.last - board.first + 1, board.height) == (name, columns, 2 * rows)


def is_picture(blob: bytes | memoryview, size: tuple[int, int]) -> bool:
    from PIL import Image  # Pillow loads only if there is a picture.

    try:
        with Image.open(io.BytesIO(blob), formats=PICTURE_FORMATS) as picture:
            return picture.size == size and bool(picture.load())
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return False


def read_sheet(packed: bytes) -> Sheet:
    """Unpacks a board, or raises ValueError for one that we could not have made."""
    try:
        if len(packed) <= MAX_SHEET and _sound(sheet := Sheet.unpack(packed)):
            return sheet
    except (msgspec.MsgspecError, zlib.error):
        pass
    raise ValueError("one of its boards is damaged")


def _sound(sheet: Sheet) -> bool:
    survey = sheet.survey
    size = survey.width * survey.height
    if not (1 < survey.columns <= survey.width / 10 and 0 < survey.rows <= survey.height / 10 and size <= MAX_PIXELS):
        return False
    unpacking = zlib.decompressobj()
    pixels = unpacking.decompress(survey.pixels, size + 1)
    levels = [*(ink.level for ink in survey.inks), *(plot.level for plot in survey.plots.values())]
    stood_in_for = {
        each.really for some in (survey.inks, survey.plots.values(), survey.hexsides.values()) for each in some
    }
    return all(
        (
            tidy(survey.name) == survey.name and len(survey.name) <= MAX_NAME,
            unpacking.eof and len(pixels) == size and max(pixels) < len(survey.inks) <= 256,
            all(ink.terrain in (*CHART, "path") and 0 <= ink.height <= HIGHEST for ink in survey.inks),
            all(plot.terrain in TERRAIN and plot.also in ("", *TERRAIN) for plot in survey.plots.values()),
            all(tidy(name) == name and len(name) <= MAX_NAME for name in stood_in_for),
            all(hexside.border in ("", *BORDERS) for hexside in survey.hexsides.values()),
            all(LOWEST <= level <= HIGHEST for level in levels),
            not survey.picture or is_picture(survey.picture, (survey.width, survey.height)),
        )
    )
