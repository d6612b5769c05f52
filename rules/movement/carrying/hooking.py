"""The orders to hook a Gun up and to unhook it (C10.11, C10.12)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.events import CounterEvent, Crossed, Lost, Walked
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.movement.allotment import mp_left, mp_tally, pay, too_dear
from rules.movement.carrying.gun_crews import cannot_serve, has_fired, never_moves, only_in_a_battle
from rules.movement.passengers import get_in, get_out, is_free, no_room, not_standing_by
from rules.movement.portage import allotments
from rules.movement.towing import cannot_tow, hitch, is_ready_to_travel, unhitch, with_gun
from rules.setup.facing import Vca, facing_refusals, facings
from rules.setup.gun_sites import no_site_for
from rules.setup.putting import emplace
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Gun, Infantry, Unit, Vehicle
from rules.units.markers import FIRE_MARKERS, PINNED_OR_NOT_IN_GOOD_ORDER, Marker
from rules.units.personnel import CONVEYED_MF, MMC


def _share_of_the_turn(gun: Gun) -> float:
    return 2 / 3 if gun.figures.known.m_circled else 1 / 2


def hooking_mp(vehicle: Vehicle, gun: Gun) -> int:
    return ceil(round(vehicle.allotment * _share_of_the_turn(gun), 6))


def _not_now(game: Game, gun: Gun, vehicle: Vehicle, crew: Infantry | None, rule: str) -> Iterator[Refusal]:
    """Refuses what stands against both hooking up and unhooking, once play has begun."""
    yield from game.wrong_phase(f"{gun} is hooked up or unhooked", vehicle.side, ("MPh",), rule)
    yield from cannot_serve(gun, crew)
    yield from not_standing_by(game, vehicle, rule)
    yield from busy(game, vehicle, rule)
    if vehicle.bypass:
        yield forbidden(f"{vehicle} is in Bypass, where no Gun is hooked up or unhooked.", rule)
    fired: list[Counter] = [each for each in (gun, crew, *game.passengers(vehicle)) if each and has_fired(each)]
    fired += [vehicle] if vehicle.activity.shots or vehicle.has(*FIRE_MARKERS) else []
    if fired:
        yield forbidden(f"{fired[0]} has fired in this Player Turn, so {gun} stays as it is.", rule)
    yield from too_dear(vehicle, hooking_mp(vehicle, gun), mp_left(vehicle), rule)


def _take_the_step(play: Play, gun: Gun, vehicle: Vehicle, crew: Infantry | None, rule: str) -> None:
    """Spends the vehicle's MP, and leaves the Gun and its crew TI. Both crew and vehicle can be First Fired on."""
    mp = max(min(hooking_mp(vehicle, gun), mp_left(play[vehicle])), 0)
    vehicle = pay(play, vehicle, mp)
    play.say(
        [gun, vehicle], f"That takes {mp:g} MP, and leaves {vehicle} with {mp_tally(vehicle)}.", rule, kind="ledger"
    )
    play.mark(gun, Marker.TI)
    step_into_view(play, vehicle)
    if crew:
        mf = ceil(CONVEYED_MF * _share_of_the_turn(gun))
        given_up = vehicle.has(Marker.IMMOBILIZED) and not (vehicle.armored or vehicle.figures.weapons)  # D8.1
        coupling = None if given_up and not play[gun].tow else (gun.serial, vehicle.serial)
        play.record(crew, moving=True, move_over=True, mf_here=mf, stack=crew.serial, coupling=coupling, pushing=None)
        play.emit(Walked(play.mark(crew, Marker.TI)))
        step_into_view(play, crew)


def _has_a_seat(game: Game, crew: Infantry, vehicle: Vehicle) -> bool:
    return not any(no_room(game, vehicle, [crew], rider=False))


def hook_up(play: Play, gun: Gun, vehicle: Vehicle) -> str:
    """Puts the Gun in tow, and its crew aboard if there is room. Returns a sentence that says so."""
    if not is_ready_to_travel(gun):
        play.mark(gun, Marker.LIMBERED)
    crew = play.game.user_of(gun)
    hitch(play, gun, vehicle)
    if crew and crew.holder not in (None, vehicle.serial) and is_free(play.game, vehicle):
        crew = play.change(crew, holder=None, seat=0, rider=False)
    if not crew or crew.holder:
        return f"{vehicle} hooks up {gun}."
    if not _has_a_seat(play.game, crew, play[vehicle]):
        return f"{vehicle} hooks up {gun}, but has no room for {crew}."
    get_in(play, crew, vehicle, rider=False)
    return f"{vehicle} hooks up {gun}, and {crew} climbs in."


