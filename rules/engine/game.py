"""The position: everything that the rules know of one game. It is never changed in place."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Literal, TypeGuard, TypeVar, overload

from msgspec import Struct
from msgspec.structs import replace

from rules.board.buildings import steps_from
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.sheet import Sheet
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible, unknown
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import code, quoted, series
from rules.engine.army import Army
from rules.engine.battlefield import Battlefield
from rules.engine.campaign import Campaign
from rules.engine.card import NO_CARD, Card
from rules.engine.decisions import AnyDecision, FirstFire, Interruption
from rules.engine.fights import Declaration, FightSoFar
from rules.engine.fire_lanes import FireLane
from rules.engine.overrun import Overrun
from rules.engine.scenario import Scenario, Winner
from rules.engine.score_sheet import ScoreSheet
from rules.engine.secret_orders import NO_SECRET_ORDERS, Passing, Plot, SecretOrders
from rules.engine.work import Work
from rules.units.counters import (
    AnyCounter,
    Artillery,
    Counter,
    Dump,
    Gun,
    Gunfire,
    Infantry,
    Supply,
    Unit,
    Vehicle,
    Weapon,
    carrier_of,
)
from rules.units.serial import Serial
from rules.units.vehicle_type import VehicleType

C = TypeVar("C", bound=Counter)
GameVoice = Literal["plain", "full"]
Level = Literal["easy", "normal", "hard"]


class Game(Battlefield, Struct, frozen=True):
    first: Side = "axis"
    table_dice: bool = False
    turn: int = 1
    side: Side = "axis"  # This side is the ATTACKER.
    phase: Phase = "setup"
    saved_at: tuple[int, Side, Phase] | None = None  # An imported save was at this turn, Player Turn and phase.
    decisions: tuple[AnyDecision, ...] = ()  # The last decision is on top.
    secret_orders: dict[Side, SecretOrders] = {}
    passed: bool = False  # The DEFENDER has said that he has nothing to do in this phase.
    away: frozenset[Side] = frozenset()
    practice: bool = False  # The referee's tools may be used against the computer.
    level: Level = "normal"  # This is how well the computer plays. No rule goes by it.
    voice: GameVoice = "full"  # This is how replies are worded. No rule goes by it.
    ended: bool = False
    opened: bool = False  # The game has ended, and everyone may see its secrets.
    residual: dict[str, int] = {}  # Residual FP is kept by the name of its Location.
    lanes: tuple[FireLane, ...] = ()  # The Fire Lanes are in the order that they were laid.
    # The phase's latest attacks, all on one Location, have entered it at these places. See `encirclement.py`.
    encircling: dict[str, tuple[int, ...]] = {}
    declared: tuple[Declaration, ...] = ()
    overrun: Overrun | None = None
    fights: tuple[FightSoFar, ...] = ()
    armies: dict[Side, Army] = {}
    types: dict[str, VehicleType] = {}
    counters: dict[Serial, AnyCounter] = {}  # The counters are in the order that they were placed.
    placed: int = 0  # This is the serial of the last counter.
    has_hidden: frozenset[Side] = frozenset()  # These sides have hidden a counter at some time.
    # These sides have hidden a fortification, or the strength of one. That alone never makes the game wait.
    has_fortified: frozenset[Side] = frozenset()
    has_concealed: frozenset[Side] = frozenset()  # These sides have had a "?" at some time.
    has_registered: frozenset[Side] = frozenset()  # These sides have Pre-Registered hexes (C1.73).
    keeps_a_record: frozenset[Side] = frozenset()  # These sides have had an armor leader or a Bore Sighted hex.
    work: tuple[Work, ...] = ()  # The work is in the order that it began.
    scenario: Scenario | None = None
    card: Card = NO_CARD
    score: ScoreSheet = ScoreSheet()
    campaign: Campaign | None = None
    later: tuple["Game", ...] = ()  # These are the campaign's battles that are still to come, each as it is set up.

    # Who has won

    @property
    def winner(self) -> Winner | None:
        """The winner, if there is one yet. A campaign has none until its last battle is decided."""
        if not self.scenario or not self.scenario.outcome or self.later:
            return None
        return self.campaign.winner if self.campaign else self.scenario.won_by

    @property
    def between_battles(self) -> bool:
        return bool(self.later and self.scenario and self.scenario.outcome)

    # Whose turn it is

    @property
    def defender(self) -> Side:
        return enemy_of(self.side)

    @property
    def decision(self) -> AnyDecision | None:
        return self.decisions[-1] if self.decisions else None

    @property
    def interrupted(self) -> Interruption | None:
        """The decision that holds an unfinished action, if there is one."""
        return self.decision if isinstance(self.decision, Interruption) else None

    @property
    def waits_on_a_step(self) -> bool:
        return isinstance(self.decision, FirstFire)

    def orders_of(self, side: Side) -> SecretOrders:
        return self.secret_orders.get(side, NO_SECRET_ORDERS)

    @property
    def plot(self) -> Plot:
        """The ATTACKER's plot."""
        return self.orders_of(self.side).plot

    @property
    def passing(self) -> Passing | None:
        """The DEFENDER's pass."""
        return self.orders_of(self.defender).passing

    def with_orders(self, side: Side, **changes: Any) -> "Game":
        """The position with these fields of a side's secret orders changed."""
        orders = self.secret_orders | {side: replace(self.orders_of(side), **changes)}
        return replace(self, secret_orders={key: each for key, each in orders.items() if each != NO_SECRET_ORDERS})

    @cached_property
    def movers(self) -> list[Unit]:
        """The vehicle or stack that made the last step."""
        units = (each for each in self.counters.values() if isinstance(each, Unit))
        return (
            [unit for unit in units if unit.activity.moving and unit.side == self.side] if self.phase == "MPh" else []
        )

    @cached_property
    def bypassing(self) -> list[Infantry]:
        """The Infantry that is in Bypass."""
        return [unit for unit in self.every(Infantry, self.side) if unit.activity.bypass] if self.phase == "MPh" else []

    @property
    def waiting_for(self) -> Side | None:
        if self.ended:
            return None
        if self.decision:
            return self.decision.side
        if self.phase == "setup":
            return next((group.side for group in self.card.setting_up), None)
        return self.side

    @property
    def clock(self) -> str:
        return "Set-up" if self.phase == "setup" else f"Turn {self.turn}, {self.side.title()} {self.phase}"

    def wrong_phase(self, what: str, side: Side | None, phases: tuple[Phase, ...], *rules: str) -> Iterator[Refusal]:
        """Refuses `what` outside these phases of that side's Player Turn, or for None of either side's."""
        if self.phase == "setup":
            yield impossible(f"{what} only once play has begun: {code('start')} ends set-up.", *rules, "A3")
        elif self.phase not in phases or side not in (None, self.side):
            when = f"the {side.title() + ' ' if side else ''}{series(phases, 'or')}"
            yield forbidden(f"{what} only in {when}; this is the {self.side.title()} {self.phase}.", *rules, "A3")

    # The boards and the Locations

    @property
    def every_sheet(self) -> set[Sheet]:
        """The game's sheets, and those of a campaign's later battles."""
        return {sheet for game in (self, *self.later) for sheet in game.sheets.values()}

    def accessible(self, one: Location, other: Location) -> bool:
        """Whether two Locations are the same, or Infantry could advance from either into the other (A.8)."""
        if one == other:
            return one.hex != OFF
        indoors = one.floor or other.floor or one.pillbox or other.pillbox
        near = other in self.locations_around(one) if indoors else self.map.adjacent(one.hex, other.hex)
        return near and not self.barred(one.hex, other.hex) and self.blazes.isdisjoint((str(one), str(other)))

    def locations_around(self, location: Location) -> list[Location]:
        """The Locations that are one step away, whether or not a unit may take that step."""
        if location.pillbox:
            return [Location(location.hex)]
        boxes = (each for each in self.stacks.get(location.hex, ()) if each.in_pillbox and each.type == "pillbox")
        return [*steps_from(self.ground, location), *(box.location for box in boxes if not box.hidden)]

    def locations_in(self, hex: Hex) -> list[Location]:
        """The ground floor of a hex, and each other Location there that holds a counter, the lowest first."""
        return sorted({Location(hex), *(each.location for each in self.in_hex(hex))})

    def residual_in(self, location: Location) -> int:
        return self.residual.get(str(location), 0)

    # The counters

    @cached_property
    def stacks(self) -> dict[Hex, list[AnyCounter]]:
        stacks: dict[Hex, list[AnyCounter]] = {}
        for counter in self.counters.values():
            if not isinstance(counter, Gunfire):
                stacks.setdefault(counter.hex, []).append(counter)
        return stacks

    @property
    def has_secrets(self) -> frozenset[Side]:
        """The sides that have hidden or concealed a counter at some time."""
        return self.has_hidden | self.has_concealed | self.has_fortified | self.has_registered

    @cached_property
    def hidden(self) -> list[AnyCounter]:
        """The counters that the enemy does not know, those under a "?" too."""
        return [counter for counter in self.counters.values() if counter.hidden] if self.has_secrets else []

    @cached_property
    def views(self) -> dict[tuple[Side, ...], "Game"]:
        """The views of the position that have been made, by the sides that look."""
        return {}

    @cached_property
    def ffes(self) -> list[Artillery]:
        return [each for each in self.counters.values() if type(each) is Artillery and each.type != "SR"]

    @cached_property
    def supplies(self) -> list[Supply]:
        return [counter for counter in self.counters.values() if isinstance(counter, Supply) and counter.supply]

    @cached_property
    def live_targets(self) -> dict[Side, dict[Hex, list[Counter]]]:
        """Each side's counters that are in view and can be fired at in their own right, by hex."""
        found: dict[Side, dict[Hex, list[Counter]]] = {side: {} for side in SIDES}
        for counter in self.counters.values():
            if not counter.uses_hip and self.stands_alone(counter):
                found[counter.side].setdefault(counter.hex, []).append(counter)
        return found

    @overload
    def in_hex(self, hex: Hex) -> list[AnyCounter]: ...
    @overload
    def in_hex(self, hex: Hex, kind: type[C]) -> list[C]: ...
    def in_hex(self, hex: Hex, kind: type[Counter] = Counter) -> list[Any]:
        """The counters in all the Locations of a hex. Those off board are in none."""
        return [] if hex == OFF else [each for each in self.stacks.get(hex, ()) if isinstance(each, kind)]

    def stack(self, location: Location) -> list[AnyCounter]:
        """The counters in a Location. Those off board share none."""
        hex, floor, pillbox = location
        there = () if hex == OFF else self.stacks.get(hex, ())
        return [each for each in there if each.floor == floor and each.in_pillbox == pillbox]

    def at(self, location: Location, kind: type[C]) -> list[C]:
        return [counter for counter in self.stack(location) if isinstance(counter, kind)]

    def every(self, kind: type[C], side: Side | None = None) -> list[C]:
        return [each for each in self.counters.values() if isinstance(each, kind) and side in (None, each.side)]

    @cached_property
    def _loads(self) -> dict[Serial, list[Counter]]:
        loads: dict[Serial, list[Counter]] = {}
        for counter in self.counters.values():
            if holder := carrier_of(counter):
                loads.setdefault(holder, []).append(counter)
        return loads

    def passengers(self, vehicle: Counter) -> list[Infantry]:
        """The vehicle's passengers and Riders, as they were loaded, without any that are still climbing aboard."""
        return [unit for unit in self.loaded_on(vehicle) if unit.aboard]

    def loaded_on(self, vehicle: Counter) -> list[Infantry]:
        """The vehicle's passengers and Riders, with any that are climbing aboard."""
        return sorted(
            (each for each in self._loads.get(vehicle.serial, ()) if isinstance(each, Infantry)),
            key=lambda unit: unit.seat,
        )

    def held_by(self, holder: Counter) -> list[Infantry] | list[Weapon | Gun]:
        """A vehicle's passengers, or a unit's weapons and the Gun that it mans."""
        if isinstance(holder, Infantry):
            return [each for each in self._loads.get(holder.serial, ()) if isinstance(each, Weapon | Gun)]
        return self.loaded_on(holder) if isinstance(holder, Vehicle) else []

    def weapons_of(self, unit: Counter) -> list[Weapon]:
        """The unit's SW, without any Gun."""
        return [each for each in self.held_by(unit) if isinstance(each, Weapon)]

    def holder_or_self(self, counter: Counter) -> Counter:
        return self.counters.get(carrier_of(counter) or 0, counter)

    def towed_by(self, vehicle: Counter) -> Gun | None:
        towing = isinstance(vehicle, Vehicle) and vehicle.towing
        return gun if towing and isinstance(gun := self.counters.get(towing.gun), Gun) else None

    def gun_or_self(self, counter: C) -> C | Gun:
        """The Gun that the counter mans, or else the counter itself."""
        return (self.gun_of(counter) if isinstance(counter, Infantry) else None) or counter

    def stands_alone(self, counter: Counter) -> TypeGuard[Vehicle | Dump | Gun | Infantry]:
        """Whether the counter is a live target in its own right.

        A passenger, a Gun's crew, a Gun in tow, a SW and a wreck are not.
        """
        if isinstance(counter, Infantry):
            return not (counter.aboard or self.gun_of(counter))
        return not counter.tow if isinstance(counter, Gun) else isinstance(counter, Vehicle | Dump)

    def gun_of(self, crew: Infantry) -> Gun | None:
        return next((gun for gun in self.at(crew.location, Gun) if carrier_of(gun) == crew.serial), None)

    def user_of(self, weapon: Weapon | Gun) -> Infantry | None:
        unit = self.counters.get(weapon.holder or 0)
        return unit if isinstance(unit, Infantry) else None

    def army(self, side: Side) -> Army:
        return self.armies.get(side, Army())

    def work_of(self, counter: Counter) -> list[Work]:
        return [work for work in self.work if counter.serial in work.parties]

    def vehicle(self, serial: Serial | None) -> Vehicle:
        counter = self.counters[serial or 0]
        assert isinstance(counter, Vehicle)
        return counter

    def supply(self, serial: Serial) -> Supply:
        counter = self.counters[serial]
        assert isinstance(counter, Supply)
        return counter

    @cached_property
    def _by_name(self) -> dict[str, list[AnyCounter]]:
        by_name: dict[str, list[AnyCounter]] = {}
        for counter in self.counters.values():
            by_name.setdefault(counter.name.lower(), []).append(counter)
        return by_name

    def called(self, word: str) -> list[AnyCounter]:
        """The counters with that name. `axis/name` tells a hidden counter from the other side's namesake."""
        side, slash, name = word.lower().rpartition("/")
        return [each for each in self._by_name.get(name, ()) if not slash or (each.hidden and each.side == side)]

    def find(self, word: str) -> AnyCounter:
        """The counter that a player means."""
        found = self.called(word)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refused(f"{quoted(word)} could be {series((code(self.label(each)) for each in found), 'or')}. Which?")
        names = (counter.name for counter in self.counters.values())
        raise unknown("counter", word, names, f"{code('look')} shows what is on the table.")

    def numbered(self, serials: Iterable[Serial]) -> list[AnyCounter]:
        """The counters with these serials that are still on the table, in the order that they were placed."""
        return [self.counters[serial] for serial in sorted(set(serials)) if serial in self.counters]

    def label(self, counter: Counter) -> str:
        """The shortest word for which `find` gives the counter."""
        shared = counter.hidden and any(each.side != counter.side for each in self.called(counter.name))
        return f"{counter.side}/{counter.name}" if shared else counter.name
