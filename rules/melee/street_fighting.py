"""Infantry that comes out of a building at a vehicle, and goes back (A11.8, D7.211)."""

from collections.abc import Iterator, Sequence

from rules.artillery.entering import brave_blast
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.damage.fire_attack import FireAttack
from rules.engine.blasts import ffes_over
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.fire.effects.residual import attack_with_residual
from rules.fortifications.occupancy import fortification_in, wire_under
from rules.fortifications.types import MINES, WIRE
from rules.movement.allotment import walked
from rules.movement.infantry.marching import goes
from rules.movement.infantry.streets import lines_the_street, passes_close_by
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
        if did.street_from and not (did.stays_in_street or unit.has(*_HELD_BACK) or wire_under(play.game, unit)):
            leaving.setdefault(Location(did.street_from), []).append(unit)
    for building, stack in leaving.items():
        if not (stack := _past_the_mines(play, stack, building.hex, "leave")):
            continue
        outcome = walked(stack, (location.hex, building.hex), "walk")
        play.say(stack, f"{goes(stack, 'slip')} back into {building}.", "A11.8", outcome=outcome)
        for unit in stack:
            play.shift(play.record(unit, street_from=None), building)
        brave_blast(play, stack)
        brave_mines(play, [unit for unit in stack if unit in play], location.hex, "enter")


def _past_the_mines(play: Play, units: Sequence[Infantry], across: Hex, doing: str) -> list[Infantry]:
    """Resolves any mines in the units' hex, and gives those who can go on."""
    brave_mines(play, units, across, doing)
    return [play[unit] for unit in units if unit in play and not play[unit].has(*_HELD_BACK)]


class _OnTheDefender(FireAttack):
    """Residual FP that falls on Street Fighters, as First Fire does on the ATTACKER's movers."""

    @property
    def first_fire(self) -> bool:
        return True


def meets_fire(game: Game, unit: Infantry, street: Location) -> bool:
    """Whether fire, mines or wire lie on the unit's way to a vehicle and back. If not, it need not move."""
    ends = (street, unit.location) if unit.location != street else ()
    if any(ffes_over(game, each.hex) for each in ends):
        return True
    return any(game.residual_in(each) or fortification_in(game, each.hex, MINES, WIRE) for each in ends)


def cross_to(play: Play, units: Sequence[Infantry], location: Location) -> list[Infantry]:
    """Moves Street Fighters as by Assault Movement, through any mines and Residual FP. Returns those who can go on.

    One that is on wire stays there (B26.4).
    """
    free = [play[unit] for unit in units if not wire_under(play.game, play[unit])]
    if not (units := _past_the_mines(play, free, location.hex, "leave")):
        return []
    for unit in units:
        play.record(play.shift(unit, location), moving=True, assault=True, residual_met=0)
    brave_blast(play, units)
    brave_mines(play, [unit for unit in units if unit in play], units[0].hex, "enter")
    attack_with_residual(play, _OnTheDefender(play.game, location, play.game.side))
    left = [play.record(unit, moving=False, assault=False) for unit in units if unit in play]
    return [unit for unit in left if not unit.has(*_HELD_BACK)]