def hook_up_arrivals(play: Play, counters: Sequence[Counter]) -> None:
    """Hooks each Gun among these to one of their vehicles: by choice an unarmed one, with room for the crew."""
    for gun in (play[each] for each in counters if isinstance(each, Gun)):
        game, crew = play.game, play.game.user_of(gun)
        vehicles = (play[each] for each in counters if isinstance(each, Vehicle))
        able = [each for each in vehicles if not gun.tow and _could_tow(game, each, gun)]
        seated = [each for each in able if not crew or crew.holder == each.serial]
        seated = seated or [each for each in able if crew and _has_a_seat(game, crew, with_gun(each, gun))]
        if vehicle := min(seated or able, key=lambda each: bool(each.figures.known.gun), default=None):
            play.say([gun, vehicle], hook_up(play, gun, vehicle), "C10.1")


def _could_tow(game: Game, vehicle: Vehicle, gun: Gun) -> bool:
    with suppress(Refused):
        return gun.uses_hip == vehicle.uses_hip and not any(cannot_tow(game, vehicle, gun))
    return False


class Hook(Action, verb="hook", rules="C10.1 C10.11 C10.13", rolls=True):
    """Hook a Gun up to a vehicle in its hex. `load <gun> <vehicle>` does the same.

    The vehicle's T# must be no more than the Gun's M#. In its MPh a stopped vehicle pays half its MP, or two thirds
    for a circled M#, and all are then TI. The crew gets in if there is room. A Gun that is not QSU must have been
    limbered. In set-up and off board it is free, and limbers the Gun. Rolls: any Residual FP.
    """

    gun: Annotated[Gun, Piece("The Gun", own=True, rule="C10.11")]
    vehicle: Annotated[Vehicle, Piece("The vehicle that tows it", own=True, rule="C10.11")]

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, gun, vehicle = scope.game, self.gun, self.vehicle
        if not game.battle:
            yield from only_in_a_battle(game, "towing")
        elif gun.hex != vehicle.hex or gun.has(Marker.EXITED) != vehicle.has(Marker.EXITED):
            yield impossible(f"{gun} is in {gun.hex}, but {vehicle} is in {vehicle.hex}.", "C10.11")
        elif gun.uses_hip != vehicle.uses_hip or (gun.hidden != vehicle.hidden and is_free(game, vehicle)):
            yield impossible(f"Of {gun} and {vehicle}, only one is hidden. Hide or reveal both first.")
        elif gun.tow and not is_free(game, vehicle):
            yield impossible(f"{gun} is in tow already.", "C10.11")
        else:
            yield from cannot_tow(game, vehicle, gun)
            gun.figures.need("qsu")
            yield from () if is_free(game, vehicle) else self._not_now(game)

    def _not_now(self, game: Game) -> Iterator[Refusal]:
        gun, crew = self.gun, game.user_of(self.gun)
        yield from _not_now(game, gun, self.vehicle, crew, "C10.11")
        yield from never_moves(game, gun)
        if not is_ready_to_travel(gun):
            yield forbidden(f"{gun} is not QSU: {code(f'limber {game.label(gun)}')} in a fire phase first.", "C10.2")
        if self.vehicle.has(Marker.ABANDONED):
            yield forbidden(f"{self.vehicle} is abandoned.", "D5.42")
        if not crew:
            return
        if crew.activity.pushing == "stopped":
            yield forbidden(f"{crew} could push {gun} no farther, so it cannot hook it up either.", "C10.31")
        elif not crew.activity.pushing:
            yield from busy(game, crew, "C10.11")
        if crew.activity.mf_spent > (allotments(game, [crew])[crew.serial] + crew.activity.double_time) / 2:
            yield forbidden(f"{crew} has spent more than half its MF, so it cannot hook {gun} up.", "C10.11")

    def movers(self, game: Game) -> Sequence[Unit]:
        return [] if is_free(game, self.vehicle) else [self.vehicle, *filter(None, [game.user_of(self.gun)])]

    def resolve(self, play: Play) -> None:
        game, gun, vehicle = play.game, self.gun, self.vehicle
        crew = game.user_of(gun)
        if play[gun].hidden != play[vehicle].hidden:  # A vehicle and its load share one "?", or have none.
            gun, vehicle = play.reveal(gun), play.reveal(vehicle)
        play.say([gun, vehicle], hook_up(play, gun, vehicle), "C10.11")
        if not is_free(game, vehicle) and game.phase == "MPh":
            _take_the_step(play, gun, vehicle, crew, "C10.11")
            for each in (vehicle, *game.passengers(vehicle)):
                play.mark(each, Marker.TI)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and isinstance(counter, Gun) and counter.side == game.side and not counter.tow:
            yield from (cls(counter, each) for each in game.at(counter.location, Vehicle) if each.figures.known.tow)


