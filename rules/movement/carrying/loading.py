"""The orders to load and unload passengers and Riders (D6.4, D6.5)."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor
from typing import Annotated, Self, cast

from rules.board.layout import OFF
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, halves, series
from rules.crews.abandoning import mf_ridden
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.events import Crossed, Shifted, Walked
from rules.engine.game import Game
from rules.engine.options import Flag, Piece, Pieces, Scope
from rules.engine.play import Play
from rules.fortifications.occupancy import entrenchment_of, wire_under
from rules.movement.allotment import mp_left, mp_tally, pay, rolling
from rules.movement.carrying.crewing import begin_to_take_over, cannot_take_over, is_taking_over
from rules.movement.carrying.hooking import Hook, Unhook
from rules.movement.infantry.marching import cannot_set_out, goes
from rules.movement.movers import stack_of
from rules.movement.one_at_a_time import no_time_to_stop
from rules.movement.passengers import get_in, get_out, is_free, no_room, not_standing_by
from rules.movement.portage import mf_left
from rules.setup.facing import Vca
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Counter, Gun, Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import CONVEYED_MF


def _is_a_step(game: Game, vehicle: Vehicle) -> bool:
    return not is_free(game, vehicle) and (game.phase, game.side) == ("MPh", vehicle.side)


def _pay_for_passengers(play: Play, vehicle: Vehicle, mp: float) -> Vehicle:
    """Spends the vehicle's MP for loading or unloading. One that has Prep Fired or is shocked spends none (D6.5)."""
    vehicle = play[vehicle]
    idle = vehicle.has(Marker.PREP_FIRE, Marker.SHOCKED, Marker.UK)
    return vehicle if idle else pay(play, vehicle, max(min(mp, mp_left(vehicle)), 0))


def _spend_in_place(play: Play, units: Sequence[Infantry], mf_spent: float, mf_here: float) -> None:
    stack = min(unit.serial for unit in units)
    for unit in units:
        play.record(play.change(unit, crest=None), bypass=None)
        play.record(unit, mf_spent=mf_spent, mf_here=mf_here, moving=True, move_over=False, stack=stack)
        play.emit(Walked(play[unit]))


def _gun_among(words: Mapping[str, str], game: Game, *options: str) -> dict[str, str] | None:
    """The words of `hook` or `unhook`, if the order names a Gun. Its crew goes with it unasked."""
    named = [each for word in words["unit"].replace(",", " ").split() for each in game.called(word)[:1]]
    if not (gun := next((each for each in named if isinstance(each, Gun)), None)):
        return None
    if any(each.serial not in (gun.serial, gun.holder) for each in named) or words.keys() - {"unit", *options}:
        raise Refused(impossible(f"Give the order for {gun} alone. Its crew goes with it.", "C10.11"))
    return {"gun": game.label(gun)} | {name: words[name] for name in options if name in words}


