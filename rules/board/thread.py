"""The thread between two hex centres (A6.1) or corners (A6.12), and what it lies on in each hex along the way."""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rules.board import geometry
from rules.board.geometry import CENTRE, Passage, Point, Spot
from rules.board.ground import Ground
from rules.board.sheet import HexTerrain, Ink
from rules.board.terrain import CHART, TERRAIN, Terrain

CENTRES = CENTRE, CENTRE
BANKS = (8, 16, 24)  # The banks of a gully are looked for this many pixels to each side of the thread.


class Stretch(NamedTuple):
    """The thread in one hex."""

    point: Point
    passage: Passage
    plot: HexTerrain
    from_start: int
    to_end: int


class Thread:
    def __init__(self, ground: Ground, start: Point, end: Point, corners: tuple[Point, Point] = CENTRES) -> None:
        self.ground, self.start, self.end, self.corners = ground, start, end, corners
        self.spots: tuple[Spot, Spot] = start, end
        if corners != CENTRES:
            self.spots = geometry.spot_of_corner(start, corners[0]), geometry.spot_of_corner(end, corners[1])
        self.shift = 0  # It lies this many pixels aside on the boards' pictures.
        self.range = geometry.distance(start, end)
        self._inks: dict[Point, set[Ink]] = {}

    @cached_property
    def stretches(self) -> list[Stretch]:
        """The thread's stretches in order, those in the two end hexes included."""
        found = []
        for passage in self._passages:
            point = geometry.plus(self.start, passage.step)
            ranges = geometry.distance(self.start, point), geometry.distance(point, self.end)
            found.append(Stretch(point, passage, self.ground.plot(point), *ranges))
        return found

    @property
    def _passages(self) -> tuple[Passage, ...]:
        step = geometry.minus(self.end, self.start)
        return geometry.passages(step) if self.corners == CENTRES else geometry.passages_by_corners(step, *self.corners)

    @property
    def hexsides(self) -> tuple[tuple[Point, Point], ...]:
        """Every hexside that the thread touches, as two steps from its start."""
        if self.corners == CENTRES:
            return geometry.hexsides_met(geometry.minus(self.end, self.start))
        return geometry.hexsides_along(self._passages)

    @property
    def between(self) -> list[Stretch]:
        return self.stretches[1:-1]

    @property
    def reads_no_picture(self) -> bool:
        return all(stretch.plot.plain for stretch in self.stretches)

    def beside(self, stretch: Stretch) -> Point | None:
        """The hex on the other side, where the thread runs along a hexside."""
        return stretch.passage.beside and geometry.plus(self.start, stretch.passage.beside)

    def inks(self, stretch: Stretch) -> set[Ink]:
        """The ground and the terrain that the thread crosses in that stretch."""
        if stretch.point not in self._inks:
            self._inks[stretch.point] = self._read(stretch)
        return self._inks[stretch.point]

    def crosses_at(self, one: Stretch, other: Stretch, level: int) -> bool:
        """Whether the thread goes from one hex to the next no higher than that level, and clear of the vertices."""
        if other.passage.beside or other.passage.grazes or geometry.distance(one.point, other.point) != 1:
            return False
        if self.ground.typed(one.point) or self.ground.typed(other.point):
            return max(one.plot.level, other.plot.level) <= level
        share, pixel = max(one.passage.enters, other.passage.enters), 0.02 / self.range
        before, after = (geometry.part_way(*self.spots, share + reach) for reach in (-pixel, pixel))
        return any(ink.level <= level for ink in self.ground.inks(other.point, before, after, self.shift))

    def _read(self, stretch: Stretch) -> set[Ink]:
        terrain, beside = TERRAIN[stretch.plot.terrain], self.beside(stretch)
        if self.ground.typed(stretch.point) or (beside and self.ground.typed(beside)):
            return self._filled(stretch, terrain, beside)
        inks = set() if stretch.passage.grazes else self._pictured(stretch)
        # Terrain that fills its hex goes by the hex, for its picture leaks into the next (B.6).
        shown = {Ink("open", ink.level, really=ink.really) if ink.terrain in _WHOLE_HEX else ink for ink in inks}
        if self.ground.hides_crests(stretch.point):
            shown = {_on_the_hill(ink, stretch.plot) for ink in shown}
        if terrain.bridge:  # The thread can pass beneath the deck.
            return {ink for ink in shown if ink.terrain not in ("road", "sunken-road")}
        if terrain.whole_hex and {ink.terrain for ink in inks} != {"road"}:  # B14.6
            levels = {ink.level for ink in inks} or {stretch.plot.level}
            shown |= {Ink(terrain.name, level, terrain.height, stretch.plot.really) for level in levels}
        if terrain.name == "gully" and stretch.plot.also and self._between_overgrown_banks(stretch, inks):
            shown.add(Ink(stretch.plot.also, stretch.plot.level, TERRAIN[stretch.plot.also].height))
        return shown

    def _between_overgrown_banks(self, stretch: Stretch, inks: set[Ink]) -> bool:
        """Whether the thread runs between two overgrown banks (B19.21).

        Woods or brush on both banks of a gully grows on its floor too. In a stream it does not (B33.1).
        """
        if not any(ink.level <= stretch.plot.level for ink in inks):
            return False
        banks = ({ink.terrain for far in BANKS for ink in self._pictured(stretch, way * far)} for way in (-1, 1))
        return all(stretch.plot.also in bank for bank in banks)

    def _pictured(self, stretch: Stretch, aside: int = 0) -> set[Ink]:
        if stretch.plot.plain:
            return {Ink("open", stretch.plot.level)}
        enters = geometry.part_way(*self.spots, stretch.passage.enters)
        leaves = geometry.part_way(*self.spots, stretch.passage.leaves)
        return self.ground.inks(stretch.point, enters, leaves, self.shift + aside)

    def _filled(self, stretch: Stretch, terrain: Terrain, beside: Point | None) -> set[Ink]:
        """What the thread crosses in a hex of typed terrain.

        Typed terrain fills its hex, but most kinds stop just short of a hexside with another kind.
        """
        level = stretch.plot.level
        if (
            not beside
            and (terrain.bridge or terrain.name in ("orchard", "woods-road"))
            and self._keeps_to_the_road(stretch)
        ):
            return {Ink("road", level)}  # B6.2, B13.31, B14.6
        if terrain.whole_hex or terrain.bridge:
            return {Ink(terrain.name, level, terrain.height)}
        if stretch.passage.grazes:
            return set()
        height = self.ground.height(stretch.point) if terrain.building else terrain.height
        if beside:
            other = self.ground.terrain(beside)
            level = self.ground.foot_of(stretch.point, beside)
            if other != terrain and not (other.woods and terrain.woods):
                return {Ink("open", level)}
            height = min(height, self.ground.height(beside))
        return {Ink(terrain.name, level, height)}

    def _keeps_to_the_road(self, stretch: Stretch) -> bool:
        """Whether the thread enters and leaves the hex across road hexsides, clear of their vertices."""
        roads = self.ground.roads_from(stretch.point)
        if len(roads) < 2:
            return False
        ring = geometry.around(stretch.point)
        met = [each for each in ring if geometry.touches_hexside(self.start, self.end, stretch.point, each)]
        return len(met) == 2 and all(each in roads for each in met) and not stretch.passage.grazes


def _on_the_hill(ink: Ink, plot: HexTerrain) -> Ink:
    """The ink as it counts in a hill hex (B10.1).

    A hill hex's woods, building, grain or brush is at its level, even where it is drawn on the slope.
    """
    own = ink.terrain == plot.terrain or (ink.terrain == "woods" and "woods" in (plot.also, TERRAIN[plot.terrain].kind))
    stands = own and (TERRAIN[ink.terrain].building or ink.terrain in ("woods", "grain", "brush"))
    return replace(ink, level=plot.level) if stands and 0 <= ink.level < plot.level else ink


_WHOLE_HEX = {name for name, terrain in CHART.items() if terrain.whole_hex}
