"""Hex names: which boards are in play, and where on the grid each name lies."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from rules.board import geometry
from rules.board.geometry import HEXSPINES, Point, Spot, part_way
from rules.core.refusal import Refused, impossible
from rules.core.text import code, quoted, series

Hex = str  # A hex goes by its one canonical name, or is OFF.
OFF = "off"
MAX_COLUMNS = MAX_ROWS = 200
N = TypeVar("N", int, float)

_HEX = re.compile(r"(([A-Z])\2{0,7})([0-9]{1,3})")
_BOARD = re.compile(r"([0-9]{1,3}[a-z]{0,3}|[a-z][a-z0-9]{0,15})(!?)(?:\[([a-z]+)-([a-z]+)\])?")


def column_name(column: int) -> str:
    return chr(ord("A") + column % 26) * (column // 26 + 1)


def column_number(letters: str) -> int:
    return ord(letters[0].upper()) - ord("A") + 26 * (len(letters) - 1)


@dataclass(frozen=True, eq=False)
class Board:
    name: str
    first: int  # The board's first and last are columns.
    last: int
    height: int  # The height is in half hexes.
    turned: bool = False
    left: int = 0
    top: int = 0
    grain: int = 1  # The grain is -1 where odd columns sit half a hex higher.
    cut_off: int = 0  # This many columns are cropped from before the first.

    @property
    def right(self) -> int:
        return self.left + self.last - self.first

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def rim(self) -> list[Point]:
        """The half hexes along the board's four edges."""
        ends = [(x, y) for x in (self.left, self.right) for y in range(self.top, self.bottom + 1)]
        sides = [(x, y) for x in range(self.left, self.right + 1) for y in (self.top, self.bottom)]
        return [(x, y) for x, y in ends + sides if (x + y) % 2]

    def overlaps(self, other: "Board") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def locate(self, name: str) -> Point | None:
        if not (match := _HEX.fullmatch(name)):
            return None
        column = column_number(match[1])
        x, y = column - self.first, 2 * int(match[3]) - 1 + self.grain * (column % 2)
        if not self._holds(x, y):
            return None
        x, y = self._turn(x, y)
        return self.left + x, self.top + y

    def name_of(self, point: Point) -> Hex | None:
        x, y = self._turn(point[0] - self.left, point[1] - self.top)
        if not self._holds(x, y):
            return None
        column = self.first + x
        return f"{self.name}{column_name(column)}{(y + 1 - self.grain * (column % 2)) // 2}"

    def on_sheet(self, point: tuple[N, N]) -> tuple[N, N]:
        """Where a place on the map lies on the whole board, the right way up."""
        x, y = self._turn(point[0] - self.left, point[1] - self.top)
        return x + self.cut_off, y

    def clipped(self, start: Spot, end: Spot) -> tuple[Spot, Spot] | None:
        """The part of a line on the map that lies on this board, as places on its sheet."""
        (x, y), (far_x, far_y) = self.on_sheet(start), self.on_sheet(end)
        enters, leaves = 0.0, 1.0
        for at, run, size in ((x - self.cut_off, far_x - x, self.last - self.first), (y, far_y - y, self.height)):
            if run:
                near, far = sorted((-at / run, (size - at) / run))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not 0 <= at <= size:
                return None
        if enters > leaves:
            return None
        return part_way((x, y), (far_x, far_y), enters), part_way((x, y), (far_x, far_y), leaves)

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= x <= self.last - self.first and self.grain - 1 <= y <= self.height

    def _turn(self, x: N, y: N) -> tuple[N, N]:
        return (self.last - self.first - x, self.height - y) if self.turned else (x, y)


def hexside(hex: Hex, other: Hex) -> tuple[Hex, Hex]:
    """The one name of the side that two hexes share."""
    return (hex, other) if hex < other else (other, hex)


def hexside_name(hex: Hex, other: Hex) -> str:
    return "-".join(hexside(hex, other))


