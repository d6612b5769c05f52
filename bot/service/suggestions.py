"""What the bot offers unasked: buttons under a reply, and words to complete an option."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice, zip_longest

from bot.service.dispatch import refusals_of
from bot.service.visit import Sitting
from rules.core.refusal import Refused
from rules.core.sides import BYSTANDER, sides_of
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.options import Choice, HexName, Piece, Scope, matching
from rules.engine.views import view
from rules.turn import director, hints
from rules.turn.referee import legal
from rules.units.counters import Counter
from storage import shipped

MAX_HINTS = 25
DEEDS_ON_BUTTONS = 3
MOST_TRIED = 400  # candidates judged for one completion


def ways_to_begin() -> list[str]:
    return [*(f"new scenario:{name}" for name in shipped.scenario_names()), "new"]


def buttons(sitting: Sitting, *, public: bool) -> list[str]:
    """The likeliest next commands. Under a public reply they are for the side awaited, and show nothing hidden."""
    if not sitting.playing:
        return [*ways_to_begin(), "help"]
    scope = sitting.scope
    if public:
        game, waiting = view(sitting.game, BYSTANDER), sitting.game.waiting_for
        seats = frozenset({waiting}) if waiting and waiting not in sides_of(scope.seats) else scope.seats
        scope = Scope(game, seats, scope.library)
    if guided := _guided(scope):
        return [*guided, "look", "map"]
    own = hints.own_counters(scope)
    focus = [counter for counter in own if counter.id == sitting.focus]
    deeds = islice(hints.deeds(scope, [*focus, *(c for c in own if c.id != sitting.focus)]), DEEDS_ON_BUTTONS)
    movers = islice((c for c in focus or own if hints.could_move(scope.game, c)), DEEDS_ON_BUTTONS)
    orders = [f"hint id:{scope.game.label(mover)}" for mover in movers]
    return [*deeds, *orders, *hints.onward(scope), "hint", "look"]


def answers(sitting: Sitting) -> list[str]:
    """To the latest request that waits for the visitor."""
    waiting = [request for request in sitting.store.requests(sitting.record) if request.awaiting & sitting.seats]
    return [f"{verb} request:{request.number}" for request in waiting[-1:] for verb in ("agree", "decline")]


def all_hints(sitting: Sitting, counter: Counter | None) -> list[str]:
    if not sitting.playing:
        return ways_to_begin()
    scope = sitting.scope
    own = [each for each in hints.own_counters(scope) if counter in (None, each)]
    first, last = [] if counter else [*answers(sitting), *_guided(scope)[:1]], hints.onward(scope)
    room = MAX_HINTS - len(first) - len(last)
    deeds = list(islice(hints.deeds(scope, own), room))
    movers = list(islice(((c, moves) for c in own if (moves := list(hints.moves(scope, c)))), room - len(deeds)))
    moves = [move for row in zip_longest(*(moves for _, moves in movers)) for move in row if move]
    if len(deeds) + len(moves) > room:  # a way to each mover's own list, then as many moves as fit
        moves = [*(f"hint id:{scope.game.label(mover)}" for mover, _ in movers), *moves]
    return list(dict.fromkeys([*first, *[*deeds, *moves][:room], *last])) or ["look"]


def completions(sitting: Sitting, command: type[Command], name: str, words: Mapping[str, str]) -> Iterator[str]:
    """`words` holds the options typed so far, the unfinished one among them."""
    scope, option = sitting.scope, command.options().get(name)
    if not option:
        return
    typed, settled = (
        words.get(name, ""),
        {n: w for n, w in words.items() if w and n in command.options() and n != name},
    )
    head, comma, typed = typed.rpartition(",") if isinstance(option.kind, HexName | Piece) else ("", "", typed)
    if name == "command":
        offered = list(option.kind.offers(scope)) or all_hints(sitting, None)
    else:
        offered = [*_nearby(scope.game, option.kind, settled, head), *option.kind.offers(scope)]
    candidates = [head + comma + word for word in matching(dict.fromkeys(offered), typed)]
    if not (issubclass(command, Action) and sitting.playing and isinstance(option.kind, HexName | Piece | Choice)):
        yield from candidates
        return
    rest = []
    for word in candidates[:MOST_TRIED]:
        if _legal(sitting, command, settled | {name: word}):
            yield word
        else:
            rest.append(word)
    yield from chain(rest, candidates[MOST_TRIED:])


def _guided(scope: Scope) -> list[str]:
    """A scenario's own next step."""
    if not scope.seats:
        return []
    if director.decided(scope.game):
        return ["end"] if len(sides_of(scope.seats)) > 1 else []
    lesson, command = director.current_lesson(scope.game), director.way_on(scope.game)
    return [command, *lesson.also] if lesson and command and scope.game.phase != "setup" else []


def _nearby(game: Game, kind: object, words: Mapping[str, str], path: str) -> list[str]:
    """The hexes next to the end of the path so far, or to the counter named."""
    with suppress(Refused):
        if isinstance(kind, HexName) and (path or "id" in words):
            return game.map.around(game.map.read(path.rpartition(",")[2]) if path else game.find(words["id"]).hex)
    return []


def _legal(sitting: Sitting, command: type[Action], words: dict[str, str]) -> bool:
    """With options still to come, a counter is legal if the action has an idea for it."""
    scope, options = sitting.scope, command.options()
    try:
        if all(name in words for name, option in options.items() if option.required):
            return not refusals_of(sitting, command.read(words, scope))
        first = next(iter(options))
        if not isinstance(options[first].kind, Piece) or first not in words:
            return False
        counter = scope.game.find(words[first])
    except Refused:
        return False
    return counter.side in sides_of(scope.seats) and any(legal(scope, [command], counter))
