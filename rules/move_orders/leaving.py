"""Whether a vehicle that may not stay with an enemy AFV can still drive on (D2.6)."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.refusal import Refused
from rules.engine.events import CounterEvent
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.move_orders.move import Move
from rules.movement.allotment import must_drive_on
from rules.units.counters import Vehicle


def ways_out(scope: Scope, vehicle: Vehicle) -> Iterator[Move]:
    """Each move of one hex that the vehicle could make without stopping."""
    for hex in scope.game.map.around(vehicle.hex):
        move = Move((vehicle,), (hex,), reverse=vehicle.gear == "reverse")
        with suppress(Refused):
            if not any(move.refusals(scope)):
                yield move


def forced_moves(scope: Scope) -> list[Move]:
    """The moves, of which the ATTACKER must make one before anything else, of a vehicle that may not stay."""
    vehicles = (each for each in scope.game.movers if isinstance(each, Vehicle))
    bound = (each for each in vehicles if each.activity.must_leave and each.activity.can_leave)
    return [move for vehicle in bound for move in ways_out(scope, vehicle)]


def note_way_out(play: Play, event: CounterEvent) -> None:
    """Records, as either vehicle's state changes, whether the one that must leave the other's hex is able to."""
    if not isinstance(event.counter, Vehicle) or play.game.phase != "MPh":
        return
    for vehicle in play.game.in_hex(event.counter.hex, Vehicle):
        if vehicle.activity.must_leave:
            scope = play.scope_of(vehicle.side)
            able = must_drive_on(play.game, vehicle) and any(ways_out(scope, scope.game.vehicle(vehicle.serial)))
            play.record(vehicle, can_leave=able)
