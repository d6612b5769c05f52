"""What the ground does to a line of sight between two Locations (A6, B9.2, B10.2)."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.ground import Ground
from rules.board.indoors import obstruction, within_a_factory
from rules.board.layout import Hex
from rules.board.sheet import FACTORY, Ink
from rules.board.terrain import CHART, TERRAIN
from rules.board.thread import CENTRES, Stretch, Thread
from rules.core.modifiers import Modifier


class Block(NamedTuple):
    text: str  # The text says what is in the way, and where.
    rules: tuple[str, ...]
    doubtful: bool = False  # The obstacle only stands in for ground whose rules the bot lacks.


class Sightline:
    """A line of sight over the ground.

    It is always traced from the higher end, so that both directions agree (A6.5).
    """

    def __init__(
        self,
        ground: Ground,
        one: Point,
        other: Point,
        floor: int = 0,
        other_floor: int = 0,
        corners: tuple[Point, Point] = CENTRES,
    ) -> None:
        """Sets the line between two ends.

        With a floor, an end is that many levels up: in its building, or at the Crest of its gully. Each of the
        `corners` is one of `geometry.CORNERS`, or the centre.
        """
        ends = (ground.level(one) + floor, one, floor), (ground.level(other) + other_floor, other, other_floor)
        (self.low, end, end_floor), (self.high, start, start_floor) = sorted(ends)
        self.floors = start_floor, end_floor
        self.ground = ground
        self.thread = Thread(ground, start, end, corners if start == one else (corners[1], corners[0]))

    def aside(self, pixels: int) -> "Sightline":
        line = Sightline(self.ground, self.thread.start, self.thread.end, *self.floors, self.thread.corners)
        line.thread.shift, line.thread.stretches = pixels, self.thread.stretches
        return line

    @cached_property
    def block(self) -> Block | None:
        return next(self._blocks(), None)

    @property
    def surely_blocked(self) -> bool:
        return any(not block.doubtful for block in self._blocks())

    @cached_property
    def hindrances(self) -> dict[Point, Modifier]:
        if self._in_a_factory:
            crossed = (each.point for each in self.thread.between if not each.passage.grazes)
            return {point: Modifier(+1, f"the factory in {self._name(point)}", "B23.741") for point in crossed}
        found = {}
        for stretch in self.thread.between:
            if hindering := [ink.terrain for ink in self.thread.inks(stretch) if self._hinders(stretch, ink)]:
                terrain = TERRAIN[min(hindering)]
                found[stretch.point] = Modifier(+1, f"{terrain} in {self._name(stretch.point)}", f"A6.7 {terrain.rule}")
        return found

    @property
    def same_level(self) -> bool:
        """Whether the two ends are on one level, or on a Continuous Slope (B.5)."""
        return self.high == self.low or self._slopes

    def hinders_a_fire_lane(self, stretch: Stretch) -> bool:
        """Whether the stretch has a Hindrance that counts against a Fire Lane (A9.222)."""
        inks = (ink for ink in self.thread.inks(stretch) if self._hinders(stretch, ink))
        return self._in_a_factory or any(ink.terrain not in ("grain", "brush", "marsh") for ink in inks)

    def is_level_with(self, point: Point) -> bool:
        return self.high == self.low == self.ground.level(point)

    def passes_below(self, stretch: Stretch, level: int, height: float) -> bool:
        """Whether an obstacle of that height, on ground of that level, would block the line in that stretch."""
        top = level + int(height)  # B10.1, B22.2: terrain rises from the hill or valley that it is on.
        if self.high == self.low:  # A6.21, B10.21, B10.22
            return level + height > self.high
        if top >= self.high or self._slopes:
            return True
        return height >= 1 and top > self.low and stretch.to_end <= max(1, self._blind_hexes(stretch, top))

    def _blind_hexes(self, stretch: Stretch, top: int) -> int:
        """How many Blind Hexes lie behind an obstacle.

        There is one more for each five hexes (A6.41) or level of drop (A6.43), and fewer from on high (A6.42).
        """
        return (top - self.low) + stretch.from_start // 5 - (self.high - top - 1)

    @cached_property
    def _slopes(self) -> bool:
        """Whether the line drops one level in every hex, which counts as staying level (B.5)."""
        if self.high - self.low != self.thread.range or any(self._upstairs):
            return False
        on_the_slope = {
            each.from_start for each in self.thread.between if each.plot.level == self.high - each.from_start
        }
        return len(on_the_slope) == self.thread.range - 1

    @property
    def _upstairs(self) -> list[bool]:
        """Whether the start, and whether the end, is on an upper floor."""
        ends = zip((self.thread.start, self.thread.end), self.floors, strict=True)
        return [bool(floor) and self.ground.terrain(point).building for point, floor in ends]

    @property
    def _in_a_factory(self) -> bool:
        thread = self.thread
        indoors = thread.stretches[0].plot.really == FACTORY and thread.corners == CENTRES
        return indoors and within_a_factory(self.ground, thread.start, thread.end)

    def _blocks(self) -> Iterator[Block]:
        thread = self.thread
        may_be_indoors = (thread.range < 2 or any(self.floors)) and thread.corners == CENTRES
        if may_be_indoors and (indoors := obstruction(thread, *self.floors)):
            yield Block(*indoors)
        if thread.range == 0 or self._in_a_factory:
            return
        for stretches, raised in ((thread.stretches[::-1], self.floors[1]), (thread.stretches, self.floors[0])):
            inside = TERRAIN[stretches[0].plot.terrain].depression and not raised
            if inside and not self._sees_out(stretches):
                point = stretches[0].point
                what = f"{self._name(point)} is too deep in the {self.ground.terrain(point)} for that line."
                yield Block(what, ("A6.3",))
        for stretch in thread.between:
            for ink in sorted(thread.inks(stretch), key=lambda ink: (-ink.level - ink.height, ink.terrain)):
                yield from self._in_the_way(stretch, ink)
        if self.high == self.low:
            yield from self._walls()
        else:
            yield from self._cliff()

    # Obstacles and hills

    def _in_the_way(self, stretch: Stretch, ink: Ink) -> Iterator[Block]:
        if self._is_obstacle(ink) and self.passes_below(stretch, ink.level, ink.height):
            terrain, where = TERRAIN[ink.terrain], self._name(stretch.point)
            if self.high > max(self.low, ink.level + int(ink.height)) and not self._slopes:
                yield self._blind(f"the {terrain} in {where}", "A6.4")._replace(doubtful=bool(ink.really))
            else:
                rule = "B19.21" if ink.level < self.ground.bank(stretch.point) and stretch.plot.also else terrain.rule
                yield Block(f"It meets the {terrain} in {where}.", ("A6.2", rule), bool(ink.really))
        if ink.level <= self.low or ink.terrain == "bridge":
            return
        if ink.level >= self.high and not self._is_own_crest(stretch, ink):
            what = f"It meets the level {ink.level} ground in {self._name(stretch.point)}."
            yield Block(what, ("B10.2",))
        elif ink.level < self.high and self._behind_crest(stretch, ink.level):
            yield self._blind(f"the crest in {self._name(stretch.point)}", "B10.23")

    def _behind_crest(self, stretch: Stretch, level: int) -> bool:
        return not self._slopes and stretch.from_start > 1 and stretch.to_end < self._blind_hexes(stretch, level)

    def _is_obstacle(self, ink: Ink) -> bool:
        if ink.terrain == "orchard":
            return self.ground.season.orchards_in_leaf and self.high > self.low and not self._slopes  # B14.2
        return ink.terrain in TERRAIN and TERRAIN[ink.terrain].los == "obstacle"

    def _is_own_crest(self, stretch: Stretch, ink: Ink) -> bool:
        """Whether this is the viewer's own hill, which does not block him where it spills into a lower hex next to him
        (B10.2).
        """
        if stretch.from_start > 1 or ink.level > self.high or self._upstairs[0]:
            return False
        beside = self.thread.beside(stretch)
        return min(stretch.plot.level, self.ground.level(beside or stretch.point)) < self.high

    def _blind(self, what: str, rule: str) -> Block:
        return Block(f"{self._name(self.thread.end)} is a Blind Hex behind {what}.", (rule,))

    def _cliff(self) -> Iterator[Block]:
        """The block that a cliff makes, if any (B11.21).

        The foot of a cliff is blind to all who are not at its edge.
        """
        end = self.thread.end
        last = [each for each in self.thread.between if each.to_end == 1 and not each.passage.grazes]
        cliffs = [each for each in last if self.ground.hexside(each.point, end).border == "cliff"]
        if last and cliffs == last and all(each.plot.level > self.low for each in last):
            yield self._blind(f"the cliff of {self._name(last[0].point)}", "B11.21")

    # Depressions

    def _sees_out(self, stretches: list[Stretch]) -> bool:
        """Whether a unit IN the first hex can be seen from the last (A6.3, B19.5)."""
        inside, *between, viewer = stretches
        floor = inside.plot.level
        advantage = (self.high if viewer.point == self.thread.start else self.low) - inside.plot.level
        if not between:  # A6.8
            above_the_bank = advantage > 0 and not TERRAIN[viewer.plot.terrain].depression
            return above_the_bank or self.ground.joined(inside.point, viewer.point)
        followed, previous = 0, inside
        for stretch in between:
            if not self.thread.crosses_at(previous, stretch, floor):
                break
            if self.ground.bank(stretch.point) <= floor:  # B19.51: it runs out of a hillside, onto lower ground.
                return True
            followed, previous = followed + 1, stretch
            if any(ink.level > floor and ink.terrain != "bridge" for ink in self.thread.inks(stretch)):
                break
        else:
            return True
        return advantage >= self.thread.range - followed

    # Walls and hedges

    def _walls(self) -> Iterator[Block]:
        start, end = self.thread.start, self.thread.end
        walls = []
        for steps in self.thread.hexsides:
            one, other = geometry.plus(start, steps[0]), geometry.plus(start, steps[1])
            if one not in (start, end) and other not in (start, end):
                border = self.ground.hexside(one, other).border
                if border in ("wall", "hedge") and self.ground.foot_of(one, other) == self.high:
                    walls.append(({one, other}, border))
        excused = self._excused([pair for pair, _ in walls]) if walls else []
        for pair, border in walls:
            if pair not in excused:
                one, other = sorted(pair)
                what = f"It meets the {border} between {self._name(one)} and {self._name(other)}."
                yield Block(what, ("B9.2",))
        for stretch in () if excused else self.thread.between:  # B9.1: its picture is thicker than the hexside.
            if min(stretch.from_start, stretch.to_end) > 1 and (wall := self._wall_in_picture(stretch)):
                yield Block(f"It meets the {wall} of {self._name(stretch.point)}.", ("B9.2",))

    def _wall_in_picture(self, stretch: Stretch) -> str | None:
        for ink in self.thread.inks(stretch):
            if ink.terrain in ("wall", "hedge") and ink.level == self.high:
                sides = (self.ground.hexside(stretch.point, other) for other in geometry.around(stretch.point))
                if any(side.border == ink.terrain for side in sides):  # The players may have taken it away.
                    return ink.terrain
        return None

    def _excused(self, walls: list[set[Point]]) -> list[set[Point]]:
        """The walls that do not block the line (B9.2).

        Such a wall runs along the line from a corner of an end hex, and two more do not meet its far end.
        """
        excused = []
        for stretch in self.thread.between:
            spine = {stretch.point, self.thread.beside(stretch)}
            if spine in walls and 1 in (stretch.from_start, stretch.to_end):
                meeting = [wall for wall in walls if wall & spine]
                excused += meeting if len(meeting) < 3 else []
        return excused

    # Hindrances

    def _hinders(self, stretch: Stretch, ink: Ink) -> bool:
        season = self.ground.season
        if ink.terrain not in CHART or CHART[ink.terrain].los != "hindrance":
            return False
        if ink.terrain == "grain" and not season.grain_stands:
            return False
        if CHART[ink.terrain].bridge:  # B6.2
            deck = stretch.plot.level
            return self.low == self.high == deck or self.low < deck <= self.high
        if self.high == self.low or self._slopes:
            return self._slopes or ink.level == self.high
        if ink.terrain == "orchard" and not season.orchards_in_leaf:  # B14.2
            return self.high == ink.level + 1 or (ink.level >= self.low and stretch.to_end == 1)
        return False

    def _name(self, point: Point) -> Hex:
        return self.ground.map.name(point) or "the next board"
