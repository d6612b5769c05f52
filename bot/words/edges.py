"""Plain words for Bypass and Crest status, which leave the hexsides for the player to pick."""

from collections.abc import Sequence

from bot.words.nouns import NotHere, Setting
from bot.words.routes import places
from rules.core.sides import ALL_SEATS
from rules.engine.language import written
from rules.engine.options import Scope
from rules.move_orders.at_the_edge import bypasses, crest_moves
from rules.units.counters import Counter, Infantry

EDGES = {"bypass": bypasses, "crest": crest_moves}


def to_an_edge(setting: Setting, unit: Counter, ids: str, edge: str, noun: Sequence[str]) -> list[str]:
    """The moves into Bypass, or to a Crest, in the hexes that the noun could mean. With none, any hex will do."""
    game = setting.game
    if not isinstance(unit, Infantry):
        raise NotHere(
            "For a vehicle, name the hexside, like move pz K7 bypass:L6."
            if edge == "bypass"
            else "Only Infantry takes Crest status."
        )
    stack = [each for each in map(game.find, ids.split(",")) if isinstance(each, Infantry)]
    moves = [move for move in EDGES[edge](Scope(game, ALL_SEATS), stack) if move.bypass or move.crest]
    hexes = places(setting, unit, noun, unit.hex) if noun else [move.hex[-1] for move in moves]
    if not (orders := [written(move, game) for move in moves if move.hex[-1] in hexes]):
        raise NotHere(
            f"{unit} has no such {'obstacle to go round' if edge == 'bypass' else 'Crest'} one step away now."
        )
    return orders
