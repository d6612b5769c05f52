"""Carrying an action out: step by step, with the rules reacting after each, until it is done or must wait."""

from rules.concealment.review import give_away
from rules.core.dice import DiceOwed, DiceSource
from rules.core.refusal import Refused
from rules.engine.command import Action
from rules.engine.options import Scope
from rules.engine.play import Play, Resolvable
from rules.engine.steps import Resume, shelve_steps, wait_for_dice, wait_for_figure
from rules.movement.vehicles.riders import bail_out_if_turret_turned
from rules.setup.defining import Define
from rules.turn.reactions import react
from rules.turn.stepping import take_order
from rules.units.vehicle_type import MissingFigure

MAX_STEPS = 20_000  # Only a scenario's script can come near this.


def apply(
    scope: Scope, action: Action, dice: DiceSource, *, step_by_step: bool = False, rehearsal: bool = False
) -> Play:
    """Carries an action out on the scope's position, and gives the play that holds the new one."""
    play = Play(scope.game, dice, scope.seats, scope.library, scope.seating)
    play.step_by_step, play.rehearsal = step_by_step, rehearsal
    carry_out(play, action)
    return play


def carry_out(play: Play, *steps: Resolvable) -> None:
    """Resolves an action that has been judged, and any further steps, on the whole position."""
    play.then(*steps)
    for _ in range(MAX_STEPS):
        if not play.steps or _must_wait(play, play.steps[0]):
            shelve_steps(play)
            return
        _take_step(play)
    raise Refused(f"That sets off more than the limit of {MAX_STEPS:,} steps.")


def _must_wait(play: Play, step: Resolvable) -> bool:
    """Whether an action is interrupted, and the step is no part of the choice that it waits for."""
    if not (waiting := play.game.interrupted) or isinstance(step, Resume):
        return False
    return not (isinstance(step, Action) and step.verb in waiting.choices())


def _take_step(play: Play) -> None:
    """Takes the next step.

    A step that runs short of a figure or of table dice is put back whole, to be taken when they are given.
    """
    checkpoint, rolled = play.checkpoint(), play.roll_count
    step, play.steps = play.steps[0], play.steps[1:]
    try:
        if isinstance(step, Action) and play.game.has_secrets:  # It may have been judged on one seat's view.
            give_away(play, step.with_counters(play.__getitem__))
            take_order(play, step.with_counters(play.__getitem__))
        elif isinstance(step, Action):
            take_order(play, step)
        else:
            step.resolve(play)
        bail_out_if_turret_turned(play, checkpoint.game)
        react(play)
        play.keep_private()
    except MissingFigure as missing:
        if play.roll_count != rolled or isinstance(step, Define):
            raise
        play.go_back(checkpoint)
        wait_for_figure(play, missing)
    except DiceOwed:
        play.go_back(checkpoint)
        wait_for_dice(play, play.take_back_typed_faces(rolled))
