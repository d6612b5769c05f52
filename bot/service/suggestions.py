"""The buttons under a reply."""

from collections.abc import Iterator
from itertools import islice

from bot.service.requests import answers_to, put_to, unanswered
from bot.service.screen import PANEL
from bot.service.visit import Visit
from bot.views.first_fire import Prompt, prompt
from rules.artillery.calls import CallBattery
from rules.core.sides import BYSTANDER, sides_of
from rules.engine.options import Scope
from rules.engine.secret_orders import USUAL_ASK
from rules.engine.views import view
from rules.movement.movers import could_move
from rules.scenario.company import open_jobs
from rules.scenario.director import decided
from rules.scenario.lessons import lesson_buttons
from rules.turn import hints
from rules.turn.foresight import foreseen, has_ended
from rules.units.counters import Counter
from rules.units.markers import Marker
from storage import shipped

DEEDS_ON_BUTTONS = 3


def ways_to_begin() -> list[str]:
    return [*(f"new scenario:{name}" for name in (*shipped.scenario_names(), "skirmish", "company")), "new"]


def buttons(visit: Visit, *, public: bool) -> list[str]:
    """The likeliest next commands. Under a public reply they are for the side awaited, and show nothing hidden."""
    if not visit.playing:
        return [PANEL, *ways_to_begin(), "help"]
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
    if way_on := guided(scope):
        return [*way_on, "look", "map"]
    # The other counters are searched only when the one last named has nothing left to do.
    ahead = foreseen(scope)
    focus = ahead.game.counters.get(visit.focus or 0)
    orders = _orders_for(ahead, [focus]) if focus and focus.side in hints.commanded(scope) else []
    orders = [] if has_ended(scope) else orders or _orders_for(ahead, hints.own_counters(ahead))
    # The channel may not know whether a plot is held, so it is offered the way on whenever the game comes back.
    handed_back = public and scope.seats != visit.seats and scope.game.phase == "MPh"
    return [*(["resume", "plot"] if handed_back else []), *orders, *_ways_on(scope), "hint", "look"]


def _ways_on(scope: Scope) -> list[str]:
    """As a player's turn in a battle begins, no button throws all of it away."""
    game = scope.game
    begins = game.battle and game.phase == "RPh" and game.side in hints.commanded(scope)
    return [command for command in hints.onward(scope) if not (begins and command == "next to:RPh")]


def first_fire_prompt(visit: Visit, *, public: bool) -> Prompt:
    """The DEFENDER's prompt. Unless it is for his own eyes, it goes only by what everyone knows."""
    game = visit.game
    sees_more = game.defender in sides_of(visit.seats) and not public
    sees_more &= game.defender in game.has_secrets or game.orders_of(game.defender).ask != USUAL_ASK
    key = visit.record.tally.seq, sees_more
    if key not in visit.prompts:
        seats = frozenset({game.defender})
        visit.prompts[key] = prompt(Scope(view(game, seats if sees_more else BYSTANDER), seats, visit.library))
    return visit.prompts[key]


def _orders_for(scope: Scope, counters: list[Counter]) -> list[str]:
    verbs = scope.game.decision.choices() if scope.game.decision else ()
    verbs += (CallBattery.verb,) if verbs else ()  # No phase waits for a battery, but one that does may have its call.
    deeds = islice(hints.deeds(scope, counters, verbs), DEEDS_ON_BUTTONS)
    movers = islice(_movers(scope, counters), DEEDS_ON_BUTTONS)
    return [*deeds, *(f"hint id:{scope.game.label(mover)}" for mover in movers)]


def _movers(scope: Scope, counters: list[Counter]) -> Iterator[Counter]:
    return (
        each
        for each in counters
        if could_move(scope.game, each) and not each.has(Marker.TI, Marker.PREP_FIRE, Marker.OPPORTUNITY)
    )


def answers(visit: Visit) -> list[str]:
    """The answers to the latest request that waits for the visitor."""
    return answers_to(requests[-1]) if (requests := put_to(visit)) else []


def guided(scope: Scope) -> list[str]:
    """A scenario's own next step."""
    if not scope.seats or not scope.game.scenario or scope.game.interrupted:
        return []
    if scope.game.between_battles:
        return [*(f"refit {job}" for job in open_jobs(scope.game)), "next"]
    if decided(scope.game):
        return (
            ["rematch", "new scenario:skirmish", "end"] if len(sides_of(scope.seats)) > 1 or scope.game.winner else []
        )
    return lesson_buttons(scope.game)
