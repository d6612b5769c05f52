"""A line of sight, with all that blocks or hinders it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product

from rules.board import geometry
from rules.board.corner import Corner
from rules.board.geometry import Point
from rules.board.ground import Ground
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import hexside_tem
from rules.board.sightline import Block, Sightline
from rules.board.thread import Stretch
from rules.core.lines import Line
from rules.core.modifiers import Modifier, total
from rules.core.text import series
from rules.engine.blasts import BLAST_HEIGHT, battery_of, blast_of, hinders
from rules.engine.game import Game
from rules.sight.corners import corners_of, is_off_centre, levels_up, skirting_of
from rules.sight.loopholes import shut_in
from rules.sight.smoke import smoke_height, smoke_in
from rules.units.counters import Counter, VehicleOrWreck, Wreck
from rules.units.markers import Marker
from rules.units.places import Locatable, hex_of, location_of

BLOCKING_HINDRANCE = 6  # B.10
_traced = lru_cache(maxsize=256)(Sightline)  # The same few lines are tried by each weapon, and at each step.


def at_rest(game: Game, vehicle: VehicleOrWreck) -> bool:
    """Whether a vehicle or wreck is still enough to hide behind (D9.3, D9.4)."""
    did = vehicle.activity
    moved = did.was_in_motion or any(hex != vehicle.hex for hex in vehicle.path)
    return not (vehicle.has(Marker.DUG_IN, Marker.MOTION) or (moved and game.phase in ("MPh", "DFPh", "AFPh")))


@dataclass(frozen=True)
class Sight:
    """A line of sight from one Location's centre to another's. Each end is a counter, a Location or a hex.

    A counter in Bypass is at a corner instead, and one in Crest status is a level up.
    On an own board no obstacle blocks the line, for that is on trust.
    """

    game: Game
    from_: Locatable
    to: Locatable
    fire_lane: bool = False
    counts_terrain: bool = True  # Without this, only wrecks, AFV and smoke hinder.
    thread: Sightline | None = None  # The line follows this thread, in place of the one from centre to centre.

    @property
    def firer(self) -> Hex:
        return hex_of(self.from_)

    @property
    def target(self) -> Hex:
        return hex_of(self.to)

    @cached_property
    def floors(self) -> tuple[int, int]:
        """The floor of the firer, and that of the target. A Crest counts as one, except within its own hex."""
        if self.firer == self.target:
            return location_of(self.from_).floor, location_of(self.to).floor
        return levels_up(self.game, self.from_), levels_up(self.game, self.to)

    @cached_property
    def line(self) -> Sightline:
        """The line that is traced. Of several to Infantry in Bypass, it is the best for the firer (A4.34)."""
        if self.thread:
            return self.thread
        if not any(isinstance(end, Corner) or is_off_centre(self.game, end) for end in (self.from_, self.to)):
            return _traced(self.game.ground, *self._ends, *self.floors)
        pairs = product(self._spots(self.from_, self.target), self._spots(self.to, self.firer))
        lines = [_traced(self.game.ground, *self._ends, *self.floors, corners) for corners in pairs]
        return min(lines, key=lambda line: replace(self, thread=line)._handicap) if lines[1:] else lines[0]

    def _spots(self, end: Locatable, other: Hex) -> list[Point]:
        """The corners that the line may end at. The centre will do if the line crosses a Bypassed hexside first."""
        point, way = self.game.map.point, skirting_of(self.game, end)
        spots = [geometry.corner_between(*map(point, corner)) for corner in corners_of(self.game, end)]
        if way and any(
            geometry.touches_hexside(point(other), point(way.hex), point(way.hex), point(side)) for side in way.sides
        ):
            spots.append(geometry.CENTRE)
        return spots or [geometry.CENTRE]

    @property
    def _handicap(self) -> tuple[bool, int]:
        wall = hexside_tem(self.game.ground, *self._ends[::-1], floor=self.floors[0], corner=self.corner)
        return not self.clear, wall.value + total(self.hindrances)

    @property
    def corner(self) -> Point:
        """The corner of the target's hex that the line ends at, or else the centre."""
        thread = self.line.thread
        return thread.corners[thread.end == self._ends[1]]

    @cached_property
    def _ends(self) -> tuple[Point, Point]:
        return self.game.map.point(self.firer), self.game.map.point(self.target)

    @cached_property
    def range(self) -> int:
        return geometry.distance(*self._ends)

    @property
    def block(self) -> Block | None:
        block = (shut_in(self.game, self.from_, self.to) or self.line.block) if self.game.battle else None
        return None if block and self._below_the_windows else block

    @property
    def _below_the_windows(self) -> bool:
        """Whether one end is a vehicle in Bypass of the other's building, and so in view of every floor (A7.211)."""
        ends = (self.game.holder_or_self(end) for end in (self.from_, self.to) if isinstance(end, Counter))
        vehicles = (self.game.holder_or_self(end) for end in ends)
        return self.firer == self.target and any(isinstance(each, VehicleOrWreck) and each.bypass for each in vehicles)

    @property
    def clear(self) -> bool:
        return not self.block and total(self.hindrances) < BLOCKING_HINDRANCE

    @property
    def close(self) -> bool:
        """Whether a pixel either way would block a clear line, or clear a blocked one (A6.1)."""
        if not self.game.battle or self.line.thread.reads_no_picture:
            return False
        aside = (replace(self, thread=self.line.aside(pixels)) for pixels in (-1, 1))
        return any(other.clear != self.clear for other in aside)

    @cached_property
    def hindrances(self) -> list[Modifier]:
        """The worst Hindrance at each range (A6.7), nearest first. A line that an obstacle blocks has none."""
        if self.block:
            return []
        worst: dict[int, list[Modifier]] = {}
        for stretch in sorted(self.line.thread.stretches, key=lambda stretch: stretch.point):
            if (hex := self.game.map.name(stretch.point)) and self._may_hinder(hex, stretch):
                here = [self._terrain(stretch), self._smoke(hex, stretch), self._wrecks_and_afv(hex, stretch)]
                if any(here):
                    range = geometry.distance(self._ends[0], stretch.point)
                    worst[range] = max(worst.get(range, []), list(filter(None, here)), key=total)
        return [*(modifier for range in sorted(worst) for modifier in worst[range]), *self._blasts()]

    def _may_hinder(self, hex: Hex, stretch: Stretch) -> bool:
        """Whether the hex is worth a closer look. Most have no Hindrance, counter or smoke."""
        game = self.game
        has_terrain = self.counts_terrain and stretch.point in self.line.hindrances
        return has_terrain or hex in game.stacks or bool(game.smoke or game.blazes or game.drifting)

    def _blasts(self) -> list[Modifier]:
        """The Hindrance of each HE Concentration, which is +1 however many of its hexes are in the way (C1.57)."""
        game, found = self.game, []
        for ffe in (each for each in game.ffes if hinders(game, each) and not self.fire_lane):
            blast = set(map(game.map.point, blast_of(game, ffe)))
            if any(each.point in blast and self._is_in_the_bursts(each) for each in self.line.thread.stretches):
                found.append(Modifier(+1, f"the fire of {battery_of(game, ffe)}", "C1.57"))
        return found

    def _is_in_the_bursts(self, stretch: Stretch) -> bool:
        if floors := [floor for end, floor in zip(self._ends, self.floors, strict=True) if end == stretch.point]:
            return min(floors) < BLAST_HEIGHT
        return self.line.passes_below(stretch, stretch.plot.level, BLAST_HEIGHT)

    def explained(self) -> list[Line]:
        """Whatever blocks or hinders the line of sight, a sentence for each."""
        if block := self.block:
            return [Line(block.text, block.rules)]
        lines = [Line(f"+{each.value} for {each.why}.", each.rules) for each in self.hindrances]
        if not self.clear:
            lines.append(Line(f"+{BLOCKING_HINDRANCE} or more blocks the line of sight.", ("B.10",)))
        return lines

    def _terrain(self, stretch: Stretch) -> Modifier | None:
        counts = self.counts_terrain and (not self.fire_lane or self.line.hinders_a_fire_lane(stretch))
        return self.line.hindrances.get(stretch.point) if counts else None

    def _smoke(self, hex: Hex, stretch: Stretch) -> Modifier | None:
        if self.fire_lane or not (smoke := smoke_in(self.game, hex, self.line.high)):
            return None
        height = smoke_height(self.game, hex)  # A24.4: a floor at that height is above the smoke.
        if hex == self.firer and self.floors[0] < height:
            return Modifier(smoke + 1, f"firing from the smoke in {hex}", "A24.8 B25.2")
        at_an_end = hex in (self.firer, self.target)
        into_it = hex == self.target and self.floors[1] < height
        if into_it or (not at_an_end and self.line.passes_below(stretch, stretch.plot.level, height)):
            return Modifier(smoke, f"smoke in {hex}", "A24.2 B25.2")
        return None

    def _wrecks_and_afv(self, hex: Hex, stretch: Stretch) -> Modifier | None:
        if hex in (self.firer, self.target):
            return None
        vehicles = [vehicle for vehicle in self.game.in_hex(hex, VehicleOrWreck) if self._hinders(vehicle)]
        if not vehicles or not self.line.is_level_with(stretch.point) or not self._seen_from_both_ends(stretch.point):
            return None
        rule = "D9.4"
        if any(vehicle.has(Marker.BURNING) for vehicle in vehicles):
            rule += " A9.22" if self.fire_lane else " B25.63"
        return Modifier(+1, f"{series(vehicles)} in {hex}", rule)

    def _hinders(self, vehicle: VehicleOrWreck) -> bool:
        point, clear_air = self.game.map.point, self.fire_lane or self.game.wind == "heavy"
        return (
            (isinstance(vehicle, Wreck) or vehicle.armored)
            and (clear_air or not vehicle.has(Marker.BURNING))
            and at_rest(self.game, vehicle)
            and (not vehicle.bypass or geometry.touches_hexside(*self._ends, point(vehicle.hex), point(vehicle.bypass)))
        )

    def _seen_from_both_ends(self, point: Point) -> bool:
        """Whether both ends have a line of sight to this hex (D9.4)."""
        ends = zip(self._ends, self.floors, strict=True)
        return not self.game.battle or not any(_traced(self.game.ground, end, point, up, 0).block for end, up in ends)


def is_blocked(game: Game, one: Location | Hex, other: Location | Hex) -> bool:
    """Whether an obstacle lies between two Locations. A side asks this of many pairs, so the answers are kept."""
    return game.battle and is_blocked_on(game.ground, one, other)


@lru_cache(maxsize=16384)
def is_blocked_on(ground: Ground, one: Location | Hex, other: Location | Hex) -> bool:
    """Whether an obstacle on that ground lies between two Locations."""
    start, end = location_of(one), location_of(other)
    return bool(_traced(ground, ground.map.point(start.hex), ground.map.point(end.hex), start.floor, end.floor).block)
