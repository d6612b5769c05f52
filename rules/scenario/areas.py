"""The hexes that a card means by an area (A2.3). docs/cards.md has the forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct, field

from rules.board.buildings import building_hexes
from rules.board.edges import MAP_SIDES, MapSide, edges_of, every_hex
from rules.board.layout import Hex, board_name, column_name, column_number
from rules.board.terrain import TERRAIN
from rules.core.refusal import Refused, read_choice, read_number, unknown
from rules.core.text import quoted, series
from rules.engine.card import Area
from rules.engine.game import Game

_COMPASS_EDGES = ("north", "east", "south", "west")
Words = str | int | list[str | int]

_COLUMN = r"((?P<{0}>[a-z])(?P={0}){{0,7}})([0-9]{{1,3}})"
_RANGE = re.compile(f"{_COLUMN.format('a')}-{_COLUMN.format('b')}")
_KINDS = ("road", *dict.fromkeys(each.kind for each in TERRAIN.values()))


class AreaTable(Struct, frozen=True, forbid_unknown_fields=True):
    """An area by its conditions, all of which must hold, each for any of its values."""

    hexes: Words | None = None
    except_: Words | None = field(default=None, name="except")
    board: Words | None = None
    level: Words | None = None
    terrain: Words | None = None
    buildings: Words | None = None
    edge: Words | None = None
    within: int | None = None
    of: Words | None = None


Written = Words | AreaTable


def words_of(value: Words) -> list[str]:
    text = " ".join(map(str, value if isinstance(value, list) else [value]))
    return re.sub(" ?[-–] ?(?=[0-9]*[a-z])", "-", text.lower()).replace(",", " ").split()


def area_named(game: Game, text: str) -> Area:
    """The hexes of a text that lists hexes, ranges and the card's names. With none, it is the whole map."""
    words = words_of(text)
    if len(words) == 1 and words[0] in game.card.areas:
        return game.card.areas[words[0]]
    return Areas(game).read(text) if words else every_hex(game.map)


