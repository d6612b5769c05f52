"""Concealed units in Close Combat (A11.19, A11.4)."""

from collections.abc import Iterable, Sequence

from rules.board.location import Location
from rules.concealment.detection import unknown_units
from rules.concealment.dummies import remove_dummies
from rules.concealment.review import come_out_of_hiding
from rules.core.sides import SIDES, Side
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle
from rules.units.ratings import rating_of


def face_the_enemy(play: Play) -> None:
    """Readies each Location that both sides hold, as a CCPh begins (A11.19).

    Hidden units go under a "?", dummies are removed, and the rest give their strengths.
    """
    game = play.game
    if not game.battle:
        return
    for location in game.in_map_order({each.location for each in game.hidden if _is_among_enemies(game, each)}):
        play.tested_a_secret = True
        unknown = [unit for side in SIDES for unit in unknown_units(game, location, side)]
        for unit in (each for each in unknown if each.uses_hip):
            come_out_of_hiding(play, unit, "A11.19")
            if isinstance(unit, Infantry):
                play.record(unit, sprang_up=True)
        remove_dummies(play, [each for each in unknown if isinstance(each, Dummy)], "A11.19")
        for side in SIDES:
            _give_strengths(play, location, side)


def _is_among_enemies(game: Game, counter: Counter) -> bool:
    enemies = (each for each in game.stack(counter.location) if each.side != game.holder_or_self(counter).side)
    return isinstance(counter, Unit) and any(isinstance(each, Unit) for each in enemies)


def _give_strengths(play: Play, location: Location, side: Side) -> None:
    """A vehicle has no strength to give but its whole counter, so it is revealed."""
    units = [each for each in unknown_units(play.game, location, side) if _is_among_enemies(play.game, each)]
    for vehicle in (each for each in units if isinstance(each, Vehicle)):
        play.reveal(vehicle)
    if strengths := [_strength(play.game, each) for each in units if isinstance(each, Infantry) and play[each].hidden]:
        play.announce(f'The {side.title()} "?" in {location} gives its strength: {series(strengths)}.', "A11.19")


def _strength(game: Game, unit: Infantry) -> str:
    rating = rating_of(unit, game.battle)
    return rating.strength if rating else unit.type


def by_strength(game: Game, text: str, *, but_for: Side | None = None) -> str:
    """The text with each concealed unit called by its strength, which is all that Close Combat shows of it."""
    for unit in game.hidden:
        if unit.concealed and isinstance(unit, Infantry) and unit.side != but_for:
            text = text.replace(str(unit), f"a concealed {_strength(game, unit)}")
    return text


def any_concealed(counters: Iterable[Counter]) -> bool:
    return any(each.concealed for each in counters)


def reveal_all(play: Play, units: Sequence[Counter]) -> None:
    for unit in units:
        if unit in play and play[unit].concealed:
            play.reveal(unit)
