"""A VASL board archive: a zip that holds the board's name, its picture, and a terrain code and level for each pixel."""

import io
import re
import struct
import zipfile
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image

from rules.board.layout import board_name
from rules.board.sheet import Ink
from rules.board.terrain import CHART, HIGHEST, LOWEST
from rules.core.refusal import Refused
from rules.core.text import quoted, series, some, tidy
from seeds import chart
from storage.files import ZIP_FAULTS, gunzip, zip_member
from storage.readers.boards.board_file import BoardFile
from storage.readers.boards.canvas import Canvas
from storage.readers.boards.checks import MAX_PICTURE, MAX_PIXELS, has_shape, is_picture
from storage.readers.boards.surveying import survey_hexes, survey_hexsides

METADATA, LOS_DATA = "BoardMetadata.xml", "LOSData"
_WRAPPED = re.compile(rf".*/{LOS_DATA}|(.*/)?bd\w+")
MAX_METADATA = 1 << 20
_CODES = {int(row["code"]): row for row in chart("board-codes")}
_STREAM, _LONG_BLOCK, _SHORT_BLOCK = b"\xac\xed\x00\x05", 0x7A, 0x77  # These are Java's, which VASL writes with.


class _Grid(NamedTuple):
    columns: int
    rows: int
    width: int
    height: int
    pairs: bytes  # Each pixel has a level and a code. They run column by column.


def _damaged() -> Refused:
    return Refused("That board archive is damaged or cut off. Fetch it again.")


def read_archive(blob: bytes) -> BoardFile:
    with (
        suppress(*ZIP_FAULTS, LookupError, struct.error, ElementTree.ParseError),
        zipfile.ZipFile(io.BytesIO(blob)) as archive,
    ):
        if METADATA not in archive.namelist() and any(map(_WRAPPED.fullmatch, archive.namelist())):
            raise Refused("That is a board wrapped in another zip or folder. Import VASL's own file, such as bd04.")
        if not {LOS_DATA, METADATA} <= {*archive.namelist()}:
            raise Refused(
                "That archive has no LOS data, so I cannot tell what terrain the board holds. "
                "A newer one from VASL may have it. You can still play on it as an own board."
            )
        metadata = ElementTree.fromstring(zip_member(archive, METADATA, MAX_METADATA))
        grid = _grid(gunzip(zip_member(archive, LOS_DATA)))
        name = _name(metadata.get("name", ""), grid)
        picture = _picture(archive, metadata.get("boardImageFileName", ""), (grid.width, grid.height))
        canvas, unmodelled = _canvas(grid, name)
        plots = survey_hexes(canvas)
        sheet = canvas.sheet(name, plots, survey_hexsides(canvas, plots), picture)
        notes = [f"I treat {series(unmodelled)}; its own rules are yours to apply."] if unmodelled else []
        if metadata.find("slopes/slope") is not None:
            notes.append("Its slope hexsides are not in its LOS data, so their rules are yours to apply.")
        if not picture:
            notes.append("It has no picture that I can use, so I will draw it myself.")
        return BoardFile(sheet, tuple(notes))
    raise _damaged()


def _grid(stream: bytes) -> _Grid:
    if not stream.startswith(_STREAM):
        raise _damaged()
    data, at = bytearray(), len(_STREAM)
    for _ in range(MAX_PIXELS // 32):  # Real blocks hold 512 pixels each.
        if at >= len(stream) or stream[at] not in (_LONG_BLOCK, _SHORT_BLOCK):
            break
        form = ">I" if stream[at] == _LONG_BLOCK else ">B"
        (length,), at = struct.unpack_from(form, stream, at + 1), at + 1 + struct.calcsize(form)
        data += stream[at : at + length]
        at += length
    columns, rows, width, height = struct.unpack_from(">4I", data)
    if width * height > MAX_PIXELS:
        raise Refused(f"That board is over the limit of {MAX_PIXELS:,} pixels.")
    if len(data) < 16 + 2 * width * height or width < 10 * columns or height < 10 * rows:
        raise _damaged()
    return _Grid(columns, rows, width, height, bytes(data[16 : 16 + 2 * width * height]))


def _name(word: str, grid: _Grid) -> str:
    name = board_name(tidy(word).lower())
    if has_shape(name, grid.columns, grid.rows):
        return name
    raise Refused(
        f"I cannot lay out board {quoted(tidy(word))}, of {grid.columns} by {grid.rows} hexes. "
        "I know the numbered and lettered boards, in their usual shapes."
    )


def _picture(archive: zipfile.ZipFile, name: str, size: tuple[int, int]) -> bytes | None:
    if name not in archive.namelist() or archive.getinfo(name).file_size > MAX_PICTURE:
        return None
    picture = zip_member(archive, name)
    return picture if is_picture(picture, size) else None


def _canvas(grid: _Grid, name: str) -> tuple[Canvas, list[str]]:
    """The grid in our own inks, and what on it is only treated as the terrain most like it."""
    pairs = memoryview(grid.pairs).cast("H")
    met = {pair: struct.unpack("bB", struct.pack("H", pair)) for pair in sorted(set(pairs))}
    if strange := sorted({code for _, code in met.values()} - _CODES.keys()):
        raise Refused(
            f"Board {name} has terrain that I do not know, under VASL's code {some(strange)}, and I will not guess. "
            "You can still play on it as an own board."
        )
    if not all(LOWEST <= level <= HIGHEST for level, _ in met.values()):
        raise _damaged()
    inks = {pair: _ink(level, code) for pair, (level, code) in met.items()}
    palette = list(dict.fromkeys(inks.values()))
    if len(palette) > 256:
        raise _damaged()
    numbers = {pair: palette.index(ink) for pair, ink in inks.items()}
    on_its_side = Image.frombytes("L", (grid.height, grid.width), bytes(map(numbers.__getitem__, pairs)))
    rows = (_CODES[code] for _, code in met.values())
    unmodelled = {f"{row['unmodelled']} as {CHART[row['terrain']]}" for row in rows if row["unmodelled"]}
    canvas = Canvas(grid.columns, grid.rows, on_its_side.transpose(Image.Transpose.TRANSPOSE), palette)
    return canvas, sorted(unmodelled)


def _ink(level: int, code: int) -> Ink:
    terrain, height = _CODES[code]["terrain"], _CODES[code]["height"]
    return Ink(terrain, level, float(height) if height else CHART[terrain].height if terrain in CHART else 0)
