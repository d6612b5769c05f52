"""Infantry that comes out of a building at a vehicle, and goes back (A11.8, D7.211)."""

from collections.abc import Iterator, Sequence

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.damage.fire_attack import FireAttack
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.effects.residual import attack_with_residual
from rules.movement.allotment import walked
from rules.movement.marching import goes
from rules.movement.streets import lines_the_street, passes_close_by
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.markers import Marker

_HELD_BACK = (Marker.BROKEN, Marker.PINNED)


def is_street_fighting(game: Game, unit: Infantry, vehicle: Counter) -> bool:
    """Whether the unit has the Street Fighting DRM in a fight with the vehicle."""
    if not (game.battle and isinstance(vehicle, Vehicle)) or unit.has(Marker.MELEE):
        return False
    close_by = passes_close_by(game, vehicle, unit)
    if game.phase == "MPh":
        return not _having_fired(game, unit) and (close_by or lines_the_street(game, unit.location, vehicle.hex))
    return close_by or bool(unit.activity.street_from)


def _having_fired(game: Game, unit: Infantry) -> list[Counter]:
    return [each for each in (unit, *game.held_by(unit)) if each.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE)]


def cannot_sally(game: Game, unit: Infantry, vehicle: Vehicle) -> Iterator[Refusal]:
    """Refuses Reaction Fire from outside the vehicle's Location, unless it is Street Fighting."""
    if not lines_the_street(game, unit.location, vehicle.hex):
        text = f"{unit} is not with {vehicle}. Street Fighting takes a road with a building on either side"
        yield forbidden(f"{text}, and Infantry on the ground floor of one.", "D7.211", "A11.8")
    elif fired := _having_fired(game, unit):
        yield forbidden(f"{series(fired)} has fired, so {unit} cannot Street Fight.", "D7.211")


def go_back(play: Play, location: Location) -> None:
    """Returns the Street Fighters in a Location to their buildings, but for those who stay or cannot go."""
    leaving: dict[Location, list[Infantry]] = {}
    for unit in play.game.at(location, Infantry):
        did = unit.activity
        if did.street_from and not (did.stays_in_street or unit.has(*_HELD_BACK)):
            leaving.setdefault(Location(did.street_from), []).append(unit)
    for building, stack in leaving.items():
        outcome = walked(stack, (location.hex, building.hex), "walk")
        play.say(stack, f"{goes(stack, 'slip')} back into {building}.", "A11.8", outcome=outcome)
        for unit in stack:
            play.shift(play.record(unit, street_from=None), building)


class _OnTheDefender(FireAttack):
    """Residual FP that falls on Street Fighters, as First Fire does on the ATTACKER's movers."""

    @property
    def first_fire(self) -> bool:
        return True


def meets_fire(game: Game, unit: Infantry, street: Location) -> bool:
    """Whether Residual FP lies on the unit's way to a vehicle and back. If none does, its counter need not move."""
    return unit.location != street and bool(game.residual_in(street) or game.residual_in(unit.location))


def cross_to(play: Play, units: Sequence[Infantry], location: Location) -> list[Infantry]:
    """Moves Street Fighters as by Assault Movement, through any Residual FP. Returns those who can go on."""
    for unit in units:
        play.record(play.shift(unit, location), moving=True, assault=True, residual_met=0)
    attack_with_residual(play, _OnTheDefender(play.game, location, play.game.side))
    left = [play.record(unit, moving=False, assault=False) for unit in units if unit in play]
    return [unit for unit in left if not unit.has(*_HELD_BACK)]
