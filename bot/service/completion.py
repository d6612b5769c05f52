"""Words to complete an option with, the legal ones first."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain

from bot.service.dispatch import refusals_of
from bot.service.hinting import all_hints
from bot.service.visit import Visit
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.judging import allowed_ideas
from rules.engine.language import Call
from rules.engine.options import Choice, HexName, LocationName, Piece, matching, read_location
from rules.units.places import floor_of

MOST_TRIED = 400  # No more candidates than this are judged for one completion.
PATIENCE = 0.5  # No candidate is judged after this many seconds, for finding the way to a far hex is slow.


def completions(visit: Visit, command: type[Command], name: str, words: Mapping[str, str]) -> Iterator[str]:
    """Yields words to complete an option with.

    `words` holds the options typed so far, the unfinished one among them.
    """
    scope, option = visit.scope, command.options().get(name)
    if not option:
        return
    typed = words.get(name, "")
    settled = {other: word for other, word in words.items() if word and other in command.options() and other != name}
    head, comma, typed = typed.rpartition(",") if isinstance(option.kind, HexName | Piece) else ("", "", typed)
    if name == "command":
        offered = list(option.kind.offers(scope)) or all_hints(visit, None)
    else:
        offered = [*_nearby(scope.game, option.kind, settled, head), *option.kind.offers(scope)]
    best: list[str] = []
    with suppress(Refused):
        best = command.best_words(name, settled, scope) if visit.playing else []
    yield from matching(best, typed)
    offered = [word for word in offered if word not in best]
    candidates = [head + comma + word for word in matching(dict.fromkeys(offered), typed)]
    if not (issubclass(command, Action) and visit.playing and isinstance(option.kind, HexName | Piece | Choice)):
        yield from candidates
        return
    rest, deadline = [], time.monotonic() + PATIENCE
    for word in candidates[:MOST_TRIED]:
        if time.monotonic() < deadline and _legal(visit, command, settled | {name: word}):
            yield word
        else:
            rest.append(word)
    yield from chain(rest, candidates[MOST_TRIED:])


def _nearby(game: Game, kind: object, words: Mapping[str, str], path: str) -> list[str]:
    """The hexes next to the end of the path so far, or to the counter named."""
    with suppress(Refused):
        if isinstance(kind, HexName) and (path or "id" in words):
            last = path.rpartition(",")[2]
            here = read_location(game, last) if path else floor_of(game.find(words["id"].partition(",")[0]))
            near = game.locations_around(here) if isinstance(kind, LocationName) else ()
            return [str(each) for each in near if not each.pillbox] or game.map.around(here.hex)
    return []


def _legal(visit: Visit, command: type[Action], words: dict[str, str]) -> bool:
    """Whether the command with these words could be allowed.

    With options still to come, a counter is legal if the action has an idea for it.
    """
    scope, options = visit.scope, command.options()
    try:
        if (promising := command.is_promising(words, scope.game)) is not None:
            return promising
        if all(name in words for name, option in options.items() if option.required):
            return not refusals_of(visit, command.read(words, scope), Call(command, words))
        first = next(iter(options))
        if not isinstance(options[first].kind, Piece) or first not in words:
            return False
        counter = scope.game.find(words[first])
    except Refused:
        return False
    return counter.side in sides_of(scope.seats) and any(allowed_ideas(scope, [command], counter))
