"""Orders that a side gives ahead of time: the ATTACKER's plot, and the DEFENDER's pass and watches."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.dice import Faces
from rules.units.serial import LastingSerial, Serial

MOST_PLOTTED = 200
MOST_NEWS, MAX_NEWS = 20, 1000  # A side is kept this many pieces of news, each of this many characters.
Quarry = Literal["any", "afv", "vehicles", "infantry"]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Plotted(_Stored, frozen=True):
    """One order that is yet to run. Its counters are held by serial, so no change of name can redirect it."""

    command: str
    counters: dict[str, LastingSerial | None] = {}  # Each name in the command stood for this serial, or for a hex.
    faces: Faces = ()
    begun: bool = False  # The order is the rest of one that was judged whole.
    waived: frozenset[tuple[str, ...]] = frozenset()  # The order is excused the refusals that cite these rules.

    @property
    def verb(self) -> str:
        return self.command.partition(" ")[0]

    @property
    def serials(self) -> set[Serial]:
        return {serial for serial in self.counters.values() if serial is not None}


class Plot(_Stored, frozen=True):
    orders: tuple[Plotted, ...] = ()  # These orders run as the DEFENDER passes.
    held: tuple[Plotted, ...] = ()  # These orders wait for `resume`.
    upset: bool = False  # The orders will be held as soon as the present step is over.

    @property
    def all_orders(self) -> tuple[Plotted, ...]:
        return (*self.orders, *self.held)

    def without_faces(self) -> "Plot":
        orders, held = (tuple(replace(order, faces=()) for order in each) for each in (self.orders, self.held))
        return replace(self, orders=orders, held=held)


NO_PLOT = Plot()


class Passing(_Stored, frozen=True):
    """How far the DEFENDER has let the ATTACKER go. A pass lasts no longer than his one command."""

    until: str  # The pass lasts until "all", "move" or a hex.
    movers: tuple[Serial, ...] = ()  # Short of "all", the pass holds only for the units with these serials.


class Watch(_Stored, frozen=True):
    """A standing order to First Fire."""

    firers: tuple[Serial, ...]
    at: Quarry = "any"
    range: int | None = None
    hexes: tuple[Hex, ...] = ()
    need: int | None = None


class SecretOrders(_Stored, frozen=True):
    """All the orders that one side has given ahead of time. No other side's view holds any of them."""

    plot: Plot = NO_PLOT
    passing: Passing | None = None
    # Each watch goes by the serial of the firer that was first when it was set.
    watches: dict[LastingSerial, Watch] = {}
    news: tuple[str, ...] = ()  # The news says what became of the side's orders while its player was not there.


NO_SECRET_ORDERS = SecretOrders()
