"""The MPh, a step at a time: after each come Residual FP, the DEFENDER's watches, and then his own word (A8.1)."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.engine.command import Action
from rules.engine.decisions import FirstFire
from rules.engine.events import Entered, SpentMp, Walked
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.language import Call
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.first_fire.duelling import begin_duel
from rules.first_fire.holding import end_pass, is_a_wave_under_way, update_plot
from rules.first_fire.plotted import plotted
from rules.first_fire.waiting import faces_a_defender, waits_at_this_step
from rules.first_fire.watch_fire import sightings, watches_fire
from rules.move_orders.leaving import last_step_due
from rules.move_orders.move import Move
from rules.move_orders.recalled import recall_due
from rules.move_orders.wave import goes_on, yet_to_go_on
from rules.movement.carrying.crewing import TakeOver, is_taking_over
from rules.movement.infantry.charging import Charge
from rules.movement.one_at_a_time import begin_moving, finish_driving, yet_to_stop
from rules.movement.vehicles.radios import may_set_out
from rules.overruns.compulsion import EndOverrun
from rules.overruns.crushing import crush_weapons
from rules.overruns.rolling import RollOverrun
from rules.turn.finishing import is_overrun_due, keep_faces
from rules.turn.reactions import react
from rules.turn.sequence import Next
from rules.units.counters import Unit


def take_order(play: Play, action: Action) -> None:
    """Resolves an action. In the MPh it may halt after a step, and the rest of it then heads the plot."""
    game = play.game
    movers = [each for each in action.movers(game) if each.side == game.side] if game.phase == "MPh" else []
    if game.between_battles or not (movers or (game.phase == "MPh" and isinstance(action, Next))):
        if not begin_duel(play, action):
            action.resolve(play)
        return
    if game.waits_on_a_step:  # Only a ruling, or a player with nobody to wait for, can give an order now.
        play.set(decisions=())
        update_plot(play, orders=(), held=(*game.plot.orders, *game.plot.held))
    if game.plot.upset:
        update_plot(play, upset=False)
    if due := _due_before(play, action, movers):
        _put_first(play, action)
        action, movers = due, list(due.movers(play.game))
    later, play.steps = play.steps, ()
    if _others_stop(play, movers):
        _go(play, action.with_counters(play.__getitem__), movers)
    else:
        _put_first(play, action.with_counters(play.__getitem__))
        play.steps += (AfterStep(last=True),)
    play.steps += later


def _due_before(play: Play, action: Action, movers: Sequence[Unit]) -> Action | None:
    """The move that the rules call for first: the rest of a Human Wave, a charge, or a Recalled AFV's drive."""
    game = play.game
    if not goes_on(game, movers) and (units := yet_to_go_on(game)) and (course := units[0].activity.wave):
        update_plot(play, held=tuple(order for order in game.plot.held if not is_a_wave_under_way(game, order)))
        return Move(tuple(units), (course.target,), wave=True)
    return (Charge.due(game) if isinstance(action, Next) else None) or recall_due(play, movers)


def _others_stop(play: Play, movers: Sequence[Unit]) -> bool:
    """Stops the other vehicles, and takes Infantry in from Bypass, each as a step of its own.

    Returns False if the game must halt at one.
    """
    while going_in := last_step_due(play, movers):
        begin_moving(play, going_in.id)
        going_in.with_counters(play.__getitem__).resolve(play)
        if _halts(play):
            return False
    while vehicle := yet_to_stop(play.game, movers):
        begin_moving(play, [vehicle])
        finish_driving(play, vehicle)
        if _halts(play):
            return False
    return True


def _go(play: Play, action: Action, movers: Sequence[Unit]) -> None:
    if movers:
        begin_moving(play, movers)
    crush_weapons(play, movers)
    held_back = not may_set_out(play, action, movers)
    action = action.with_counters(play.__getitem__) if movers else action
    rest = None if held_back or begin_duel(play, action) else action.go(play, partial(_halts, play))
    if rest or any(isinstance(event, Entered | SpentMp | Walked) for event in play.events):
        _note_step(play)
        if rest:
            _put_first(play, rest.with_counters(play.__getitem__))
        play.steps += (AfterStep(last=not rest),)


def _note_step(play: Play) -> None:
    play.binding |= faces_a_defender(play.game, play.seating)
    react(play)


def _halts(play: Play) -> bool:
    """Whether anything comes of the step just made. If not, the move goes on, and is told in one piece."""
    _note_step(play)
    if play.steps or play.step_by_step or play.game.plot.upset:
        return True
    return waits_at_this_step(play, last=False) or any(seen.fire for seen in sightings(play))


def _put_first(play: Play, rest: Action) -> None:
    """Puts the rest of an order at the head of the plot.

    The order was judged whole, or waived by a ruling, so what stands against its rest already is no reason to refuse
    that.
    """
    scope = play.scope_of(play.game.side)
    waived = frozenset(() if play.revealed else (each.rules for each in objections(rest, scope) if each.waivable))
    first = replace(plotted(Call(type(rest), rest.words(scope.game)), scope.game), begun=True, waived=waived)
    update_plot(play, orders=(first, *play.game.plot.orders))


class AfterStep(Step, frozen=True):
    name = "after-step"
    follows_an_order = True
    last: bool

    def resolve(self, play: Play) -> None:
        orders = play.game.plot.orders
        if orders and orders[0].begun:
            update_plot(play, orders=(replace(orders[0], faces=play.swap_faces(())), *orders[1:]))
        play.then(*watches_fire(play.game), WaitOrGoOn(self.last))


class WaitOrGoOn(Step, frozen=True):
    name = "wait-or-go-on"
    follows_an_order = True
    last: bool

    def resolve(self, play: Play) -> None:
        if is_overrun_due(play.game):
            play.then(RollOverrun(), self)
        elif waits_at_this_step(play, last=self.last):
            play.set(decisions=(FirstFire(play.game.defender),))
            end_pass(play)
            keep_faces(play)
        else:
            play.then(*rest_of_the_step(play.game))


def rest_of_the_step(game: Game) -> list[Step]:
    """What follows once the DEFENDER has let a step go by. An overrun that is rolled is a step of its own (D7.2)."""
    if game.overrun and not game.overrun.rolled:
        return [RollOverrun(), AfterStep(last=True)]
    if game.overrun:
        return [EndOverrun()]
    return [TakeOver()] if any(map(is_taking_over, game.movers)) else []
