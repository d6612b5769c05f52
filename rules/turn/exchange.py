"""An order, and all that follows from it until somebody must decide: the ATTACKER's plot runs as far as it may."""

from contextlib import suppress

from rules.board.layout import Hex
from rules.core.dice import MoreDice, TypedDice
from rules.core.refusal import Refused
from rules.core.sides import Seats, sides_of
from rules.core.text import code
from rules.engine.blasts import shelled_hexes
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plotted
from rules.engine.steps import Step
from rules.fire.commands.orders import Fire
from rules.fire.commands.smoke import Smoke
from rules.first_fire.holding import (
    end_pass,
    hold_all_but_the_wave,
    hold_plot,
    is_a_wave_under_way,
    runs_on,
    update_plot,
)
from rules.first_fire.plotted import allowed_action, in_a_list, plotted, read_order
from rules.first_fire.running_on import CheckSmoke, come_back, made_fit, replace_what_was_set_aside, take_up_the_next
from rules.first_fire.waiting import targets_of_first_fire
from rules.movement.infantry.charging import Charge
from rules.overruns.rolling import RollOverrun
from rules.scenario.director import JudgeGoals, decided
from rules.turn.finishing import TakeUpFaces, is_overrun_due
from rules.turn.referee import apply, carry_out
from rules.turn.resuming import GoOn, Hold
from rules.turn.sequence import Next
from rules.turn.stepping import rest_of_the_step
from rules.units.counters import Wreck
from rules.units.places import hex_of
from rules.units.vehicle_type import MissingFigure


def obey(play: Play, action: Action) -> None:
    before, seats, answer = play.game, play.seats, play.answer
    if before.interrupted or action.secret:  # An interrupted order has stored its own RunPlot.
        carry_out(play, action)
    else:
        carry_out(play, _in_the_plots_place(play, action), RunPlot(in_person=isinstance(action, GoOn)))
    play.seats, play.answer = seats, answer
    if before.waits_on_a_step and play.game.phase == "MPh" and not play.game.decision:
        play.announce(f"Back to the {play.game.side.title()} side.", routine=True, kind="hand-over")


def _in_the_plots_place(play: Play, action: Action) -> Action:
    """Fits the ATTACKER's new order to a plot that has come back. His `next` takes up what follows the plotted one."""
    game = play.game
    if game.decision or game.side not in sides_of(play.seats):
        return action
    replace_what_was_set_aside(play, action)
    if isinstance(action, Next) and (rest := take_up_the_next(play, game.phase, action.to)):
        update_plot(play, orders=rest[1:])
        return action if action.to else read_order(play.scope, rest[0])
    return action


def say_who_reported(play: Play, action: Action, seats: Seats) -> None:
    """Names the side that has reported on an enemy's counter. A side may do that, but never unnamed."""
    subject, sides = next(iter(action.counters()), None), sides_of(seats)
    if subject and sides and subject.side not in sides and not isinstance(subject, Wreck):
        play.say(subject, f"Reported by the {sides[0].title()} side.")


class RunPlot(Step, frozen=True):
    name = "run-plot"
    follows_an_order = True
    again: bool = False  # This step follows a plotted order, whose spare faces are nobody else's business.
    in_person: bool = False  # The ATTACKER has just said `resume`, so he can be asked for what the order lacks.

    def resolve(self, play: Play) -> None:
        if self.again:
            play.swap_faces(())
            play.step_by_step = False
        if is_overrun_due(play.game):
            play.then(TakeUpFaces(), RollOverrun(), RunPlot(again=True))
            return
        if play.game.waits_on_a_step:
            if targets_of_first_fire(play.game):
                return
            play.set(decisions=())
        game = play.game
        if rest := rest_of_the_step(game):
            play.then(TakeUpFaces(), *rest, RunPlot(again=True))
            return
        if game.plot.upset and runs_on(game, play.seating):
            update_plot(play, upset=False)
        if game.decision:  # The rest waits until the DEFENDER has ended his phase.
            end_pass(play)
        elif play.game.plot.upset and _wave_comes_next(game):
            hold_all_but_the_wave(play)
            _run_first(play, in_person=self.in_person)
        elif play.game.plot.upset or (decided(game) and game.plot.orders and self.again):
            hold_plot(play)
        elif game.plot.aside and not game.plot.came_back and _has_reached_its_end(game):
            come_back(play)
        elif game.plot.orders:
            _run_first(play, in_person=self.in_person)
        elif game.passing:
            end_pass(play)


def _wave_comes_next(game: Game) -> bool:
    return any(is_a_wave_under_way(game, order) for order in game.plot.orders[:1])


