"""What is drawn on each hex of the map: typed terrain, hexsides, fire and smoke, shade, marks, and its name."""

from collections.abc import Mapping
from math import atan2, cos, sin

from bot.views.map.objectives import Objective
from bot.views.map.pen import BORDERS, CLIFF, FIRE, GRID, INK, ROAD, SIDE_COLOURS, SIDE_INKS, SMOKE, Pen, fitted
from bot.views.map.window import Pixel, Window
from rules.board import geometry
from rules.board.buildings import locations_of, rowhouse_wall
from rules.board.layout import Hex, hexside, hexside_name
from rules.board.location import Location
from rules.core.modifiers import total
from rules.engine.fire_lanes import lane_fp
from rules.engine.game import Game
from rules.sight.line import Sight
from rules.sight.smoke import lowest_blaze, on_fire, smoke_in
from rules.units.counters import Fortification
from rules.units.places import bypass_side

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
LABEL, HALO, BARRIER = "#3f4430", "#dfe6bd", "#c81e1e"
ALL_LETTERED = 0.4  # On a smaller scale than this, only every other column has its names.
SMALLEST_LETTERED = 0.35  # On a smaller scale than this, only a few hexes have room for their names.
PUFFS = ((-44, 6, 42), (44, -4, 42), (0, -14, 46), (4, 22, 40))  # Each puff has an x, a y and a radius, close up.
TONGUE = ((-16, 0), (-21, -17), (-10, -33), (-7, -21), (3, -50), (10, -27), (16, -34), (21, -15), (15, 0))
FLAME_FOOT = (-60, -40)  # The flame is at a counter's top left corner.
# A counter would hide a building, so it stands in a house of this outline, in radii.
HOUSE = ((-0.86, 0.6), (-0.86, -0.62), (-1.05, -0.62), (0, -1.25), (1.05, -0.62), (0.86, -0.62), (0.86, 0.6))
WOODEN_HOUSE, STONE_HOUSE, TREE, RESIDUAL = "#8a5527", "#b4b5ba", "#2f6b2a", "#ffe14d"


def typed_ground(game: Game, hex: Hex) -> list[str]:
    """The words for what the players have said of an own board's hex."""
    terrain = "BLAZE" if hex in game.blazes else game.terrain.get(hex, "")
    words = terrain.replace("-", " ").replace("one lane", "1-lane").split()
    return [*words, f"L{game.ground.level(game.map.point(hex))}"] if hex in game.levels else words


def _colours(objective: Objective) -> tuple[str, str]:
    """The fill and edge of an objective's marks, which are white while nobody holds it."""
    return (SIDE_COLOURS[objective.holder], SIDE_INKS[objective.holder]) if objective.holder else ("white", INK)


