"""The counters on the map, with their facings and the ways that they came."""

from collections.abc import Sequence
from itertools import pairwise
from math import copysign, cos, dist, radians, sin

from PIL import Image, ImageFilter

from bot.views.map.faces import CounterPicture, badges_of, face_of, stack_in
from bot.views.map.pen import INK, SIDE_COLOURS, SIDE_INKS, WRECK, Pen, fitted, text_width
from bot.views.map.silhouettes import stencil
from bot.views.map.window import Pixel, Window
from rules.board.geometry import part_way
from rules.board.layout import OFF, Hex
from rules.core.sides import Side
from rules.engine.game import Game
from rules.units.counters import (
    Armed,
    Counter,
    Fortification,
    Gun,
    Infantry,
    Placeholder,
    Vehicle,
    VehicleOrWreck,
    Wreck,
    holder_of,
)

SMALLEST = 38  # A counter is no narrower than this many pixels, even if it then spills out of its hex.
# A counter must be this many pixels wide to show each of these.
WITH_STRENGTH, WITH_NAME, WITH_NAME_IN_A_CROWD, WITH_TWO_BADGES = 48, 50, 58, 100
ARROWHEAD = ((1.45, 0), (1, 130), (0.2, 180), (1, -130))  # Each corner has a distance and an angle.
BADGE = "#fff3b8"


