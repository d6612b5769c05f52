"""A VASL board archive: a zip that holds the board's name, its picture, and a terrain code and level for each pixel."""

import io
import re
import struct
import zipfile
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from msgspec.structs import replace
from PIL import Image

from rules.board.geometry import Point
from rules.board.layout import Board, board_name, lay_out
from rules.board.sheet import FACTORY, ROWHOUSE, Ink
from rules.board.stand_ins import SLOPE
from rules.board.terrain import CHART, HIGHEST, LOWEST, ROOFED
from rules.core.refusal import Refused
from rules.core.text import code, quoted, series, some, tidy
from seeds import chart
from storage.files import MAX_FILE, ZIP, ZIP_FAULTS, gunzip, zip_member
from storage.readers.boards.board_file import BoardFile
from storage.readers.boards.canvas import Canvas
from storage.readers.boards.checks import MAX_PICTURE, MAX_PIXELS, has_shape, is_picture
from storage.readers.boards.surveying import hexes_showing, survey_hexes, survey_hexsides

METADATA, LOS_DATA = "BoardMetadata.xml", "LOSData"
USUAL_SHAPES = ((33, 10), (17, 20), (15, 5))
MAX_MEMBERS = 50  # No more members than this are searched for a wrapped board.
MAX_METADATA = 1 << 20
_CODES = {int(row["code"]): row for row in chart("board-codes")}
_STREAM, _LONG_BLOCK, _SHORT_BLOCK = b"\xac\xed\x00\x05", 0x7A, 0x77  # These are Java's, which VASL writes with.
_OBJECT = b"\x73"


class _Grid(NamedTuple):
    columns: int
    rows: int
    width: int
    height: int
    pairs: bytes  # Each pixel has a level and a code. They run column by column.
    stairwells: bytes  # Each hex has a flag. They run in the same way.


def _damaged() -> Refused:
    return Refused("That board archive is damaged or cut off. Fetch it again.")


def read_archive(blob: bytes) -> BoardFile:
    with suppress(*ZIP_FAULTS, LookupError, struct.error), zipfile.ZipFile(io.BytesIO(blob)) as archive:
        _check_members(archive)
        metadata = _metadata(zip_member(archive, METADATA, MAX_METADATA))
        grid = _grid(gunzip(zip_member(archive, LOS_DATA)))
        name, notes = _name(metadata, grid)
        picture = _picture(archive, metadata.get("boardImageFileName", ""), (grid.width, grid.height))
        canvas, board = _canvas(grid), lay_out(name).boards[0]
        plots, showing = survey_hexes(canvas), hexes_showing(canvas)
        for point, flag in zip(canvas.hexes, grid.stairwells, strict=False):
            if flag and plots[point].terrain in ROOFED:
                plots[point] = replace(plots[point], stairwell=True)
        for slope in metadata.iterfind("slopes/slope"):
            if (sloped := board.locate(slope.get("hex", "").upper())) in plots:
                plots[sloped] = replace(plots[sloped], really=plots[sloped].really or SLOPE)
                showing.setdefault(SLOPE, []).append(sloped)
        sheet = canvas.sheet(name, plots, survey_hexsides(canvas, plots), picture)
        notes += _stand_ins(canvas, board, showing)
        if not picture:
            notes.append("It has no picture that I can use, so I will draw it myself.")
        return BoardFile(sheet, tuple(notes))
    raise _damaged()


def _check_members(archive: zipfile.ZipFile) -> None:
    names = archive.namelist()
    if LOS_DATA in names and METADATA not in names:
        raise Refused(f"That archive has no {METADATA}, so I cannot tell which board it is. Fetch it again.")
    if LOS_DATA in names:
        return
    if any(_holds_a_board(archive, name) for name in names[:MAX_MEMBERS]):
        raise Refused("That is a board wrapped in another zip or folder. Import VASL's own file, such as bd04.")
    raise Refused(
        "That archive has no LOS data, so I cannot tell what terrain the board holds. "
        "A newer one from VASL may have it. You can still play on it as an own board."
    )


def _holds_a_board(archive: zipfile.ZipFile, name: str) -> bool:
    """Whether a member is LOS data in a folder, or an archive that has some."""
    if name.endswith(f"/{LOS_DATA}"):
        return True
    if not re.fullmatch(r"(.*/)?bd[^./]+(\.zip)?", name) or archive.getinfo(name).file_size > MAX_FILE:
        return False
    member = zip_member(archive, name, MAX_FILE)
    return member.startswith(ZIP) and LOS_DATA.encode() in member


