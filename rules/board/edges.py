"""The four edges of a map."""

from functools import lru_cache
from typing import Literal

from rules.board.layout import Hex, Map

MapSide = Literal["top", "right", "bottom", "left"]
MAP_SIDES: tuple[MapSide, ...] = ("top", "right", "bottom", "left")


@lru_cache(maxsize=16)
def every_hex(map: Map) -> frozenset[Hex]:
    points = (
        (x, y)
        for each in map.boards
        for x in range(each.left, each.right + 1)
        for y in range(each.top, each.bottom + 1)
    )
    return frozenset(hex for x, y in points if (x + y) % 2 and (hex := map.name((x, y))))


@lru_cache(maxsize=16)
def edges_of(map: Map) -> dict[MapSide, frozenset[Hex]]:
    """The hexes of each edge: the outermost column, or each column's outermost hex."""
    columns: dict[int, list[Hex]] = {}
    for hex in sorted(every_hex(map), key=map.point):
        columns.setdefault(map.point(hex)[0], []).append(hex)
    return {
        "top": frozenset(column[0] for column in columns.values()),
        "right": frozenset(columns[max(columns)]),
        "bottom": frozenset(column[-1] for column in columns.values()),
        "left": frozenset(columns[min(columns)]),
    }
