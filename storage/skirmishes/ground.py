"""A skirmish's board. Its eastern half is the western one turned round, so that neither side has the better ground."""

from collections.abc import Iterable
from random import Random
from typing import Any

from rules.board.geometry import Point, around, distance
from rules.board.layout import Hex, single_board

ROWS = 10
HOME = 4  # A side begins within this many columns of its own edge.
# Each kind of cover comes in patches of up to this many hexes.
_PATCHES = (("woods", 4), ("woods", 3), ("grain", 5), ("orchard", 3), ("brush", 3), ("wooden", 1), ("shellholes", 1))


class Field:
    """The board, as it is drawn feature by feature. Each feature is laid in the west, and again in the east."""

    def __init__(self, draw: Random, columns: int) -> None:
        self.draw, self.columns, self.map = draw, columns, single_board(columns, ROWS)
        self.centre = columns // 2, ROWS
        self.terrain: dict[Point, str] = {}
        self.hill: list[Point] = []
        self.taken: set[Point] = {self.centre}
        self.road = self._road()
        self._take(self.road)

    def opposite(self, point: Point) -> Point:
        return self.columns - 1 - point[0], 2 * ROWS - point[1]

    def name(self, point: Point) -> Hex:
        return self.map.name(point) or ""

    def free(self, columns: range, *, from_the_centre: range = range(99)) -> Point:
        """Takes a hex that has nothing in it yet, in these columns and at that range from the centre."""
        points = ((x, y) for x in columns for y in range(3, 2 * ROWS - 2) if (x + y) % 2)
        point = self.draw.choice(
            [p for p in points if p not in self.taken and distance(p, self.centre) in from_the_centre]
        )
        self._take([point])
        return point

    def behind(self, point: Point) -> Point:
        """Takes a hex next to that one, on the side of the western edge."""
        behind = next(each for each in around(point) if each[0] < point[0] and each not in self.taken)
        self._take([behind])
        return behind

    def three_in_the_middle(self) -> list[Point]:
        """Takes the centre, and a hex to each side of it."""
        flank = self.free(range(self.centre[0] - 1, self.centre[0] + 1), from_the_centre=range(2, 3))
        return [flank, self.centre, self.opposite(flank)]

    def raise_a_hill(self) -> None:
        self.hill = [*{far for near in around(self.centre) for far in around(near)}]

    def lay(self, terrain: str, points: Iterable[Point]) -> None:
        self.terrain |= dict.fromkeys((each for point in points for each in (point, self.opposite(point))), terrain)

    def scatter_cover(self) -> None:
        for terrain, most in _PATCHES * (self.columns // 11):
            patch = [self.free(range(1, self.centre[0]))]
            for _ in range(self.draw.randrange(most)):
                if nearby := [each for each in around(patch[-1]) if self.map.name(each) and each not in self.taken]:
                    patch.append(self.draw.choice(nearby))
                    self._take(patch[-1:])
            self.lay(terrain, patch)

    def described(self, name: str) -> dict[str, Any]:
        """The board as a scenario's [ground] describes it."""
        ground: dict[str, Any] = {"name": name, "columns": self.columns}
        for point, terrain in self.terrain.items():
            ground.setdefault(terrain, []).append(self.name(point))
        ground["roads"] = [self._names(self.road), self._names(map(self.opposite, self.road))]
        return ground | ({"level": {"1": self._names(sorted(self.hill))}} if self.hill else {})

    def _names(self, points: Iterable[Point]) -> str:
        return " ".join(map(self.name, points))

    def _take(self, points: Iterable[Point]) -> None:
        self.taken |= {each for point in points for each in (point, self.opposite(point))}

    def _road(self) -> list[Point]:
        """A road that winds along the north of the board, from edge to edge."""
        road = [(0, self.draw.choice((3, 5)))]
        for x in range(1, self.columns):
            road.append((x, self.draw.choice([y for y in (road[-1][1] - 1, road[-1][1] + 1) if 2 <= y <= 5])))
        return road
