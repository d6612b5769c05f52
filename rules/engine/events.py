"""What can happen in a game. A rule emits these, and other rules react to them; `turn/reactions.py` says which."""

from dataclasses import dataclass

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.roll_kinds import RollKind
from rules.engine.drm import RollContext
from rules.engine.game import Game
from rules.units.counters import Counter, Infantry, Supply, Unit, Vehicle
from rules.units.markers import Marker


@dataclass(frozen=True)
class CounterEvent:
    """Something happened to a counter. Its audience is whoever may see that counter."""

    counter: Counter  # This is the counter as it was at that moment.


@dataclass(frozen=True)
class Marked(CounterEvent):
    marker: Marker


@dataclass(frozen=True)
class Unmarked(CounterEvent):
    marker: Marker


@dataclass(frozen=True)
class Entered(CounterEvent):
    """A counter is in a new hex, by any means."""

    by_hand: bool = False  # A player put the counter there to match his own board.
    origin: Location | None = None  # A counter that has just been placed has none.


class SpentMp(CounterEvent):
    counter: Vehicle


class Walked(CounterEvent):
    """Infantry has spent MF to enter its hex."""


class LeftBypass(CounterEvent):
    """Infantry has come into the obstacle that it was going round."""


@dataclass(frozen=True)
class Crossed:
    """Units have together come into their hex, and have made any Bog Check for it."""

    units: tuple[Unit, ...]
    origin: Hex  # Those who got out of a vehicle came from their own hex.
    from_bypass: bool = False


@dataclass(frozen=True)
class Descended:
    """A stack has gone down from a Crest to the bottom of its depression."""

    units: tuple[Infantry, ...]


@dataclass(frozen=True)
class Shifted:
    """Infantry has made a step, if only within its hex, while a FFE is on the map."""

    before: tuple[Infantry, ...]  # These are the units as they were.


class Stepped(CounterEvent):
    """A unit that the enemy does not know has moved, advanced or withdrawn, or has spent MP where it is."""


class Intruded(CounterEvent):
    """A unit has come into a Location that holds a concealed or hidden enemy."""


class Fired(CounterEvent):
    pass


class AttackedInCc(CounterEvent):
    pass


@dataclass(frozen=True)
class Lost(CounterEvent):
    """A counter has been removed, wrecked or captured."""

    eliminated: bool = True  # If not, it has only changed its form or its side, or was taken off by hand.


class Reduced(CounterEvent):
    """A squad has become a half-squad."""


class CrewLost(CounterEvent):
    """A vehicle's crew has been eliminated, and the vehicle stays in play (D5.311)."""


class WentBerserk(CounterEvent):
    """The Heat of Battle has sent a leader berserk. He is not marked until he has called on his men (A15.41)."""


class LostHeart(CounterEvent):
    """The Heat of Battle has Disrupted a unit, which surrenders if it can (A15.5)."""


class Revealed(CounterEvent):
    pass


class LoadLeft(CounterEvent):
    """A passenger or a weapon is no longer with the counter that carried it."""


@dataclass(frozen=True)
class LeftBehind(CounterEvent):
    """Infantry has been eliminated, has surrendered or is routing, and so parts with these weapons."""

    weapons: tuple[Counter, ...]


class SupplyGone(CounterEvent):
    """A vehicle or dump has lost its Ammo Supply counter."""

    counter: Supply


class Burned(CounterEvent):
    """A supply has caught fire, and is off the table."""

    counter: Supply


class Reviewed(CounterEvent):
    """A counter has been given a figure that it lacked, or has come in from a file, so any rule may now apply to it."""


@dataclass(frozen=True)
class GroundChanged:
    """The terrain of this hex or its sides has changed, or a Blaze has come or gone, for all to see."""

    hex: Hex


@dataclass(frozen=True)
class Rolled:
    """A DR or a dr has been made. Its audience is whoever may see the counters that it is about."""

    kind: RollKind
    roll: Roll
    about: tuple[Counter, ...]


@dataclass(frozen=True)
class Settled:
    """The result of a check, a rally or a CC attack has been told. The context says who rolled, and for what."""

    context: RollContext
    roll: Roll
    game: Game  # This is the position at that moment.
    told: Line  # This was the last line of the result.


Event = CounterEvent | Crossed | Descended | Shifted | GroundChanged | Rolled | Settled
