"""Lines of sight to the two ends of a hexside (A8.15)."""

from functools import lru_cache

from rules.board import geometry
from rules.board.geometry import CENTRE, CORNERS, Passage, Point
from rules.board.ground import Ground
from rules.board.sheet import Ink
from rules.board.sightline import Sightline
from rules.board.thread import Stretch, Thread


class HexsideThread(Thread):
    """The thread from a viewer to one end of the side that two `hexes` share.

    The rubble, walls and hedges of those two hexes give a TEM, and do not block it.
    """

    def __init__(self, plain: Thread, viewer: Point, hexes: tuple[Point, Point]) -> None:
        super().__init__(plain.ground, plain.start, plain.end, plain.corners)
        self.viewer, self.hexes = viewer, hexes

    def _point(self, step: Point) -> Point:
        return geometry.plus(self.start, step)

    @property
    def _on_the_way(self) -> tuple[Passage, ...]:
        """The passages short of the corner, those through rubble included."""
        return tuple(each for each in super()._passages if each.leaves > 0 and each.enters < 1)

    @property
    def rubble_crossed(self) -> list[Point]:
        crossed = (self._point(each.step) for each in self._on_the_way)
        return [each for each in crossed if each in self.hexes and each != self.viewer and self._is_rubble(each)]

    def _is_rubble(self, point: Point) -> bool:
        return self.ground.terrain(point).rubble

    @property
    def own_hexsides_crossed(self) -> list[tuple[Point, Point]]:
        """The sides of the two hexes that the thread touches on its way."""
        sides = ((self._point(one), self._point(other)) for one, other in geometry.hexsides_along(self._on_the_way))
        return [side for side in sides if any(each in self.hexes for each in side)]

    @property
    def _passages(self) -> tuple[Passage, ...]:
        first, *between, last = super()._passages
        rubble = self.rubble_crossed
        return (first, *(each for each in between if self._point(each.step) not in rubble), last)

    def inks(self, stretch: Stretch) -> set[Ink]:
        """A hill does not hide a hexside of its own first hexes from below, any more than it hides their centres."""
        inks = super().inks(stretch)
        if stretch.point not in self.hexes:
            return inks
        hill = range(self.ground.level(self.viewer) + 1, level_of_hexside(self.ground, *self.hexes) + 1)
        return {ink for ink in inks if ink.level not in hill or ink.height >= 1}

    @property
    def hexsides(self) -> tuple[tuple[Point, Point], ...]:
        return tuple(side for side in super().hexsides if not any(self._point(step) in self.hexes for step in side))


def level_of_hexside(ground: Ground, one: Point, other: Point) -> int:
    """The level at which a unit crosses the hexside: that of its lower hex, but above a gully that it leaves."""
    along_a_gully = all(ground.terrain(point).depression for point in (one, other)) and ground.joined(one, other)
    return min(ground.level(one), ground.level(other)) if along_a_gully else ground.foot_of(one, other)


@lru_cache(maxsize=4096)
def lines_to_hexside(ground: Ground, viewer: Point, floor: int, hexes: tuple[Point, Point]) -> list[Sightline]:
    """The lines to both ends of the side that two hexes share. That may be in sight though one of them is Blind."""
    level, lines = level_of_hexside(ground, *hexes), list[Sightline]()
    for hex, other in (hexes, hexes[::-1]):
        if hex == viewer or (lines and not any(line.block for line in lines)):
            continue
        if ground.level(hex) <= level or other == viewer:
            side, up = geometry.side_towards(hex, other), max(level - ground.level(hex), 0)
            lines = [Sightline(ground, viewer, hex, floor, up, (CENTRE, CORNERS[end])) for end in (side - 1, side)]
            for line in lines:
                line.thread = HexsideThread(line.thread, viewer, hexes)
    return lines


def sides_at_the_ends(viewer: Point, entered: Point, left: Point) -> list[tuple[Point, Point]]:
    """The hexsides whose walls shelter a unit at either end of the side that it has crossed (B9.42).

    A hexside counts if the line runs along it to the corner, or if the line comes to the corner through the hex that
    lies across it from the unit.
    """
    sides = []
    for third in (each for each in geometry.around(entered) if geometry.distance(each, left) == 1):
        # The line comes through whichever of the three hexes is nearest the viewer, or else between two that tie.
        away = {hex: 3 * (hex[0] - viewer[0]) ** 2 + (hex[1] - viewer[1]) ** 2 for hex in (entered, left, third)}
        through = [hex for hex in away if away[hex] == min(away.values())]
        sides += [(entered, hex) for hex in through if hex != entered]
        sides += [(left, third)] if through == [left, third] else []
    return sides
