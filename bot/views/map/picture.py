"""The picture: ground, supplies' reach, counters, and a key underneath."""

import io
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.views.counters import pending, sketch
from bot.views.map.pen import CLIFF, FIRE, GRID, INK, PAPER, SIDE_COLOURS, SMOKE, WRECK, font, wrapped, write
from bot.views.map.window import HALF_HEIGHT, MARGIN, Pixel, Window
from rules.ammo.benefit import accessible
from rules.ammo.clock import turns_needed
from rules.board import geometry
from rules.board.layout import Hex
from rules.core.text import plain, plural
from rules.engine.game import Game
from rules.units.counters import Counter, Hulk, Infantry, Wreck, holder_of
from rules.units.markers import Marker

GROUND = {
    "open": "#e9e8c9",
    "brush": "#cfdc9f",
    "grain": "#f3dc82",
    "orchard": "#c5e0b0",
    "shellhole": "#d9c8a6",
    "woods": "#8fbb83",
    "woods-road": "#a9c48e",
    "wooden-building": "#d7ae85",
    "stone-building": "#bdbdbd",
    "bridge": "#b5d3e7",
    "one-lane-bridge": "#b5d3e7",
    "sunken-road": "#cdb892",
    "sunken-lane": "#c2ab84",
    "elevated-road": "#e3d3b0",
}
BADGES = {
    Marker.CE: "CE",
    Marker.TI: "TI",
    Marker.LOW_AMMO: "LOW",
    Marker.AMMO_SUPPLY: "AMMO",
    Marker.IMMOBILIZED: "IMM",
    Marker.HIDDEN: "HIP",
    Marker.PREP_FIRE: "PREP",
    Marker.FIRST_FIRE: "1ST",
    Marker.FINAL_FIRE: "FINAL",
    Marker.BOUNDING_FIRE: "BFF",
    Marker.BURNING: "FIRE",
    Marker.SCROUNGED: "SCR",
    Marker.ABANDONED: "ABN",
    Marker.MOTION: "MOT",
    Marker.BROKEN: "BRK",
    Marker.SHOCKED: "SHK",
    Marker.STUNNED: "STUN",
}
HEADER, KEY_SIZE, MOST_KEY_LINES = 64, 28, 30
# Where each of one to four counters lies in a hex: x, y, width, height.
STACKS = (
    [(0, 0, 104, 88)],
    [(0, -25, 116, 48), (0, 26, 116, 48)],
    [(0, -36, 112, 35), (0, 1, 112, 35), (0, 38, 112, 35)],
    [(0, -41, 104, 27), (0, -13, 116, 27), (0, 15, 116, 27), (0, 43, 104, 27)],
)


def draw_map(game: Game, centre: Hex | None) -> bytes:
    """A PNG of a position as some seat sees it."""
    window = Window.on(game, centre)
    board = Image.new("RGB", window.size, PAPER)
    Painter(game, window, ImageDraw.Draw(board, "RGBA")).paint()
    width = max(window.size[0], 640)
    key = [row for line in _key(game, window) for row in wrapped(line, KEY_SIZE, width - 4 * MARGIN)]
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


def _key(game: Game, window: Window) -> list[str]:
    shown = [counter for counter in game.counters.values() if counter.hex in window.hexes]
    lines = [line.text for line in pending(game)]
    if any(supply.hex in window.hexes for supply in game.supplies):
        lines.append("A coloured border is the reach of a supply.")
    lines += [sketch(game, counter) for counter in shown if counter.all_markers or _tucked_away(game, counter)]
    if len(lines) > MOST_KEY_LINES:
        lines[MOST_KEY_LINES:] = [f"... and {len(lines) - MOST_KEY_LINES} more; look lists them all."]
    if elsewhere := len(game.counters) - len(shown):
        lines.append(f"{plural(elsewhere, 'counter')} elsewhere or off board; name a hex to see another part.")
    return [plain(line) for line in lines]


def _tucked_away(game: Game, counter: Counter) -> bool:
    """Whether the picture alone does not say what it is."""
    return bool(holder_of(counter)) or len(_stack(game, counter.hex)) > 1


def _stack(game: Game, hex: Hex) -> list[Counter]:
    return [counter for counter in game.stack(hex) if not holder_of(counter)]


