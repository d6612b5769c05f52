"""What the bot suggests: the buttons under a reply, and the longer list that `hint` gives."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from bot.service.requests import answers_to, put_to, unanswered
from bot.service.visit import Visit
from bot.views.first_fire import Prompt, prompt
from rules.core.sides import BYSTANDER, sides_of
from rules.engine.options import Scope
from rules.engine.views import view
from rules.movement.orders import could_move
from rules.opponent.player import advise
from rules.opponent.situation import Advice
from rules.turn import hints
from rules.turn.director import decided
from rules.turn.foresight import foreseen, has_ended, is_plotting
from rules.turn.lessons import lesson_buttons
from rules.units.counters import Counter
from rules.units.markers import Marker
from storage import shipped

MAX_HINTS = 25
DEEDS_ON_BUTTONS = 3
SHOTS_IN_A_HINT = 10
MOST_IN_MENUS = 60


def ways_to_begin() -> list[str]:
    return [*(f"new scenario:{name}" for name in shipped.scenario_names()), "new"]


def buttons(visit: Visit, *, public: bool) -> list[str]:
    """The likeliest next commands. Under a public reply they are for the side awaited, and show nothing hidden."""
    if not visit.playing:
        return [*ways_to_begin(), "help"]
    if not public and any(unanswered(visit)):
        return [*answers(visit), "look"]
    scope = visit.scope
    if scope.game.waits_on_a_step and (public or scope.game.defender in sides_of(scope.seats)):
        return [*first_fire_prompt(visit, public=public).commands, "hint", "look", "map"]
    if public:
        game, waiting = view(visit.game, BYSTANDER), visit.game.waiting_for
        seats = frozenset({waiting}) if waiting and waiting not in sides_of(scope.seats) else scope.seats
        scope = Scope(game, seats, scope.library, scope.seating)
    if scope.game.interrupted:
        return [*scope.game.interrupted.buttons, "look"]
    if guided := _guided(scope):
        return [*guided, "look", "map"]
    # The other counters are searched only when the one last named has nothing left to do.
    ahead = foreseen(scope)
    focus = ahead.game.counters.get(visit.focus or "")
    orders = _orders_for(ahead, [focus]) if focus and focus.side in hints.commanded(scope) else []
    orders = [] if has_ended(scope) else orders or _orders_for(ahead, hints.own_counters(ahead))
    # The channel may not know whether a plot is held, so it is offered the way on whenever the game comes back.
    handed_back = public and scope.seats != visit.seats and scope.game.phase == "MPh"
    return [*(["resume", "plot"] if handed_back else []), *orders, *hints.onward(scope), "hint", "look"]


def first_fire_prompt(visit: Visit, *, public: bool) -> Prompt:
    """Unless it is for the DEFENDER's own eyes, it goes only by what everyone knows."""
    game = visit.game
    sees_more = game.defender in game.has_hidden and game.defender in sides_of(visit.seats) and not public
    key = visit.record.tally.version, sees_more
    if key not in visit.prompts:
        seats = frozenset({game.defender})
        visit.prompts[key] = prompt(Scope(view(game, seats if sees_more else BYSTANDER), seats, visit.library))
    return visit.prompts[key]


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


def all_hints(visit: Visit, counter: Counter | None, advised: str = "") -> list[str]:
    if not visit.playing:
        return ways_to_begin()
    if any(unanswered(visit)):
        return answers(visit)
    now = visit.scope
    if now.game.scenario and now.game.scenario.winner:
        return [*_guided(now), "look"]
    if now.game.waits_on_a_step and now.game.defender in sides_of(now.seats) and not counter:
        choices = [*answers(visit), advised, *first_fire_prompt(visit, public=False).commands, *_standing_orders(now)]
        return list(dict.fromkeys(filter(None, choices)))[:MAX_HINTS]
    scope = foreseen(now)
    own = [] if has_ended(now) else [each for each in hints.own_counters(scope) if not counter or counter.id == each.id]
    first, last = [] if counter else [*answers(visit), *_guided(scope)[:1]], hints.onward(now)
    first += filter(None, [advised])
    room = MAX_HINTS - len(first) - len(last)
    shots = hints.shots(scope, own[0])[:SHOTS_IN_A_HINT] if counter and own else []
    deeds = list(islice(chain(shots, hints.deeds(scope, own)), room))
    movers = list(islice(((c, moves) for c in own if (moves := list(hints.moves(scope, c)))), room - len(deeds)))
    moves = [move for row in zip_longest(*(moves for _, moves in movers)) for move in row if move]
    if len(deeds) + len(moves) > room:  # There is a way to each mover's own list, and then as many moves as fit.
        moves = [*(f"hint id:{scope.game.label(mover)}" for mover, _ in movers), *moves]
    return list(dict.fromkeys([*first, *[*deeds, *moves][:room], *last])) or ["look"]


def advice(visit: Visit, counter: Counter | None) -> Advice | None:
    """What the computer would do in the visitor's place. A puzzle's answer is not given away."""
    scope = visit.scope
    game, sides = scope.game, sides_of(scope.seats)
    side = game.side if is_plotting(scope) else game.waiting_for
    puzzle = game.scenario and game.scenario.player
    if not game.battle or side not in sides or puzzle or decided(game) or game.interrupted or has_ended(scope):
        return None
    if any(unanswered(visit)) or side is None:
        return None
    own = Scope(view(game, frozenset({side})), frozenset({side}), scope.library, scope.seating)
    return advise(own, side, counter)


def further_choices(visit: Visit, counter: Counter | None) -> list[str]:
    """What goes in a hint's menus: a unit's far moves and its watch, or a way to each unit that has orders to take."""
    if not visit.playing or any(unanswered(visit)) or has_ended(visit.scope):
        return []
    scope = foreseen(visit.scope)
    own = hints.own_counters(scope)
    if counter:
        return [each for unit in own if unit.id == counter.id for each in hints.further_orders(scope, unit)]
    units = (each for each in own if hints.takes_orders(scope.game, each))
    return [*(f"hint id:{scope.game.label(unit)}" for unit in islice(units, MOST_IN_MENUS)), *_standing_orders(scope)]


def _standing_orders(scope: Scope) -> list[str]:
    if scope.seating.one_player or len(sides := sides_of(scope.seats)) != 1 or scope.game.phase == "setup":
        return []
    return ["away off" if sides[0] in scope.game.away else "away"]


def _guided(scope: Scope) -> list[str]:
    """A scenario's own next step."""
    if not scope.seats or not scope.game.scenario or scope.game.interrupted:
        return []
    if scope.game.between_battles:
        return ["next"]
    if decided(scope.game):
        return ["end"] if len(sides_of(scope.seats)) > 1 or scope.game.winner else []
    return lesson_buttons(scope.game)
