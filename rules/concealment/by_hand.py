"""Where a player may place a "?" by `place` or `mark` (A12.11, A12.12, A12.32)."""

from collections.abc import Iterator

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.game import Game
from rules.units.counters import Counter, Dummy, Dump, Fortification, Gun, Weapon, Wreck, holder_of
from rules.units.markers import Marker


def cannot_be_placed_concealed(game: Game, counter: Counter, *, hidden: bool) -> Iterator[Refusal]:
    yield from _bears_none(counter)
    if hidden:
        yield impossible('A counter is hidden or under a "?", and not both.', "A12.3")
    if isinstance(counter, Dummy) and game.phase != "setup" and counter.hex != OFF:
        yield forbidden("A dummy is made only in set-up, or off board among reinforcements.", "A12.11")


def cannot_be_marked_concealed(game: Game, counter: Counter) -> Iterator[Refusal]:
    yield from _bears_none(counter)
    if (holder := holder_of(counter)) and not isinstance(counter, Gun):
        yield impossible(f"{counter} is concealed only along with {game.counters[holder]}.", "A12.2")
    elif isinstance(counter, Gun) and not holder:
        yield impossible(f'Nobody mans {counter}, and only a unit can have a "?".', "A12.11")
    if state := game.holder_or_self(counter).has(Marker.BROKEN, Marker.BERSERK):
        yield forbidden(f'{counter} is {state}, and a unit must be in Good Order to gain a "?".', "A12.12")
    if game.phase != "setup" and not counter.hidden and counter.hex != OFF:
        yield forbidden(f'In play {counter} gains a "?" only as its Player Turn ends, which I see to.', "A12.12")


def _bears_none(counter: Counter) -> Iterator[Refusal]:
    if isinstance(counter, Wreck | Dump | Fortification) or (isinstance(counter, Weapon) and not counter.holder):
        what = "a weapon that nobody holds" if isinstance(counter, Weapon) else counter.noun
        yield impossible(f'Only a unit can have a "?", and never {what}.', "A12.11")


def appears(counter: Counter) -> str:
    """What the enemy hears when a counter is marked concealed."""
    where = "off board" if counter.hex == OFF else f"in {counter.location}"
    return f'The {counter.side.title()} side puts something under a "?" {where}.'
