"""A building that falls, to an attack or to a fire, and what that does to those in it (B24.11, B24.121)."""

from rules.blazes.flames import clear_flames
from rules.board.buildings import locations_of
from rules.board.layout import Hex
from rules.core.modifiers import Modifier
from rules.core.text import code
from rules.crews.harm import stun
from rules.damage.damage import destroy
from rules.engine.events import GroundChanged
from rules.engine.play import Play
from rules.engine.telling import lost
from rules.movement.vehicles.bog import BogCheck
from rules.units.counters import Counter, Dump, Gun, Infantry, Prisoner, Sniper, Vehicle, Wreck, holder_of
from rules.units.markers import Marker

IN_RUBBLE = BogCheck("the rubble", "B24.121", (Modifier(+3, "rubble", "B24.4"),))


def collapse(play: Play, hex: Hex, rubble: str) -> None:
    """Turns the whole hex to rubble, on top of all who are in it."""
    game = play.game
    if game.ground.upper_floors(game.map.point(hex)):
        text = f"I bring down all of {hex}. Rubble from its upper floors may fall into the next hex too."
        play.leave_to_players((), f"{text} Type that with {code('terrain')}.", "B24.12")
    floors = locations_of(game.ground, hex)
    for location in floors:  # B24.6
        clear_flames(play, location)
    ablaze = game.blazes.intersection(map(str, floors))
    play.set(terrain=game.terrain | {hex: rubble}, blazes=game.blazes - ablaze | ({hex} if ablaze else set()))
    for prisoner in game.in_hex(hex, Prisoner):
        _lose(play, play.reveal(prisoner))
    for counter in game.in_hex(hex):
        if counter in play and not (holder_of(counter) or isinstance(counter, Sniper)):
            _bury(play, play.reveal(counter))
    play.emit(GroundChanged(hex))


def _bury(play: Play, counter: Counter) -> None:
    """Applies a collapse to one counter, and to all that it carries (B24.11, B24.121)."""
    if isinstance(counter, Vehicle) and counter.figures.known.armor == "closed":
        _shake(play, counter)
    elif isinstance(counter, Dump) or (isinstance(counter, Vehicle) and counter.figures.known.armor == "open"):
        destroy(play, counter, burn=False, survival=False)
    elif not (isinstance(counter, Wreck) and counter.figures.known.armor in ("open", "closed")):
        _lose(play, counter)


def _lose(play: Play, counter: Counter) -> None:
    for each in (*reversed(play.carried(counter)), counter):
        outcome = lost(each, "eliminated" if isinstance(each, Infantry) else "destroyed")
        fights = isinstance(each, Infantry | Vehicle | Gun)
        play.say(each, f"{each} is lost under the rubble.", "B24.11", outcome=outcome if fights else None)
        play.remove(each)


def _shake(play: Play, afv: Vehicle) -> None:
    for rider in (each for each in play.game.passengers(afv) if each.rider):
        _lose(play, rider)
    if afv.bypass:  # Rubble fills its hex, and leaves no way round (B24.4).
        play.change(afv, bypass=None, off_road=True)
    if afv.has(Marker.CE):
        stun(play, afv)
    if afv.has(Marker.IMMOBILIZED, Marker.BOGGED, Marker.MIRED):
        return
    if afv.figures.lacks("ground_pressure", "drive"):
        play.leave_to_players(afv, f"I lack the figures for the Bog Check of {afv}, at +3 for the rubble.", "B24.121")
    else:
        IN_RUBBLE.passed_by(play, play[afv])
