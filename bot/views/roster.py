"""Many counters in few lines: alike ones together, and each weapon or Gun with whoever holds it."""

import re
from collections.abc import Iterable, Sequence

from bot.views.counters import how_held, notes_on, sketch, what_it_is
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.text import series
from rules.engine.game import Game
from rules.units.counters import Counter, Gun, Weapon, holder_of
from rules.units.places import floor_of, part_of_the_hex, whereabouts

SHORT_LIST = 12  # Up to this many counters each have a line of their own.
SHORTEST_RUN = 3


def roster(game: Game, heading: str, counters: Sequence[Counter]) -> list[str]:
    """The counters as a list.

    A long list has a line for each floor of each hex, and then one for each kind of counter that is off board.
    """
    if len(counters) <= SHORT_LIST:
        return [f"{heading}:", *(f"• {sketch(game, counter)}" for counter in counters)]
    stacks: dict[Location, list[Counter]] = {}
    for counter in counters:
        stacks.setdefault(floor_of(counter), []).append(counter)
    waiting = [f"• {entry(game, group)}" for group in alike(game, stacks.pop(Location(OFF), []))]
    lines = [f"• {stack_in_words(game, stacks[floor])}" for floor in game.in_map_order(stacks)]
    return ([f"{heading}:", *lines] if lines else []) + ([f"{heading}, off board:", *waiting] if waiting else [])


def stack_in_words(game: Game, stack: Sequence[Counter]) -> str:
    return f"{floor_of(stack[0])} · {'; '.join(entry(game, group) for group in alike(game, stack))}"


def alike(game: Game, counters: Sequence[Counter]) -> list[list[Counter]]:
    """Groups that one entry describes. A SW is in its holder's entry, and a crew in its Gun's."""
    listed = {counter.serial for counter in counters}
    crews = {each.holder for each in counters if isinstance(each, Gun)}
    groups: dict[tuple[object, ...], list[Counter]] = {}
    for counter in counters:
        if counter.serial not in crews and not (isinstance(counter, Weapon) and counter.holder in listed):
            likeness = (counter.side, counter.nation, whereabouts(counter), _described(game, counter))
            groups.setdefault(likeness, []).append(counter)
    return list(groups.values())


def entry(game: Game, group: Sequence[Counter]) -> str:
    number = f"{len(group)} × " if len(group) > 1 else ""
    return f"{ids(group)}: {number}{_described(game, group[0])}"


def ids(counters: Iterable[Counter]) -> str:
    """The counters' names. Names that count up are given by the first and the last."""
    runs: list[list[Counter]] = []
    for counter in counters:
        if runs and _after(runs[-1][-1].name) == counter.name:
            runs[-1].append(counter)
        else:
            runs.append([counter])
    return series(part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) >= SHORTEST_RUN else run))


def _after(name: str) -> str:
    numbered = re.fullmatch(r"(.*?)([1-9][0-9]*)", name)
    return f"{numbered[1]}{int(numbered[2]) + 1}" if numbered else ""


def _described(game: Game, counter: Counter) -> str:
    text, holder = _noted(game, counter), game.counters.get(holder_of(counter) or 0)
    if holder and isinstance(counter, Gun):
        return f"{text}, manned by {holder}, {_described(game, holder)}"
    if holder:
        text = f"{text} {how_held(counter)} {holder}"
    weapons = [each for each in game.in_hex(counter.hex) if type(each) is Weapon and each.holder == counter.serial]
    return f"{text} with {series(_as_held(game, each, counter) for each in weapons)}" if weapons else text


def _as_held(game: Game, weapon: Weapon, holder: Counter) -> str:
    """A held weapon in words, which say no more than its name and its holder leave unsaid."""
    what = weapon.type.removeprefix(f"{holder.nation.title()} ")
    facts = [*([] if weapon.name.startswith(what.lower()) else [what]), *notes_on(game, weapon)]
    return f"{weapon} ({', '.join(facts)})" if facts else str(weapon)


def _noted(game: Game, counter: Counter) -> str:
    notes = notes_on(game, counter)
    if part := part_of_the_hex(counter):
        notes.insert(0, part)
    return what_it_is(game, counter) + (f" ({', '.join(notes)})" if notes else "")
