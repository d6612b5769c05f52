"""The boards of a saved game, and the hex under a pixel."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil, dist, floor
from typing import NamedTuple

from rules.board.layout import OFF, Hex, board_name, column_name, lay_out
from rules.board.sheet import MAX_SHEETS
from rules.core.refusal import Refused
from rules.core.text import code, quoted, series, some, tidy
from storage.readers.vasl.commands import damaged
from storage.readers.vasl.counters import whole_number

MARGIN = 400  # This many pixels surround the boards.
MAX_BOARDS, MAX_FIELDS = 100, 1000


class Grid(NamedTuple):
    """A kind of board image, in pixels. A save does not hold these; they are from VASL's source."""

    width: int
    height: int
    x0: float  # This is the centre of column A.
    dx: float
    dy: float


STANDARD = Grid(1800, 645, 0, 56.25, 64.5)
DELUXE = Grid(2363, 971, 0, 168.786, 194.2)
HALVES = {"a": Grid(901, 1290, 0, 56.3125, 64.5), "b": Grid(901, 1290, -901, 56.3125, 64.5)}


class SavedPlace(NamedTuple):
    hex: Hex
    note: str = ""


@dataclass(frozen=True)
class _Slot:
    """A board as the save describes it."""

    row: int
    column: int
    name: str
    turned: bool
    crop: tuple[int, ...]  # These are x, y, width and height.
    zoom: float
    grid: Grid | None
    changes: tuple[str, ...]  # These are its overlays and SSR changes, in words.

    def extent(self, axis: int) -> float | None:
        """The board's width or height on the screen."""
        pixels = self.crop[2 + axis] if self.crop[2 + axis] > 0 else self.grid and self.grid[axis]
        return pixels * self.zoom if pixels else None


@dataclass(frozen=True)
class _Board:
    """A board whose hexes and place on the screen are both known."""

    slot: _Slot
    grid: Grid
    left: float
    top: float
    width: float
    height: float

    def holds(self, x: int, y: int) -> bool:
        return -1 <= x - self.left <= self.width + 1 and -1 <= y - self.top <= self.height + 1

    def centre(self, column: int, row: int) -> tuple[float, float]:
        """The place of a hex's centre on the screen."""
        grid, slot = self.grid, self.slot
        u = (grid.x0 + column * grid.dx - slot.crop[0]) * slot.zoom
        v = ((2 * row - 1 + column % 2) * grid.dy / 2 - slot.crop[1]) * slot.zoom
        u, v = (self.width - u, self.height - v) if slot.turned else (u, v)
        return self.left + u, self.top + v

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        """The column and row of the nearest centre."""
        (x0, y0), scale = self.centre(0, 0), self.slot.zoom * (-1 if self.slot.turned else 1)
        column, row = floor((x - x0) / scale / self.grid.dx), floor((y - y0) / scale / self.grid.dy)
        near = [(column + across, row + down) for across in (0, 1) for down in (-1, 0, 1)]
        return min(near, key=lambda hex: dist(self.centre(*hex), (x, y)))

    def word(self, cut: bool) -> str:
        """The board's word in a layout. `lay_out` cuts only at even columns, so a crop is widened to them."""
        whole = lay_out(self.slot.name).boards[0]
        start = (self.slot.crop[0] - self.grid.x0) / self.grid.dx
        end = start + self.width / self.slot.zoom / self.grid.dx
        first = max(whole.first, 2 * floor(ceil(start - 0.25) / 2))
        last = min(whole.last, 2 * ceil(floor(end + 0.25) / 2))
        cut = cut and first < last and (first, last) != (whole.first, whole.last)
        name = f"{self.slot.name}!" if self.slot.turned else self.slot.name
        return f"{name}[{column_name(first)}-{column_name(last)}]" if cut else name

    def is_cut_as_in(self, layout: str) -> bool:
        """Whether the layout has no more of the board than the save shows."""
        laid = next(board for board in lay_out(layout).boards if board.name == self.slot.name)
        columns, half_rows = self.width / self.grid.dx, 2 * self.height / self.grid.dy
        return laid.last - laid.first < columns / self.slot.zoom + 0.75 and laid.height < half_rows / self.slot.zoom + 1


