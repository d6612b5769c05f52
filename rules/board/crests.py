"""The lips of a gully or stream, which Infantry in Crest status lines (B20.9)."""

from rules.board.bypass import next_round
from rules.board.geometry import Point
from rules.board.ground import Ground


def crest_front(ground: Ground, point: Point, faced: Point) -> list[Point]:
    """The hexes across the three front hexsides, but for any that the depression runs into (B20.91)."""
    front = (next_round(point, faced, False), faced, next_round(point, faced, True))
    return [each for each in front if not ground.joined(point, each)]


def same_bank(ground: Ground, point: Point, faced: Point) -> set[Point]:
    """The adjacent hexes, with no depression of their own, on the side of the depression that is faced (B20.93)."""
    bank = {faced}
    for clockwise in (True, False):
        hex = next_round(point, faced, clockwise)
        while hex not in bank and not ground.joined(point, hex):
            bank.add(hex)
            hex = next_round(point, hex, clockwise)
    return {each for each in bank if not ground.terrain(each).depression}
