"""The task check that a radioless AFV takes before it moves by itself (D14.1, D14.23)."""

from collections.abc import Sequence

from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.roll_kinds import RollKind
from rules.core.text import code, halves
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.checks import task_check
from rules.morale.drm import CheckContext
from rules.movement.allotment import mp_left, pay, rolling, stop_cost
from rules.sight.discovery import step_into_view
from rules.units.counters import Counter, Unit, Vehicle
from rules.units.markers import Marker


def is_radioless(unit: Counter) -> bool:
    """Whether the unit is an AFV with no radio. Once Recalled, it counts as having one (D14.22)."""
    marked = isinstance(unit, Vehicle) and unit.has(Marker.RADIOLESS) and unit.armored
    return bool(marked) and not unit.has(Marker.RECALLED)


def check_ahead(vehicle: Vehicle) -> list[Line]:
    """A warning of the NTC that the AFV has yet to take, for a question about its move."""
    if not is_radioless(vehicle) or vehicle.activity.may_move_alone is not None or vehicle.immobile:
        return []
    return [Line("It has no radio, so it first takes a task check, unless it moves in a platoon.", ("D14.23",))]


def may_set_out(play: Play, action: Action, movers: Sequence[Unit]) -> bool:
    """Rolls the NTC of a lone radioless AFV at its first order to move, and returns whether the order goes ahead."""
    vehicles = [play[each] for each in movers if isinstance(each, Vehicle)]
    if not (play.game.battle and len(vehicles) == 1 and is_radioless(vehicle := vehicles[0])):
        return True
    if vehicle.activity.may_move_alone is not None or not action.sets_in_motion(play.game):
        return True
    if vehicle.hex == OFF and _has_company_off_board(play.game, vehicle):
        text = f"{vehicle} has no radio, so it must come on in a platoon if it can, like {code('move a,b K1')}."
        play.leave_to_players(vehicle, text, "D14.212")
    if vehicle.hex == OFF or vehicle.immobile:
        play.record(vehicle, may_move_alone=True)
        return True
    play.say(vehicle, f"{vehicle} has no radio, and needs a task check to move without a platoon.", "D14.23")
    passes = task_check(play, CheckContext(RollKind.TC, play.game, [vehicle]), "failed", "D14.23")
    play.record(vehicle, may_move_alone=passes)
    if not passes:
        _stay_put(play, play[vehicle])
    return passes


def _has_company_off_board(game: Game, vehicle: Vehicle) -> bool:
    off_board = (each for each in game.every(Vehicle) if each.hex == OFF)
    waiting = (each for each in off_board if not (each.has(Marker.EXITED) or each.activity.move_over))
    return sum(is_radioless(each) and (each.side, each.group) == (vehicle.side, vehicle.group) for each in waiting) > 1


def _stay_put(play: Play, vehicle: Vehicle) -> None:
    """Stops the AFV, and spends its MP as Delay. With anyone aboard it keeps them, for unloading is paid in MP."""
    stops, loaded = rolling(vehicle), bool(play.game.passengers(vehicle))
    mp = stop_cost(vehicle) * stops if loaded else max(mp_left(vehicle), 0)
    play.unmark(pay(play, vehicle, mp), Marker.MOTION)
    play.record(vehicle, under_way=False, stays_in_motion=False)
    rest = "may only let those aboard get off" if loaded else f"idles its {halves(mp)} MP away"
    play.say(vehicle, f"{vehicle} {'stops' if stops else 'stays'} in {vehicle.hex}, and {rest}.", "D14.23")
    if mp:
        step_into_view(play, vehicle)
