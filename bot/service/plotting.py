"""Orders that the ATTACKER gives while the game waits for the DEFENDER. They join his plot."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.service.honest_game import referees_tools
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import unanswered
from bot.service.visit import Visit
from rules.artillery.calls import CallBattery
from rules.core.refusal import Refusal, Refused
from rules.core.sides import REFEREE
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.judging import allowed, objections
from rules.engine.language import Call, read_faces
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.secret_orders import MOST_PLOTTED, Plotted
from rules.engine.views import view
from rules.fire.commands.orders import Fire
from rules.first_fire.holding import update_plot
from rules.first_fire.plotted import as_given, confirmed, in_a_list, in_sequence, names_in, plotted
from rules.first_fire.running_on import replace_what_was_set_aside, take_up_the_next
from rules.first_fire.waiting import faces_a_defender
from rules.turn.foresight import after_the_plot, has_ended, is_plotting
from rules.turn.resuming import GoOn, Hold
from rules.turn.sequence import Next


def joins_the_plot(visit: Visit, call: Call) -> bool:
    """Whether the command is plotted. The referee's is if it is an order to the ATTACKER's side, during a step."""
    scope, command = visit.scope, call.command
    game = scope.game
    if not (game.decision and visit.playing and issubclass(command, Action) and command.can_be_plotted):
        return False
    if command is CallBattery and "later" in call.words:
        return False
    if scope.seating.one_player or not faces_a_defender(game, scope.seating):
        return False
    if not game.waits_on_a_step:
        return is_plotting(scope) and not _can_be_done_now(scope, command, call)
    if game.side in scope.seats:
        return True
    return REFEREE in scope.seats and game.side in command.read(call.words, scope).orders(scope)


def _can_be_done_now(scope: Scope, command: type[Action], call: Call) -> bool:
    """Whether the order belongs to the phase that is waiting. Once he has plotted for a later one, none does."""
    with suppress(Refused):
        action = command.read(call.words, scope)
        in_turn = not action.rules or all(order.begun for order in scope.game.plot.orders)
        return in_turn and allowed(action, scope)
    return False


def add_to_plot(visit: Visit, call: Call) -> Reply:
    game = visit.scope.game
    scope = Scope(view(game, seats := frozenset({game.side})), seats, visit.library, visit.scope.seating)
    if refusals := list(unanswered(visit)):
        raise Refused(*refusals)
    if has_ended(scope) and not (game.battle and call.command is GoOn):
        ends = "the end of your Player Turn" if game.battle else f"its {code('next')}"
        ways_on = f"{code('undo')} takes back its last order, and {code('plot clear')} all of them"
        raise Refused(f"Your plot ends at {ends}. {ways_on}.")
    if len(game.plot.all_orders) >= MOST_PLOTTED:
        raise Refused(f"A plot holds at most {MOST_PLOTTED} orders.")
    ahead = after_the_plot(scope)
    gone = [name for name in names_in(call) if scope.game.called(name) and not ahead.game.called(name)]
    if gone and game.battle:
        raise Refused(f"As I foresee it, {bold(gone[0])} will have left play by then.")
    words = Call(call.command, call.command.spelled_out(call.words, ahead))
    doubt = _check(visit, scope, ahead, words)
    order = replace(plotted(words, game, read_faces(call.dice) if call.dice else ()), phase=ahead.game.phase)

    def add(play: Play) -> None:
        added = _append(play, order, ahead)
        when = f" for the {added[0].phase}" if added[0].phase != game.phase else ""
        is_first = game.waits_on_a_step and all(each.begun for each in game.plot.orders)
        how = " It runs as the DEFENDER passes." if is_first else ""
        play.whisper(game.side, f"Plotted{when}: {in_a_list(added, game)}.{how}")
        if doubt:
            take_back = f"{code('undo')} takes it back."
            play.whisper(game.side, f"But it looks set to be refused. {doubt.text} {take_back}", *doubt.rules)
        play.answer["plotted"] = True

    visit.focus = next(iter(order.counters.values()), None)
    return enact(visit, Call(call.command, call.words), add, "secret")


def _append(play: Play, order: Plotted, ahead: Scope) -> tuple[Plotted, ...]:
    """Adds the order, and gives all that has joined the plot with it.

    In a battle `resume` and `next` take up what is waiting, so that later orders can follow it.
    """
    game, plot = play.game, play.game.plot
    action = as_given(ahead, order) if game.battle else None
    taken: tuple[Plotted, ...] = (order,)
    if isinstance(action, GoOn):
        taken = confirmed(in_sequence((*plot.aside, *plot.held)), game)
        update_plot(play, aside=(), held=())
    elif isinstance(action, Next):
        rest = take_up_the_next(play, order.phase, action.to)
        taken = rest if rest and not action.to else (order, *rest[1:])
        if plot.aside and plot.came_back:
            update_plot(play, aside=())
            play.whisper(game.side, f"Dropped, as it was set aside: {in_a_list(plot.aside, game)}.")
    elif action and order.phase == "MPh":
        replace_what_was_set_aside(play, action, ahead.game)
    update_plot(play, orders=in_sequence((*plot.orders, *taken)))
    return taken


def _check(visit: Visit, scope: Scope, ahead: Scope, call: Call) -> Refusal | None:
    """Refuses an order that could not run where the plot will leave things. Gives a reason to doubt one that might."""
    game = scope.game
    if not game.battle:
        _check_form(scope, call)
    if call.command is Hold or (call.command is GoOn and (not game.battle or game.plot.aside or game.plot.held)):
        return None
    refusals = _refusals(visit, ahead, call)
    if not (refusals and game.battle):
        return next(iter(refusals), None)
    shoots = any(order.verb == Fire.verb for order in game.plot.orders)
    if shoots and not _refusals(visit, after_the_plot(scope, lucky=True), call):
        return refusals[0]
    raise Refused(*refusals)


def _refusals(visit: Visit, ahead: Scope, call: Call) -> list[Refusal]:
    """What stands against the order in that position. One that is not the player's to give is refused at once."""
    try:
        action = call.command.read(call.words, ahead)
    except Refused as refused:
        return refused.refusals if ahead.game.battle else []
    assert isinstance(action, Action)
    if tools := list(referees_tools(visit, action, call)):
        raise Refused(*tools)
    if ahead.game.defender in action.orders(ahead):
        raise Refused(f"That is for the {ahead.game.defender.title()} side to do, so it cannot be plotted.")
    return list(objections(action, ahead))


def _check_form(scope: Scope, call: Call) -> None:
    """On an own board an order may name a counter that an earlier one is yet to bring, such as a crew that gets out."""
    to_come = {word for order in scope.game.plot.orders for word in re.split("[ ,:]", order.command.lower())}
    for name, word in call.words.items():
        kind = call.command.options()[name].kind
        names = re.split("[ ,]+", word.lower()) if isinstance(kind, Piece) else []
        if not any(each.removesuffix("-crew") in to_come and not scope.game.called(each) for each in names):
            kind.read(word, name, scope)


def last_plotted(visit: Visit) -> Plotted | None:
    """The order that `undo` would take out of the visitor's plot."""
    game = visit.scope.game
    orders = game.plot.orders if game.decision and not game.interrupted and game.side in visit.seats else ()
    return orders[-1] if orders and not orders[-1].begun else None
