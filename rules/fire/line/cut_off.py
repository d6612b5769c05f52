"""The Encirclement of Infantry upstairs that has no way down, which lasts only until it has one (A7.72)."""

from collections.abc import Iterable
from itertools import chain

from rules.board.buildings import building_hexes
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.sides import Side
from rules.core.text import bold
from rules.engine.events import CounterEvent, Entered, GroundChanged, Marked, Unmarked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.line.encirclement import can_be_encircled
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker

_OUT_OF_THE_WAY = (Marker.BROKEN, Marker.UNARMED, Marker.ABANDONED)
_CHANGES = (*_OUT_OF_THE_WAY, Marker.BERSERK)


def judge_ways_down(play: Play, event: CounterEvent) -> None:
    """Judges those upstairs in any building where a unit has come, gone, broken, rallied or been revealed."""
    unit = event.counter
    if isinstance(unit, Unit) and not (isinstance(event, Marked | Unmarked) and event.marker not in _CHANGES):
        _judge_buildings(play, [unit.hex, *([event.origin.hex] if isinstance(event, Entered) and event.origin else [])])


def judge_ways_past_a_fire(play: Play, event: GroundChanged) -> None:
    _judge_buildings(play, [event.hex])


def judge_all_ways_down(play: Play) -> None:
    """Judges everyone upstairs, as play starts, and after an enemy on the stairs may have gained a "?"."""
    _judge_buildings(play, [unit.hex for unit in play.game.every(Infantry) if unit.floor])


def _judge_buildings(play: Play, near: Iterable[Hex]) -> None:
    game = play.game
    if not game.battle or game.phase == "setup":
        return
    buildings = (building_hexes(game.ground, hex) or [hex] for hex in sorted(set(near) - {OFF}))
    for hex in dict.fromkeys(chain.from_iterable(buildings)):
        for unit in game.in_hex(hex, Infantry):
            if unit.floor or unit.cut_off:
                _judge(play, unit)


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
    enemies = (each for each in game.stack(location) if isinstance(each, Unit) and each.side != side)
    armed = (each for each in enemies if isinstance(each, Infantry) or each.figures.known.cs_kind != "passengers")
    return str(location) in game.blazes or any(not (each.hidden or each.has(*_OUT_OF_THE_WAY)) for each in armed)


def _has_a_way_down(game: Game, unit: Infantry) -> bool:
    reached = [unit.location]
    for here in reached:
        for there in game.locations_around(here):
            if there not in reached and not _is_barred(game, there, unit.side) and game.accessible(here, there):
                if not there.floor:
                    return True
                reached.append(there)
    return False
