"""The ground under a map. Painting it is most of a map's cost, so it is kept, in squares that any window can use."""

import zlib
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache
from PIL import Image, ImageDraw

from bot.views.map.boards import paint_boards
from bot.views.map.pen import PAPER
from bot.views.map.window import Window
from rules.engine.game import Game

SQUARE = 128  # This is a square's side, in pixels.
OVERLAP = 32  # Blurs and shadows reach no further than this, so squares that were painted apart meet without a seam.
MOST_KEPT = 6 << 20  # All games share this many bytes.
BOOKKEEPING = 400  # A square's key and its place in the cache take about this many bytes.
Square = tuple[int, int]

KEPT: LRUCache[tuple[bytes, Square], bytes] = LRUCache(MOST_KEPT, lambda packed: len(packed) + BOOKKEEPING)
_LOCK = Lock()


def ground_in(game: Game, window: Window) -> Image.Image:
    """A new image of the window's ground. An own board has none, and is blank."""
    image = Image.new("RGB", window.size, PAPER)
    if not game.battle:
        return image
    (left, top), (width, height), look = window.origin, window.size, _look(game, window)
    columns, rows = (
        range(start // SQUARE, (start + n - 1) // SQUARE + 1) for start, n in ((left, width), (top, height))
    )
    with _LOCK:
        squares = {(x, y): KEPT.get((look, (x, y)), b"") for x in columns for y in rows}
    if missing := [square for square, packed in squares.items() if not packed]:
        painted = _painted(game, window, missing)
        squares |= painted
        with _LOCK:
            KEPT.update({(look, square): packed for square, packed in painted.items()})
    for (x, y), packed in squares.items():
        square = Image.frombytes("RGB", (SQUARE, SQUARE), zlib.decompress(packed))
        image.paste(square, (x * SQUARE - left, y * SQUARE - top))
    outside = Image.new("1", window.size, 1)
    pen = ImageDraw.Draw(outside)
    for hex in window.hexes:
        pen.polygon(window.corners(hex, 1.04), 0)
    image.paste(PAPER, mask=outside)
    return image


def _look(game: Game, window: Window) -> bytes:
    """A digest of all that decides how the ground looks. It holds no board in memory."""
    boards = game.boards, game.alternate_grain, sorted((name, sheet.digest) for name, sheet in game.sheets.items())
    typed = [sorted(each.items()) for each in (game.terrain, game.levels)]
    return sha256(repr((boards, typed, game.ground.season, window.radius)).encode()).digest()


def _painted(game: Game, window: Window, squares: list[Square]) -> dict[Square, bytes]:
    """Paints the squares in one piece, and packs each."""
    xs, ys = zip(*squares, strict=True)
    left, top = min(xs) * SQUARE - OVERLAP, min(ys) * SQUARE - OVERLAP
    size = (max(xs) + 1) * SQUARE + OVERLAP - left, (max(ys) + 1) * SQUARE + OVERLAP - top
    image = paint_boards(game, Window.over(game, (left, top), size, window.radius))

    def packed(x: int, y: int) -> bytes:
        return zlib.compress(image.crop((x, y, x + SQUARE, y + SQUARE)).tobytes(), 1)

    return {(x, y): packed(x * SQUARE - left, y * SQUARE - top) for x, y in squares}
