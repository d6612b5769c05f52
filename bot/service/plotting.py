"""Orders that the ATTACKER gives while the game waits on a step. They join his plot, checked only for their form."""

import re
from contextlib import suppress

from bot.service.honest_game import referees_tools
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import unanswered
from bot.service.visit import Visit
from rules.core.refusal import Refusal, Refused
from rules.core.sides import REFEREE
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.judging import objections
from rules.engine.language import Call, read_faces
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.secret_orders import MOST_PLOTTED, Plotted
from rules.first_fire.holding import update_plot
from rules.first_fire.plotted import in_a_list, plotted
from rules.first_fire.waiting import faces_a_defender
from rules.turn.foresight import foreseen, has_ended
from rules.turn.resuming import GoOn


def joins_the_plot(visit: Visit, call: Call) -> bool:
    """The referee's command does if it is an order to the ATTACKER's side."""
    scope, command = visit.scope, call.command
    game = scope.game
    if not (game.waits_on_a_step and visit.playing and issubclass(command, Action) and command.can_be_plotted):
        return False
    if not faces_a_defender(game, scope.seating):
        return False
    if game.side in scope.seats:
        return True
    return REFEREE in scope.seats and game.side in command.read(call.words, scope).orders(scope)


def add_to_plot(visit: Visit, call: Call) -> Reply:
    scope = visit.scope
    if refusals := list(unanswered(visit)):
        raise Refused(*refusals)
    if has_ended(scope):
        ways_on = f"{code('undo')} takes back its last order, and {code('plot clear')} all of them"
        raise Refused(f"Your plot ends at its {code('next')}. {ways_on}.")
    if len(scope.game.plot.orders) + len(scope.game.plot.held) >= MOST_PLOTTED:
        raise Refused(f"A plot holds at most {MOST_PLOTTED} orders.")
    _check_form(scope, call)
    _check_side(visit, call)
    order = plotted(call, scope.game, read_faces(call.dice) if call.dice else ())
    doubt = _doubt(foreseen(scope), call)

    def add(play: Play) -> None:
        update_plot(play, orders=(*play.game.plot.orders, order))
        play.whisper(
            play.game.side, f"Plotted: {in_a_list([order], scope.game)}. It runs as the DEFENDER passes.", "A8.1"
        )
        if doubt:
            take_back = f"{code('undo')} takes it back."
            play.whisper(play.game.side, f"But it looks set to be refused. {doubt.text} {take_back}", *doubt.rules)
        play.answer["plotted"] = True

    visit.focus = next(iter(order.counters.values()), None)
    return enact(visit, Call(call.command, call.words), add, "secret")


def _check_form(scope: Scope, call: Call) -> None:
    """It may name a counter that an earlier order is yet to bring, such as a crew that gets out."""
    to_come = {word for order in scope.game.plot.orders for word in re.split("[ ,:]", order.command.lower())}
    for name, word in call.words.items():
        kind = call.command.options()[name].kind
        ids = re.split("[ ,]+", word.lower()) if isinstance(kind, Piece) else []
        if not any(id.removesuffix("-crew") in to_come and not scope.game.called(id) for id in ids):
            kind.read(word, name, scope)


def _check_side(visit: Visit, call: Call) -> None:
    """An order that cannot be read yet is checked when its turn comes."""
    scope = visit.scope
    try:
        action = call.command.read(call.words, scope)
    except Refused:
        return
    if refusals := list(referees_tools(visit, action, call)):
        raise Refused(*refusals)
    if isinstance(action, Action) and scope.game.defender in action.orders(scope):
        raise Refused(f"That is for the {scope.game.defender.title()} side to do, so it cannot be plotted.")


def _doubt(ahead: Scope, call: Call) -> Refusal | None:
    with suppress(Refused):
        action = call.command.read(call.words, ahead)
        assert isinstance(action, Action)
        return None if ahead.game.waits_on_a_step or isinstance(action, GoOn) else next(objections(action, ahead), None)
    return None


def last_plotted(visit: Visit) -> Plotted | None:
    """The order that `undo` would take out of the visitor's plot."""
    game = visit.scope.game
    orders = game.plot.orders if game.waits_on_a_step and game.side in visit.seats else ()
    return orders[-1] if orders and not orders[-1].begun else None
