"""The picture: the ground, what is on it, and a key underneath."""

import io
from threading import BoundedSemaphore

from PIL import Image, ImageDraw

from bot.views.counters import pending, sketch
from bot.views.map.boards import paint_boards
from bot.views.map.hexes import Hexes
from bot.views.map.pen import INK, PAPER, SIDE_COLOURS, font, wrapped, write
from bot.views.map.pieces import CounterPainter, stack_in
from bot.views.map.window import MARGIN, Window
from bot.views.roster import SHORT_LIST, stack_in_words
from rules.board.layout import OFF, Hex
from rules.core.text import plain, plural
from rules.engine.game import Game
from rules.units.counters import Counter, holder_of

HEADER, KEY_SIZE, MOST_KEY_LINES = 64, 28, 30
_EASELS = BoundedSemaphore(2)  # A large map takes 100 MB while it is being drawn, so only two are at a time.


def draw_map(game: Game, centre: Hex | None, lookout: Hex | None = None, *, whole: bool = False) -> bytes:
    """A PNG of a position as some seat sees it. It shades whatever cannot be seen from `lookout`."""
    window = Window.whole(game) if whole else Window.on(game, centre or lookout, far=bool(lookout))
    width = max(window.size[0], 640)
    key = [row for line in _key(game, window, lookout) for row in wrapped(line, KEY_SIZE, width - 4 * MARGIN)]
    with _EASELS:
        board = _board(game, window, lookout)
    picture = Image.new("RGB", (width, HEADER + window.size[1] + len(key) * (KEY_SIZE + 8) + 2 * MARGIN), PAPER)
    picture.paste(board, ((width - window.size[0]) // 2, HEADER))
    draw = ImageDraw.Draw(picture)
    write(draw, (2 * MARGIN, HEADER / 2 + 4), game.clock, 36, anchor="lm")
    for place, (side, colour) in enumerate(SIDE_COLOURS.items()):
        left = width - 2 * MARGIN - 200 + 104 * place
        draw.rounded_rectangle((left, 16, left + 96, 54), 8, colour)
        write(draw, (left + 48, 35), side.title(), 26, "white")
    for row, text in enumerate(key):
        draw.text((2 * MARGIN, HEADER + window.size[1] + row * (KEY_SIZE + 8)), text, INK, font(KEY_SIZE))
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _board(game: Game, window: Window, lookout: Hex | None) -> Image.Image:
    board = paint_boards(game, window) if game.battle else Image.new("RGB", window.size, PAPER)
    draw = ImageDraw.Draw(board, "RGBA")
    hexes, pieces = Hexes(game, window, draw, lookout), CounterPainter(game, window, draw)
    for layer in (hexes.paint_ground, hexes.paint_hexsides, hexes.paint_fire, hexes.paint_shade):
        for hex in window.hexes:
            layer(hex)
    pieces.paint_paths()
    for layer in (hexes.paint_labels, pieces.paint_stack):
        for hex in window.hexes:
            layer(hex)
    return board


def _key(game: Game, window: Window, lookout: Hex | None) -> list[str]:
    shown = [counter for counter in game.counters.values() if counter.hex in window.hexes]
    lines = [f"The dark hexes cannot be seen from {lookout}. A number is the Hindrance."] if lookout else []
    lines += [line.text for line in pending(game)]
    if any(supply.hex in window.hexes for supply in game.supplies):
        lines.append("A coloured border is the reach of a supply.")
    if len(shown) <= SHORT_LIST:
        lines += [sketch(game, counter) for counter in shown if _needs_words(game, counter)]
    else:
        hexes = dict.fromkeys(counter.hex for counter in shown if _needs_words(game, counter))
        lines += [stack_in_words(game, game.in_hex(hex)) for hex in sorted(hexes, key=game.map.point)]
    if len(lines) > MOST_KEY_LINES:
        lines[MOST_KEY_LINES:] = [f"... and {len(lines) - MOST_KEY_LINES} more; look lists them all."]
    waiting = len(game.stacks.get(OFF, ()))
    if elsewhere := len(game.counters) - len(shown) - waiting:
        lines.append(f"{plural(elsewhere, 'counter')} elsewhere; name a hex to see another part.")
    if waiting:
        lines.append(f"{plural(waiting, 'counter')} off board; look lists them.")
    return [plain(line) for line in lines]


def _needs_words(game: Game, counter: Counter) -> bool:
    """Whether the picture alone does not say what it is, and how it fares."""
    return bool(counter.all_markers or holder_of(counter)) or len(stack_in(game, counter.hex)) > 1
