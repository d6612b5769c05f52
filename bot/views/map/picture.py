"""The picture: the ground, what is on it, and a key underneath."""

import io
from collections.abc import Mapping
from threading import BoundedSemaphore
from types import MappingProxyType

from PIL import Image, ImageDraw

from bot.views.map.blasts import paint_blasts, paint_shells
from bot.views.map.ground import ground_in
from bot.views.map.hexes import Hexes
from bot.views.map.key import key_to_counters, key_to_marks
from bot.views.map.objectives import Objective, objectives_in
from bot.views.map.pen import INK, PAPER, SIDE_COLOURS, SIDE_INKS, Pen, font, wrapped
from bot.views.map.pieces import CounterPainter
from bot.views.map.window import MARGIN, WIDEST, Window
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.sides import SIDES, Side
from rules.engine.game import Game

HEADER, KEY_SIZE, MOST_KEY_ROWS, NARROWEST = 64, 30, 14, 640
_EASELS = BoundedSemaphore(2)  # A large map takes 100 MB while it is being drawn, so only two are at a time.


def draw_map(
    game: Game,
    centre: Hex | None,
    lookout: Location | None = None,
    *,
    whole: bool = False,
    sides: tuple[Side, ...] = SIDES,
    numbered: Mapping[Hex, int] = MappingProxyType({}),
    earlier: Game | None = None,
) -> bytes:
    """A PNG of a seat's view of a position.

    It is drawn around `centre`, or else holds the units of `sides`, the objectives and the `numbered` hexes, each of
    which bears its number. What `lookout` cannot see is shaded. With the same seat's view of an `earlier` position,
    it shows where counters have come from since.
    """
    objectives = objectives_in(game, sides)
    if whole:
        window = Window.whole(game)
    else:
        marked = [*numbered, *(() if centre or lookout else (hex for each in objectives for hex in each.hexes))]
        window = Window.on(game, centre or (lookout and lookout.hex), far=bool(lookout), sides=sides, holding=marked)
    with _EASELS:
        pen = Pen(ground_in(game, window))
        hexes, counters = Hexes(game, window, pen, lookout), CounterPainter(game, window, pen)
        _paint(hexes, counters, objectives, earlier)
        hexes.paint_numbers(numbered)
        key = [*key_to_marks(game, counters, objectives, lookout), *key_to_counters(game, counters)]
        png = io.BytesIO()
        _framed(pen.image, game.clock, key).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _paint(hexes: Hexes, counters: CounterPainter, objectives: list[Objective], earlier: Game | None) -> None:
    """Paints the layers, from the bottom up. A new thing on the ground is a method of `Hexes`, named here."""
    window = hexes.window
    for layer in (
        hexes.paint_ground,
        hexes.paint_building,
        hexes.paint_hexsides,
        hexes.paint_roadblocks,
        hexes.paint_fire,
        hexes.paint_shade,
    ):
        for hex in window.hexes:
            layer(hex)
    paint_blasts(hexes.game, window, hexes.pen)
    for objective in objectives:
        hexes.paint_border(objective)
    counters.paint_moves(earlier)
    for hex in window.hexes:
        hexes.paint_labels(hex)
    for layer in (hexes.paint_shelter, counters.paint_stack):
        for hex in counters.stacks:
            layer(hex)
    for objective in objectives:
        hexes.paint_stars(objective)
    for layer in (hexes.paint_flame, hexes.paint_residual, hexes.paint_lane):
        for hex in window.hexes:
            layer(hex)
    paint_shells(hexes.game, window, hexes.pen)
    for layer in (counters.paint_notes, counters.paint_name):
        for hex in counters.stacks:
            layer(hex)


def _framed(board: Image.Image, title: str, key: list[str]) -> Image.Image:
    """The board, with a heading above and the key below."""
    width = max(board.width, NARROWEST)
    size = round(KEY_SIZE * max(width / WIDEST, 0.8))
    rows: list[str] = []
    for told, line in enumerate(key):
        more = wrapped(line, size, width - 4 * MARGIN)
        if len(rows) + len(more) > MOST_KEY_ROWS:
            rows.append(f"... and {len(key) - told} more; look lists them all.")
            break
        rows += more
    picture = Image.new("RGB", (width, HEADER + board.height + len(rows) * (size + 7) + MARGIN), PAPER)
    picture.paste(board, ((width - board.width) // 2, HEADER))
    pen = Pen(picture)
    pen.write((2 * MARGIN, HEADER / 2 + 4), title, 38, anchor="lm")
    for place, side in enumerate(SIDES):
        left = width - 2 * MARGIN - 216 + 112 * place
        pen.draw.rounded_rectangle((left, 14, left + 104, 56), 8, SIDE_COLOURS[side])
        pen.write((left + 52, 35), side.title(), 30, SIDE_INKS[side])
    draw = ImageDraw.Draw(picture)
    for number, row in enumerate(rows):
        draw.text((2 * MARGIN, HEADER + board.height + number * (size + 7)), row, INK, font(size))
    return picture
