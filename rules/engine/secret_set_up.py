"""What a side may know of the enemy's set-up before play begins (A2.9), and when its own is closed."""

from collections.abc import Iterator, Sequence

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side
from rules.engine.card import Group
from rules.engine.game import Game
from rules.units.counters import Counter, Gun, Infantry, Vehicle, Weapon
from rules.units.personnel import MMC
from rules.units.serial import Serial


def setting_up_with(game: Game, counter: Counter) -> Group | None:
    """The group with which a counter is being set up, in secret. A weapon goes with its holder."""
    if game.phase != "setup" or not game.card.groups:
        return None
    group = game.card.groups.get(counter.group or game.holder_or_self(counter).group)
    return group if group and group.setup else None


def unseen_in_set_up(game: Game, sides: Sequence[Side]) -> set[Serial]:
    """The enemy's counters that these sides cannot see: all until he is ready, and then all but each stack's top."""
    unseen: set[Serial] = set()
    stacks: dict[tuple[Side, Location], list[Counter]] = {}
    waiting = game.card.yet_to_set_up
    for counter in game.counters.values():
        if counter.side not in sides and not counter.uses_hip and (group := setting_up_with(game, counter)):
            if counter.hex == OFF or any(group is each for each in waiting):
                unseen.add(counter.serial)
            elif counter.concealed or isinstance(counter, Vehicle | Gun | Infantry | Weapon):
                stacks.setdefault((counter.side, counter.location), []).append(counter)
    for stack in stacks.values():
        top = [each for each in stack if each.concealed] or [min(stack, key=_depth)]
        unseen |= {each.serial for each in stack if each not in top}
    return unseen


def _depth(counter: Counter) -> tuple[bool, ...]:
    mmc = isinstance(counter, Infantry) and counter.type in MMC
    return not isinstance(counter, Vehicle), not isinstance(counter, Gun), not mmc, not isinstance(counter, Infantry)


def set_up_is_closed(game: Game, sides: Sequence[Side], counters: Sequence[Counter]) -> Iterator[Refusal]:
    """Refuses a player of one side any change to a group whose step of set-up is over."""
    groups = (setting_up_with(game, counter) for counter in counters) if len(sides) == 1 else ()
    if closed := next((each for each in groups if each and each not in game.card.yet_to_set_up), None):
        yield forbidden(f"The set-up of {closed.name} is finished, and stands.", "A2.9")
