"""The counters on the map, with their facings and the ways that they came."""

from math import cos, radians, sin

from PIL import ImageDraw

from bot.views.map.pen import FIRE, INK, SIDE_COLOURS, WRECK, write
from bot.views.map.window import Pixel, Window
from rules.ammo.clock import turns_needed
from rules.board.layout import OFF, Hex
from rules.engine.game import Game
from rules.units.counters import Armed, Counter, Gun, Infantry, VehicleOrWreck, Wreck, holder_of
from rules.units.markers import Marker
from rules.units.ratings import rating_of

BADGES = {
    Marker.CE: "CE",
    Marker.TI: "TI",
    Marker.LOW_AMMO: "LOW",
    Marker.AMMO_SUPPLY: "AMMO",
    Marker.IMMOBILIZED: "IMM",
    Marker.BOGGED: "BOG",
    Marker.MIRED: "MIRED",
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
    Marker.DM: "DM",
    Marker.CX: "CX",
    Marker.MELEE: "MELEE",
    Marker.SHOCKED: "SHK",
    Marker.UK: "UK",
    Marker.PINNED: "PIN",
    Marker.STUNNED: "STUN",
}
# Where each of one to four counters lies in a hex, close up: x, y, width, height.
STACKS = (
    [(0, 0, 104, 88)],
    [(0, -25, 116, 48), (0, 26, 116, 48)],
    [(0, -36, 112, 35), (0, 1, 112, 35), (0, 38, 112, 35)],
    [(0, -41, 104, 27), (0, -13, 116, 27), (0, 15, 116, 27), (0, 43, 104, 27)],
)
SMALLEST_SCALE = 0.35  # Counters are drawn no smaller, even if they then spill out of their hexes.
SMALLEST_ROW = 17  # A counter that is fewer pixels high than this cannot be read.


def stack_in(game: Game, hex: Hex) -> list[Counter]:
    """A Gun stands for its crew too."""
    crews = {gun.holder for gun in game.in_hex(hex, Gun)}
    return [each for each in game.in_hex(hex) if isinstance(each, Gun) or not (holder_of(each) or each.serial in crews)]


def _is_broken(counter: Counter) -> bool:
    """Broken Infantry is drawn white, which shows where there is no room for a badge."""
    return isinstance(counter, Infantry) and Marker.BROKEN in counter.markers


