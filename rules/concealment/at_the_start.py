"""The "?" that units have as play begins, or before they enter (A12.12)."""

from collections.abc import Iterable

from rules.concealment.dummies import remove_dummies
from rules.concealment.gain import could_gain, gives_concealment, tell_of_gain
from rules.engine.game import Game
from rules.engine.play import Play
from rules.sight.concealment import ANY_RANGE, is_concealment_terrain, is_emplaced, leading_counter
from rules.sight.lookouts import NEAR, strips_concealment, those_who_see, unbroken_enemies
from rules.units.counters import Counter, Dummy, Gun, Vehicle


def conceal_at_the_start(play: Play) -> None:
    """Gives every "?" that A12.12 allows, off board too, and takes off any that was placed where it may not be.

    One that a side has placed in Concealment Terrain is taken to be from its OB, and stays.
    """
    game = play.game
    if not gives_concealment(game):
        return
    leading = [each for each in game.counters.values() if leading_counter(game, each) is each]
    in_view = [each for each in leading if each.concealed and not _may_keep_it(game, each)]
    unseen = [each for each in leading if could_gain(game, each) and not _is_in_view(game, each)]
    remove_dummies(play, [each for each in in_view if isinstance(each, Dummy)], "A12.12")
    for counter in (each for each in in_view if not isinstance(each, Dummy)):
        play.reveal(counter)
    conceal_all(play, [each for each in unseen if not _would_lose_it(play.game, each)])


def conceal_all(play: Play, counters: Iterable[Counter]) -> None:
    """Puts a "?" on each of these units that could bear one, as on reinforcements that have yet to enter."""
    gaining = [play[each] for each in counters if could_gain(play.game, play[each])]
    tell_of_gain(play, gaining, "A12.12")
    for counter in gaining:
        play.conceal(play.game.holder_or_self(counter))


def _may_keep_it(game: Game, counter: Counter) -> bool:
    return is_concealment_terrain(game, counter.location) or not _is_in_view(game, counter)


def _is_in_view(game: Game, counter: Counter) -> bool:
    return any(those_who_see(game, unbroken_enemies(game, counter.side), counter, NEAR))


def _would_lose_it(game: Game, counter: Counter) -> bool:
    """Whether Case H would take the "?" off again at once."""
    if not isinstance(counter, Vehicle | Gun) or is_emplaced(counter) or is_concealment_terrain(game, counter.location):
        return False
    lookouts = (each for each in unbroken_enemies(game, counter.side) if strips_concealment(game, each))
    return any(those_who_see(game, lookouts, counter, ANY_RANGE))