class SavedBoards:
    """The boards of a save. `layout` is for `lay_out`, and `notes` say what could not be carried over."""

    def __init__(self, command: str) -> None:
        slots = sorted(_slots(command), key=lambda slot: (slot.row, slot.column))
        self._boards = list(_measure(slots))
        self.layout, self.notes = "", list[str]()
        try:
            self._lay_out()
        except Refused:
            self._boards, self.layout = [], ""
        if changed := [f"board {quoted(slot.name)} has {some(slot.changes)}" for slot in slots if slot.changes]:
            typed = f"Type what they change with {code('terrain')} and {code('hexside')}"
            self.notes.append(f"I do not apply overlays or SSR changes, and {some(changed, MAX_SHEETS)}. {typed}.")
        if loose := [board.slot.name for board in self._boards if not board.is_cut_as_in(self.layout)]:
            exactly = "I crop only at columns A, C, E and so on, and where the boards still meet"
            self.notes.append(f"More of board {series(loose)} is in play than the save shows: {exactly}.")
        used = {id(board.slot) for board in self._boards}
        self._lost = [quoted(slot.name) for slot in slots if id(slot) not in used]
        if self._lost:
            self.notes.append(
                f"I cannot place the hexes of board {series(self._lost)}, so counters there come in off "
                "board. I know numbered and lettered boards, each used once, and only where all to their "
                "left and above are known too."
            )
        elif not slots:
            self.notes.append("The save has no boards, so everything comes in off board.")

    def place(self, x: int, y: int) -> SavedPlace:
        map = lay_out(self.layout)
        for board, laid in zip(self._boards, map.boards, strict=False):
            if not board.holds(x, y):
                continue
            column, row = board.nearest(x, y)
            point = laid.locate(f"{column_name(column)}{row}") if column >= 0 else None
            if point and (hex := map.name(point)):
                astride = dist(board.centre(column, row), (x, y)) > board.grid.dy * board.slot.zoom / 3
                return SavedPlace(hex, "It stands near a hexside, as if in Bypass: check its hex." if astride else "")
        if self._lost and min(x, y) >= MARGIN:
            return SavedPlace(OFF, "It is not on a board whose hexes I can place.")
        return SavedPlace(OFF, "")

    def _lay_out(self) -> None:
        for cut in (True, False):
            rows = groupby(self._boards, lambda board: board.slot.row)
            self.layout = "/".join(",".join(board.word(cut) for board in row) for _, row in rows)
            if self._meet_as_on_screen():
                return
        self.notes.append(
            "I cannot join the boards just as VASL has them. Hexes keep their names, "
            "but ranges from one board to another may be wrong."
        )

    def _meet_as_on_screen(self) -> bool:
        offsets = []
        for board, laid in zip(self._boards, lay_out(self.layout).boards, strict=False):
            x, y = board.centre(laid.first, 1)
            column, half_rows = laid.locate(f"{column_name(laid.first)}1") or (0, 0)
            dx, dy = board.grid.dx * board.slot.zoom, board.grid.dy * board.slot.zoom
            offsets.append(((x - MARGIN) / dx - column, 2 * (y - MARGIN) / dy - half_rows))
        return all(dist(offset, offsets[0]) < 0.4 for offset in offsets)


def _slots(command: str) -> Iterator[_Slot]:
    entries = command.split("bd\t", MAX_BOARDS + 1)[1:]
    if len(entries) > MAX_BOARDS:
        raise Refused(f"That saved game is over the limit of {MAX_BOARDS} boards.")
    for entry in entries:
        if fields := [field for field in entry.split("\t", MAX_FIELDS) if field]:
            yield _slot(fields)


def _slot(fields: list[str]) -> _Slot:
    column, row, _, *crop = (whole_number(field) for field in [*fields, *[""] * 7][:7])
    zoom = fields[fields.index("ZOOM") + 1] if "ZOOM" in fields[3:-1] else "1"
    if column is None or row is None or len(fields) < 3:
        raise damaged()
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,20})?", zoom) or float(zoom) < 0.1:
        raise damaged()
    name = tidy(fields[2][:20])
    if turned := name.startswith("r") and name != "r":
        name = name[1:]
    name = board_name(name.lower() if name.startswith("BFP") else name)
    bounds = tuple(number for number in crop if number is not None)
    return _Slot(
        row,
        column,
        name,
        turned,
        bounds if len(bounds) == 4 else (0, 0, -1, -1),
        float(zoom),
        _grid(name),
        tuple(_changes(fields[3:])),
    )


def _changes(fields: list[str]) -> Iterator[str]:
    """A board's overlays and SSR changes, in words.

    An overlay has a name and the hexes that place it. SSR changes are names, parted by tabs or spaces.
    """
    starts = [at for at, field in enumerate(fields) if field in ("VER", "OVR", "SSR", "ZOOM")]
    for start, end in pairwise([*starts, len(fields)]):
        words = tidy(" ".join(fields[start + 1 : end])).split()
        if fields[start] == "OVR" and words:
            yield " on ".join(filter(None, [f"overlay {quoted(words[0])}", "-".join(words[1:3])[:20]]))
        elif fields[start] == "SSR":
            yield from (f"SSR {quoted(word)}" for word in words)


def _grid(name: str) -> Grid | None:
    if re.fullmatch("[0-9]{1,3}z?|[m-z]|bfp[a-z]", name):
        return STANDARD
    if re.fullmatch("[0-9]{1,3}[ab]", name):
        return HALVES[name[-1]]
    return DELUXE if re.fullmatch("[a-l]", name) else None


def _measure(slots: Sequence[_Slot]) -> Iterator[_Board]:
    names = set()
    for slot in slots:
        widths = [other.extent(0) for other in slots if other.row == slot.row and other.column < slot.column]
        heights = [other.extent(1) for other in slots if other.column == slot.column and other.row < slot.row]
        width, height = slot.extent(0), slot.extent(1)
        if slot.grid and width and height and all(widths) and all(heights) and slot.name not in names:
            names.add(slot.name)
            left, top = (MARGIN + sum(filter(None, extents)) for extents in (widths, heights))
            yield _Board(slot, slot.grid, left, top, width, height)
