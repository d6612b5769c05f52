"""Whose move it is: one unit or stack moves at a time, and in a battle it cannot go on once another has (A4.2)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import halves
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.strongpoints import those_who_hold, try_the_door
from rules.movement.allotment import come_to_rest, driven, mp_left, owes_a_stop, stop_cost
from rules.movement.infantry.cresting import drop_down
from rules.movement.infantry.within_a_hex import leave_bypass
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.places import bypass_side


def begin_moving(play: Play, movers: Sequence[Unit]) -> None:
    """Ends the move of everyone else, unless these go on with a MPh that the others share.

    The parts of a split stack share one (A4.2), and so do a vehicle and those who get out of it (D6.5).
    """
    game, serials = play.game, {mover.serial for mover in movers}
    shared = _goes_on(game, movers)
    if game.battle and not shared:
        for vehicle in game.every(Vehicle, game.side):
            if vehicle.serial not in serials and _part_way(vehicle):
                finish_driving(play, vehicle)
    for unit in play.game.every(Infantry, game.side):
        if unit.serial in serials and not unit.boarding:
            continue
        if shared and _part_way(unit) and not unit.activity.minimum_move:
            play.record(unit, moving=False)
        else:
            end_march(play, unit)
    for other in play.game.movers:
        if other.serial not in serials:
            play.record(other, moving=False)


def no_time_to_stop(game: Game, unit: Infantry) -> Iterator[Refusal]:
    """Refuses any use of MF but moving on, by a unit that Dashes or has joined a Human Wave."""
    if game.phase == "MPh" and unit.activity.dash:
        yield forbidden(f"{unit} has declared a Dash, and spends MF on nothing else.", "A4.63")
    elif game.phase == "MPh" and unit.activity.wave:
        yield forbidden(f"{unit} has joined a Human Wave, and spends MF on nothing else.", "A25.232")


def _part_way(unit: Unit) -> bool:
    """Whether the unit has begun its MPh, and may go on. A vehicle that has only taken on passengers has not begun."""
    if isinstance(unit, Vehicle):
        return unit.activity.mp_spent > unit.activity.mp_loading and not unit.activity.move_over
    return bool(unit.activity.mf_spent) and not (unit.activity.move_over or unit.holder)


def _goes_on(game: Game, movers: Sequence[Unit]) -> bool:
    """Whether these movers go on with a MPh that has begun.

    Whoever sets out ends the move of all before him, so all who are part way share one MPh.
    """
    return game.battle and any(map(_part_way, movers))


def yet_to_stop(game: Game, movers: Sequence[Unit]) -> Vehicle | None:
    """A vehicle with a Stop to pay, or MP to use up, before these move, or with none before the MPh ends."""
    if not game.battle or _goes_on(game, movers):
        return None
    serials = {mover.serial for mover in movers}
    vehicles = (each for each in game.every(Vehicle, game.side) if each.activity.mp_spent or not movers)
    owing = [each for each in vehicles if each.serial not in serials and (owes_a_stop(each) or _mp_in_hand(each))]
    return min(owing, key=lambda each: not each.activity.moving, default=None)


def _mp_in_hand(vehicle: Vehicle) -> float:
    """The MP that the vehicle which made the last step would use up by ending its move now (C6.16)."""
    able = vehicle.activity.moving and _part_way(vehicle) and not vehicle.immobile
    return max(mp_left(vehicle), 0) if able else 0


def finish_driving(play: Play, vehicle: Vehicle) -> None:
    stops = owes_a_stop(vehicle)
    if not stops and (unspent := _mp_in_hand(vehicle)):
        play.say(
            vehicle,
            f"{vehicle} ends its MPh, and uses up its last {halves(unspent)} MP in {vehicle.hex}.",
            "C6.16",
            kind="ledger",
        )
    if stops and vehicle.activity.under_way:
        stopped = driven(play, vehicle, ending="halted")
        stopped = replace(stopped, spent=stopped.spent + stop_cost(vehicle))
        play.say(vehicle, f"{vehicle} stops in {vehicle.hex}, and its MPh is over.", "D2.13", "A4.2", outcome=stopped)
    come_to_rest(play, vehicle)
    play.record(vehicle, move_over=True)
    if stops:
        step_into_view(play, vehicle)


def left_in_bypass(game: Game, movers: Sequence[Unit] = ()) -> list[list[Infantry]]:
    """The stacks in Bypass that could still move, and whose MPh would end if these set out, or with none if it did."""
    stacks: dict[object, list[Infantry]] = {}
    for unit in () if _goes_on(game, movers) else game.bypassing:
        if bypass_side(unit) and _part_way(unit) and not unit.has(Marker.BROKEN, Marker.PINNED):
            stacks.setdefault((unit.activity.bypass, unit.activity.stack, unit.activity.mf_spent), []).append(unit)
    return list(stacks.values())


def _strand(play: Play, unit: Infantry) -> None:
    """Puts a unit whose MPh is cut short in Bypass into the obstacle, or back if that is held (A4.33, A12.151)."""
    if not bypass_side(unit):
        play.record(unit, bypass=None, must_go_on=False)
        return
    leave_bypass(play, unit)
    if those_who_hold(play.game, unit.location, unit) and (
        way_back := [each for each in unit.path if each != unit.hex]
    ):
        try_the_door(play, unit, unit.location)
        play.say(
            play.shift(unit, Location(way_back[-1])),
            f"{unit} cannot get into {unit.hex}, and is back in {way_back[-1]}.",
            "A12.151",
        )
    else:
        play.say(
            unit,
            f"With its MPh over, {unit} is in the {play.game.terrain_at(unit.hex)} in {unit.hex}.",
            "A4.32",
            "A4.33",
        )
        enter(play, play[unit], unit.location)


def end_march(play: Play, unit: Infantry) -> None:
    """Ends a unit's MPh, if it has begun. On an own board no MF are counted, so it may move again."""
    did = (unit := play[unit]).activity
    if did.bypass:
        _strand(play, unit)
    elif did.leaving_crest and unit.crest:
        drop_down(play, unit, "Stopped on its way out", "B20.93")
    if not (did.moving or _part_way(unit)):
        return
    play.record(unit, moving=False, move_over=did.move_over or bool(did.mf_spent))
    if did.pushing and not unit.has(Marker.BROKEN, Marker.BERSERK):  # C10.3
        for each in filter(None, [unit, play.game.gun_of(unit)]):
            play.mark(each, Marker.TI)
    if did.minimum_move and not unit.has(Marker.BROKEN):
        play.say(play.mark(unit, Marker.PINNED, Marker.CX), f"Its Minimum Move leaves {unit} pinned and CX.", "A4.134")