class Areas:
    """Reads areas on a game's map. `written` has the names that are not yet in its card."""

    def __init__(self, game: Game, written: Mapping[str, Written] | None = None, north: MapSide = "top") -> None:
        self.game, self.map, self.written, self.north = game, game.map, written or {}, north
        self._known = dict(game.card.areas)
        self._reading: list[str] = []

    def read(self, area: Written) -> Area:
        if isinstance(area, AreaTable):
            return every_hex(self.map).intersection(*self._conditions(area))
        return frozenset(hex for word in words_of(area) for hex in self._word(word))

    def _word(self, word: str) -> Iterable[Hex]:
        if word in self._known or word in self.written:
            return self._named(word)
        if not word[-1].isdigit():
            raise unknown("area", word, [*self._known, *self.written], "Name it under [areas].")
        for boards, rest in self._boards_of(word):
            if (ends := _RANGE.fullmatch(rest) or _RANGE.fullmatch(f"{rest}-{rest}")) is None:
                continue
            columns = sorted(column_number(ends[place]) for place in (1, 4))
            rows = sorted(int(ends[place]) for place in (3, 6))
            if found := list(self._in_range(boards, range(columns[0], columns[1] + 1), range(rows[0], rows[1] + 1))):
                return found
        raise Refused(f"{quoted(word)} is no hex or range of this map. They look like K5 and C0-F6.")

    def _named(self, name: str) -> Area:
        if name in self._reading:
            raise Refused(f"The area {quoted(name)} is described by way of itself.")
        if name not in self._known:
            self._reading.append(name)
            self._known[name] = self.read(self.written[name])
            self._reading.pop()
        return self._known[name]

    def _boards_of(self, word: str) -> Iterator[tuple[list[str], str]]:
        """Each way to take a word as some boards and what follows their name. A bare hex is on every board."""
        names = [board.name for board in self.map.boards]
        word = board_name(word)
        for name in sorted(filter(None, names), key=len, reverse=True):
            if word.startswith(name):
                yield [name], word.removeprefix(name).replace(f"-{name}", "-")
        yield names, word

    def _in_range(self, boards: list[str], columns: range, rows: range) -> Iterator[Hex]:
        for board in (each for each in self.map.boards if each.name in boards):
            for column in range(max(columns.start, board.first), min(columns.stop, board.last + 1)):
                points = (board.locate(f"{column_name(column)}{row}") for row in rows if row <= board.height)
                yield from (hex for point in points if point and (hex := self.map.name(point)))

    def _conditions(self, table: AreaTable) -> Iterator[Iterable[Hex]]:
        if (table.within is None) != (table.of is None):
            raise Refused('within and of go together, like { within = 2, of = "K5" }.')
        readers: tuple[tuple[Words | None, Callable[[Words], Iterable[Hex]]], ...] = (
            (table.hexes, self.read),
            (table.except_, lambda area: every_hex(self.map) - self.read(area)),
            (table.board, self._on_boards),
            (table.level, self._at_levels),
            (table.terrain, self._of_terrain),
            (table.buildings, self._of_buildings),
            (table.edge, self._on_edges),
            (table.of, lambda area: self.map.within(table.within or 0, self.read(area))),
        )
        return (reader(value) for value, reader in readers if value is not None)

    def _on_boards(self, value: Words) -> Iterator[Hex]:
        """The hexes of these boards, less the half-hexes that they share with another (A2.3)."""
        laid = [board.name for board in self.map.boards]
        if not (laid := list(filter(None, laid))):
            raise Refused("This map has no numbered boards. Leave out board.")
        listed = {read_choice(board_name(word), "board of this map called", laid) for word in words_of(value)}
        for hex in every_hex(self.map):
            if all(board.name in listed for board in self.map.boards_under(self.map.point(hex))):
                yield hex

    def _at_levels(self, value: Words) -> Iterator[Hex]:
        levels = {read_number(word, "level", -9, 9) for word in words_of(value)}
        return (hex for hex in every_hex(self.map) if self.game.ground.level(self.map.point(hex)) in levels)

    def _of_terrain(self, value: Words) -> Iterator[Hex]:
        wanted = {read_choice(word, "terrain", (*TERRAIN, *_KINDS)) for word in words_of(value)}
        ground = self.game.ground
        for hex in every_hex(self.map):
            point = self.map.point(hex)
            if any(each.name in wanted or each.kind in wanted - {*TERRAIN} for each in ground.terrains(point)) or (
                "road" in wanted and ground.roads_from(point)
            ):
                yield hex

    def _of_buildings(self, value: Words) -> Iterator[Hex]:
        for word in words_of(value):
            if not (found := [each for hex in self.read(word) for each in building_hexes(self.game.ground, hex)]):
                raise Refused(f"There is no building in {word.upper() if word[-1].isdigit() else word}.")
            yield from found

    def _on_edges(self, value: Words) -> Iterator[Hex]:
        for word in words_of(value):
            turns = _COMPASS_EDGES.index(read_choice(word, "edge", _COMPASS_EDGES)) + MAP_SIDES.index(self.north)
            yield from edges_of(self.map)[MAP_SIDES[turns % len(MAP_SIDES)]]


def in_words(area: Written, joined_by: str = "and") -> str:
    """An area as `card` tells it."""
    if not isinstance(area, AreaTable):
        return series((word.upper() if word[-1].isdigit() else word for word in words_of(area)), joined_by)
    phrases = (
        (area.hexes, "{}"),
        (area.buildings, "the buildings of {}"),
        (area.terrain, "{} hexes"),
        (area.level, "at level {}"),
        (area.edge, "on the {} edge"),
        (area.board, "of board {}"),
        (area.of, f"within {area.within} of {{}}"),
        (area.except_, "but for {}"),
    )
    any_of = (area.terrain, area.level, area.edge, area.board, area.of)
    given = ((value, phrase) for value, phrase in phrases if value is not None)
    said = " ".join(phrase.format(in_words(value, "or" if value in any_of else "and")) for value, phrase in given)
    return said if area.hexes or area.buildings or area.terrain else f"the hexes {said}".strip()
