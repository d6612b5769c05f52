"""The order of the attacks in a Location, where Close Combat is sequential (A11.3)."""

from rules.board.location import Location
from rules.core.sides import Side, enemy_of
from rules.engine.game import Game
from rules.melee.declaring import declared_attack
from rules.melee.forces import attacking_firepower, fighters, force, truck_passengers
from rules.melee.progress import ambusher_in, fight_so_far
from rules.melee.withdrawal import leaving_melee
from rules.units.counters import Infantry, Unit, Vehicle


def first_to_attack(game: Game, location: Location) -> Side | None:
    """The side that begins where there is a vehicle: the one without, or else the ATTACKER (A11.31)."""
    mounted = {vehicle.side for vehicle in game.at(location, Vehicle)}
    if not mounted:
        return None
    return game.defender if mounted == {game.side} else game.side


def next_to_attack(game: Game, location: Location) -> Side | None:
    """The side whose turn it is, if the sides take turns there. They go on doing so once the vehicle is a wreck."""
    if (fight := fight_so_far(game, location)) and fight.last:
        return enemy_of(fight.last)
    first = first_to_attack(game, location)
    return enemy_of(first) if first and any(map(_has_fought, fighters(game, location, first))) else first


def attacks_at_once(game: Game, location: Location, side: Side) -> bool:
    """Whether the side's attack on a vehicle can be rolled now, since no attack of the enemy's could come before it."""
    ambusher = ambusher_in(game, location)
    if ambusher == side or not _has_an_attack_left(game, location, enemy_of(side)):
        return True
    has_begun = any(_has_fought(unit) or declared_attack(game, unit) for unit in force(game, location, side))
    return not (ambusher or has_begun) and first_to_attack(game, location) in (side, None)


def _has_fought(unit: Unit) -> bool:
    return isinstance(unit, Infantry) and unit.activity.fought


def _has_an_attack_left(game: Game, location: Location, side: Side) -> bool:
    leaving = leaving_melee(game, location)
    able = (*force(game, location, side), *truck_passengers(game, location, side))
    staying = (unit for unit in able if unit.serial not in leaving)
    return any(not _has_fought(unit) and attacking_firepower(game, unit) for unit in staying)