class CounterPainter:
    def __init__(self, game: Game, window: Window, pen: Pen) -> None:
        self.game, self.window, self.pen = game, window, pen
        self.width = max(min(1.38 * window.radius, 62 + window.radius / 2), SMALLEST)
        self.height = 0.9 * self.width
        self.lettering = max(0.31 * self.width, 20)
        self.stacks = {hex: stack_in(game, hex) for hex in window.hexes if hex in game.stacks}

    def name_size(self, counter: Counter) -> int | None:
        """The size at which the counter's whole name fits under it. With None, only the key can give the name."""
        crowded = self.width < WITH_NAME_IN_A_CROWD and any(map(self.stacks.get, self.game.map.around(counter.hex)))
        if self.width < WITH_NAME or crowded:
            return None
        return fitted(self._name(counter), self.lettering + 2, 1.8 * self.window.radius)

    def paint_moves(self, earlier: Game | None) -> None:
        """Draws the Player Turn's moves, the last vehicle's the boldest, or else a dotted line from an earlier hex."""
        for counter in self.game.counters.values():
            was = earlier.counters.get(counter.serial) if earlier and not isinstance(counter, Placeholder) else None
            if isinstance(counter, VehicleOrWreck | Infantry) and len(counter.path) > 1:
                bold = isinstance(counter, VehicleOrWreck) and not counter.activity.move_over
                self._path(counter.side, counter.path, 0.15 if bold else 0.09)
            elif was and was.hex != counter.hex and not holder_of(counter):
                self._dotted(counter.side, (was.hex, counter.hex))

    def paint_stack(self, hex: Hex) -> None:
        stack, (x, y) = self.stacks[hex], self._middle(hex)
        if not stack:
            return
        top, upright = stack[0], [each for each in stack if not isinstance(each, Wreck)]
        if not upright:
            self._wreck(top, (x, y + 0.04 * self.height), 1.2 * self.width)
            return
        if len(upright) < len(stack):
            self._wreck(stack[len(upright)], (x + 0.74 * self.width, y + 0.15 * self.height), 0.66 * self.width)
        under = sorted(upright[1:], key=lambda each: each.side == top.side)[:2]  # An enemy there must show.
        for depth, counter in reversed(list(enumerate(under, 1))):
            shift = 0.07 * self.width * depth
            self._card(face_of(self.game, counter), (x + shift, y - shift / 2))
        self._counter(face_of(self.game, top), (x, y))

    def paint_notes(self, hex: Hex) -> None:
        """A stack's state, facing and size. They come after all the counters, so that no neighbour covers them."""
        stack, (x, y) = self.stacks[hex], self._middle(hex)
        if not stack:
            return
        top = stack[0]
        if self.width >= WITH_STRENGTH and (badges := badges_of(self.game, top)):
            text, size = " ".join(badges[: 1 + (self.width >= WITH_TWO_BADGES)]), round(0.92 * self.lettering)
            self._plate(text, (x, y - self.height / 2 - 0.2 * size), size, BADGE, INK)
        if isinstance(top, Armed):
            self._facings(top, (x, y))
        elif box := next((each for each in stack if isinstance(each, Fortification) and each.in_pillbox), None):
            self._facings(box, (x, y))
        if len(stack) > 1:
            east = isinstance(top, Armed) and 4 in (top.vca, top.tca)  # The disc keeps clear of a facing of west.
            at = x + self.width * (0.56 if east else -0.56), y - 0.12 * self.height
            self.pen.disc(at, 0.62 * self.lettering, "white", INK, 2)
            self.pen.write(at, str(len(stack)), self.lettering * (1.05 if len(stack) < 10 else 0.8))

    def paint_name(self, hex: Hex) -> None:
        stack, (x, y) = self.stacks[hex], self._middle(hex)
        if stack and (size := self.name_size(stack[0])):
            self._plate(self._name(stack[0]), (x, y + self.height / 2 + 0.47 * size), size, "white")

    def _name(self, counter: Counter) -> str:
        return f"{counter.name}+" if self.game.held_by(counter) else counter.name

    def _middle(self, hex: Hex) -> Pixel:
        x, y = self.window.centre(hex)
        return x, y - (0.25 * self.lettering if self.width >= WITH_NAME else 0)

    def _card(self, face: CounterPicture, at: Pixel) -> None:
        (x, y), across, down = at, self.width / 2, self.height / 2
        edge = round(self.width / (12 if face.fill == "white" else 30))
        box = x - across, y - down, x + across, y + down
        self.pen.draw.rounded_rectangle(box, self.width / 10, face.fill, face.edge, max(edge, 2))

    def _counter(self, face: CounterPicture, at: Pixel) -> None:
        (x, y), width = at, self.width
        self._card(face, at)
        size = fitted(face.strength, 0.37 * width, 0.88 * width) if face.strength and width >= WITH_STRENGTH else None
        figure = stencil(face.silhouette, round((0.76 if size else 0.86) * width), leftwards=face.leftwards)
        self.pen.stamp(figure, (x, y - 0.16 * width if size else y), face.ink)
        if size:
            self.pen.write((x, y + 0.245 * width), face.strength, size, face.ink)

    def _wreck(self, wreck: Counter, at: Pixel, width: float) -> None:
        """A wreck has no card. It is a grey hulk, tilted and crossed out."""
        face = face_of(self.game, wreck)
        upright = stencil(face.silhouette, round(0.9 * width), leftwards=face.leftwards)
        figure = Image.new("L", (upright.width + 10,) * 2)
        figure.paste(upright, (5, (figure.height - upright.height) // 2))
        figure = figure.rotate(10 if face.leftwards else -10, Image.Resampling.BILINEAR)
        self.pen.stamp(figure.filter(ImageFilter.BoxBlur(2)).point(lambda shade: min(6 * shade, 255)), at, "white")
        self.pen.stamp(figure, at, WRECK)
        (x, y), arm = at, 0.14 * width
        for colour, thickness in ((INK, 0.12), ("white", 0.065)):
            for lean in (arm, -arm):
                self.pen.draw.line((x - lean, y - arm, x + lean, y + arm), colour, round(thickness * width))

    def _plate(self, text: str, at: Pixel, size: int, fill: str, edge: str | None = None) -> None:
        (x, y), across, down = at, text_width(text, size) / 2 + 4, size / 2 + bool(edge)
        self.pen.draw.rounded_rectangle((x - across, y - down, x + across, y + down), 5, fill, edge, 2)
        self.pen.write(at, text, size)

    def _facings(self, counter: Armed | Fortification, at: Pixel) -> None:
        """An arrowhead for the hull, and a barrel for a turret that points elsewhere."""
        size = max(0.2 * self.width, 9) * (0.75 if isinstance(counter, Wreck) else 1)

        def towards(hexspine: int, start: Pixel, far: float, turn: float = 0) -> Pixel:
            angle = radians(60 * hexspine - 60 + turn)
            return start[0] + far * cos(angle), start[1] + far * sin(angle)

        def rim(hexspine: int) -> Pixel:
            """A place on the card's left or right side, clear of the name below."""
            x, y = towards(hexspine, (0, 0), 1)
            return at[0] + copysign(0.58 * self.width, x), at[1] + self.height * y * (0.28 if y > 0 else 0.45)

        if counter.vca is not None:
            points = [towards(counter.vca, rim(counter.vca), far * size, turn) for far, turn in ARROWHEAD]
            self.pen.draw.line([*points, *points[:2]], "white", 6, "curve")
            self.pen.draw.polygon(points, WRECK if isinstance(counter, Wreck) else INK)
        if isinstance(counter, Vehicle | Gun) and counter.tca is not None and counter.tca != counter.vca:
            ends = [towards(counter.tca, rim(counter.tca), far) for far in (-0.6 * size, 1.4 * size)]
            self.pen.cased_line(ends, "white", 0.45 * size, INK)

    def _pixels(self, hexes: Sequence[Hex]) -> list[Pixel]:
        return [self.window.pixel(self.game.map.point(hex)) for hex in hexes if hex != OFF]

    def _path(self, side: Side, hexes: Sequence[Hex], boldness: float) -> None:
        if len(way := self._pixels(hexes)) > 1:
            self.pen.cased_line(way, SIDE_COLOURS[side], boldness * self.width, SIDE_INKS[side])
            self.pen.disc(way[0], 0.15 * self.width, SIDE_COLOURS[side], SIDE_INKS[side], 2)

    def _dotted(self, side: Side, hexes: Sequence[Hex]) -> None:
        for start, end in pairwise(self._pixels(hexes)):
            dots = max(round(dist(start, end) / (0.3 * self.width)), 1)
            for dot in range(dots):
                radius = (0.08 if dot else 0.15) * self.width
                self.pen.disc(part_way(start, end, dot / dots), radius, SIDE_COLOURS[side], SIDE_INKS[side], 2)
