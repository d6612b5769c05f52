"""A vehicle's MP: when it may spend them, how many it has left, and stopping."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.board.layout import OFF, Hex
from rules.core.outcomes import Gait, Moved, MoveEnding
from rules.core.refusal import Refusal, forbidden
from rules.core.text import halves
from rules.crews.readiness import busy
from rules.engine.events import CounterEvent, Marked, SpentMp, Unmarked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.charges_due import charge_comes_first
from rules.units.activity import Departure
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import IMMOBILE, STUCK, Marker


def mp_left(vehicle: Vehicle) -> float:
    """The MP that the vehicle has left. In a platoon it has no more than the slowest (D14.31)."""
    did = vehicle.activity
    allotment = min(vehicle.allotment, did.platoon.mp) if did.platoon else vehicle.allotment
    return round(allotment + did.esb - did.mp_spent, 6)


def mp_by_now(vehicle: Vehicle) -> float:
    """The MP that First Fire goes by.

    Once a vehicle's move is over, its unspent MP count as spent where it is (C6.16).
    """
    return vehicle.activity.mp_spent + (max(mp_left(vehicle), 0) if vehicle.activity.move_over else 0)


def leave_hex(play: Play, vehicle: Vehicle) -> Vehicle:
    vehicle = play[vehicle]
    departures = (*vehicle.activity.departures, Departure(vehicle.hex, vehicle.activity.mp_spent))
    return play.record(
        vehicle, departures=departures, moving=True, under_way=True, turns=(), residual_met=0, overran_on=0
    )


def pay(play: Play, vehicle: Vehicle, mp: float) -> Vehicle:
    vehicle = play.record(vehicle, mp_spent=round(play[vehicle].activity.mp_spent + mp, 6))
    if mp:
        play.emit(SpentMp(vehicle := play.record(vehicle, moving=True)))
    return vehicle


def mp_tally(vehicle: Vehicle) -> str:
    did = vehicle.activity
    return f"{halves(did.mp_spent)} of {halves(vehicle.allotment + did.esb)} {_points(vehicle)} spent"


def _points(vehicle: Vehicle) -> Literal["MP", "MF"]:
    return "MF" if vehicle.figures.known.drive == "wagon" else "MP"


def driven(play: Play, vehicle: Vehicle, path: Sequence[Hex] = (), ending: MoveEnding | None = None) -> Moved:
    """The outcome of a drive along a path, which begins with the hex that it left. With none, it has stayed put."""
    vehicle, game = play[vehicle], play.game
    did, on_the_map = vehicle.activity, vehicle.hex != OFF
    if not ending:
        ending = (
            "left" if not on_the_map else "stuck" if vehicle.immobile else "moving" if rolling(vehicle) else "halted"
        )
    facing = game.map.facing(vehicle.hex, vehicle.vca) if game.battle and on_the_map and vehicle.vca is not None else ""
    spent = did.mp_spent, (vehicle.allotment if vehicle.figures.known.mp else 0) + did.esb, _points(vehicle)
    return Moved((vehicle.named,), tuple(path) or (vehicle.hex,), "drive", ending, *spent, facing)


def walked(
    stack: Sequence[Infantry],
    path: Sequence[Hex],
    gait: Gait,
    spent: float = 0,
    allotment: float = 0,
    *,
    stepped: bool = False,
) -> Moved:
    """The outcome of Infantry's move along a path, which begins with the hex that it left.

    `stepped` says that it has made a step, which on a path of one hex was within that hex.
    """
    ending: MoveEnding = "left" if path[-1] == OFF else "within" if stepped and not path[1:] else "halted"
    return Moved(tuple(unit.named for unit in stack), tuple(path), gait, ending, spent, allotment, "MF")


def cannot_spend_mp(game: Game, vehicle: Vehicle, rule: str, despite: tuple[Marker, ...] = ()) -> Iterator[Refusal]:
    """Every reason why a vehicle may spend no MP now."""
    yield from game.wrong_phase(f"{vehicle} may spend MP", vehicle.side, ("MPh",), rule)
    yield from charge_comes_first(game)
    if immobile := vehicle.has(*(marker for marker in IMMOBILE if marker not in despite)):
        yield forbidden(f"{vehicle} is {immobile}, so it is Immobile.", rule, "D.7")
    if vehicle.activity.move_over:
        why = "it has left the map" if vehicle.hex == OFF else "another unit has moved since"
        yield forbidden(f"The MPh of {vehicle} is over, for {why}.", "A4.2")
    yield from busy(game, vehicle, rule, work_too=False)
    if vehicle.has(Marker.PREP_FIRE) and vehicle.supply:
        yield forbidden(f"{vehicle} is marked Prep Fire, for its ammunition was used, and stays put.", "E10.21", "D.3")
    elif vehicle.has(Marker.PREP_FIRE):
        yield forbidden(f"{vehicle} is marked Prep Fire, so it spends no MP.", rule, "D.3")
    if vehicle.activity.changed_role:
        yield forbidden(f"{vehicle} became, or ceased to be, an Ammo Vehicle in this Player Turn.", "E10.4")


def bogged_just_now(game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
    if game.battle and vehicle.has(Marker.BOGGED) and vehicle.activity.stuck_in == "MPh":
        yield forbidden(f"{vehicle} has bogged in this MPh, which ended its MPh.", "D8.21")


def too_dear(vehicle: Vehicle, mp: float, left: float, *rules: str) -> Iterator[Refusal]:
    if round(mp, 6) > left:
        yield forbidden(f"That takes {halves(mp)} MP, and {vehicle} has {halves(max(left, 0))} left.", *rules, "D2.1")


def rolling(vehicle: Vehicle) -> bool:
    """Whether the vehicle has started, in this MPh or an earlier one, and not yet stopped."""
    return vehicle.activity.under_way or bool(vehicle.has(Marker.MOTION))


def enemy_afv_with(game: Game, vehicle: Vehicle) -> list[Vehicle]:
    """The manned, Known enemy AFV in the vehicle's hex. Two in Bypass may be out of each other's sight (D2.6)."""
    others = (each for each in game.at(vehicle.location, Vehicle) if each.side != vehicle.side and vehicle.hex != OFF)
    armored = (each for each in others if each.figures.known.armor in ("open", "closed") and not each.hidden)
    return [each for each in armored if not each.has(Marker.ABANDONED) and not (each.bypass and vehicle.bypass)]


def must_drive_on(game: Game, vehicle: Vehicle) -> bool:
    """Whether the vehicle must leave an enemy AFV's hex (D2.6)."""
    return vehicle.activity.must_leave and not vehicle.immobile and bool(enemy_afv_with(game, vehicle))