class Map:
    """The boards in play, laid side by side. `lay_out` makes one."""

    def __init__(self, boards: list[Board], playable: frozenset[Hex] = frozenset()) -> None:
        self.boards, self.playable = boards, playable
        self.cut_to = lru_cache(maxsize=4)(self._cut_to)
        self.point = lru_cache(maxsize=2048)(self._point)
        self.name = lru_cache(maxsize=2048)(self._name)
        self.boards_under = lru_cache(maxsize=1024)(self._boards_under)

    def read(self, word: str) -> Hex:
        """The canonical name of the hex that a player typed. An edge hex goes by its first board."""
        if word.lower() == OFF:
            return OFF
        if not (hex := self.name(self.point(word))) and self.playable:
            raise Refused(impossible(f"{quoted(word)} is outside the part of the map that is in play.", "A2.1"))
        return hex or OFF

    def range(self, a: Hex, b: Hex) -> int:
        return geometry.distance(self.point(a), self.point(b))

    def adjacent(self, a: Hex, b: Hex) -> bool:
        return OFF not in (a, b) and self.range(a, b) == 1

    def around(self, hex: Hex) -> list[Hex]:
        return [] if hex == OFF else list(filter(None, map(self.name, geometry.around(self.point(hex)))))

    def within(self, hexes: int, area: frozenset[Hex]) -> frozenset[Hex]:
        """An area, with every hex that is within that range of it."""
        rim = area
        while hexes > 0 and (rim := frozenset(near for hex in rim for near in self.around(hex)) - area):
            area, hexes = area | rim, hexes - 1
        return area

    def on_the_edge(self, hex: Hex) -> bool:
        return len(self.around(hex)) < len(geometry.STEPS)

    def facing(self, hex: Hex, hexspine: int) -> str:
        """The two hexes ahead (D2.11), or a compass point where they have no names."""
        names = [] if hex == OFF else [self.name(p) for p in geometry.ahead(self.point(hex), hexspine)]
        return "/".join(map(str, names)) if names and all(names) else HEXSPINES[hexspine]

    def read_facing(self, hex: Hex, word: str) -> int:
        if word.lower() in HEXSPINES:
            return HEXSPINES.index(word.lower())
        if hex != OFF and word.count("/") == 1:
            pair = sorted(self.point(name.strip()) for name in word.split("/"))
            for hexspine in range(6):
                if geometry.ahead(self.point(hex), hexspine) == pair:
                    return hexspine
        facings = series((self.facing(hex, hexspine) for hexspine in range(6)), "or")
        raise Refused(f"{quoted(word)} is no facing in {hex}. Name the two hexes ahead: {facings}.")

    def _name(self, point: Point) -> Hex | None:
        hex = next(filter(None, (board.name_of(point) for board in self.boards)), None)
        return hex if not self.playable or hex in self.playable else None

    def _cut_to(self, playable: frozenset[Hex]) -> "Map":
        """The map with only these hexes, or with none the whole of it."""
        return Map(self.boards, playable) if playable else self

    def _boards_under(self, point: Point) -> tuple[Board, ...]:
        return tuple(board for board in self.boards if board.name_of(point))

    def _by_board(self, word: str) -> dict[str, Point]:
        return {
            board.name: point
            for board in self.boards
            if word.lower().startswith(board.name) and (point := board.locate(word[len(board.name) :].upper()))
        }

    def _point(self, word: str) -> Point:
        found = self._by_board(word)
        if not found and (unpadded := board_name(word)) != word:
            found = self._by_board(word := unpadded)
        if len(found) > 1:  # 1aA5 is not 1AA5.
            found = {n: p for n, p in found.items() if word.startswith(n) and word[len(n) :].isupper()} or found
        if not found:
            found = {board.name: point for board in self.boards if (point := board.locate(word.upper()))}
        if len(found) == 1:
            return next(iter(found.values()))
        if found:
            choices = series((self.name(point) for point in found.values()), "or")
            raise Refused(f"{quoted(word)} could be {choices}. Which board?")
        if upstairs := re.fullmatch("(.*[a-z][0-9]+)h[1-9]", word.lower()):
            raise Refused(f"{quoted(word)} is an upper floor, and this takes a whole hex: {self.read(upstairs[1])}.")
        if names := [board.name for board in self.boards if board.name]:
            example = self.name((2, 3))
            raise Refused(f"{quoted(word)} is no hex of board {series(names, 'or')}. They look like {example}.")
        raise Refused(
            f"{quoted(word)} is no hex here. They look like K5 or AA10, with no board number, "
            f"within {self.boards[0].last + 1} columns and {(self.boards[0].height + 1) // 2} rows."
        )


@lru_cache(maxsize=64)
def lay_out(boards: str = "", alternate: bool = False) -> Map:
    """The map for a layout such as `2,4/5!,6[A-Q]`, or one open-ended map for none."""
    if not boards:
        grain = -1 if alternate else 1
        return Map([Board("", 0, MAX_COLUMNS - 1, 2 * MAX_ROWS - alternate, grain=grain)])
    if alternate:
        raise Refused("Numbered boards have the standard grain. Leave out either boards or grain.")
    laid: list[Board] = []
    above: list[Board] = []
    for row in boards.lower().replace(" ", "").split("/"):
        left, here = 0, list[Board]()
        for place, word in enumerate(row.split(",")):
            over = above[min(place, len(above) - 1)] if above else None
            here.append(board := _board(word, left, over.bottom if over else 0))
            left += board.last - board.first
            if left >= MAX_COLUMNS or board.bottom > 2 * MAX_ROWS:
                raise Refused(f"Those boards pass the limit of {MAX_COLUMNS} columns and {MAX_ROWS} rows.")
            if any(other.name == board.name for other in laid):
                raise Refused(f"Board {board.name} is there twice, so its hexes could not be told apart.")
            laid.append(board)
        above = here
    return Map(laid)


@lru_cache(maxsize=16)
def single_board(columns: int, rows: int) -> Map:
    """The map of a built-in or described board, whose hexes have bare names."""
    return Map([Board("", 0, columns - 1, 2 * rows)])


def board_name(word: str) -> str:
    """VASL writes board 2 as 02, but 00 is not board 0."""
    return re.sub("^0+(?=[1-9])", "", word)


def tidy_layout(boards: str) -> str:
    """A layout as a player typed it, in the form in which it is kept."""
    return re.sub("[^,/]+", lambda board: board_name(board[0]), boards.lower().replace(" ", ""))


def _board(word: str, left: int, top: int) -> Board:
    if not (match := _BOARD.fullmatch(word)):
        raise Refused(
            f"{quoted(word)} is no board. Write {code('2,4')} for neighbours, {code('2/4')} for rows "
            f"and {code('4!')} for a turned one."
        )
    name, turned, start, end = match.groups()
    if re.fullmatch("[a-l]|dx.+", name):  # These are the deluxe boards.
        first, last, height = 0, 14, 10
    elif re.fullmatch(".*[0-9][ab]", name):  # These are twice as deep and half as long.
        first, last, height = (0, 16, 40) if name[-1] == "a" else (16, 32, 40)
    else:
        first, last, height = 0, 32, 20
    whole_from = first
    if start:
        whole = {column_name(column).lower(): column for column in range(first, last + 1, 2)}
        if start not in whole or end not in whole or whole[start] >= whole[end]:
            raise Refused(f"Board {name} can be cut only between columns {series(map(str.upper, whole))}.")
        first, last = whole[start], whole[end]
    return Board(name, first, last, height, bool(turned), left, top, cut_off=first - whole_from)
