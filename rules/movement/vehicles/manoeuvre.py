"""Driving a plan in a battle, until it is done or something stops the vehicle."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.modifiers import total
from rules.core.text import code, halves
from rules.engine.command import Halts, never
from rules.engine.events import Crossed
from rules.engine.play import Play
from rules.fortifications.obstacles import Leaving, leave_mines_to_players
from rules.movement.allotment import driven, leave_hex, mp_left, mp_tally, pay, rolling
from rules.movement.costs import Entering
from rules.movement.trail_breaks import break_a_trail
from rules.movement.vehicles.bog import BogCheck
from rules.movement.vehicles.driving import sets_out, stops_short, tell_of_extras
from rules.movement.vehicles.legs import Leg
from rules.movement.vehicles.notices import left_out_of
from rules.movement.vehicles.one_lane import crush_guns
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.recall import way_home
from rules.movement.vehicles.riders import bail_out_before
from rules.movement.vehicles.starting import starts
from rules.movement.vehicles.turning import VcaChange, facing
from rules.sight.discovery import enter, step_into_view, tell_of_passengers
from rules.units.counters import Vehicle
from rules.units.markers import Marker
from rules.units.places import whereabouts
from rules.units.records import Gear


class _Outlay(NamedTuple):
    mp: float
    what: str
    hex: Hex | None = None  # With a hex, the outlay is the cost of entering it, and `what` says why.


def _summed(account: list[_Outlay]) -> Iterator[str]:
    """The account of the MP in words. A run of hexes that cost the same for the same reasons makes one item."""
    for (mp, what, entering), run in groupby(account, lambda each: (each.mp, each.what, bool(each.hex))):
        hexes = [each.hex for each in run]
        if not entering:
            yield f"{halves(mp * len(hexes))} {what}"
        else:
            last = "leave" if hexes[-1] == OFF else hexes[-1]
            where = f"for {last}" if len(hexes) == 1 else f"each for {len(hexes)} hexes to {last}"
            yield f"{halves(mp)} {'to leave' if hexes == [OFF] else where}{f' ({what})' if what else ''}"


class Manoeuvre:
    """One drive as it is carried out. It keeps an account of the MP, so that one line can show them all."""

    def __init__(
        self,
        play: Play,
        vehicle: Vehicle,
        drm: int = 0,
        *,
        rolls: bool = True,
        leaving: Leaving = leave_mines_to_players,
    ) -> None:
        self.leaving = leaving
        self.play, self.set_out, self.drm, self.rolls = play, play[vehicle], drm, rolls
        self.account: list[_Outlay] = []
        self.rules: list[str] = []
        self.ahead: tuple[Hex, ...] = ()  # If it has halted between two steps, these hexes are yet to be entered.

    @property
    def vehicle(self) -> Vehicle:
        return self.play[self.set_out]

    @property
    def wrecked(self) -> bool:
        """Whether the mines of the hex that it was leaving have destroyed the vehicle."""
        return not isinstance(self.play.get(self.set_out), Vehicle)

    def drive(self, plan: Plan, halts: Halts = never) -> bool:
        """Drives the plan, and returns whether the vehicle got all the way."""
        play, path = self.play, tuple(leg.crossing.hex for leg in plan.legs)
        for other in (other for hex in path for other in play.game.in_hex(hex, Vehicle)):
            other.figures.need("drive")  # A hidden one may lack it, and it must be asked for before any roll.
        play.answer["extra"] = 0
        origin = self.vehicle.hex
        opening, hexes_before = play.say_later(self.vehicle), len(self.vehicle.path)
        arrived = all(self._leg(plan, index, halts) for index in range(len(plan.legs)))
        if self.wrecked:
            return False
        entered = tuple(self.vehicle.path[hexes_before:])
        first_words = sets_out(self.vehicle, entered) if entered else f"{self.vehicle} {self._setting_out}."
        arrived = arrived and self._affords(sum(turn.mp for turn in plan.last_turns)) and self.turn(plan.last_turns)
        if arrived and plan.takes_everything:
            self._use_the_rest(minimum_move=not plan.own_figure and plan.legs[-1].minimum_move)
        if self.vehicle.hex == OFF:
            play.unmark(play.record(self.vehicle, under_way=False, move_over=True), Marker.MOTION)
        opening(first_words, driven(play, self.vehicle, (origin, *entered)))
        if plan.own_figure and entered and plan.calls_for_a_roll:
            text = f"the rolls for Bog or red MP, as you gave your own {code('mp:')}. If one fails, {code('mark')} it."
            play.leave_to_players(self.vehicle, text, "D8.21", "D2.51")
        recalled = entered and hexes_before <= 1 and self.vehicle.has(Marker.RECALLED) and self.vehicle.hex != OFF
        if recalled and not (self.vehicle.immobile or way_home(play.game, self.vehicle)):
            text = f"{self.vehicle} must use all its MP on the shortest way to a friendly edge, and then move off."
            play.leave_to_players(self.vehicle, text, "D5.341")
        tell_of_passengers(play, self.vehicle, self.set_out.hex)
        return arrived

    @property
    def _setting_out(self) -> str:
        """The words that begin the move.

        They must not tell where the vehicle is going, for that is its side's secret.
        """
        return "turns" if rolling(self.set_out) and self.vehicle.vca != self.set_out.vca else "gets under way"

    def start(self, mp: int, gear: Gear | None = None) -> bool:
        if mp:
            if not self.vehicle.activity.mp_spent:
                self.play.record(self.vehicle, mp_to_start=mp)
            self.spend("to start" if mp == 1 else "to stop and start", mp, "D2.12" if mp == 1 else "D2.23")
            self.play.change(self.vehicle, gear=gear)
        self.play.record(self.vehicle, under_way=True)
        if self.vehicle.has(Marker.RECALLED):
            self.play.record(self.vehicle, stays_in_motion=True)
        return not (mp and self.rolls) or starts(self.play, self.vehicle)

    def turn(self, turns: list[VcaChange]) -> bool:
        for turn in turns:
            did = self.vehicle.activity
            self.play.record(self.vehicle, turns=(*did.turns, (did.mp_spent, self.vehicle.vca or 0)))
            self.spend("to turn", turn.mp, "D2.11")
            if not self._passes(turn.check):
                return False
            self.play.swap(facing(self.vehicle, turn.vca))
        return True

    def spend(self, what: str, mp: float, *rules: str, hex: Hex | None = None) -> None:
        pay(self.play, self.vehicle, mp)
        self.rules += rules
        if mp:
            self.account.append(_Outlay(mp, what, hex))
        step_into_view(self.play, self.vehicle)

    def report(self, *rules: str) -> None:
        if self.wrecked:
            return
        vehicle = self.vehicle
        faces = (
            ""
            if vehicle.vca is None or vehicle.hex == OFF
            else f", facing {self.play.game.map.facing(vehicle.hex, vehicle.vca)}"
        )
        items = ", ".join(_summed(self.account))
        in_company = vehicle.activity.escort or vehicle.activity.platoon  # Others may have been spoken of since.
        it = vehicle if in_company else "It"
        text = f"{it} is {whereabouts(vehicle)}{faces}, with {mp_tally(vehicle)}{f': {items}' if items else ''}."
        self.play.say(vehicle, text, *rules, *dict.fromkeys(self.rules), kind="ledger")

    def _leg(self, plan: Plan, index: int, halts: Halts) -> bool:
        """Drives one leg.

        Its Start and turns are one step, and the new hex another. A turn out of Bypass is made on the way.
        """
        leg = plan.legs[index]
        crossing, turns = leg.crossing, [] if leg.vehicle.bypass else leg.turns
        if index and self._halts_before(plan, index, halts):
            return False
        if not (
            leg.takes_everything or self._affords(leg.mp - crossing.mp_to_leave - crossing.mp + plan.mp_for(index, leg))
        ):
            return False
        if not (self.start(leg.start, leg.gear) and self.turn(turns)):
            return False
        if self.vehicle.vca is None and self.vehicle.hex != OFF and not leg.vehicle.bypass:
            self.play.swap(facing(self.vehicle, leg.vca))
        if (leg.start or turns) and self._halts_before(plan, index, halts):
            return False
        if not self.turn(leg.turns[len(turns) :]) or stops_short(self.play, self._entering(leg)):
            return False
        return self._enter(plan, index, leg)

    def _halts_before(self, plan: Plan, index: int, halts: Halts) -> bool:
        if halts():
            self.ahead = tuple(leg.crossing.hex for leg in plan.legs[index:])
        return bool(self.ahead)

    def _enter(self, plan: Plan, index: int, leg: Leg) -> bool:
        play, crossing, origin = self.play, leg.crossing, self.vehicle.hex
        if origin != crossing.hex and not self._gets_clear_of_mines(crossing.hex):
            return False
        to_leave = 0 if plan.own_figure else crossing.mp_to_leave
        if to_leave:
            self.spend("to leave the road", to_leave, "B13")
            play.change(self.vehicle, off_road=True)
        if not all(map(self._passes, crossing.checks_to_leave)):
            return False
        arrived = leg.arrived
        bail_out_before(play, self.vehicle, leg)
        leave_hex(play, self.vehicle)
        break_a_trail(play, self.vehicle, crossing.hex)
        play.change(self.vehicle, into_woods_from=arrived.into_woods_from)
        play.swap(facing(self.vehicle, leg.vca))
        play.shift(
            self.vehicle, Location(crossing.hex), bypass=arrived.bypass, off_road=arrived.off_road, gear=arrived.gear
        )
        enter(play, self.vehicle, Location(crossing.hex))
        extra = 0 if crossing.origin == crossing.to else tell_of_extras(play, self._entering(leg))
        play.answer["extra"] += extra
        mp = plan.mp_for(index, leg) - to_leave - total(crossing.extras) + extra
        reasons = crossing.reasons
        mp = min(mp, max(mp_left(self.vehicle), 0))  # A hidden extra, or a hex that takes all, empties it at most.
        if plan.own_figure:
            self.spend("by your own figure", mp)
        else:
            self.spend(", ".join(why for why, _ in reasons), mp, *(rule for _, rule in reasons), hex=crossing.hex)
        if plan.overrun_mp and index == len(plan.legs) - 1:
            self.spend("to overrun", min(plan.overrun_mp, max(mp_left(self.vehicle), 0)), "D7.1")
        for notice in left_out_of(crossing):
            play.give_notice(self.vehicle, notice)
        crushing = crush_guns(play, self.vehicle) if crossing.by_road else None
        passes = self._passes(crossing.check_to_enter or crushing)
        if origin != crossing.hex:
            play.emit(Crossed((self.vehicle,), origin))
        return passes

    def _gets_clear_of_mines(self, hex: Hex) -> bool:
        self.leaving(self.play, [self.vehicle], hex)
        return isinstance(now := self.play.get(self.set_out), Vehicle) and not now.immobile

    def _affords(self, mp: float) -> bool:
        """Whether the vehicle still has these MP. Something hidden may have cost it MP that its plan counted on."""
        if short := round(mp, 6) > mp_left(self.vehicle):
            self.play.say(self.vehicle, f"{self.vehicle} has too few MP left for the rest of its order.", "D2.1")
        return not short

    def _entering(self, leg: Leg) -> Entering:
        """The same entry on the whole position, where the hex may hold more than its side knew of."""
        planned = leg.crossing.entering
        manner = planned.road, planned.bypass, planned.reverse, planned.to_push
        return Entering(self.play.game, self.vehicle, planned.hex, *manner)

    def _passes(self, check: BogCheck | None) -> bool:
        return not (check and self.rolls) or check.passed_by(self.play, self.vehicle, self.drm)

    def _use_the_rest(self, minimum_move: bool) -> None:
        """Spends all the MP that are left.

        The vehicle may then stop for nothing (D2.7), but after a Minimum Move not at all (D2.15).
        """
        if rest := max(mp_left(self.vehicle), 0):
            self.spend("for the rest", rest)
        rolls_on = minimum_move or bool(self.vehicle.has(Marker.RECALLED))  # D5.341
        vehicle = self.play.record(self.vehicle, under_way=rolls_on, stays_in_motion=rolls_on, spent_all=True)
        if minimum_move:
            self.play.say(vehicle, "That is a Minimum Move, so it stays in Motion.", "D2.15")
        elif not rolls_on:
            self.play.unmark(vehicle, Marker.MOTION)
            self.rules.append("D2.7")