def _has_reached_its_end(game: Game) -> bool:
    """Whether the plot has nothing more to do in the MPh but to end it."""
    return not game.plot.orders or game.plot.orders[0].verb == Next.verb


def _run_first(play: Play, *, in_person: bool) -> None:
    game = play.game
    if game.phase == "DFPh" and game.plot.orders[0].phase != "DFPh":  # The DEFENDER had nothing to do in it.
        update_plot(play, orders=(Plotted(Next.verb, phase="DFPh", begun=True), *game.plot.orders))
    _charge_first(play)
    order, before = play.game.plot.orders[0], play.game.plot
    if order.phase != game.phase:
        play.leave_word(
            game.side, f"{in_a_list([order], game)} is for the {order.phase}, and this is the {game.phase}."
        )
        hold_plot(play)
        return
    update_plot(play, orders=before.orders[1:])
    if game.passing and game.passing.until == "move" and not order.begun:
        end_pass(play)
    if not play.seating.one_player:
        play.seats, play.answer = frozenset({game.side}), {}  # Its figures are no part of the answer to a `pass`.
    scope = play.scope if play.seating.one_player else play.scope_of(game.side)
    if order.verb == Hold.verb:
        play.leave_word(game.side, f"Your plot has reached its {code('hold')}.")
        update_plot(play, came_back=before.came_back or bool(before.aside))
        hold_plot(play)
    elif hex := _new_blast_on_its_way(scope, order):
        update_plot(play, orders=before.orders)
        play.leave_word(game.side, f"Artillery now falls on {hex}, in the way of {in_a_list([order], game)}.")
        hold_plot(play)
    elif game.phase != "MPh" or not runs_on(game, play.seating):
        _run(play, scope, order, in_person=in_person)
    elif fit := made_fit(play, scope, order):
        _run(play, scope, fit, in_person=in_person)
    else:
        play.then(RunPlot(again=True))


def _new_blast_on_its_way(scope: Scope, order: Plotted) -> Hex | None:
    """The first hex of the order's path that is in a blast of which its author did not know (C1.51)."""
    if not (new := shelled_hexes(scope.game).difference(order.shelled)):
        return None
    with suppress(Refused):
        return next((hex for hex in read_order(scope, order).hexes_entered(scope.game) if hex in new), None)
    return None


def _charge_first(play: Play) -> None:
    """Puts a charge that is due at the head of the plot, which would otherwise be refused (A15.43)."""
    if not (charge := Charge.due(play.game)) or _wave_comes_next(play.game):
        return
    scope, orders = play.scope_of(play.game.side), play.game.plot.orders
    with suppress(Refused):
        if isinstance(allowed_action(scope, orders[0]), Charge | Next | Hold):
            return
    update_plot(play, orders=(plotted(Call(Charge, charge.words(scope.game)), scope.game), *orders))


def _run(play: Play, scope: Scope, order: Plotted, *, in_person: bool) -> None:
    game = play.game
    try:
        action = allowed_action(scope, order)
        _rehearse(play, scope, action, order)
    except (MissingFigure, MoreDice) as lack:
        if in_person:
            raise
        update_plot(play, orders=(order, *game.plot.orders))
        lacks = "dice" if isinstance(lack, MoreDice) else "a figure"
        play.leave_word(game.side, f"{in_a_list([order], game)} lacks {lacks}, and {code('resume')} will ask.")
        hold_plot(play)
    except Refused as refused:
        play.leave_word(game.side, f"{in_a_list([order], game)} is dropped from your plot. {refused.refusals[0].text}")
        hold_plot(play)
    else:
        play.swap_faces(order.faces)
        say_who_reported(play, action, scope.seats)
        play.then(action, *_smoke_check(action), JudgeGoals(), RunPlot(again=True))


def _smoke_check(action: Action) -> list[CheckSmoke]:
    action = action.as_fire if isinstance(action, Smoke) else action
    if not (isinstance(action, Fire) and action.ammo in ("smoke", "wp") and action.target):
        return []
    return [CheckSmoke(hex_of(action.target))]


def _rehearse(play: Play, scope: Scope, action: Action, order: Plotted) -> None:
    """Tries an order that has table dice, as far as its faces take it.

    That is done on its own side's view, to tell nothing.
    """
    if not play.game.table_dice:
        return
    game = scope.game.with_orders(play.game.defender, passing=play.game.passing)
    for step_by_step in (False, True):
        dice = TypedDice(order.faces)
        apply(
            Scope(game, scope.seats, play.library, play.seating),
            action,
            dice,
            step_by_step=step_by_step,
            rehearsal=True,
        )
        if not dice.shortfall:
            play.step_by_step = step_by_step
            return
    assert dice.shortfall
    raise dice.shortfall
