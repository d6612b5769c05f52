"""The Hex Grain that a Human Wave follows, and the hexes that lie forward along it (A25.231, A25.2311)."""

from itertools import accumulate, cycle, islice
from typing import NamedTuple

from rules.board.geometry import STEPS, Point, distance, minus, plus

LENGTH = 18  # A wave sets out within 8 hexes of its target, and has 8 MF.


class Grain(NamedTuple):
    """A line of hexes through a target. It crosses two hexsides by turns, which differ if it is an Alternate one."""

    target: Point
    sides: tuple[int, int]

    @classmethod
    def nearest(cls, target: Point, unit: Point) -> "Grain":
        """The grain that comes to the target from nearest the unit. Ties go by column and row."""

        def rank(grain: Grain) -> tuple[object, ...]:
            return min((distance(unit, point), point) for point in grain.approach), grain.approach

        pairs = ((side, (side + turn) % 6) for side in range(6) for turn in (0, 1, -1))
        return min((cls(target, sides) for sides in pairs), key=rank)

    @property
    def approach(self) -> list[Point]:
        """The hexes before the target, the nearest to it first."""
        steps = (STEPS[side] for side in islice(cycle(reversed(self.sides)), LENGTH))
        return list(accumulate(steps, minus, initial=self.target))[1:]

    def range_to(self, point: Point) -> int:
        steps = (STEPS[side] for side in islice(cycle(self.sides), LENGTH))
        return min(distance(point, each) for each in (*self.approach, *accumulate(steps, plus, initial=self.target)))

    def straight_ahead(self, point: Point) -> Point:
        """The next hex on a course parallel to the grain."""
        (x, y), ((ax, ay), (bx, by)) = minus(point, self.target), (STEPS[side] for side in self.sides)
        # This counts the steps of either kind from the target, and an odd number leaves the second kind due.
        odd = self.sides[0] != self.sides[1] and (x * (by - ay) + y * (ax - bx)) // (ax * by - ay * bx) % 2
        return plus(point, STEPS[self.sides[bool(odd)]])

    def forward(self, point: Point) -> list[Point]:
        sides = self._fan if self.sides[0] == self.sides[1] else set(self.sides)
        return [plus(point, STEPS[side]) for side in sorted(sides)]

    def forward_and_side(self, point: Point) -> list[Point]:
        return [plus(point, STEPS[side]) for side in sorted(self._fan)]

    @property
    def _fan(self) -> set[int]:
        return {(side + turn) % 6 for side in self.sides for turn in (-1, 0, 1)}
