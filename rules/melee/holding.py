"""Who is held in Melee, and when it ends (A11.15, A11.7)."""

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import enemy_of
from rules.core.text import bold, series
from rules.engine.events import CounterEvent, Entered, Marked, Revealed
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.forces import has_strength, manned_vehicles
from rules.melee.pillboxes import is_besieged
from rules.movement.allotment import rolling
from rules.movement.stacking import on_foot
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import OUT_OF_ACTION, Marker


def held(game: Game, unit: Infantry) -> bool:
    """Whether the unit is held in Melee: by enemy Infantry, or by a vehicle that has stopped and whose crew is fit to
    fight.
    """
    if any(is_besieged(game, each) for each in game.at(unit.location, Infantry)):  # B30.6
        return False
    enemy = enemy_of(unit.side)
    vehicles = (each for each in manned_vehicles(game, unit.location, enemy) if not each.has(*OUT_OF_ACTION))
    stopped = [each for each in vehicles if not (rolling(each) or each.in_motion)]
    return not (_could_ride_off(game, unit) or unit.concealed) and any(
        not each.hidden for each in (*on_foot(game, unit.location, enemy), *stopped)
    )


def _could_ride_off(game: Game, unit: Infantry) -> bool:
    """Whether the unit is aboard a vehicle that is Mobile (A11.71)."""
    return bool(unit.holder) and not (game.battle and game.vehicle(unit.holder).immobile)


def lock(play: Play, location: Location) -> None:
    game = play.game
    if locked := [unit for unit in game.at(location, Infantry) if has_strength(game, unit) and held(game, unit)]:
        for unit in locked:
            play.mark(unit, Marker.MELEE)
        play.say(locked, f"{bold('Melee')} in {location} holds {series(locked)}.", "A11.15")


def hold_the_revealed(play: Play, event: Revealed) -> None:
    """Holds a unit in Melee as it loses the "?" that has kept it free of one in its Location (A11.15)."""
    game, unit = play.game, play.get(event.counter)
    if not (game.battle and isinstance(unit, Infantry)) or game.phase in ("setup", "CCPh") or unit.activity.advanced:
        return
    fought_over = any(each.has(Marker.MELEE) for each in game.at(unit.location, Infantry))
    if fought_over and not (unit.has(Marker.MELEE) or unit.path) and has_strength(game, unit) and held(game, unit):
        play.say(play.mark(unit, Marker.MELEE), f"{bold('Melee')} in {unit.location} holds {unit} too.", "A11.15")


def release(play: Play, location: Location) -> None:
    """Takes Melee off those in the Location who are no longer held.

    The marker on Infantry that has no strength is the players' own, and stays.
    """
    game = play.game
    marked = (unit for unit in game.at(location, Infantry) if unit.has(Marker.MELEE) and has_strength(game, unit))
    for unit in [unit for unit in marked if not held(game, unit)]:
        play.say(play.unmark(unit, Marker.MELEE), f"{unit} is no longer in Melee.", "A11.15")


def end_melee(play: Play, event: CounterEvent) -> None:
    """Ends a Melee as soon as the last enemy is lost, starts its engine or leaves."""
    unit = event.counter
    if play.game.phase == "setup" or unit.hex == OFF or unit.hidden:
        return
    if isinstance(event, Marked) and not isinstance(unit, Vehicle):  # No marker stops Infantry from holding it.
        return
    left = play.game.locations_around(unit.location) if isinstance(event, Entered) else ()
    for location in (unit.location, *left):
        release(play, location)