class Hexes:
    def __init__(self, game: Game, window: Window, pen: Pen, lookout: Location | None) -> None:
        self.game, self.window, self.draw, self.scale = game, window, pen.draw, window.scale
        self.pen, self.lookout = pen, lookout

    def paint_ground(self, hex: Hex) -> None:
        corners, terrain = self.window.corners(hex), self.game.terrain_at(hex)
        if self.game.battle:
            self.draw.line([*corners, corners[0]], (30, 30, 20, 60), 2 if self.scale > 0.7 else 1)
            self.draw.circle(self.window.centre(hex), max(4 * self.scale, 2), "white", INK)
        else:
            self.draw.polygon(corners, WOODEN if "wooden" in terrain.name else GROUND[terrain.kind], GRID, 2)

    def paint_building(self, hex: Hex) -> None:
        """A stairwell's white square and the black bars between rowhouses, as a printed board has them."""
        ground, point = self.game.ground, self.window.hexes[hex]
        if not (self.game.battle and ground.terrain(point).roofed):
            return
        if ground.plot(point).stairwell and ground.upper_floors(point) != 1:
            (x, y), half = self.window.centre(hex), max(10 * self.scale, 4)
            self.draw.rectangle((x - half, y - half, x + half, y + half), "white", INK, 2)
        for side, other in enumerate(geometry.around(point)):
            typed = hexside_name(hex, self.game.map.name(other) or "") in self.game.hexsides
            if (typed or "" in self.game.sheets) and rowhouse_wall(ground, point, other):
                start, end = self.window.hexside(hex, side)
                bar = [geometry.part_way(start, end, share) for share in (0.08, 0.92)]
                self.draw.line(bar, INK, max(round(14 * self.scale), 3))

    def _on_any_floor(self, figures: Mapping[str, int], hex: Hex) -> int:
        """The highest of the figures that are kept for the hex's Locations, or 0."""
        return max(figures.get(str(each), 0) for each in locations_of(self.game.ground, hex)) if figures else 0

    def paint_hexsides(self, hex: Hex) -> None:
        game = self.game
        if not (game.hexsides or game.barriers or game.supplies or hex in game.stacks):
            return
        for side, point in enumerate(geometry.around(self.window.hexes[hex])):
            other = game.map.name(point)
            if other:
                self._typed_hexside(hex, side, other)
            for supply in game.supplies:
                if game.accessible(supply.location, Location(hex)) and not (
                    other and game.accessible(supply.location, Location(other))
                ):
                    self._line(hex, side, SIDE_COLOURS[supply.side], 7, 0.95)
            if other and any(other in (bypass_side(counter), counter.crest) for counter in game.in_hex(hex)):
                self._line(hex, side, INK, 10)
                self._line(hex, side, "white", 4)

    def paint_roadblocks(self, hex: Hex) -> None:
        for block in (each for each in self.game.in_hex(hex, Fortification) if each.across):
            self._roadblock(
                hex, geometry.side_towards(self.window.hexes[hex], self.game.map.point(block.across or hex))
            )

    def paint_fire(self, hex: Hex) -> None:
        (x, y), scale = self.window.centre(hex), self.scale
        if lowest_blaze(self.game, hex) is not None:
            self.draw.polygon(self.window.corners(hex), ABLAZE)
        if smoke_in(self.game, hex):
            for dx, dy, radius in PUFFS:
                self.draw.circle((x + dx * scale, y + dy * scale), radius * scale, SMOKE)
        if on_fire(self.game, hex):
            for foot in (-64, 64):
                self._tongue(x + foot * scale, y + 24 * scale, scale)

    def paint_flame(self, hex: Hex) -> None:
        if self._on_any_floor(self.game.fires.flames, hex):
            (x, y), scale = self.window.centre(hex), self.scale
            foot_x, foot_y = x + FLAME_FOOT[0] * scale, y + FLAME_FOOT[1] * scale
            self.draw.circle((foot_x, foot_y - 11 * scale), 18 * scale, "white", FIRE, max(round(3 * scale), 1))
            self._tongue(foot_x, foot_y, 0.5 * scale)

    def paint_shade(self, hex: Hex) -> None:
        if not self.lookout:
            return
        sight, (x, y), corners = Sight(self.game, self.lookout, hex), self.window.centre(hex), self.window.corners(hex)
        if hex == self.lookout.hex:
            self.draw.line([*corners, corners[0]], "yellow", max(round(8 * self.scale), 3), "curve")
        elif not sight.clear:
            self.draw.polygon(corners, SHADE)
        elif self.scale >= SMALLEST_LETTERED and (hindrance := total(sight.hindrances)):
            at = x, y + self.window.half_height * (0.76 if hex in self.game.stacks else 0.36)
            self.pen.write(at, f"+{hindrance}", max(30 * self.scale, 15), "#a31212", halo="white")

    def paint_border(self, objective: Objective) -> None:
        colour, edge = _colours(objective)
        for hex in filter(self.window.hexes.__contains__, objective.hexes):
            for side, point in enumerate(geometry.around(self.window.hexes[hex])):
                if self.game.map.name(point) not in objective.hexes:
                    self.pen.cased_line(self.window.hexside(hex, side), colour, 12 * self.scale, edge)

    def paint_stars(self, objective: Objective) -> None:
        size = max(0.28 * self.window.radius, 12)
        for hex in filter(self.window.hexes.__contains__, objective.hexes):
            self.pen.star(self._clear_of_counters(hex, -0.86, 0.36), size, *_colours(objective))

    def paint_labels(self, hex: Hex) -> None:
        (x, y), (column, row) = self.window.centre(hex), self.window.hexes[hex]
        size, occupied = max(28 * self.scale**0.4, 21), hex in self.game.stacks
        top = y - self.window.half_height
        if self.scale < SMALLEST_LETTERED:
            if (column % 4, row % 6) == (2, 3):
                self.pen.write((x, y), hex, 23, halo=HALO)
        elif occupied and self.scale > 0.9:
            self.pen.write((x, top + 0.55 * size), hex, 0.8 * size, LABEL, halo=HALO)
        elif not occupied and (self.scale >= ALL_LETTERED or column % 2 == 0):
            self.pen.write((x, top + 0.8 * size), hex, size, LABEL, halo=HALO)
        if not self.game.battle and not occupied:
            for line, word in enumerate(typed_ground(self.game, hex)):
                self.pen.write(
                    (x, y + line * 0.9 * size), word, fitted(word, size, 1.8 * self.window.radius) or size / 2
                )

    def paint_shelter(self, hex: Hex) -> None:
        """A house or trees round a counter that would hide them. On an own board the hex's colour tells enough."""
        if not self.game.battle:
            return
        terrain, (x, y), radius = self.game.terrain_at(hex), self.window.centre(hex), self.window.radius
        radius = max(min(radius, 45 + 0.36 * radius), 28)  # It grows as the counter does.
        if terrain.building:
            fill = WOODEN_HOUSE if "wooden" in terrain.name else STONE_HOUSE
            self.draw.polygon([(x + dx * radius, y + dy * radius) for dx, dy in HOUSE], fill, INK, 2)
        elif terrain.kind == "woods":
            for dx, dy in ((-0.7, -0.3), (0.7, -0.3), (-0.72, 0.2), (0.72, 0.2)):
                self.pen.disc((x + dx * radius, y + dy * radius), 0.26 * radius, TREE, "#16310f", 2)

    def paint_lane(self, hex: Hex) -> None:
        """An arrowhead that points away from the MG, with the lane's FP."""
        if not (firepower := lane_fp(self.game.lanes, hex)):
            return
        mg = next(self.game.counters[lane.mg] for lane in self.game.lanes if lane.fp.get(hex) == firepower)
        (x, y), (mg_x, mg_y) = self.window.centre(hex), self.window.centre(mg.hex)
        way, size = atan2(y - mg_y, x - mg_x), max(0.3 * self.window.radius, 15)
        x, y = self._clear_of_counters(hex, 0.7, 0.45, crowded=hex in self.game.residual)
        corners = ((0, 1.7), (2.3, 1.25), (-2.3, 1.25))
        points = [(x + far * size * cos(way + turn), y + far * size * sin(way + turn)) for turn, far in corners]
        self.draw.polygon(points, RESIDUAL, INK, 2)
        self.pen.write((x, y), str(firepower), 1.15 * size)

    def paint_residual(self, hex: Hex) -> None:
        if firepower := self._on_any_floor(self.game.residual, hex):
            at, size = self._clear_of_counters(hex, 0.7, -0.5), max(0.4 * self.window.radius, 20)
            self.pen.star(at, size, RESIDUAL, INK, 9, 0.7)
            self.pen.write(at, str(firepower), 1.15 * size)

    def paint_numbers(self, numbered: Mapping[Hex, int]) -> None:
        for hex, number in numbered.items():
            if hex in self.window.hexes:
                at = self._clear_of_counters(hex, -0.5, -0.45, crowded=hex in self.game.residual)
                size = max(0.4 * self.window.radius, 22)
                self.pen.disc(at, size, INK, "white", 3)
                self.pen.write(at, str(number), size * (1.5 if number < 10 else 1.2), "white")

    def _clear_of_counters(self, hex: Hex, right: float, down: float, *, crowded: bool = False) -> Pixel:
        """The middle of an empty hex, or else the place that is so many radii to the right and down."""
        (x, y), radius = self.window.centre(hex), self.window.radius
        return (x + right * radius, y + down * radius) if crowded or hex in self.game.stacks else (x, y + 0.25 * radius)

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
        elif typed and typed != "rowhouse" and game.battle:  # It is drawn over whatever the board shows there.
            self._line(hex, side, (244, 241, 224, 190), 22)

    def _roadblock(self, hex: Hex, side: int) -> None:
        """A barrier's red and white bar, along the hexside that is shut."""
        (start, end), width = self.window.hexside(hex, side), max(20 * self.scale, 6)
        self.pen.cased_line([start, end], "white", width, INK)
        for share in (0, 0.4, 0.8):
            stripe = [geometry.part_way(start, end, each) for each in (share, share + 0.2)]
            self.draw.line(stripe, BARRIER, round(width))

    def _line(self, hex: Hex, side: int, colour: str | tuple[int, ...], width: int, inset: float = 1) -> None:
        self.draw.line(self.window.hexside(hex, side, inset), colour, max(round(width * self.scale), 2))
