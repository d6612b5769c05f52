"""Whose move it is: one unit or stack moves at a time, and in a battle it cannot go on once another has (A4.2)."""

from collections.abc import Sequence

from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.allotment import come_to_rest, owes_a_stop
from rules.sight.discovery import step_into_view
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker


def begin_moving(play: Play, movers: Sequence[Unit]) -> None:
    """Ends the move of everyone else."""
    game, serials = play.game, {mover.serial for mover in movers}
    if game.battle:
        for vehicle in game.every(Vehicle, game.side):
            if vehicle.serial not in serials and vehicle.activity.mp_spent and not vehicle.activity.move_over:
                finish_driving(play, vehicle)
    for unit in play.game.movers:
        if unit.serial not in serials:
            _stand_aside(play, unit)


def yet_to_stop(game: Game, movers: Sequence[Unit]) -> Vehicle | None:
    """A vehicle that must pay to stop before these move, or with none before the MPh ends."""
    serials = {mover.serial for mover in movers}
    vehicles = (each for each in game.every(Vehicle, game.side) if each.activity.mp_spent or not movers)
    owing = [each for each in vehicles if each.serial not in serials and owes_a_stop(each)] if game.battle else []
    return min(owing, key=lambda each: not each.activity.moving, default=None)


def finish_driving(play: Play, vehicle: Vehicle) -> None:
    stops = owes_a_stop(vehicle)
    if stops and vehicle.activity.under_way:
        play.say(vehicle, f"{vehicle} stops in {vehicle.hex}, and its MPh is over.", "D2.13", "A4.2")
    come_to_rest(play, vehicle)
    play.record(vehicle, move_over=True)
    if stops:
        step_into_view(play, vehicle)


def end_march(play: Play, unit: Infantry) -> None:
    """One that has only got out of a vehicle may still move later."""
    if not (did := play[unit].activity).moving:
        return
    play.record(unit, moving=False, move_over=bool(did.mf_spent))
    if did.minimum_move and not play[unit].has(Marker.BROKEN):
        play.say(play.mark(unit, Marker.PINNED, Marker.CX), f"Its Minimum Move leaves {unit} pinned and CX.", "A4.134")


def _stand_aside(play: Play, unit: Unit) -> None:
    if isinstance(unit, Infantry):
        end_march(play, unit)
    else:
        play.record(unit, moving=False)
