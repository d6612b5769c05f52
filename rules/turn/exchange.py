"""An order, and all that follows from it until somebody must decide: the ATTACKER's plot runs as far as it may."""

from rules.core.dice import MoreDice, TypedDice
from rules.core.refusal import Refused
from rules.core.sides import Seats, sides_of
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plotted
from rules.engine.steps import Step
from rules.first_fire.holding import end_pass, hold_plot, update_plot
from rules.first_fire.plotted import in_a_list, read_order
from rules.first_fire.waiting import targets_of_first_fire
from rules.scenario.director import JudgeGoals, decided
from rules.turn.referee import apply, carry_out
from rules.turn.resuming import GoOn
from rules.units.counters import Wreck
from rules.units.figures import MissingFigure


def obey(play: Play, action: Action) -> None:
    before, seats, answer = play.game, play.seats, play.answer
    if before.interrupted or action.secret:  # An interrupted order has stored its own RunPlot.
        carry_out(play, action)
    else:
        carry_out(play, action, RunPlot(in_person=isinstance(action, GoOn)))
    play.seats, play.answer = seats, answer
    if before.waits_on_a_step and play.game.phase == "MPh" and not play.game.decision:
        play.announce(f"Back to the {play.game.side.title()} side.", "A8.1", routine=True, kind="step")


def say_who_reported(play: Play, action: Action, seats: Seats) -> None:
    """A side may report on an enemy's counter, but never without being named."""
    subject, sides = next(iter(action.counters()), None), sides_of(seats)
    if subject and sides and subject.side not in sides and not isinstance(subject, Wreck):
        play.say(subject, f"Reported by the {sides[0].title()} side.")


class RunPlot(Step, frozen=True):
    name = "run-plot"
    again: bool = False  # It follows a plotted order, whose spare faces are nobody else's business.
    in_person: bool = False  # The ATTACKER has just said `resume`, so he can be asked for what the order lacks.

    def resolve(self, play: Play) -> None:
        if self.again:
            play.swap_faces(())
            play.step_by_step = False
        if play.game.waits_on_a_step:
            if targets_of_first_fire(play.game):
                return
            play.set(decisions=())
        if play.game.plot.upset or (decided(play.game) and play.game.plot.orders and self.again):
            hold_plot(play)
        elif play.game.plot.orders:
            _run_first(play, in_person=self.in_person)
        elif play.game.passing:
            end_pass(play)


def _run_first(play: Play, *, in_person: bool) -> None:
    game = play.game
    order, before = game.plot.orders[0], game.plot
    update_plot(play, orders=before.orders[1:])
    if game.passing and game.passing.until == "move" and not order.begun:
        end_pass(play)
    if not play.seating.one_player:
        play.seats, play.answer = frozenset({game.side}), {}  # Its figures are no part of the answer to a `pass`.
    scope = play.scope if play.seating.one_player else play.scope_of(game.side)
    try:
        action = _judged(scope, order)
        _rehearse(play, scope, action, order)
    except (MissingFigure, MoreDice) as lack:
        if in_person:
            raise
        play.change_orders(game.side, plot=before)
        lacks = "dice" if isinstance(lack, MoreDice) else "a figure"
        play.leave_word(game.side, f"{in_a_list([order], game)} lacks {lacks}, and {code('resume')} will ask.")
        hold_plot(play)
    except Refused as refused:
        play.leave_word(game.side, f"{in_a_list([order], game)} is dropped from your plot. {refused.refusals[0].text}")
        hold_plot(play)
    else:
        play.swap_faces(order.faces)
        say_who_reported(play, action, scope.seats)
        play.then(action, JudgeGoals(), RunPlot(again=True))


def _judged(scope: Scope, order: Plotted) -> Action:
    action = read_order(scope, order)
    if not set(action.orders(scope)) <= set(sides_of(scope.seats)):
        raise Refused("That is an order for the other side.")
    if refusals := [each for each in action.refusals(scope) if not (each.waivable and each.rules in order.waived)]:
        raise Refused(*refusals)
    return action


def _rehearse(play: Play, scope: Scope, action: Action, order: Plotted) -> None:
    """With table dice, it goes as far as its faces take it. That is tried on its own side's view, to tell nothing."""
    if not play.game.table_dice:
        return
    game = scope.game.with_orders(play.game.defender, passing=play.game.passing)
    for step_by_step in (False, True):
        dice = TypedDice(order.faces)
        apply(Scope(game, scope.seats, play.library, play.seating), action, dice, step_by_step=step_by_step)
        if not dice.shortfall:
            play.step_by_step = step_by_step
            return
    assert dice.shortfall
    raise dice.shortfall
