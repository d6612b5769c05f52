"""Directions in words. North is the next lower row."""

from math import atan2, pi, sqrt

from rules.board import geometry
from rules.board.layout import Hex, Map
from rules.core.text import fold

POINTS = {
    "n": "north",
    "ne": "northeast",
    "e": "east",
    "se": "southeast",
    "s": "south",
    "sw": "southwest",
    "w": "west",
    "nw": "northwest",
}


def read_direction(word: str) -> str | None:
    """The point of the compass that the word names, in full."""
    name = fold(word)
    return POINTS.get(name) or (name if name in POINTS.values() else None)


def exits(map: Map, hex: Hex) -> dict[str, Hex]:
    """The hex's neighbours on the map by direction, clockwise from north."""
    ring = zip(geometry.DIRECTIONS, geometry.around(map.point(hex)), strict=True)
    return {POINTS[way]: name for way, point in ring if (name := map.name(point))}


def bearing(map: Map, here: Hex, there: Hex) -> str:
    """The nearest of the eight compass points. A column is as wide as √3 half hexes are high."""
    across, down = geometry.minus(map.point(there), map.point(here))
    eighths = round(atan2(across * sqrt(3), -down) / (pi / 4))
    return list(POINTS.values())[eighths % len(POINTS)]


def facing(hexspine: int) -> str:
    return POINTS[geometry.HEXSPINES[hexspine]]
