"""A vehicle's orders that the panel keeps a tap away: reverse, Bypass, a turn in place and the hatches."""

from collections.abc import Iterator
from itertools import islice

from bot.panel.labels import label_of
from bot.service.screen import Choice
from bot.views import compass
from rules.board.bypass import obstacle_in
from rules.board.geometry import HEXSPINES
from rules.board.layout import OFF
from rules.crews.hatches import Button, Expose
from rules.engine.judging import allowed
from rules.engine.language import written
from rules.engine.options import Scope
from rules.move_orders.move import Move
from rules.movement.vehicles.spending import Spend
from rules.movement.vehicles.turning import hexspines_between
from rules.units.counters import Vehicle

MP_FOR_A_HEXSPINE = (1, 2)  # It is 2 in woods, a building or rubble (D2.11).


def _is_driven(scope: Scope, vehicle: Vehicle) -> bool:
    return scope.game.battle and scope.game.phase == "MPh" and vehicle.hex != OFF


def reverse_moves(scope: Scope, vehicle: Vehicle) -> Iterator[Move]:
    """A move in reverse to each adjacent hex."""
    for hex in scope.game.map.around(vehicle.hex) if _is_driven(scope, vehicle) else ():
        if _is_one_step(scope, move := Move((vehicle,), (hex,), reverse=True)):
            yield move


def bypass_moves(scope: Scope, vehicle: Vehicle) -> Iterator[Move]:
    """A Bypass along each hexside of an adjacent obstacle that the vehicle can drive straight on to."""
    game = scope.game
    for hex in game.map.around(vehicle.hex) if _is_driven(scope, vehicle) else ():
        for side in game.map.around(hex) if obstacle_in(game.ground, game.map.point(hex)) else ():
            is_near = game.map.adjacent(side, vehicle.hex)
            if is_near and _is_one_step(scope, move := Move((vehicle,), (hex,), bypass=(side,))):
                yield move


def _is_one_step(scope: Scope, move: Move) -> bool:
    return allowed(move, scope) and move.hexes(scope.game) == move.hex


def in_place(scope: Scope, vehicle: Vehicle) -> Iterator[Choice]:
    """Opening or closing the hatches, and a turn of the hull to each other facing."""
    game = scope.game
    for order, note in (
        (Expose(vehicle), "the crew sees and shoots better, but can be shot at"),
        (Button(vehicle), "the crew is safe from bullets, but shoots worse"),
    ):
        if allowed(order, scope):
            yield Choice(label_of(command := written(order, game)), command, note)
    if not _is_driven(scope, vehicle) or vehicle.vca is None:
        return
    for way in (each for each in range(len(HEXSPINES)) if each != vehicle.vca):
        hexspines, vca = hexspines_between(vehicle.vca, way), game.map.facing(vehicle.hex, way)
        turns = (Spend(vehicle, mp * hexspines, vca=vca) for mp in MP_FOR_A_HEXSPINE)
        for turn in islice((each for each in turns if allowed(each, scope)), 1):
            yield Choice(f"Face {compass.facing(way)}", written(turn, game), f"towards {vca}")
