"""Checks that the fortifications of a position from a file are ones that the rules could have made."""

from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fortifications.occupancy import fortification_in
from rules.fortifications.types import PILLBOX, ROADBLOCK, SHELTERS, TYPES, factors_of, read_factors
from rules.units.counters import Counter, Fortification


def sound_fortification(game: Game, fort: Fortification) -> bool:
    if fort.type not in TYPES or not game.battle:
        return False
    try:
        factors = read_factors(fort.type, factors_of(fort) or None)
    except Refused:
        factors = None
    return (
        (factors == fort.factors or (fort.secret_strength and not fort.factors))
        and fort.in_pillbox == (fort.type == PILLBOX)
        and (fort.vca in range(6) if fort.in_pillbox and fort.hex != OFF else fort.vca in (None, *range(6)))
        and (game.map.adjacent(fort.hex, fort.across) if fort.across else fort.type != ROADBLOCK or fort.hex == OFF)
    )


def sound_shelter(game: Game, counter: Counter) -> bool:
    if counter.in_pillbox and not fortification_in(game, counter.hex, PILLBOX):
        return False
    fort = game.counters[counter.inside] if counter.inside else None
    return not fort or (isinstance(fort, Fortification) and fort.type in SHELTERS and fort.hex == counter.hex)
