"""Those who may not end their MPh where they are: a vehicle with an enemy AFV (D2.6), or Infantry in Bypass (A4.32)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.refusal import Refused
from rules.engine.events import CounterEvent
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.move_orders.move import Move
from rules.movement.allotment import must_drive_on
from rules.movement.infantry.last_steps import steps_from_bypass
from rules.movement.infantry.sheltering import spot_of
from rules.movement.one_at_a_time import left_in_bypass
from rules.units.counters import Infantry, Unit, Vehicle


def ways_out(scope: Scope, vehicle: Vehicle) -> Iterator[Move]:
    """Each move of one hex that the vehicle could make without stopping."""
    for hex in scope.game.map.around(vehicle.hex):
        move = Move((vehicle,), (hex,), reverse=vehicle.gear == "reverse")
        with suppress(Refused):
            if not any(move.refusals(scope)):
                yield move


def ways_from_bypass(scope: Scope, stack: Sequence[Infantry]) -> Iterator[Move]:
    """Each move of one step that a stack in Bypass could make. That into the obstacle comes first."""
    for step in steps_from_bypass(scope.game, stack, spot_of(scope.game, stack[0])):
        move = Move(tuple(stack), (step.hex,), bypass=step.skirting.sides[-1:] if step.skirting else ())
        with suppress(Refused):
            if not any(move.refusals(scope)):
                yield move


def last_step_due(play: Play, movers: Sequence[Unit]) -> Move | None:
    """The step into its obstacle that a stack in Bypass pays for, before these move or the MPh ends."""
    for stack in left_in_bypass(play.game, movers):
        first = next(ways_from_bypass(play.scope_of(play.game.side), stack), None)
        if first and _goes_in(first):
            return first
    return None


def _goes_in(move: Move) -> bool:
    return move.hex == (move.id[0].hex,) and not move.bypass


def note_who_must_go_on(play: Play) -> None:
    """Records of each unit in Bypass whether it has a way on, but cannot enter its obstacle."""
    game = play.game
    firsts = (next(ways_from_bypass(play.scope_of(game.side), stack), None) for stack in left_in_bypass(game))
    bound = {unit.serial for move in firsts if move and not _goes_in(move) for unit in move.id}
    for unit in game.bypassing:
        if unit.activity.must_go_on != (unit.serial in bound):
            play.record(unit, must_go_on=unit.serial in bound)


def forced_moves(scope: Scope) -> list[Move]:
    """The moves, of which the ATTACKER must make one before anything else, of a unit that may not stay."""
    vehicles = (each for each in scope.game.movers if isinstance(each, Vehicle))
    bound = (each for each in vehicles if each.activity.must_leave and each.activity.can_leave)
    stacks = (stack for stack in left_in_bypass(scope.game) if stack[0].activity.must_go_on)
    on_foot = [move for stack in stacks for move in ways_from_bypass(scope, stack)]
    return [move for vehicle in bound for move in ways_out(scope, vehicle)] or on_foot


def note_way_out(play: Play, event: CounterEvent) -> None:
    """Records, as either vehicle's state changes, whether the one that must leave the other's hex is able to."""
    if not isinstance(event.counter, Vehicle) or play.game.phase != "MPh":
        return
    for vehicle in play.game.in_hex(event.counter.hex, Vehicle):
        if vehicle.activity.must_leave:
            scope = play.scope_of(vehicle.side)
            able = must_drive_on(play.game, vehicle) and any(ways_out(scope, scope.game.vehicle(vehicle.serial)))
            play.record(vehicle, can_leave=able)
