"""What a passenger behind armor can fire at (D6.61, D6.62)."""

from collections.abc import Iterator

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fire.firer.mounted import is_buttoned_up
from rules.units.counters import Counter, Infantry, Weapon


def cannot_see_out(game: Game, firer: Counter, target: Location) -> Iterator[Refusal]:
    """Refuses fire by a BU passenger, unless the target is so high that it could fire in at the open top."""
    unit = game.user_of(firer) if isinstance(firer, Weapon) else firer
    if not (game.battle and isinstance(unit, Infantry) and unit.holder):
        return
    vehicle = game.vehicle(unit.holder)
    here, there = (game.ground.level(game.map.point(hex)) for hex in (vehicle.hex, target.hex))
    overlooked = there + target.floor - here > game.map.range(vehicle.hex, target.hex)
    if is_buttoned_up(unit, vehicle) and not (overlooked and vehicle.figures.open_top):
        why = "pinned, and so BU" if vehicle.exposed else "BU"
        yield forbidden(f"{unit} is {why} in {vehicle}, and must be CE to fire.", "D6.61", "D6.62")
