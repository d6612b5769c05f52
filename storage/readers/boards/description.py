"""A board that is described in TOML, as the built-in maps are. docs/boards.md has the format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import msgspec

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import Map, single_board
from rules.board.sheet import FACTORY, ROWHOUSE, Hexside, HexTerrain
from rules.board.terrain import BORDERS, HIGHEST, LOWEST, TERRAIN
from rules.core.refusal import Refused, read_number, unknown
from rules.core.text import quoted, tidy
from rules.units.columns import MAX_NAME
from storage.readers.script import at_place
from storage.readers.toml_text import lower_keys, reading, words_in

MOST_COLUMNS, MOST_ROWS = 65, 20
MOST_WORDS = 5000
AREAS = {
    **{name: name for name in ("woods", "grain", "brush", "orchard", "marsh", "water", "crag", "graveyard")},
    "shellholes": "shellhole",
    "rubble": "stone-rubble",
}
BUILDINGS = {"stone": "stone-building", "wooden": "wooden-building"}
DEPRESSIONS = {"streams": "stream", "gullies": "gully"}
BORDER_KEYS = {f"{name}s": name for name in BORDERS}
BUILDING_KEYS = ("stairwells", "factories", "rowhouses")
KEYS = (
    "name",
    "columns",
    "rows",
    *AREAS,
    *BUILDINGS,
    *BUILDING_KEYS,
    *DEPRESSIONS,
    "roads",
    "one-lane",
    *BORDER_KEYS,
    "level",
)
Words = list[str] | str


@dataclass
class Description:
    name: str
    columns: int
    rows: int
    levels: dict[Point, int] = field(default_factory=dict)  # The levels are of the ground around any stream or water.
    areas: dict[Point, str] = field(default_factory=dict)
    buildings: list[tuple[str, list[Point]]] = field(default_factory=list)
    stairwells: set[Point] = field(default_factory=set)
    factories: set[Point] = field(default_factory=set)  # Every hex of each factory is here.
    rowhouses: set[tuple[Point, Point]] = field(default_factory=set)
    depressions: list[tuple[str, list[Point]]] = field(default_factory=list)
    roads: list[list[Point]] = field(default_factory=list)  # Like depressions, roads may run on off the board.
    one_lane: set[Point] = field(default_factory=set)
    borders: dict[tuple[Point, Point], str] = field(default_factory=dict)

    @property
    def map(self) -> Map:
        return single_board(self.columns, self.rows)

    def plots(self) -> dict[Point, HexTerrain]:
        names = self.areas | {point: name for name, hexes in self.buildings for point in hexes}
        sunk: dict[Point, str] = {}
        for name, hexes in self.depressions:
            for point in (point for point in hexes if names.get(point) != "water"):
                if sunk.setdefault(point, name) != name and self.map.name(point):
                    raise Refused(f"{self.map.name(point)} cannot be both stream and gully.")
        paved = {point for road in self.roads for point in road}
        plots = {}
        for point in filter(self.map.name, {*names, *sunk, *paved, *self.levels}):
            name, also = (sunk[point], names.get(point, "")) if point in sunk else (names.get(point, "open"), "")
            if also not in ("", "woods", "brush"):
                raise Refused(f"{self.map.name(point)} cannot be both {TERRAIN[name]} and {TERRAIN[also]}.")
            if point in paved and (TERRAIN[name].building or TERRAIN[name].rubble):
                raise Refused(f"In roads: {self.map.name(point)} is {TERRAIN[name]}, so no road runs through it.")
            if point in paved and TERRAIN[name].lies < 0:
                name, also = "one-lane-bridge" if point in self.one_lane else "bridge", ""
            elif point in paved:
                name = {"open": "road", "woods": "woods-road"}.get(name, name)
            level, really = self.levels.get(point, 0) + TERRAIN[name].lies, FACTORY if point in self.factories else ""
            plots[point] = HexTerrain(name, level, also, really=really, stairwell=point in self.stairwells)
        for point in self.one_lane:
            if point not in plots or not TERRAIN[plots[point].terrain].bridge:
                raise Refused(f"In one-lane: {self.map.name(point)} is no bridge, for no road crosses water there.")
        return plots

    def hexsides(self) -> dict[Point, Hexside]:
        roads = {geometry.plus(*pair) for road in self.roads for pair in pairwise(road)}
        cuts = {geometry.plus(*pair) for _, hexes in self.depressions for pair in pairwise(hexes)}
        borders = {geometry.plus(*pair): name for pair, name in self.borders.items()}
        sides = {key: Hexside(borders.get(key, ""), key in roads, key in cuts) for key in {*roads, *cuts, *borders}}
        return sides | {geometry.plus(*pair): Hexside(really=ROWHOUSE) for pair in self.rowhouses}

    def height_of(self, hexes: list[Point]) -> float:
        """How high the building with these hexes stands (B23.21, B23.22, B23.23, B23.74)."""
        if not self.stairwells.isdisjoint(hexes):
            return 2.5
        return 1.5 if hexes[1:] or hexes[0] in self.factories else 1


def read_description(data: dict[str, Any]) -> Description:
    data = lower_keys({key.replace("_", "-"): value for key, value in data.items()})
    board = _blank(data)
    for key in sorted(data.keys() - set(KEYS)):
        raise unknown("board key", key, KEYS)
    with reading("board"):
        reader = _Reader(board, data)
        reader.read_levels()
        reader.read_terrain()
        reader.read_buildings()
        reader.read_lines()
    board.plots()  # It refuses a hex whose terrains do not go together.
    return board


def _blank(data: Mapping[str, Any]) -> Description:
    name = tidy(data["name"]) if isinstance(data.get("name"), str) else ""
    if not name or len(name) > MAX_NAME:
        raise Refused(f'A board needs a name of up to {MAX_NAME} characters, on a line like name = "Mill Ridge".')
    columns = int(read_number(str(data.get("columns", 33)), "columns", 3, MOST_COLUMNS))
    if columns % 2 == 0:
        raise Refused(f"columns must be an odd number, so that both ends are alike, and not {columns}.")
    return Description(name, columns, int(read_number(str(data.get("rows", 10)), "rows", 2, MOST_ROWS)))


class _Reader:
    def __init__(self, board: Description, data: Mapping[str, Any]) -> None:
        self.board, self.data, self.words = board, data, 0
        self.filled: dict[Point, str] = {}

    def read_levels(self) -> None:
        table = self.data.get("level", {})
        with at_place("level"):
            if not isinstance(table, dict) or any(isinstance(hexes, dict) for hexes in table.values()):
                raise Refused('under the line [level], write each whole level and its hexes, like 1 = "K5 K6".')
            for key in table.keys() & set(KEYS):
                raise Refused(f"{key} has slipped under [level]. Move it above that line.")
            levels = {int(read_number(key, "A level", LOWEST + 1, HIGHEST)): hexes for key, hexes in table.items()}
            for level in sorted(levels, key=abs):  # A summit may be listed with the levels below it too.
                for point in self._hexes(_texts(levels[level])):
                    if self.board.levels.get(point, 0) * level < 0:
                        raise Refused(f"{self.board.map.name(point)} cannot be both above and below level 0.")
                    self.board.levels[point] = level

    def read_terrain(self) -> None:
        for key, name in AREAS.items():
            for group in self._groups(key):
                self.board.areas |= dict.fromkeys(self._fill(group, name), name)
        for key, name in BUILDINGS.items():
            for group in self._groups(key):
                self.board.buildings += [(name, part) for part in _connected(self._fill(group, name))]
        self.board.one_lane = {point for group in self._groups("one-lane") for point in group}

    def read_buildings(self) -> None:
        board = self.board
        for point in (point for group in self._groups("stairwells") for point in group):
            self._building("stairwells", point)
            board.stairwells.add(point)
        for point in (point for group in self._groups("factories") for point in group):
            board.factories.update(self._building("factories", point))
        for word, (one, other) in self._hexsides("rowhouses"):
            if other not in self._building("rowhouses", one) or one in board.factories:
                raise Refused(f"In rowhouses: {quoted(word)} must lie within one building, which is no factory.")
            board.rowhouses.add((one, other))

    def _building(self, key: str, point: Point) -> list[Point]:
        """The hexes of the building that a key names by one of them."""
        for _, hexes in self.board.buildings:
            if point in hexes:
                return hexes
        raise Refused(f"In {key}: {self.board.map.name(point)} has no building. List it under stone or wooden.")

    def read_lines(self) -> None:
        board = self.board
        board.roads = [self._chain("roads", group) for group in self._groups("roads")]
        for key, name in DEPRESSIONS.items():
            board.depressions += [(name, self._chain(key, group)) for group in self._groups(key)]
        for key, name in BORDER_KEYS.items():
            for word, pair in self._hexsides(key):
                if (other := board.borders.setdefault(pair, name)) != name:
                    with at_place(key):
                        raise Refused(f"{quoted(word)} cannot be both a {other} and a {name}.")

    def _hexsides(self, key: str) -> list[tuple[str, tuple[Point, Point]]]:
        """Each hexside under a key, as it is written and as its two hexes."""
        found = []
        with at_place(key):
            listed = _listed(self.data.get(key, []))
            for word in words_in(["-".join(each) if isinstance(each, list) else each for each in listed]):
                pair = self._hexes(word.replace("/", "-").split("-"))
                if len(pair) != 2 or geometry.distance(*pair) != 1:
                    raise Refused(f"{quoted(word)} is no hexside. Name the two hexes that share it, like K3-K4.")
                found.append((word, (min(pair), max(pair))))
        return found

    def _groups(self, key: str) -> Iterator[list[Point]]:
        with at_place(key):
            groups = [self._hexes(group) for group in _texts(self.data.get(key, []))]
        return filter(None, groups)

    def _hexes(self, words: Words) -> list[Point]:
        self.words += len(names := words_in(words))
        if self.words > MOST_WORDS:
            raise Refused(f"That board is over the limit of {MOST_WORDS:,} hexes named.")
        return [self.board.map.point(name) for name in names]

    def _fill(self, hexes: list[Point], name: str) -> list[Point]:
        for point in hexes:
            if (other := self.filled.setdefault(point, name)) != name:
                raise Refused(f"{self.board.map.name(point)} cannot be both {TERRAIN[other]} and {TERRAIN[name]}.")
        return hexes

    def _chain(self, key: str, hexes: list[Point]) -> list[Point]:
        """The points of a line of hexes. An end that is on the board's edge runs on off it."""
        name = self.board.map.name
        if len(hexes) < 2:
            raise Refused(f'In {key}: {name(hexes[0])} stands alone. Write each as one text, like "K5 K6 L6".')
        for one, other in pairwise(hexes):
            if geometry.distance(one, other) != 1:
                raise Refused(f"In {key}: {name(other)} is not next to {name(one)}.")
        return [*self._beyond(hexes[0], hexes[1]), *hexes, *self._beyond(hexes[-1], hexes[-2])]

    def _beyond(self, end: Point, inner: Point) -> list[Point]:
        straight_on = geometry.plus(end, geometry.minus(end, inner))
        outside = [point for point in geometry.around(end) if not self.board.map.name(point)]
        return sorted(outside, key=lambda point: geometry.distance(point, straight_on))[:1]


def _listed(value: object) -> list[Words]:
    try:
        listed: list[Words] = msgspec.convert([value] if isinstance(value, str) else value, list[Words])
    except msgspec.ValidationError:
        raise Refused('write hexes between quotation marks, like "K5 K6".') from None
    return listed


def _texts(value: object) -> list[str]:
    """The groups of hexes in a value, each as text. Each group of hexes may be one text, or a list of its own."""
    return [" ".join(words_in(group)) for group in _listed(value)]


def _connected(hexes: list[Point]) -> list[list[Point]]:
    """The hexes in groups that touch. Hexes that are written together and touch make one building."""
    parts: list[list[Point]] = []
    for point in dict.fromkeys(hexes):
        touching = [part for part in parts if any(geometry.distance(point, other) == 1 for other in part)]
        parts = [part for part in parts if part not in touching]
        parts.append([*(other for part in touching for other in part), point])
    return parts