class CounterPainter:
    def __init__(self, game: Game, window: Window, draw: ImageDraw.ImageDraw) -> None:
        self.game, self.window, self.draw, self.scale = game, window, draw, max(window.scale, SMALLEST_SCALE)
        self.layouts = [*STACKS[:2], *(places for places in STACKS[2:] if places[0][3] * self.scale >= SMALLEST_ROW)]

    def paint_paths(self) -> None:
        """The moves of this Player Turn. That of the vehicle which moved last is the boldest."""
        for counter in self.game.counters.values():
            if isinstance(counter, VehicleOrWreck):
                self._path(counter, counter.path, 5 if counter.activity.move_over else 11)
            elif isinstance(counter, Infantry):
                self._path(counter, list(counter.activity.path), 5)

    def paint_stack(self, hex: Hex) -> None:
        stack, (x, y) = stack_in(self.game, hex), self.window.centre(hex)
        places = self.layouts[min(len(stack), len(self.layouts)) - 1] if stack else []
        for index, (counter, place) in enumerate(zip(stack, places, strict=False)):
            dx, dy, width, height = (each * self.scale for each in place)
            if index == len(places) - 1 and len(stack) > len(places):
                write(self.draw, (x + dx, y + dy), f"+{len(stack) - index} more", min(24, height * 0.9), halo="white")
            else:
                self._counter(counter, (x + dx, y + dy), width, height)

    def _path(self, counter: Counter, hexes: list[Hex], width: int) -> None:
        way = [self.window.pixel(self.game.map.point(hex)) for hex in hexes if hex != OFF]
        if len(way) < 2:
            return
        line = max(round(width * self.scale), 3)
        self.draw.line(way, "white", line + 4, "curve")
        self.draw.line(way, SIDE_COLOURS[counter.side], line, "curve")
        self.draw.circle(way[0], line + 3, SIDE_COLOURS[counter.side], "white", 2)

    def _counter(self, counter: Counter, at: Pixel, width: float, height: float) -> None:
        draw, (x, y), colour = self.draw, at, SIDE_COLOURS[counter.side]
        wreck, box = isinstance(counter, Wreck), (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        edge, thickness = (FIRE, 5) if counter.has(Marker.BURNING) else (colour, 3) if wreck else ("white", 2)
        if broken := _is_broken(counter):
            edge, thickness = colour, 5
        corner = min(height / 2, 26 * self.scale) if isinstance(counter, Infantry) else 5 * self.scale
        fill = WRECK if wreck else "white" if broken else colour
        draw.rounded_rectangle(box, corner, fill, edge, max(round(thickness * self.scale), 2))
        if wreck:
            draw.line(box, (0, 0, 0, 45), 3)
            draw.line((box[0], box[3], box[2], box[1]), (0, 0, 0, 45), 3)
        alone = height > 60 * self.scale
        arrow = min(26, height) if isinstance(counter, Armed) and counter.vca is not None and not alone else 0
        self._label(counter, (x + arrow / 2, y), width - 8 * self.scale - arrow, height)
        if isinstance(counter, Armed) and arrow:
            self._facings(counter, (box[0] + arrow * 0.65, y), 0, arrow * 0.46, INK if wreck else "white")
        elif isinstance(counter, Armed):
            self._facings(counter, at, 72 * self.scale, max(20 * self.scale, 11), INK)

    def _label(self, counter: Counter, at: Pixel, width: float, height: float) -> None:
        pale, badges = isinstance(counter, Wreck) or _is_broken(counter), self._badges(counter)
        ink = INK if pale else "white"
        name = f"{counter.name}+" if self.game.held_by(counter) else counter.name
        rows = (
            [(name, 30.0, ink), (self._what(counter), 18, ink)] if height > 70 else [(name, min(25, height - 4), ink)]
        )
        if badges and height > 40:
            rows.append((badges, 19 if height > 70 else 15, ink if pale else "#ffe9a8"))
        top = at[1] - sum(size for _, size, _ in rows) / 2 - (len(rows) - 1)
        for text, size, fill in rows:
            write(self.draw, (at[0], top + size / 2), text, size, fill, width)
            top += size + 2

    def _what(self, counter: Counter) -> str:
        rating = rating_of(counter, self.game.battle) if isinstance(counter, Infantry) else None
        return rating.name if rating else counter.type

    def _badges(self, counter: Counter) -> str:
        clocks = [f"TI:{turns_needed(self.game, work)}" for work in self.game.work_of(counter)[:1]]
        crew = self.game.user_of(counter) if isinstance(counter, Gun) else None
        borne = dict.fromkeys([*(crew.all_markers if crew else ()), *counter.all_markers])
        markers = [BADGES[m] for m in borne if m in BADGES and not (clocks and m is Marker.TI)]
        return " ".join([*clocks, *markers])

    def _facings(self, counter: Armed, at: Pixel, away: float, size: float, ink: str) -> None:
        """A triangle for the hull, and a red barrel for a turret that points elsewhere."""

        def towards(hexspine: int, far: float, turn: float = 0, start: Pixel = at) -> Pixel:
            angle = radians(60 * hexspine - 60 + turn)
            return start[0] + far * cos(angle), start[1] + far * sin(angle)

        if counter.vca is not None:
            base = towards(counter.vca, away)
            triangle = [towards(counter.vca, size, turn, base) for turn in (0, 140, -140)]
            self.draw.polygon(triangle, ink, "white" if away else None)
        if counter.tca not in (None, counter.vca) and counter.tca is not None:
            self.draw.line([towards(counter.tca, max(away - size, 0)), towards(counter.tca, away + size)], FIRE, 6)
