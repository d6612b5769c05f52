"""Orders that are given ahead of time: the ATTACKER's plot, and the DEFENDER's pass and watches. All are secret."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.dice import Faces
from rules.core.sides import Side

MOST_PLOTTED = 200
Quarry = Literal["any", "afv", "vehicles", "infantry"]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Plotted(_Stored, frozen=True):
    """One order that is yet to run."""

    command: str
    faces: Faces = ()
    begun: bool = False  # It is the rest of an order that was judged whole.
    waived: frozenset[tuple[str, ...]] = frozenset()  # These are the rules of the refusals that it is excused.

    def __str__(self) -> str:
        return f"{self.command} dice:{','.join(map(str, self.faces))}" if self.faces else self.command

    @property
    def verb(self) -> str:
        return self.command.partition(" ")[0]


class Plot(_Stored, frozen=True):
    orders: tuple[Plotted, ...] = ()  # These run as the DEFENDER passes.
    held: tuple[Plotted, ...] = ()  # These wait for `resume`.
    upset: bool = False  # The orders will be held as soon as the present step is over.

    def without_faces(self) -> "Plot":
        orders, held = (tuple(replace(order, faces=()) for order in each) for each in (self.orders, self.held))
        return replace(self, orders=orders, held=held)


NO_PLOT = Plot()


class Passing(_Stored, frozen=True):
    """How far the DEFENDER has let the ATTACKER go. It lasts no longer than his one command."""

    until: str  # This is "all", "move" or a hex.
    movers: tuple[int, ...] = ()  # Short of "all", it holds only for the units with these serials.


class Watch(_Stored, frozen=True):
    """A standing order to First Fire."""

    side: Side
    firers: tuple[int, ...]  # These are serials.
    at: Quarry = "any"
    range: int | None = None
    hexes: tuple[Hex, ...] = ()
    need: int | None = None
