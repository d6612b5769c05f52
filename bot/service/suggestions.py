"""What the bot suggests: the buttons under a reply, and the longer list that `hint` gives."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from bot.service.requests import answers_to, put_to, unanswered
from bot.service.visit import Visit
from rules.core.sides import BYSTANDER, sides_of
from rules.engine.options import Scope
from rules.engine.views import view
from rules.movement.orders import could_move
from rules.turn import hints
from rules.turn.director import decided
from rules.turn.lessons import current_lesson, way_on
from rules.units.counters import Counter
from rules.units.markers import Marker
from storage import shipped

MAX_HINTS = 25
DEEDS_ON_BUTTONS = 3
SHOTS_IN_A_HINT = 10


def ways_to_begin() -> list[str]:
    return [*(f"new scenario:{name}" for name in shipped.scenario_names()), "new"]


def buttons(visit: Visit, *, public: bool) -> list[str]:
    """The likeliest next commands. Under a public reply they are for the side awaited, and show nothing hidden."""
    if not visit.playing:
        return [*ways_to_begin(), "help"]
    if not public and any(unanswered(visit)):
        return [*answers(visit), "look"]
    scope = visit.scope
    if public:
        game, waiting = view(visit.game, BYSTANDER), visit.game.waiting_for
        seats = frozenset({waiting}) if waiting and waiting not in sides_of(scope.seats) else scope.seats
        scope = Scope(game, seats, scope.library)
    if scope.game.interrupted:
        return [*scope.game.interrupted.buttons, "look"]
    if guided := _guided(scope):
        return [*guided, "look", "map"]
    # The other counters are searched only when the one last named has nothing left to do.
    focus = scope.game.counters.get(visit.focus or "")
    orders = _orders_for(scope, [focus]) if focus and focus.side in hints.commanded(scope) else []
    return [*(orders or _orders_for(scope, hints.own_counters(scope))), *hints.onward(scope), "hint", "look"]


def _orders_for(scope: Scope, counters: list[Counter]) -> list[str]:
    verbs = scope.game.decision.choices() if scope.game.decision else ()
    deeds = islice(hints.deeds(scope, counters, verbs), DEEDS_ON_BUTTONS)
    movers = islice(_movers(scope, counters), DEEDS_ON_BUTTONS)
    return [*deeds, *(f"hint id:{scope.game.label(mover)}" for mover in movers)]


def _movers(scope: Scope, counters: list[Counter]) -> Iterator[Counter]:
    return (each for each in counters if could_move(scope.game, each) and not each.has(Marker.TI, Marker.PREP_FIRE))


def answers(visit: Visit) -> list[str]:
    """The answers to the latest request that waits for the visitor."""
    return answers_to(requests[-1]) if (requests := put_to(visit)) else []


def all_hints(visit: Visit, counter: Counter | None) -> list[str]:
    if not visit.playing:
        return ways_to_begin()
    if any(unanswered(visit)):
        return answers(visit)
    scope = visit.scope
    own = [each for each in hints.own_counters(scope) if counter in (None, each)]
    first, last = [] if counter else [*answers(visit), *_guided(scope)[:1]], hints.onward(scope)
    room = MAX_HINTS - len(first) - len(last)
    shots = hints.shots(scope, counter)[:SHOTS_IN_A_HINT] if counter and own else []
    deeds = list(islice(chain(shots, hints.deeds(scope, own)), room))
    movers = list(islice(((c, moves) for c in own if (moves := list(hints.moves(scope, c)))), room - len(deeds)))
    moves = [move for row in zip_longest(*(moves for _, moves in movers)) for move in row if move]
    if len(deeds) + len(moves) > room:  # There is a way to each mover's own list, and then as many moves as fit.
        moves = [*(f"hint id:{scope.game.label(mover)}" for mover, _ in movers), *moves]
    return list(dict.fromkeys([*first, *[*deeds, *moves][:room], *last])) or ["look"]


def _guided(scope: Scope) -> list[str]:
    """A scenario's own next step."""
    if not scope.seats or not scope.game.scenario or scope.game.interrupted:
        return []
    if scope.game.between_battles:
        return ["next"]
    if decided(scope.game):
        return ["end"] if len(sides_of(scope.seats)) > 1 else []
    lesson, command = current_lesson(scope.game), way_on(scope.game)
    return [command, *lesson.also] if lesson and command and scope.game.phase != "setup" else []
