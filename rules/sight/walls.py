"""Who has Wall Advantage, and hull-down vehicles (B9.32, D4.2)."""

from functools import lru_cache

from rules.board import geometry
from rules.board.geometry import CENTRE, Point
from rules.board.ground import Ground
from rules.board.layout import OFF, Hex
from rules.board.shelter import border_crossed
from rules.board.terrain import BORDERS
from rules.engine.game import Game
from rules.sight.corners import in_bypass, levels_up
from rules.sight.hull_down import behind_its_crest
from rules.sight.line import Sight
from rules.units.counters import Counter, Vehicle, VehicleOrWreck
from rules.units.markers import Marker
from rules.units.places import Locatable, bypass_side, hex_of, location_of


@lru_cache(maxsize=2048)
def walls_of(ground: Ground, hex: Hex) -> tuple[Hex, ...]:
    """The hexes across those walls and hedges of a hex that stand on its own level (B9.35)."""
    if hex == OFF:
        return ()
    here = ground.map.point(hex)
    walled = (each for each in geometry.around(here) if ground.hexside(here, each).border in ("wall", "hedge"))
    level = (each for each in walled if ground.foot_of(here, each) == ground.level(here))
    return tuple(filter(None, map(ground.map.name, level)))


def walls_at_hand(game: Game, unit: Counter) -> tuple[Hex, ...]:
    """The hexes across the walls that a unit could hold. In Bypass it reaches only three hexsides (B9.32)."""
    walls = () if unit.floor or unit.in_pillbox else walls_of(game.ground, unit.hex)
    if walls and (side := bypass_side(unit)):
        return tuple(each for each in walls if game.map.range(each, side) <= 1)
    return walls


def share_a_wall(game: Game, one: Counter, other: Counter) -> bool:
    return other.hex in walls_at_hand(game, one) and one.hex in walls_at_hand(game, other)


def has_wall_advantage(game: Game, place: Locatable | None) -> bool:
    """Whether a counter, or whoever holds it, has Wall Advantage. One that is only imagined in another hex has none."""
    if not isinstance(place, Counter):
        return False
    unit = game.holder_or_self(place)
    return Marker.WALL_ADVANTAGE in unit.markers and game.counters.get(unit.serial, unit).location == unit.location


def holds_the_wall(game: Game, firer: Locatable, target: Locatable) -> bool:
    """Whether the firer has Wall Advantage over the hexside between them, so that it gives no cover (B9.31).

    A bare Location stands for any enemy of the target's there.
    """
    if hex_of(target) not in walls_of(game.ground, hex_of(firer)) or has_wall_advantage(game, target):
        return False
    there = [game.holder_or_self(firer)] if isinstance(firer, Counter) else game.stack(location_of(firer))
    enemies = (each for each in there if not (isinstance(target, Counter) and each.side == target.side))
    holders = (game.holder_or_self(each) for each in enemies if has_wall_advantage(game, each))
    return any(hex_of(target) in walls_at_hand(game, each) for each in holders)


def corner_fired_at(game: Game, firer: Locatable, target: Locatable) -> Point:
    """The corner that fire at a counter in Bypass goes to, or else the centre."""
    return Sight(game, firer, target).corner if in_bypass(game, target) else CENTRE


def hull_down(game: Game, vehicle: VehicleOrWreck, other: Locatable) -> bool:
    """Whether a wall, a hill's crest or its own pit hides the vehicle's hull from `other`."""
    if behind_its_crest(game, vehicle, other):
        return True
    if holds_the_wall(game, other, vehicle):
        return bool(vehicle.has(Marker.DUG_IN))
    moving = isinstance(vehicle, Vehicle) and bool(vehicle.activity.departures or vehicle.has(Marker.MOTION))
    return bool(vehicle.has(Marker.DUG_IN)) or behind_a_wall(game, vehicle, other, moving)


def behind_a_wall(game: Game, target: Locatable, firer: Locatable, moving: bool = False) -> bool:
    """Whether a wall shelters the target from the firer.

    A wall that would give its TEM makes a vehicle hull down instead (B9.36, D4.21).
    """
    ends, corner = (game.map.point(hex_of(target)), game.map.point(hex_of(firer))), corner_fired_at(game, firer, target)
    return border_crossed(game.ground, *ends, moving, levels_up(game, firer), corner) == BORDERS["wall"]