def stop_cost(vehicle: Vehicle) -> int:
    """The MP to Stop, or to Start (D2.12, D2.13). A wagon spends MF, and none on either (D.2, D12.1)."""
    return 0 if vehicle.figures.drive == "wagon" else 1


def will_stop(vehicle: Vehicle) -> bool:
    """Whether the vehicle is stopped, or would be if the MPh ended now."""
    did = vehicle.activity
    if not did.under_way:
        return not vehicle.has(Marker.MOTION)
    return not did.stays_in_motion and mp_left(vehicle) >= stop_cost(vehicle)


def owes_a_stop(vehicle: Vehicle) -> bool:
    """Whether the vehicle pays to stop as its MPh ends."""
    able = not (vehicle.activity.stays_in_motion or vehicle.activity.move_over or vehicle.has(Marker.PREP_FIRE))
    return rolling(vehicle) and able and mp_left(vehicle) >= stop_cost(vehicle)


def come_to_rest(play: Play, vehicle: Vehicle) -> None:
    """Ends a vehicle's move (D2.4). A moving vehicle pays 1 MP to stop, or stays in Motion."""
    if not rolling(vehicle):
        return
    did = vehicle.activity
    if not owes_a_stop(vehicle) or (play.game.battle and vehicle.has(Marker.RECALLED)):  # D5.341
        play.mark(vehicle, Marker.MOTION)
        play.say(
            vehicle,
            f"{vehicle} does not stop: it is in Motion.",
            "D2.4",
            outcome=driven(play, vehicle, ending="motion"),
        )
    else:
        play.unmark(pay(play, vehicle, stop_cost(vehicle)), Marker.MOTION)
        if not did.under_way:
            play.say(vehicle, f"{vehicle} was in Motion and has not moved on, so it stops.", "D2.4")
    play.record(vehicle, under_way=False, stays_in_motion=False)


def stop_if_immobile(play: Play, event: CounterEvent) -> None:
    vehicle = play.get(event.counter)
    if isinstance(vehicle, Vehicle) and vehicle.immobile and (vehicle.in_motion or vehicle.activity.under_way):
        play.record(play.unmark(vehicle, Marker.MOTION), under_way=False, stays_in_motion=False)
        play.say(vehicle, f"Immobile, {vehicle} comes to a stop.", "D2.4", "D.7", kind="ledger")


def note_when_stuck(play: Play, event: Marked) -> None:
    """Records the phase in which a vehicle was first bogged or immobilized, which D8.5 goes by."""
    vehicle = play.get(event.counter)
    if not (isinstance(vehicle, Vehicle) and play.game.battle) or play.game.phase == "setup":
        return
    if event.marker is not Marker.MIRED and vehicle.markers & set(STUCK) == {event.marker}:
        play.record(vehicle, stuck_in=play.game.phase)


def remember_motion(play: Play, event: Unmarked) -> None:
    """Records that a vehicle was in Motion in this MPh, so that it gives no cover yet, even after it stops (D9.3)."""
    vehicle = event.counter
    if event.marker is Marker.MOTION and play.game.phase == "MPh" and isinstance(vehicle, Vehicle) and vehicle in play:
        play.record(vehicle, was_in_motion=True)
