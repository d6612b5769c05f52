"""For `look`: what has happened lately, and what is now to be done."""

from collections.abc import Iterator
from itertools import islice, takewhile

from bot.service.suggestions import first_fire_prompt
from bot.service.visit import Visit
from bot.views.changes import what_changed
from bot.views.plain.telling import in_plain_words
from rules.core.lines import Line
from rules.core.sides import SIDES
from rules.core.text import ago, code, marked_up, plural, series
from rules.engine.decisions import DefendersPhase
from rules.engine.game import Game
from rules.engine.views import view
from rules.first_fire import watches
from rules.first_fire.holding import ways_on
from rules.first_fire.waiting import defenders_business
from rules.scenario.lessons import current_lesson, reminder
from rules.turn import hints
from rules.turn.foresight import has_ended, is_plotting
from storage.changes import reverted
from storage.journal import Entry, in_hindsight

RECENT, LOOK_BACK = 3, 30
MOST_CHANGES, MOST_MISSED = 12, 500


def visible_entries(visit: Visit) -> Iterator[tuple[Entry, list[Line], bool]]:
    """Newest first: each entry that the visitor may know of, its lines, and whether it was undone."""
    for entry, undone in in_hindsight(visit.draft.newest_first(visit.record)):
        if lines := entry.told_to(visit.sight):
            yield entry, lines, undone


def lately(visit: Visit) -> list[Line]:
    return _meanwhile(visit) or _last_few(visit)


def _meanwhile(visit: Visit) -> list[Line]:
    """What the other player's commands have changed since the visitor's own last one."""
    if visit.seat_name not in SIDES or visit.game.phase == "setup":
        return []
    entries = islice(visit.draft.newest_first(visit.record), MOST_MISSED)
    missed = list(takewhile(lambda each: not _is_own_or_set_up(visit, each), entries))
    changes = [change for entry in missed for change in entry.changes]
    if not changes:
        return []
    then = reverted(visit.game, changes, visit.draft.store.boards.find)
    outcomes = (outcome for entry in reversed(missed) for outcome in entry.outcomes_for(visit.seats))
    news = [f"• {text}" for text in what_changed(view(then, visit.seats), visit.scope.game, outcomes)]
    more = [f"• and {len(news) - MOST_CHANGES} more"] if news[MOST_CHANGES:] else []
    lead = f"Since you last acted, at {then.clock} ({code('log')} has the dice):"
    return [Line(text) for text in (lead, *news[:MOST_CHANGES], *more)] if news else []


def _is_own_or_set_up(visit: Visit, entry: Entry) -> bool:
    return entry.clock == "Set-up" or (entry.seat in (visit.seat_name, "both sides") and entry.kind == "action")


def _last_few(visit: Visit) -> list[Line]:
    """The last few things that happened, other than the phases passing."""
    news = (
        next((line for line in _in_voice(visit, lines) if not line.routine), None)
        for each, lines, undone in islice(visible_entries(visit), LOOK_BACK)
        if each.kind != "new" and not undone
    )
    recent = [Line(f"• {line.text}") for line in islice(filter(None, news), RECENT)]
    return [Line("Lately:"), *reversed(recent)] if recent else []


def _in_voice(visit: Visit, lines: list[Line]) -> list[Line]:
    return in_plain_words(lines, visit.players_side) if visit.game.voice == "plain" else lines


def waiting(visit: Visit) -> list[Line]:
    scope = visit.scope
    game, side = scope.game, scope.game.waiting_for
    texts = [f"{request.text} {code('agree')} or {code('decline')}?" for request in visit.record.consent.requests]
    texts += [f"The {each.title()} side is away." for each in SIDES if each in game.away]
    texts += [
        watches.in_words(game, watch) for orders in game.secret_orders.values() for watch in orders.watches.values()
    ]
    texts += news_of_orders(game)
    if game.interrupted and (prompt := game.interrupted.prompt.heard_by(visit.seats)):
        texts.append(prompt.text)
    elif lesson := current_lesson(game):
        texts += [lesson.say, reminder(game, lesson)]
    elif game.scenario and game.scenario.winner and side:
        texts.append(f"{code('next')} begins the next battle." if game.later else f"{code('end')} clears the table.")
    elif side:
        texts += [_whom(visit), *_to_do(visit)]
    elif not game.ended:
        texts.append(f"Waiting for set-up to end, with {code('start')}.")
    lines = [Line(text) for text in texts]
    return [*lines, *first_fire_prompt(visit, public=False).lines] if game.waits_on_a_step else lines


def news_of_orders(game: Game) -> list[str]:
    """What became of the secret orders in this view while their author was not there."""
    return [marked_up(text) for orders in game.secret_orders.values() for text in orders.news]


def _whom(visit: Visit) -> str:
    game = visit.scope.game
    side = game.waiting_for or game.side
    if game.scenario and game.scenario.player not in (None, side):
        return f"I play the {side.title()} side: {code('next')} moves on."
    began = visit.record.consent.waiting_since.get(side)
    two_people = not (visit.scope.seating.one_player or visit.computer_plays)
    since = f", since {ago(visit.visitor.now - began)}" if began and two_people else ""
    if isinstance(game.decision, DefendersPhase):
        return f"Waiting for the {side.title()} side{since}: {defenders_business(game) or 'it may end the phase'}."
    return f"Waiting for the {side.title()} side{since}."


def _to_do(visit: Visit) -> Iterator[str]:
    scope = visit.scope
    plot = scope.game.plot
    if scope.game.waits_on_a_step and scope.game.defender not in scope.seating.present:
        yield f"Its seat is empty, so the ATTACKER may {code('resume')}."
    if plot.held or (plot.aside and plot.came_back):
        yield ways_on(scope.game)
    if is_plotting(scope):
        more = "" if has_ended(scope) else " Orders that you give now will join it."
        so_far = f"has {plural(len(plot.orders), 'order')} yet to run" if plot.orders else "is empty"
        yield f"Your {code('plot')} {so_far}.{more}"
    elif not scope.game.waits_on_a_step and (
        deeds := list(islice(hints.deeds(scope, hints.own_counters(scope)), RECENT))
    ):
        yield f"You could {series(map(code, deeds), 'or')}."
