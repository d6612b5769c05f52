"""The Encirclement of Infantry upstairs that has no way down, which lasts only until it has one (A7.72)."""

from rules.board.buildings import building_hexes
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import Side
from rules.core.text import bold
from rules.engine.events import CounterEvent, Entered, Marked, Unmarked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.line.encirclement import can_be_encircled
from rules.units.counters import Infantry
from rules.units.markers import Marker

_OUT_OF_THE_WAY = (Marker.BROKEN, Marker.UNARMED)


def judge_ways_down(play: Play, event: CounterEvent) -> None:
    """Judges those upstairs in any building where Infantry has come, gone, broken, rallied or been revealed."""
    game, unit = play.game, event.counter
    if not (game.battle and isinstance(unit, Infantry)) or game.phase == "setup":
        return
    if isinstance(event, Marked | Unmarked) and event.marker not in _OUT_OF_THE_WAY:
        return
    near = {unit.hex, *([event.origin.hex] if isinstance(event, Entered) and event.origin else [])} - {OFF}
    hexes = dict.fromkeys(each for hex in sorted(near) for each in building_hexes(game.ground, hex) or [hex])
    for each in [each for hex in hexes for each in game.in_hex(hex) if isinstance(each, Infantry)]:
        if each.floor or each.cut_off:
            _judge(play, each)


def _judge(play: Play, unit: Infantry) -> None:
    cut_off = bool(unit.floor) and can_be_encircled(play.game, unit) and not _has_a_way_down(play.game, unit)
    if cut_off and not unit.has(Marker.ENCIRCLED):
        unit = play.mark(play.change(unit, cut_off=True), Marker.ENCIRCLED)
        text = f"{unit} has no way down from {unit.location}, and is {bold('Encircled')} until it has one."
        play.say(unit, text, "A7.72")
    elif unit.cut_off and not cut_off:
        unit = play.unmark(play.change(unit, cut_off=False), Marker.ENCIRCLED)
        play.say(unit, f"{unit} is no longer Encircled.", "A7.72", kind="ledger")


def _is_barred(game: Game, location: Location, side: Side) -> bool:
    fit = (each for each in game.at(location, Infantry) if not (each.hidden or each.has(*_OUT_OF_THE_WAY)))
    return str(location) in game.blazes or any(each.side != side for each in fit)


def _has_a_way_down(game: Game, unit: Infantry) -> bool:
    reached = [unit.location]
    for here in reached:
        for there in game.locations_around(here):
            if there not in reached and not _is_barred(game, there, unit.side) and game.accessible(here, there):
                if not there.floor:
                    return True
                reached.append(there)
    return False