def _metadata(xml: bytes) -> ElementTree.Element:
    """Parses a board's metadata.

    Some files are not well-formed after their first tag, which has all that a board needs.
    """
    with suppress(ElementTree.ParseError, ValueError, LookupError):
        return ElementTree.fromstring(xml)
    if not (tag := re.search(r"<boardMetadata\b[^<>]{0,4096}>", xml.decode("latin-1"))):
        raise Refused(f"That archive's {METADATA} is damaged, so I cannot tell which board it is. Fetch it again.")
    return ElementTree.Element("boardMetadata", dict(re.findall(r'\b(\w+)\s*=\s*"([^"]*)"', tag[0])))


def _stand_ins(canvas: Canvas, board: Board, showing: dict[str, list[Point]]) -> list[str]:
    taken_as = {ink.really: CHART[ink.terrain] for ink in canvas.inks if ink.really}
    kinds = []
    for really, points in sorted(showing.items()):
        if really in (FACTORY, ROWHOUSE):
            continue
        hexes = some([hex for point in points if (hex := board.name_of(point))])
        kinds.append(f"{really} as {taken_as.get(really, 'level ground')}{f', in {hexes}' if hexes else ''}")
    told = f"I say so when that could change a result, and {code('terrain')} or {code('hexside')} replaces it"
    return [f"I treat {'; '.join(kinds)}. {told}."] if kinds else []


def _grid(stream: bytes) -> _Grid:
    if not stream.startswith(_STREAM):
        raise _damaged()
    data, at = bytearray(), len(_STREAM)
    if stream[at : at + 1] == _OBJECT:
        raise Refused("That archive's LOS data is in a form that I cannot read. A newer one from VASL may do.")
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
    if len(data) < 16 + 2 * width * height:
        raise _damaged()
    if width < 10 * columns or height < 10 * rows:
        raise Refused(f"That board's LOS data has only {width} by {height} pixels for {columns} by {rows} hexes.")
    end = 16 + 2 * width * height
    return _Grid(columns, rows, width, height, bytes(data[16:end]), bytes(data[end:]))


def _name(metadata: ElementTree.Element, grid: _Grid) -> tuple[str, list[str]]:
    """The board's name, and any note on it. A layout takes the shape from the name, so a name may need an addition."""
    word = tidy(metadata.get("name", ""))
    given = board_name(re.sub("^bd(?=.)|[^a-z0-9]", "", word.lower()))
    half = "b" if metadata.get("A1CenterX", "").startswith("-") else "a"
    if given:
        for name in (given, f"{given}z", f"dx{given}", f"{given}{half}", f"{given}1{half}"):
            if has_shape(name, grid.columns, grid.rows):
                renamed = f"For its shape, I call board {quoted(word)} {code(name)}."
                return name, [renamed] if name != given else []
    if (grid.columns, grid.rows) in USUAL_SHAPES:
        raise Refused(f"I cannot use {quoted(word)} as a board's name. It takes up to 12 letters and digits.")
    shapes = series((f"{columns} by {rows}" for columns, rows in USUAL_SHAPES), "or")
    raise Refused(
        f"I cannot lay out board {quoted(word)}, of {grid.columns} by {grid.rows} hexes. I know boards of {shapes}."
    )


def _picture(archive: zipfile.ZipFile, name: str, size: tuple[int, int]) -> bytes | None:
    if name not in archive.namelist() or archive.getinfo(name).file_size > MAX_PICTURE:
        return None
    picture = zip_member(archive, name)
    return picture if is_picture(picture, size) else None


def _canvas(grid: _Grid) -> Canvas:
    """The grid in our own inks."""
    pairs = memoryview(grid.pairs).cast("H")
    met = {pair: struct.unpack("bB", struct.pack("H", pair)) for pair in sorted(set(pairs))}
    if not all(LOWEST <= level <= HIGHEST for level, _ in met.values()):
        raise _damaged()
    inks = {pair: _ink(level, number) for pair, (level, number) in met.items()}
    palette = list(dict.fromkeys(inks.values()))
    if len(palette) > 256:
        raise Refused("That board has too many kinds of terrain on too many levels.")
    numbers = {pair: palette.index(ink) for pair, ink in inks.items()}
    on_its_side = Image.frombytes("L", (grid.height, grid.width), bytes(map(numbers.__getitem__, pairs)))
    return Canvas(grid.columns, grid.rows, on_its_side.transpose(Image.Transpose.TRANSPOSE), palette)


def _ink(level: int, number: int) -> Ink:
    if not (row := _CODES.get(number)):
        return Ink("open", level, really=f"unknown ground (VASL's code {number})")
    terrain, height = row["terrain"], row["height"]
    stands = float(height) if height else CHART[terrain].height if terrain in CHART else 0
    return Ink(terrain, level, stands, row["really"], bool(row["paved"]))