class Unhook(Action, verb="unhook", rules="C10.12", rolls=True):
    """Unhook a Gun from its vehicle. `unload <gun>` does the same.

    In its MPh a stopped vehicle pays half its MP, or two thirds for a circled M#, and may then go on. The crew gets
    out, and it and the Gun are TI. A Gun that is not QSU must still be unlimbered. In set-up and off board it is
    free. Rolls: any Residual FP and mines.
    """

    gun: Annotated[Gun, Piece("The Gun", own=True, rule="C10.12")]
    vca: Vca = None

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, gun = scope.game, self.gun
        if not gun.tow:
            yield impossible(f"{gun} is not in tow.", "C10.12")
            return
        vehicle, crew = game.vehicle(gun.tow), self._crew(game)
        yield from facing_refusals(game, gun, gun.hex, self.vca)
        yield from no_site_for(game, gun, gun.hex) if gun.hex != OFF else ()
        if is_free(game, vehicle):
            return
        yield from _not_now(game, gun, vehicle, crew, "C10.12")
        yield from busy(game, crew, "C10.12") if crew else ()
        if crew and not crew.holder and vehicle.towing and vehicle.towing.inside:
            yield forbidden(f"{gun} travels inside {vehicle}, so only a passenger unloads it.", "C10.1")

    def _crew(self, game: Game) -> Infantry | None:
        """The Gun's own crew, or else the fittest unit that is aboard its vehicle or on foot beside it."""
        gun = self.gun
        there = (each for each in game.at(gun.location, Infantry) if each.side == gun.side and each.type in MMC)
        free = [each for each in there if each.holder in (None, gun.tow) and not game.gun_of(each)]
        return game.user_of(gun) or min(
            (each for each in free if each.hidden == gun.hidden),
            key=lambda each: (bool(each.has(*PINNED_OR_NOT_IN_GOOD_ORDER, Marker.TI)), each.type != "crew"),
            default=None,
        )

    def movers(self, game: Game) -> Sequence[Unit]:
        vehicle = game.vehicle(self.gun.tow)
        return [] if is_free(game, vehicle) else [vehicle]

    def resolve(self, play: Play) -> None:
        game, gun, crew = play.game, self.gun, self._crew(play.game)
        vehicle, gets_out = game.vehicle(gun.tow), crew and crew.holder
        if crew and crew.hidden != gun.hidden:
            play.reveal(crew)
            play.reveal(gun)
        if crew and crew.holder:
            get_out(play, crew, game.vehicle(crew.holder))
        unhitch(play, gun)
        play.change(gun, holder=crew and crew.serial, **facings(game, gun, gun.hex, self.vca, None))
        emplace(play, gun)
        text = f"{vehicle} unhooks {gun}{f', and {crew} gets down' if gets_out else ''}."
        limbered = f" It is still limbered: {code(f'unlimber {game.label(gun)}')}." if gun.has(Marker.LIMBERED) else ""
        play.say([gun, vehicle], text + limbered, "C10.12")
        if not is_free(game, vehicle) and game.phase == "MPh":
            _take_the_step(play, gun, vehicle, crew, "C10.12")
            if crew and gets_out:
                play.emit(Crossed((play[crew],), gun.hex))  # B28.43

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        gun = game.towed_by(counter) if isinstance(counter, Vehicle) else counter
        if isinstance(gun, Gun) and gun.tow and gun.side == game.side and gun.hex != OFF:
            yield cls(gun)


def undo_coupling(play: Play, event: CounterEvent) -> None:
    """Leaves a Gun as it was, if fire at that step pins, breaks or kills its crew, or wrecks its vehicle (D5.43)."""
    game, struck = play.game, event.counter
    if game.phase != "MPh" or not (isinstance(event, Lost) or struck.has(*PINNED_OR_NOT_IN_GOOD_ORDER)):
        return
    for crew in game.movers if isinstance(struck, Vehicle) and isinstance(event, Lost) else [struck]:
        if isinstance(crew, Infantry) and crew.activity.moving and (coupling := crew.activity.coupling):
            gun, vehicle = (game.counters.get(serial) for serial in coupling)
            if isinstance(gun, Gun) and (crew is struck or struck.serial == coupling[1]):
                _uncouple(play, crew, gun, vehicle if isinstance(vehicle, Vehicle) else None)


def _uncouple(play: Play, crew: Infantry, gun: Gun, vehicle: Vehicle | None) -> None:
    if crew in play and not play[crew].activity.coupling:
        return
    if crew in play:
        play.record(crew, coupling=None)
    if not vehicle:
        play.say(gun, f"{gun} is destroyed with its vehicle.", "C10.1", "D5.43")
        play.remove(gun)
    elif gun.tow:
        unhitch(play, gun)
        play.say(gun, f"{gun} does not get hooked up.", "D5.43")
    else:
        hitch(play, gun, vehicle)
        play.say(gun, f"{gun} does not get unhooked.", "D5.43")
