"""What `hint` gives: a list of what can be done, the further choices in its menus, and the computer's advice."""

from itertools import chain, islice, zip_longest

from bot.service.requests import unanswered
from bot.service.suggestions import answers, first_fire_prompt, guided, ways_to_begin
from bot.service.visit import Visit
from rules.core.sides import sides_of
from rules.engine.options import Scope
from rules.engine.views import view
from rules.opponent.player import advise
from rules.opponent.situation import Advice
from rules.scenario.director import decided
from rules.turn import hints
from rules.turn.foresight import foreseen, has_ended, is_plotting
from rules.units.counters import Counter

MAX_HINTS = 25
SHOTS_IN_A_HINT = 10
MOST_IN_MENUS = 60


def all_hints(visit: Visit, counter: Counter | None, advised: str = "") -> list[str]:
    if not visit.playing:
        return ways_to_begin()
    if any(unanswered(visit)):
        return answers(visit)
    now = visit.scope
    if now.game.scenario and now.game.scenario.winner:
        return [*guided(now), "look"]
    if now.game.waits_on_a_step and now.game.defender in sides_of(now.seats) and not counter:
        choices = [*answers(visit), advised, *first_fire_prompt(visit, public=False).commands, *_standing_orders(now)]
        return list(dict.fromkeys(filter(None, choices)))[:MAX_HINTS]
    scope = foreseen(now)
    own = (
        []
        if has_ended(now)
        else [each for each in hints.own_counters(scope) if not counter or counter.serial == each.serial]
    )
    first, last = [] if counter else [*answers(visit), *guided(scope)[:1]], hints.onward(now)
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
    if not (side and side in sides and game.battle) or puzzle or decided(game) or game.interrupted or has_ended(scope):
        return None
    if any(unanswered(visit)):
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
        return [each for unit in own if unit.serial == counter.serial for each in hints.further_orders(scope, unit)]
    units = (each for each in own if hints.could_move_or_fire(scope.game, each))
    return [*(f"hint id:{scope.game.label(unit)}" for unit in islice(units, MOST_IN_MENUS)), *_standing_orders(scope)]


def _standing_orders(scope: Scope) -> list[str]:
    if scope.seating.one_player or len(sides := sides_of(scope.seats)) != 1 or scope.game.phase == "setup":
        return []
    return ["away off" if sides[0] in scope.game.away else "away"]
