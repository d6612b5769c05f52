"""The ground of one game: its boards' sheets as they are laid, with whatever the players have typed on top."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from rules.board import geometry
from rules.board.geometry import Point, Spot
from rules.board.layout import Hex, Map, hexside_name
from rules.board.location import TypedBuilding
from rules.board.sheet import FACTORY, ROWHOUSE, Hexside, HexTerrain, Ink, Sheet
from rules.board.terrain import OPEN_GROUND, ROOFED, TERRAIN, Season, Terrain

BARE_PLOT, BARE_HEXSIDE, PLAIN_HOUSE = HexTerrain(), Hexside(), TypedBuilding()
LAST_OLD_BOARD = 52  # Later boards may show a Crest Line through the terrain on it (B10.1).
_BARE = {"open", "road"}
_SCAN = [row / 10 for row in range(-8, 9, 2)]  # A hex's picture is read at these heights, in half hexes.
_ALONG = (0.1, 0.3, 0.5, 0.7, 0.9)  # A hexside is read at these shares of its length.
HEXSIDE_KINDS = {
    "wall": Hexside("wall"),
    "hedge": Hexside("hedge"),
    "road": Hexside(road=True),
    "paved-road": Hexside(road=True, paved=True),
    "path": Hexside(path=True),
    "cliff": Hexside("cliff"),
    "rowhouse": Hexside(really=ROWHOUSE),
    "none": BARE_HEXSIDE,
}


@dataclass(frozen=True, eq=False)
class Ground:
    """Answers what is in each hex and on each hexside.

    A search reads the same hexes many times, so there are small caches. All games share them, so that idle games cost
    nothing.
    """

    map: Map
    sheets: Mapping[str, Sheet]  # The sheets are keyed by board. An own board has none.
    typed_terrain: Mapping[Hex, str]
    typed_levels: Mapping[Hex, int]  # A typed level is that of the ground around, so a gully there lies one lower.
    typed_hexsides: Mapping[str, str]
    typed_buildings: Mapping[Hex, TypedBuilding]
    season: Season
    roadblocks: frozenset[str] = frozenset()

    @lru_cache(maxsize=1024)  # noqa: B019
    def plot(self, point: Point) -> HexTerrain:
        """What the hex holds. Off the map, a hex is Open Ground at level 0."""
        plot = self._typed_or_printed(point)
        if self.sheets and plot.terrain in ROOFED and (typed := self.typed_buildings.get(self.map.name(point) or "")):
            really = FACTORY if typed.factory else plot.really
            stairwell = (plot.stairwell or typed.stairwell) and not typed.single_story
            return replace(plot, terrain=typed.material or plot.terrain, really=really, stairwell=stairwell)
        return plot

    def _typed_or_printed(self, point: Point) -> HexTerrain:
        printed = self._printed(point)
        if not self.typed_terrain or (hex := self.map.name(point) or "") not in self.typed_terrain:
            return printed
        terrain = TERRAIN[self.typed_terrain[hex]]
        if not self.sheets and hex not in self.typed_levels:  # An own board is flat unless the players say otherwise.
            return HexTerrain(terrain.name)
        around = self.typed_levels.get(hex, printed.level - TERRAIN[printed.terrain].lies)
        return HexTerrain(terrain.name, around + terrain.lies)

    def terrain(self, point: Point) -> Terrain:
        return TERRAIN[self.plot(point).terrain]

    def terrains(self, point: Point) -> list[Terrain]:
        """The hex's terrain, and any second one, whose TEM and costs add to the first's (A2.4)."""
        plot = self.plot(point)
        return [TERRAIN[name] for name in (plot.terrain, plot.also) if name]

    def underfoot(self, point: Point, origin: Point | None = None) -> list[Terrain]:
        """The terrains whose cost a mover from that hex pays. In winter a grainfield is Open Ground (B15.6)."""
        if origin and self.terrain(point).name == "stream" and self.joined(origin, point):  # B33.11
            return [self.terrain(point)]
        firm = not self.season.fields_are_soft
        return [OPEN_GROUND if firm and each.name == "grain" else each for each in self.terrains(point)]

    def is_open(self, point: Point) -> bool:
        """Whether the hex's terrain allows FFMO and Interdiction, provided that nothing covers it (B1.1, B1.17)."""
        bare = ("open", "road", "gully", "stream", "water", *(() if self.season.grain_stands else ["grain"]))
        return all(each.name in bare or each.narrow for each in self.terrains(point))  # B4.3, B15.6, B19.3, B20.3

    def bank(self, point: Point) -> int:
        """The level of the ground around any depression in the hex."""
        return self.level(point) + self.terrain(point).depression

    def foot_of(self, point: Point, other: Point) -> int:
        """The level on which a wall or hedge stands: the lower of its two hexes, but for a Hillside one the higher
        (B9.35, B9.62).
        """
        return (max if self.hexside(point, other).hillside else min)(self.bank(point), self.bank(other))

    def paved(self, point: Point) -> bool:
        """Whether the hex has a paved road, on the board or as the players have typed it (B3.1)."""
        sides = (self.hexside(point, other) for other in self.roads_from(point))
        return self.plot(point).paved or any(side.paved for side in sides)

    @lru_cache(maxsize=1024)  # noqa: B019
    def upper_floors(self, point: Point) -> int:
        """How many upper floors the building in a hex has (B23.22). A factory has none, nor has an own board."""
        plot = self.plot(point)
        has_floors = self.sheets and plot.terrain in ROOFED and plot.really != FACTORY
        return int(self.height(point) - 0.5) if has_floors else 0

    def height(self, point: Point) -> float:
        """How high the hex's terrain stands (B23.2, B23.74)."""
        terrain = self.terrain(point)
        if not terrain.roofed:
            return terrain.height
        if self.typed(point):
            floors = self.typed_buildings.get(self.map.name(point) or "", PLAIN_HOUSE).floors
            return floors + 0.5 if floors else terrain.height
        (x, y), rows = point, ((0.55 - abs(down) / 3, down) for down in _SCAN)
        inks = (ink for wide, down in rows for ink in self.inks(point, (x - wide, y + down), (x + wide, y + down), 0))
        return max((ink.height for ink in inks if ink.terrain in ROOFED and not ink.really), default=terrain.height)

    def was_a_factory(self, point: Point) -> bool:
        """Whether the hex was part of a factory, whatever has been done to it since."""
        typed = self.typed_buildings.get(self.map.name(point) or "", PLAIN_HOUSE)
        return typed.factory or self._printed(point).really == FACTORY

    def level(self, point: Point) -> int:
        return self.plot(point).level

    def typed(self, point: Point) -> bool:
        """Whether one terrain fills the hex, with no picture to go by."""
        return not self.sheets or self.map.name(point) in self.typed_terrain

    @lru_cache(maxsize=1024)  # noqa: B019
    def hexside(self, point: Point, other: Point) -> Hexside:
        side = self._typed_or_printed_side(point, other)
        if side.road and self.narrow_street(point, other):  # B31.11: it leads past both hexes, and into neither.
            side = replace(side, road=False, paved=False)
        if self.roadblocks and hexside_name(self.map.name(point) or "", self.map.name(other) or "") in self.roadblocks:
            return replace(side, border="wall", hillside=True, roadblock=True)  # B29.2, B29.3, B29.4
        return side

    def narrow_street(self, point: Point, other: Point) -> bool:
        """Whether the picture has a road all along the hexside, with a building on either hand (B31.1)."""
        ends = point, other
        if not any(self.terrain(each).roofed for each in ends) or any(map(self.typed, ends)):
            return False
        side = geometry.side_towards(point, other)
        corners = [geometry.spot_of_corner(point, geometry.CORNERS[end]) for end in (side - 1, side)]
        pieces = ([geometry.part_way(corners[0], corners[1], at + reach) for reach in (-0.03, 0.03)] for at in _ALONG)
        return all(any(ink.terrain == "road" for ink in self.inks(point, start, end, 0)) for start, end in pieces)

    def _typed_or_printed_side(self, point: Point, other: Point) -> Hexside:
        if self.typed_hexsides:
            names = self.map.name(point) or "", self.map.name(other) or ""
            if kind := self.typed_hexsides.get(hexside_name(*names)):
                return HEXSIDE_KINDS[kind]
        if not self.sheets:
            return BARE_HEXSIDE
        here, there = self.map.boards_under(point), self.map.boards_under(other)
        # A hexside on a seam or an edge has no board that holds both its hexes.
        halves = [
            self.sheets[board.name].survey.hexsides.get(geometry.plus(board.on_sheet(point), board.on_sheet(other)))
            for board in [board for board in here if board in there] or [*here, *there]
        ]
        if len(halves) == 1 or not any(halves):
            return (halves and halves[0]) or BARE_HEXSIDE
        known = [half or BARE_HEXSIDE for half in halves]
        fuller = max(known, key=lambda half: (half.border, half.really))
        shared = {fact: all(getattr(half, fact) for half in known) for fact in ("road", "cut", "paved", "path")}
        return replace(fuller, **shared)

    def road(self, point: Point, other: Point) -> bool:
        """Whether a road crosses the hexside. Rubble buries one (B3.43)."""
        return self.hexside(point, other).road and not (self.terrain(point).rubble or self.terrain(other).rubble)

    @lru_cache(maxsize=256)  # noqa: B019
    def roads_from(self, point: Point) -> tuple[Point, ...]:
        return tuple(other for other in geometry.around(point) if self.road(point, other))

    def joined(self, point: Point, other: Point) -> bool:
        """Whether a depression runs from one hex into the next. Typed ones join wherever they meet."""
        if self.typed(point) or self.typed(other):
            return all(self.terrain(each).lies < 0 for each in (point, other))
        return self.hexside(point, other).cut

    def hides_crests(self, point: Point) -> bool:
        """Whether the hex is on one of the older boards, whose terrain covers the Crest Line beneath it (B10.1)."""
        names = [self.sheets[board.name].survey.name for board in self.map.boards_under(point)]
        return any(int(name) <= LAST_OLD_BOARD if name.isdigit() else len(name) == 1 for name in names)

    def climb(self, origin: Point, to: Point) -> int:
        """How many levels a step rises to its end, from its start or from any dip on the way. A descent is negative."""
        dip = self._dip(origin, to)
        return self.level(to) - (self.level(origin) if dip is None else dip)

    def _dip(self, origin: Point, to: Point) -> int | None:
        """The level of the side between two hill hexes, if all of it lies lower than both (B10.5)."""
        lower = min(self.level(origin), self.level(to))
        if lower < 1 or origin == to or self.typed(origin) or self.typed(to) or self.road(origin, to):
            return None
        if any(self.plot(each).plain or self.terrain(each).lies for each in (origin, to)):
            return None
        # The corners are left out, for the third hex's ground reaches them.
        corners = [each for each in geometry.around(origin) if each in geometry.around(to)]
        if len(corners) != 2:
            return None
        ends = (geometry.part_way(corners[0], corners[1], share) for share in (0.38, 0.62))
        inks = self.inks(origin, next(ends), next(ends), 0)
        highest = max((ink.level for ink in inks), default=lower)
        return highest if highest < lower and all(ink.terrain == "open" for ink in inks) else None

    def levels_between(self, origin: Point, to: Point) -> tuple[int, int]:
        """How many levels a step goes up, and how many down, on its way to the one where it ends (B10.51)."""
        start, end = self.level(origin), self.level(to)
        side_by_side = origin != to and self.terrain(origin).depression and self.terrain(to).depression
        if side_by_side and not self.joined(origin, to) and (top := self.foot_of(origin, to)) > max(start, end):
            return top - start, top - end - 1  # B19.4: it goes over the bank between them.
        if (dip := self._dip(origin, to)) is not None:
            return end - dip - 1, start - dip
        return max(end - start - 1, 0), max(start - end - 1, 0)

    def inks(self, point: Point, start: Spot, end: Spot, shift: int) -> set[Ink]:
        """What the boards show under a piece of thread that lies within that hex."""
        found: set[Ink] = set()
        for board in self.map.boards_under(point):
            if piece := board.clipped(start, end):
                found |= self.sheets[board.name].inks_between(*piece, -shift if board.turned else shift)
        if self.typed_buildings and self.typed_buildings.get(self.map.name(point) or "", PLAIN_HOUSE).single_story:
            return {replace(ink, height=TERRAIN[ink.terrain].height) if ink.terrain in ROOFED else ink for ink in found}
        return found

    def mismatched_seams(self) -> list[Hex]:
        """The hexes whose halves, on two boards, are on different levels or hold different terrain."""
        found = []
        for point in sorted({point for board in self.map.boards for point in board.rim}):
            halves = self._halves(point)
            if len({half.level for half in halves}) > 1 or len({half.terrain for half in halves} - _BARE) > 1:
                found.append(self.map.name(point) or "")
        return found

    def _halves(self, point: Point) -> list[HexTerrain]:
        under = self.map.boards_under(point) if self.sheets else ()
        return [self.sheets[board.name].survey.plots.get(board.on_sheet(point), BARE_PLOT) for board in under]

    def _printed(self, point: Point) -> HexTerrain:
        halves = self._halves(point)
        if len(halves) < 2:
            return halves[0] if halves else BARE_PLOT
        # Half hexes on a seam make one hex, and the one with more in it decides (A2.3).
        fuller = max(halves, key=lambda half: (half.terrain not in _BARE, abs(half.level), half.terrain))
        really, paved = max(half.really for half in halves), any(half.paved for half in halves)
        plain, stairwell = all(half == BARE_PLOT for half in halves), any(half.stairwell for half in halves)
        return replace(fuller, plain=plain, really=really, paved=paved, stairwell=stairwell)