class Load(Action, verb="load", rules="D6.1 D6.2 D6.4 E10.12", rolls=True):
    """Put Infantry aboard a vehicle in its hex, or hook a Gun up to it.

    In a battle that takes 1 MF in their MPh, before the vehicle has moved, and they can be First Fired on. The
    vehicle keeps a quarter of its MP for each MF that they have left. It is free in set-up and off board. On an own
    board the players `spend` the MP. With `crew` a unit takes over an abandoned vehicle: its own side's with a whole
    MPh, or either side's as a CCPh ends. Rolls: any Residual FP.
    """

    unit: Annotated[tuple[Infantry, ...], Pieces("The Infantry, like sq,ldr", own=True, rule="D6.1")]
    vehicle: Annotated[Vehicle, Piece("The vehicle", rule="D6.1")]
    rider: Annotated[bool, Flag("It rides outside an AFV")] = False
    crew: Annotated[bool, Flag("It becomes the crew of an abandoned vehicle")] = False

    suggested_in = ("MPh", "CCPh")

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        hook = _gun_among(words, scope.game, "vehicle")
        return cast(Self, Hook.read(hook, scope)) if hook else super().read(words, scope)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle = scope.game, self.vehicle
        if self.crew:
            yield from [impossible("A crew goes inside, so leave rider out.", "D5.42")] if self.rider else ()
            yield from cannot_take_over(game, self.unit, vehicle)
            return
        yield from (unable := [refusal for unit in self.unit for refusal in self._cannot_board(game, unit)])
        yield from busy(game, vehicle)
        if not any(unit.holder for unit in self.unit):
            yield from no_room(game, vehicle, self.unit, rider=self.rider)
        if not (unable or is_free(game, vehicle)):
            yield from self._not_now(game)

    def movers(self, game: Game) -> Sequence[Unit]:
        if self.crew:
            return self.unit
        return [*self.unit, self.vehicle] if game.battle and self.vehicle.hex != OFF else [self.vehicle]

    def resolve(self, play: Play) -> None:
        game, units, vehicle = play.game, self.unit, self.vehicle
        if self.crew:
            begin_to_take_over(play, units[0], vehicle)
            return
        for unit in units:
            get_in(play, unit, vehicle, self.rider)
        how, rule = ("onto", "D6.2") if self.rider else ("into", "D6.1")
        play.say([*units, vehicle], f"{goes(units, 'climb')} {how} {vehicle}.", rule)
        if not _is_a_step(game, vehicle):
            return
        did, left = units[0].activity, max(min(mf_left(game, units, boarding=True).values()) - 1, 0)
        _spend_in_place(play, units, did.mf_spent + 1, did.mf_here + 1)
        kept = floor(2 * vehicle.allotment * left / CONVEYED_MF) / 2  # Nothing costs less than half a MP.
        vehicle = _pay_for_passengers(play, vehicle, vehicle.allotment - kept - vehicle.activity.mp_spent)
        vehicle = play.record(vehicle, mp_loading=vehicle.activity.mp_spent)
        play.say([*units, vehicle], f"That takes 1 MF, and leaves {vehicle} with {mp_tally(vehicle)}.", "D6.4")
        if game.ffes and (self.rider or vehicle.exposed):
            play.emit(Shifted(units))
        step_into_view(play, vehicle)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if not (game.battle and isinstance(counter, Infantry)) or counter.holder:
            return
        for vehicle in game.at(counter.location, Vehicle):
            if vehicle.has(Marker.ABANDONED) and not is_taking_over(counter):
                yield cls((counter,), vehicle, crew=True)
            elif game.phase == "MPh" and vehicle.side == counter.side == game.side:
                rider = any(no_room(game, vehicle, [counter], rider=False))
                stack = tuple(each for each in stack_of(game, counter) if isinstance(each, Infantry))
                yield from (cls(units, vehicle, rider) for units in ([stack, (counter,)] if stack[1:] else [stack]))

    def _cannot_board(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        vehicle = self.vehicle
        if unit.holder:
            yield impossible(f"{unit} is aboard {game.counters[unit.holder]} already.", "D6.1")
        if unit.side != vehicle.side:
            yield impossible(f"{vehicle} is an enemy vehicle.", "D6.1")
        elif unit.uses_hip != vehicle.uses_hip:
            yield impossible(f"Of {unit} and {vehicle}, only one is hidden. Hide or reveal both first.")
        if game.battle and (gun := next((each for each in game.held_by(unit) if isinstance(each, Gun)), None)):
            ways = code(f"hook {game.label(gun)} {game.label(vehicle)}"), code(f"give {game.label(gun)}")
            yield impossible(f"{unit} mans {gun}. {ways[0]} takes both along, and {ways[1]} leaves it.", "C10.11")
        elif gun := game.gun_of(unit):
            leave = f"To leave {gun} behind, {code(f'give {game.label(gun)}')} first; to tow it, {code('put')} it."
            yield not_built(f"towing the Gun that {unit} mans", leave, "D6.1", "C10.1")
        if game.phase != "setup" and (wire := wire_under(game, unit)):
            yield forbidden(f"{unit} is on {wire}, and must get beneath it first.", "B26.4")
        elif game.phase != "setup" and (fort := entrenchment_of(game, unit)) and not vehicle.inside:
            yield forbidden(f"{unit} must come out of {fort} first.", "B27.4")
        if unit.type == "cavalry":
            yield forbidden(f"{unit} is Cavalry, and must dismount first.", "D6.1")
        if unit.location != vehicle.location:
            yield forbidden(f"{unit} is in {unit.hex}, but {vehicle} is in {vehicle.hex}.", "D6.1")
        yield from busy(game, unit)

    def _not_now(self, game: Game) -> Iterator[Refusal]:
        vehicle, did = self.vehicle, self.vehicle.activity
        yield from game.wrong_phase(f"{vehicle} takes Infantry aboard", vehicle.side, ("MPh",), "D6.4")
        if did.departures or did.was_in_motion or did.mp_to_start or vehicle.has(Marker.MOTION):
            yield forbidden(f"{vehicle} has moved in this Player Turn, and takes nobody aboard after that.", "D6.4")
        else:
            yield from not_standing_by(game, vehicle, "D6.4")
        if vehicle.has(Marker.ABANDONED):
            yield forbidden(f"{vehicle} is abandoned. To become its crew, add {code('crew')}.", "D5.42")
        elif vehicle.has(Marker.RECALLED):
            yield forbidden(f"{vehicle} is Recalled, and must be rid of its passengers.", "D5.341")
        yield from cannot_set_out(game, self.unit)
        left, first = mf_left(game, self.unit, boarding=True), self.unit[0]
        for unit in self.unit:
            did_on_foot = unit.activity
            yield from no_time_to_stop(game, unit)
            if unit.has(Marker.OPPORTUNITY):
                yield forbidden(f"{unit} is an Opportunity Firer, so it does not move in the MPh.", "A7.25")
            if unit.has(Marker.PREP_FIRE):
                yield forbidden(f"{unit} is marked Prep Fire, so it does not move.", "A4.1")
            elif did_on_foot.move_over:
                yield forbidden(f"The MPh of {unit} is over.", "A4.2")
            elif (did_on_foot.mf_spent, did_on_foot.stack) != (first.activity.mf_spent, first.activity.stack):
                yield forbidden(f"{unit} and {first} have not kept together, so they board apart.", "A4.2")
            elif did_on_foot.double_time:
                yield forbidden(f"{unit} has used Double Time, so it may not board.", "A4.5")
            elif did_on_foot.assault:
                yield forbidden(f"{unit} is Assault Moving, so it may not board.", "A4.61")
            elif left[unit.serial] < 1:
                yield forbidden(f"It takes 1 MF, and {unit} has none left, for no leader's bonus counts.", "D6.4")


class Unload(Action, verb="unload", rules="D6.1 D6.5", rolls=True):
    """Let passengers or Riders off, or unhook a Gun.

    In a battle a stopped vehicle pays a quarter of its MP, in its MPh. They spend 1 MF, and 1 for each quarter that it
    had spent, and can be First Fired on. They and the vehicle may then move on, in any order. Broken ones get out in
    a RtPh. It is free in set-up and off board. On an own board the players `spend` the MP. Rolls: any Residual FP.
    """

    unit: Annotated[tuple[Infantry, ...], Pieces("The passengers, like sq,ldr", own=True, rule="D6.1")]
    vca: Vca = None

    suggested_in = ("MPh",)

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        if unhook := _gun_among(words, scope.game, "vca"):
            return cast(Self, Unhook.read(unhook, scope))
        if "vca" in words:
            raise Refused(impossible(f"{code('vca')} is for a Gun that is unhooked.", "C10.12"))
        return super().read(words, scope)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        if on_foot := [unit for unit in self.unit if not unit.holder]:
            yield impossible(f"{on_foot[0]} is not aboard anything.", "D6.1")
        elif len({unit.holder for unit in self.unit}) > 1:
            yield impossible(f"{series(self.unit)} are not aboard the same vehicle.", "D6.5")
        elif not is_free(game, self._vehicle(game)):
            yield from self._not_now(game)

    def movers(self, game: Game) -> Sequence[Unit]:
        return [self._vehicle(game)]

    def resolve(self, play: Play) -> None:
        game, units, vehicle = play.game, self.unit, self._vehicle(play.game)
        spent = self._mf_spent(vehicle) + 1 if _is_a_step(game, vehicle) else 0
        for unit in units:
            get_out(play, unit, vehicle)
        where = "off board" if vehicle.hex == OFF else f"in {vehicle.hex}"
        play.say([*units, vehicle], f"{goes(units, 'get')} down from {vehicle} {where}.", "D6.1")
        if spent:
            self._take_the_step(play, vehicle, spent)
        elif game.battle and vehicle.hex == OFF:
            for unit in units:
                play.change(unit, activity=unit.activity)
        elif (game.phase, game.side) == ("MPh", vehicle.side):
            for unit in units:
                play.emit(Walked(play.record(unit, moving=True)))
        if game.phase != "setup":  # B28.43
            play.emit(Crossed(tuple(play[unit] for unit in units), vehicle.hex))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.side == game.side and isinstance(counter, Infantry) and counter.aboard:
            yield cls((counter,))
        elif counter.side == game.side and isinstance(counter, Vehicle) and game.battle:
            fit = tuple(unit for unit in game.passengers(counter) if not unit.has(Marker.BROKEN))
            yield from [cls(fit)] if fit else ()

    def _vehicle(self, game: Game) -> Vehicle:
        return game.vehicle(self.unit[0].holder)

    def _mf_spent(self, vehicle: Vehicle) -> float:
        return max(mf_ridden(vehicle), *(unit.activity.mf_spent for unit in self.unit))

    def _not_now(self, game: Game) -> Iterator[Refusal]:
        vehicle, broken = self._vehicle(game), [unit for unit in self.unit if unit.has(Marker.BROKEN)]
        if broken and game.phase != "RtPh":
            yield forbidden(f"{broken[0]} is broken, and gets out only in a RtPh.", "D6.1")
        elif len(broken) == len(self.unit):
            yield from [forbidden(f"{vehicle} has not stopped.", "D6.1")] if rolling(vehicle) else ()
            return
        else:
            yield from game.wrong_phase(f"{vehicle} lets passengers off", vehicle.side, ("MPh",), "D6.4", "D6.5")
        if not _is_a_step(game, vehicle):
            return
        yield from not_standing_by(game, vehicle, "D6.5", riders_leave=all(unit.rider for unit in self.unit))
        for unit in (unit for unit in self.unit if unit.activity.volleys):
            phase = unit.activity.volleys[0].phase
            yield forbidden(
                f"{unit} has fired in the {phase}, so it stays aboard.", "D6.5" if phase == "MPh" else "D.3"
            )
        if self._mf_spent(vehicle) > CONVEYED_MF - 1:
            yield forbidden(f"With {mp_tally(vehicle)}, {vehicle} is past three quarters, and nobody gets out.", "D6.5")

    def _take_the_step(self, play: Play, vehicle: Vehicle, mf_spent: float) -> None:
        units = self.unit
        _spend_in_place(play, units, mf_spent, 1)
        vehicle = _pay_for_passengers(play, vehicle, ceil(vehicle.allotment / CONVEYED_MF))
        tally = f"That makes {halves(mf_spent)} of {CONVEYED_MF} MF spent, and {vehicle} has {mp_tally(vehicle)}."
        play.say([*units, vehicle], tally, "D6.5")
        if vehicle.has(Marker.PREP_FIRE):
            stay = series(play.record(unit, move_over=True) for unit in units)
            play.say([*units, vehicle], f"{vehicle} has Prep Fired, so {stay} may go no farther.", "D6.5")
        if vehicle.bypass:
            text = f"First Fire finds {series(units)} at the corner, outside the obstacle: add {code('drm:')}."
            play.leave_to_players([*units, vehicle], text, "D6.5")
        step_into_view(play, vehicle)
        for unit in units:
            enter(play, play[unit], vehicle.location)
            step_into_view(play, unit)
