"""Orders that a side gives ahead of time: the ATTACKER's plot, and the DEFENDER's pass and watches."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.dice import Faces
from rules.core.phases import Phase
from rules.units.records import Mission
from rules.units.serial import LastingSerial, Serial

MOST_PLOTTED = 200
MOST_NEWS, MAX_NEWS = 20, 1000  # A side is kept this many pieces of news, each of this many characters.
USUAL_ASK = 5
Quarry = Literal["any", "afv", "vehicles", "infantry"]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Plotted(_Stored, frozen=True):
    """One order that is yet to run. Its counters are held by serial, so no change of name can redirect it."""

    command: str
    counters: dict[str, LastingSerial | None] = {}  # Each name in the command stood for this serial, or for a hex.
    faces: Faces = ()
    phase: Phase = "MPh"  # The order is to be given in this phase.
    begun: bool = False  # The order is the rest of one that was judged whole.
    waived: frozenset[tuple[str, ...]] = frozenset()  # The order is excused the refusals that cite these rules.
    residual: dict[Hex, int] = {}  # The order's author knew of this Residual FP.
    shelled: tuple[Hex, ...] = ()  # He knew too that these hexes were in a blast.
    revealed: tuple[Serial, ...] = ()  # These enemies have been revealed since it was given.
    failed_smoke: tuple[Hex, ...] = ()  # Smoke that was ordered ahead of it has failed in these hexes.

    @property
    def verb(self) -> str:
        return self.command.partition(" ")[0]

    @property
    def serials(self) -> set[Serial]:
        return {serial for serial in self.counters.values() if serial is not None}


class Plot(_Stored, frozen=True):
    """The ATTACKER's orders for the rest of his Player Turn."""

    orders: tuple[Plotted, ...] = ()  # These orders run as the DEFENDER passes.
    aside: tuple[Plotted, ...] = ()  # These have become illegal or dangerous, and wait for their author's word.
    held: tuple[Plotted, ...] = ()  # These orders wait for `resume`.
    upset: bool = False  # The present step has harmed the mover, or revealed something.
    came_back: bool = False  # The plot has come back once in this MPh, so nothing more is set aside.
    faces: Faces = ()  # These were typed with a move whose overrun waits for the DEFENDER.
    duellists: tuple[LastingSerial, ...] = ()  # These vehicles declare every Gun Duel that they may in this MPh.

    @property
    def all_orders(self) -> tuple[Plotted, ...]:
        return (*self.orders, *self.aside, *self.held)

    def with_each(self, change: Callable[[Plotted], Plotted | None]) -> "Plot":
        """The plot with each order changed, or dropped for None."""
        orders, aside, held = (tuple(filter(None, map(change, each))) for each in (self.orders, self.aside, self.held))
        return replace(self, orders=orders, aside=aside, held=held)

    def without_faces(self) -> "Plot":
        return replace(self.with_each(lambda order: replace(order, faces=())), faces=())


NO_PLOT = Plot()


class Passing(_Stored, frozen=True):
    """How far the DEFENDER has let the ATTACKER go. A pass lasts no longer than his one command."""

    until: str  # The pass lasts until "step", "move", "all" or a hex.
    movers: tuple[Serial, ...] = ()  # Short of "all", the pass holds only for the units with these serials.


class Watch(_Stored, frozen=True):
    """A standing order to First Fire, or in its place to try for Motion or for smoke."""

    firers: tuple[Serial, ...]
    at: Quarry = "any"
    range: int | None = None
    hexes: tuple[Hex, ...] = ()
    need: int | None = None
    snap: bool = False
    lane: Hex | None = None
    motion: bool = False
    smoke: bool = False


class Request(_Stored, frozen=True):
    """What a call asks of a battery."""

    hex: Hex | None = None
    ffe: Mission | None = None
    cancel: bool = False


class SecretOrders(_Stored, frozen=True):
    """All the orders that one side has given ahead of time. No other side's view holds any of them."""

    plot: Plot = NO_PLOT
    passing: Passing | None = None
    # Each watch goes by the serial of the firer that was first when it was set.
    watches: dict[LastingSerial, Watch] = {}
    calls: dict[LastingSerial, Request] = {}  # These calls are for the next DFPh, by the battery's serial.
    ask: int = USUAL_ASK  # A battle stops only for a shot with at least this many chances in 100 of an effect.
    knows_of_ask: bool = False  # The side's player has set that figure, or been told of it.
    careful: bool = False  # The side's plot is held at each hit and each reveal.
    news: tuple[str, ...] = ()  # The news says what became of the side's orders while its player was not there.

    @property
    def standing(self) -> "SecretOrders":
        """The orders that outlast a battle."""
        return SecretOrders(ask=self.ask, knows_of_ask=self.knows_of_ask, careful=self.careful)


NO_SECRET_ORDERS = SecretOrders()
