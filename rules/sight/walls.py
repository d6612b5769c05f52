"""Who holds a wall or hedge, and hull-down vehicles (B9.32, D4.2)."""

from rules.board.layout import Hex
from rules.board.shelter import border_crossed, hexside_tem
from rules.board.terrain import BORDERS
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Unit, Vehicle, VehicleOrWreck
from rules.units.markers import Marker
from rules.units.places import Locatable, hex_of, location_of


def note_who_came_first(play: Play, event: Entered) -> None:
    """Records who was at a wall or hedge first (B9.41).

    A mover loses Wall Advantage to whoever is at the wall already. In set-up nobody is first.
    """
    game, mover = play.game, play.get(event.counter)
    if not isinstance(mover, Unit) or game.phase == "setup" or not (game.battle or game.hexsides):
        return
    point, first = game.map.point, []
    for other in (other for there in game.locations_around(mover.location) for other in game.stack(there)):
        if mover.serial in other.came_after:
            play.change(other, came_after=tuple(serial for serial in other.came_after if serial != mover.serial))
        if isinstance(other, Unit) and other.side != mover.side and not (other.hidden or other.floor or mover.floor):
            first += [other.serial] if hexside_tem(game.ground, point(other.hex), point(mover.hex)).value else []
    if mover.came_after != tuple(first):
        play.change(mover, came_after=tuple(first))


def holds_the_wall(game: Game, firer: Counter, target: Counter) -> bool:
    """Whether the firer has Wall Advantage over the hexside between them, so that it gives no cover (B9.31)."""
    if not _share_a_wall(game, firer, target):
        return False
    return _has_advantage(game, game.holder_or_self(firer)) and not _has_advantage(game, game.holder_or_self(target))


def both_at_the_wall(game: Game, firer: Counter, target: Counter) -> bool:
    """Whether each could have Wall Advantage over the other, as when both set up there."""
    both = (game.holder_or_self(each) for each in (firer, target))
    return _share_a_wall(game, firer, target) and all(_has_advantage(game, each) for each in both)


def _share_a_wall(game: Game, firer: Counter, target: Counter) -> bool:
    if firer.floor or target.floor or not game.map.adjacent(firer.hex, target.hex):
        return False
    ends = game.map.point(target.hex), game.map.point(firer.hex)
    return bool(hexside_tem(game.ground, *ends).value and hexside_tem(game.ground, *ends[::-1]).value)


def _has_advantage(game: Game, unit: Counter, asked: frozenset[int] = frozenset()) -> bool:
    """Whether the unit has Wall Advantage, as it does unless an enemy that came before it still has (B9.321)."""
    if unit.serial in asked or not any(
        _may_claim(game, each) for each in game.stack(unit.location) if each.side == unit.side
    ):
        return False
    near = (other for there in game.locations_around(unit.location) for other in game.stack(there))
    first = (other for other in near if other.serial in unit.came_after and not other.hidden)
    return not any(_has_advantage(game, other, asked | {unit.serial}) for other in first)


def _may_claim(game: Game, unit: Counter) -> bool:
    """Whether the unit may claim Wall Advantage.

    A broken or unarmed unit cannot, nor can a vehicle that has the TEM of its hex (B9.32).
    """
    if not isinstance(unit, Unit) or unit.has(Marker.BROKEN, Marker.UNARMED, Marker.ABANDONED):
        return False
    terrain = game.terrain_at(unit.hex)
    return not (isinstance(unit, VehicleOrWreck) and not unit.bypass and terrain.tem and terrain.name != "shellhole")


def hull_down(game: Game, vehicle: VehicleOrWreck, other: Locatable) -> bool:
    """Whether a wall or its own pit hides the vehicle's hull from `other`."""
    if isinstance(other, Counter) and holds_the_wall(game, other, vehicle):
        return bool(vehicle.has(Marker.DUG_IN))
    moving = isinstance(vehicle, Vehicle) and bool(vehicle.activity.departures or vehicle.has(Marker.MOTION))
    return bool(vehicle.has(Marker.DUG_IN)) or behind_a_wall(game, vehicle.hex, other, moving)


def behind_a_wall(game: Game, hex: Hex, firer: Locatable, moving: bool = False) -> bool:
    """Whether a wall shelters the hex from the firer.

    A wall that would give its TEM makes a vehicle hull down instead (B9.36, D4.21).
    """
    ends = game.map.point(hex), game.map.point(hex_of(firer))
    return border_crossed(game.ground, *ends, moving, location_of(firer).floor) == BORDERS["wall"]
