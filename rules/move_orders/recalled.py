"""The orders that a Recalled AFV is compelled to take in its MPh (D5.341)."""

from collections.abc import Iterator, Sequence

from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.move_orders.move import Move
from rules.movement.carrying.hooking import Unhook
from rules.movement.carrying.loading import Unload
from rules.movement.movers import could_move
from rules.movement.vehicles.recall import as_far_as_its_mp_go, is_homeward_bound, way_home
from rules.movement.vehicles.starting import Halt
from rules.units.counters import Unit, Vehicle, is_moving
from rules.units.markers import Marker


def order_of_recall(scope: Scope, vehicle: Vehicle) -> Action | None:
    """A Recalled AFV's next order: to let its passengers off, or else to drive as far homeward as it can."""
    game = scope.game
    if not (could_move(game, vehicle) and is_homeward_bound(game, vehicle)):
        return None
    return next((order for order in _orders(scope, vehicle) if allowed(order, scope)), None)


def _orders(scope: Scope, vehicle: Vehicle) -> Iterator[Action]:
    if scope.game.passengers(vehicle):
        yield from _unloading(scope.game, vehicle)
    elif path := as_far_as_its_mp_go(vehicle, way_home(scope.game, vehicle)):
        yield Move((vehicle,), path)


def _unloading(game: Game, vehicle: Vehicle) -> Iterator[Action]:
    """The orders that get unbroken passengers off, in turn. A Gun's crew takes its Gun along if it can."""
    gun = game.towed_by(vehicle)
    fit = [unit for unit in game.passengers(vehicle) if not unit.has(Marker.BROKEN)]
    yield Halt(vehicle)
    if others := tuple(unit for unit in fit if not gun or unit.serial != gun.holder):
        yield Unload(others)
    if gun and fit:
        yield Unhook(gun)
    yield from (Unload((unit,)) for unit in fit)


def recall_due(play: Play, movers: Sequence[Unit]) -> Action | None:
    """The order that comes before these units move, or with none before the MPh ends.

    A Recalled AFV that has begun its move must finish it before another unit's move ends its MPh.
    """
    game = play.game
    if any(map(is_moving, movers)):
        return None
    candidates = (
        [each for each in game.movers if isinstance(each, Vehicle)] if movers else game.every(Vehicle, game.side)
    )
    recalled = sorted(
        (each for each in candidates if is_homeward_bound(game, each)), key=lambda each: not each.activity.moving
    )
    scopes = ((play.scope_of(game.side), each.serial) for each in recalled)
    return next(filter(None, (order_of_recall(scope, scope.game.vehicle(serial)) for scope, serial in scopes)), None)
