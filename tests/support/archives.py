"""Board archives in VASL's format, painted from descriptions of our own."""

import gzip
import io
import struct
import tomllib
import zipfile
from functools import cache

from PIL import Image

from storage.readers.boards.described import described_board

CODES = {"open": 0, "water": 8, "marsh": 14, "shellhole": 15, "grain": 24, "brush": 25, "crag": 26, "graveyard": 28}
CODES |= {"gully": 30, "stream": 32, "stone-building": 40, "wooden-building": 50, "woods": 60, "orchard": 63}
CODES |= {"road": 65, "wall": 72, "hedge": 73, "cliff": 75, "bridge": 82, "stone-rubble": 90}
MAGENTA = (255, 0, 255)


def painted(description):
    return described_board(tomllib.loads(description) | {"name": "A test"})


def los_data(sheet, recode=None):
    survey = sheet.survey
    numbers = Image.frombytes("L", (survey.width, survey.height), sheet.pixels).transpose(Image.Transpose.TRANSPOSE)
    codes = [CODES[ink.terrain] + {1.5: 1, 2.5: 2}.get(ink.height, 0) for ink in survey.inks]
    tables = [ink.level % 256 for ink in survey.inks], [(recode or {}).get(code, code) for code in codes]
    pairs = Image.merge("LA", [numbers.point(table + [0] * (256 - len(table))) for table in tables]).tobytes()
    hexes = ((x, y) for x in range(survey.columns) for y in range(1 - x % 2, 2 * survey.rows + 1, 2))
    stairwells = bytes(point in survey.plots and survey.plots[point].stairwell for point in hexes)
    data = struct.pack(">4i", survey.columns, survey.rows, survey.width, survey.height) + pairs + stairwells
    blocks = (data[at : at + 1024] for at in range(0, len(data), 1024))
    return gzip.compress(b"\xac\xed\x00\x05" + b"".join(b"\x7a" + struct.pack(">i", len(b)) + b for b in blocks), 1)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def members(name, description="", *, picture=False, recode=None):
    sheet = painted(description)
    found = {
        "BoardMetadata.xml": f'<?xml version="1.0"?><boardMetadata name="{name}" boardImageFileName="bd.gif"/>',
        "LOSData": los_data(sheet, recode),
    }
    if picture:
        Image.new("RGB", (sheet.survey.width, sheet.survey.height), MAGENTA).save(gif := io.BytesIO(), "GIF")
        found["bd.gif"] = gif.getvalue()
    return found


@cache
def archive(name, description="", *, picture=False):
    return zipped(members(name, description, picture=picture))