class Painter:
    def __init__(self, game: Game, window: Window, draw: ImageDraw.ImageDraw) -> None:
        self.game, self.window, self.draw = game, window, draw

    def paint(self) -> None:
        for layer in (self._ground, self._hexsides, self._labels, self._counters):
            for hex in self.window.hexes:
                layer(hex)

    def _ground(self, hex: Hex) -> None:
        game, (x, y) = self.game, self.window.centre(hex)
        ablaze = hex in game.blazes
        self.draw.polygon(self.window.corners(hex), "#f2a07b" if ablaze else GROUND[game.terrain_at(hex)], GRID, 2)
        if game.wind != "heavy" and (ablaze or any(wreck.has(Marker.BURNING) for wreck in game.at(hex, Wreck))):
            for dx, dy, r in ((-44, 6, 42), (44, -4, 42), (0, -14, 46), (4, 22, 40)):
                self.draw.ellipse((x + dx - r, y + dy - r, x + dx + r, y + dy + r), SMOKE)

    def _hexsides(self, hex: Hex) -> None:
        game = self.game
        for side, point in enumerate(geometry.around(self.window.hexes[hex])):
            other = game.map.name(point)
            if other and game.barred(hex, other):
                self.draw.line(self.window.hexside(hex, side), CLIFF, 12)
            for supply in game.supplies:
                if accessible(game, supply.hex, hex) and not (other and accessible(game, supply.hex, other)):
                    self.draw.line(self.window.hexside(hex, side, 0.95), SIDE_COLOURS[supply.side], 6)
            if other and any(counter.bypass == other for counter in game.at(hex, Hulk)):
                self.draw.line(self.window.hexside(hex, side), INK, 9)
                self.draw.line(self.window.hexside(hex, side), "white", 3)

    def _labels(self, hex: Hex) -> None:
        x, y = self.window.centre(hex)
        write(self.draw, (x, y - HALF_HEIGHT + 17), hex, 22, "#4b493c")
        terrain = "BLAZE" if hex in self.game.blazes else self.game.terrain.get(hex, "")
        short = terrain.replace("-building", " bldg").replace("one-lane-", "1-lane ").replace("-", " ")
        if _stack(self.game, hex):
            write(self.draw, (x, y + HALF_HEIGHT - 15), short, 19, "#33321f", 104)
        else:
            write(self.draw, (x, y), short, 24, "#33321f", 160)

    def _counters(self, hex: Hex) -> None:
        stack, (x, y) = _stack(self.game, hex), self.window.centre(hex)
        places = STACKS[min(len(stack), len(STACKS)) - 1] if stack else []
        for index, (counter, (dx, dy, width, height)) in enumerate(zip(stack, places, strict=False)):
            if index == len(STACKS) - 1 and len(stack) > len(STACKS):
                write(self.draw, (x + dx, y + dy), f"+{len(stack) - index} more", 24)
            else:
                self._counter(counter, (x + dx, y + dy), width, height)

    def _counter(self, counter: Counter, at: Pixel, width: int, height: int) -> None:
        draw, (x, y), colour = self.draw, at, SIDE_COLOURS[counter.side]
        wreck, box = isinstance(counter, Wreck), (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        edge = FIRE if counter.has(Marker.BURNING) else colour if wreck else "white"
        corner = min(height / 2, 26) if isinstance(counter, Infantry) else 5
        draw.rounded_rectangle(
            box, corner, WRECK if wreck else colour, edge, 5 if counter.has(Marker.BURNING) else 3 if wreck else 2
        )
        ink = INK if wreck else "white"
        if wreck:
            draw.line(box, (0, 0, 0, 45), 3)
            draw.line((box[0], box[3], box[2], box[1]), (0, 0, 0, 45), 3)
        name = f"{counter.name}+" if self.game.held_by(counter) else counter.name
        badges = self._badges(counter)
        rows = [(name, 30), (counter.type, 18)] if height > 60 else [(name, min(25, height - 6))]
        if badges and height > 40:
            rows.append((badges, 19 if height > 60 else 16))
        arrow = 26 if isinstance(counter, Hulk) and counter.vca is not None and height < 60 else 0
        top = y - sum(size for _, size in rows) / 2 - (len(rows) - 1)
        for text, size in rows:
            fill = "#ffe9a8" if text is badges and not wreck else ink
            write(draw, (x + arrow / 2, top + size / 2), text, size, fill, width - 10 - arrow)
            top += size + 2
        if not isinstance(counter, Hulk):
            return
        if arrow:
            self._facings(counter, (box[0] + 17, y), 0, 12, ink)
        else:
            self._facings(counter, at, 72, 16, INK)

    def _badges(self, counter: Counter) -> str:
        clocks = [f"TI:{turns_needed(self.game, work)}" for work in self.game.work_of(counter)[:1]]
        markers = [BADGES[m] for m in counter.all_markers if m in BADGES and not (clocks and m is Marker.TI)]
        return " ".join([*clocks, *markers])

    def _facings(self, counter: Hulk, at: Pixel, away: int, size: int, ink: str) -> None:
        """A triangle for the hull, and a red barrel for a turret that points elsewhere."""

        def towards(hexspine: int, far: float, turn: float = 0, start: Pixel = at) -> Pixel:
            angle = radians(60 * hexspine - 60 + turn)
            return start[0] + far * cos(angle), start[1] + far * sin(angle)

        if counter.vca is not None:
            base = towards(counter.vca, away)
            self.draw.polygon([towards(counter.vca, size, turn, base) for turn in (0, 140, -140)], ink)
        if counter.tca not in (None, counter.vca) and counter.tca is not None:
            self.draw.line([towards(counter.tca, max(away - size, 0)), towards(counter.tca, away + size)], FIRE, 6)
