"""What is drawn on each hex of the map: typed terrain, hexsides, fire and smoke, shade, and its name."""

from PIL import ImageDraw

from bot.views.map.pen import BORDERS, CLIFF, FIRE, GRID, INK, ROAD, SIDE_COLOURS, SMOKE, write
from bot.views.map.pieces import stack_in
from bot.views.map.window import Window
from rules.board import geometry
from rules.board.layout import Hex, hexside, hexside_name
from rules.board.location import Location
from rules.core.modifiers import total
from rules.engine.game import Game
from rules.sight.line import Sight
from rules.sight.smoke import on_fire, smoke_in
from rules.units.counters import VehicleOrWreck

# An own board has no picture, so each hex gets the colour of its kind of terrain.
GROUND = {
    "open": "#e9e8c9",
    "shellhole": "#d9c8a6",
    "road": "#e9e8c9",
    "sunken-road": "#cdb892",
    "elevated-road": "#e3d3b0",
    "bridge": "#b5d3e7",
    "brush": "#cfdc9f",
    "woods": "#8fbb83",
    "orchard": "#c5e0b0",
    "grain": "#f3dc82",
    "marsh": "#a9cfc0",
    "crag": "#c9c2b8",
    "graveyard": "#d3d8cc",
    "gully": "#c2ab84",
    "stream": "#a8cbe0",
    "water": "#8fbfe0",
    "building": "#bdbdbd",
    "rubble": "#cfc6bd",
}
WOODEN, ABLAZE, SHADE = "#d7ae85", (242, 130, 70, 150), (10, 15, 35, 120)
SMALLEST_LETTERED = 0.3  # On a smaller scale than this, only a few hexes have room for their names.
PUFFS = ((-44, 6, 42), (44, -4, 42), (0, -14, 46), (4, 22, 40))  # Each has an x, a y and a radius, close up.
TONGUE = ((-16, 0), (-21, -17), (-10, -33), (-7, -21), (3, -50), (10, -27), (16, -34), (21, -15), (15, 0))
FLAME_FOOT = (-37, -50)  # It is above the counters, beside the hex's name.


class Hexes:
    def __init__(self, game: Game, window: Window, draw: ImageDraw.ImageDraw, lookout: Hex | None) -> None:
        self.game, self.window, self.draw, self.scale = game, window, draw, window.scale
        self.lookout = lookout

    def paint_ground(self, hex: Hex) -> None:
        corners, terrain = self.window.corners(hex), self.game.terrain_at(hex)
        if self.game.battle:
            self.draw.line([*corners, corners[0]], (30, 30, 20, 60), 2 if self.scale > 0.7 else 1)
            self.draw.circle(self.window.centre(hex), max(4 * self.scale, 2), "white", INK)
        else:
            self.draw.polygon(corners, WOODEN if "wooden" in terrain.name else GROUND[terrain.kind], GRID, 2)

    def paint_hexsides(self, hex: Hex) -> None:
        game = self.game
        for side, point in enumerate(geometry.around(self.window.hexes[hex])):
            other = game.map.name(point)
            if other:
                self._typed_hexside(hex, side, other)
            for supply in game.supplies:
                if game.accessible(supply.location, Location(hex)) and not (
                    other and game.accessible(supply.location, Location(other))
                ):
                    self._line(hex, side, SIDE_COLOURS[supply.side], 7, 0.95)
            if other and any(counter.bypass == other for counter in game.in_hex(hex, VehicleOrWreck)):
                self._line(hex, side, INK, 10)
                self._line(hex, side, "white", 4)

    def paint_fire(self, hex: Hex) -> None:
        (x, y), scale = self.window.centre(hex), self.scale
        if hex in self.game.blazes:
            self.draw.polygon(self.window.corners(hex), ABLAZE)
        if smoke_in(self.game, hex):
            for dx, dy, radius in PUFFS:
                self.draw.circle((x + dx * scale, y + dy * scale), radius * scale, SMOKE)
        if on_fire(self.game, hex):
            for foot in (-64, 64):
                self._tongue(x + foot * scale, y + 24 * scale, scale)
        if hex in self.game.fires.flames:
            foot_x, foot_y = x + FLAME_FOOT[0] * scale, y + FLAME_FOOT[1] * scale
            self.draw.circle((foot_x, foot_y - 11 * scale), 18 * scale, "white", FIRE, max(round(3 * scale), 1))
            self._tongue(foot_x, foot_y, 0.5 * scale)

    def paint_shade(self, hex: Hex) -> None:
        if not self.lookout:
            return
        sight, (x, y), corners = Sight(self.game, self.lookout, hex), self.window.centre(hex), self.window.corners(hex)
        if hex == self.lookout:
            self.draw.line([*corners, corners[0]], "yellow", max(round(8 * self.scale), 3), "curve")
        elif not sight.clear:
            self.draw.polygon(corners, SHADE)
        elif self.scale >= SMALLEST_LETTERED and (hindrance := total(sight.hindrances)):
            at = x, y + self.window.half_height * (0.76 if stack_in(self.game, hex) else 0.36)
            write(self.draw, at, f"+{hindrance}", max(30 * self.scale, 15), "#a31212", halo="white")

    def paint_labels(self, hex: Hex) -> None:
        (x, y), half_height = self.window.centre(hex), self.window.half_height
        if self.game.battle:
            size = 22 * self.scale**0.6
            column, row = self.window.hexes[hex]
            if self.scale >= SMALLEST_LETTERED or (column % 6, row % 8) == (2, 5):
                write(self.draw, (x, y - half_height + size * 0.8), hex, max(size, 12), INK, halo="#f4f1e0")
            return
        write(self.draw, (x, y - half_height + 17), hex, 22, "#4b493c")
        terrain = "BLAZE" if hex in self.game.blazes else self.game.terrain.get(hex, "")
        short = terrain.replace("-building", " bldg").replace("one-lane-", "1-lane ").replace("-", " ")
        if hex in self.game.levels:
            short += f" L{self.game.ground.level(self.window.hexes[hex])}"
        if stack_in(self.game, hex):
            write(self.draw, (x, y + half_height - 15), short, 19, "#33321f", 104)
        else:
            write(self.draw, (x, y), short, 24, "#33321f", 160)

    def _tongue(self, x: float, y: float, scale: float) -> None:
        for size, colour in ((scale, FIRE), (0.55 * scale, "#ffd23f")):
            self.draw.polygon([(x + dx * size, y + dy * size) for dx, dy in TONGUE], colour)

    def _typed_hexside(self, hex: Hex, side: int, other: Hex) -> None:
        game = self.game
        typed = game.hexsides.get(hexside_name(hex, other))
        if hexside(hex, other) in game.barriers:
            self._line(hex, side, CLIFF, 12)
        elif typed in BORDERS:
            self._line(hex, side, INK, 18)
            self._line(hex, side, BORDERS[typed], 13)
        elif typed in ("road", "paved-road", "path"):
            centre, (one, two) = self.window.centre(hex), self.window.hexside(hex, side)
            self.draw.line(
                [centre, geometry.part_way(one, two, 0.5)], ROAD, round((10 if typed == "path" else 34) * self.scale)
            )
            self.draw.circle(centre, 17 * self.scale, ROAD)
        elif typed and game.battle:  # It is drawn over whatever the board shows there.
            self._line(hex, side, (244, 241, 224, 190), 22)

    def _line(self, hex: Hex, side: int, colour: str | tuple[int, ...], width: int, inset: float = 1) -> None:
        self.draw.line(self.window.hexside(hex, side, inset), colour, max(round(width * self.scale), 2))
