"""Steps: the parts of an action between which the game can stop and wait for a decision."""

from itertools import takewhile
from typing import ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Faces
from rules.core.lines import EVERYONE, Audience
from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS, sides_of
from rules.engine.command import COMMANDS, Action
from rules.engine.decisions import DiceWanted, FigureWanted, Interruption, ShelvedStep
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.play import Play, Resolvable
from rules.units.catalogue import types_called
from rules.units.counters import Armed
from rules.units.vehicle_type import MissingFigure

STEPS: dict[str, type["Step"]] = {}


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of an action: subclass it, and hand one to `play.then`.

    A step's name and fields are stored while the game waits.
    """

    name: ClassVar[str]
    # The step is no part of the order or the step of a move that came before it, so what that left to do goes first.
    follows_an_order: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        STEPS[cls.name] = cls

    def resolve(self, play: Play) -> None:
        """Takes the step. A step must read every figure that it needs before it rolls."""
        raise NotImplementedError


class Resume(Step, frozen=True):
    """Goes on with the action that was waiting."""

    name = "resume-action"

    def resolve(self, play: Play) -> None:
        if waiting := play.game.interrupted:
            play.set(decisions=play.game.decisions[:-1])
            play.seats = waiting.seats
            play.then(*(_taken_down(step, play.scope) for step in waiting.then))


def when_the_order_is_done(play: Play, step: Step) -> None:
    """Takes this step after all the rest of the present order, or of the present step of a move."""
    own = tuple(takewhile(lambda each: isinstance(each, Step) and not each.follows_an_order, play.steps))
    play.steps = (*own, step, *play.steps[len(own) :])


def wait_for_figure(play: Play, missing: MissingFigure) -> None:
    """Stops the game for the owner of a counter that lacks the figure.

    If he has ever hidden a counter, only he hears which figure it is, whether or not this counter is hidden.
    """
    game = play.game
    lacking = [
        h for h in game.every(Armed) if h.figures.name == missing.type_name and h.figures.lacks(*missing.figures)
    ]
    if lacking:
        side = min(lacking, key=lambda vehicle: (vehicle.hidden, vehicle.side in play.seats)).side
    elif types_called(missing.type_name, play.scope.catalogue):
        side = game.side
    else:
        raise missing
    audience = Audience(frozenset({side})) if lacking and side in game.has_secrets else EVERYONE
    wait_for(play, FigureWanted(side, audience, play.seats, type=missing.type_name, figures=missing.figures))


def wait_for_dice(play: Play, faces: Faces) -> None:
    wait_for(play, DiceWanted(sides_of(play.seats)[0], seats=play.seats, faces=faces))


def wait_for(play: Play, decision: Interruption) -> None:
    """Stops the action after the present step. The steps that are left are stored until the choice is made."""
    play.set(decisions=(*play.game.decisions, decision))
    play.tell(replace(decision.prompt, routine=True))  # `look` repeats it for as long as it stands.


def shelve_steps(play: Play) -> None:
    """Stores the steps that are yet to be taken with the decision that they wait for."""
    if (waiting := play.game.interrupted) and play.steps:
        steps = (*waiting.then, *(_shelved(step, play.game) for step in play.steps))
        play.set(decisions=(*play.game.decisions[:-1], replace(waiting, then=steps)))
        play.steps = ()


def _shelved(step: Resolvable, game: Game) -> ShelvedStep:
    if isinstance(step, Action):
        return ShelvedStep(step.verb, msgspec.json.encode(step.words(game)).decode())
    assert isinstance(step, Step)
    return ShelvedStep(step.name, msgspec.json.encode(step).decode())


def _taken_down(step: ShelvedStep, scope: Scope) -> Resolvable:
    if step.name in STEPS:
        return msgspec.json.decode(step.fields, type=STEPS[step.name])
    action = COMMANDS[step.name].read(msgspec.json.decode(step.fields, type=dict[str, str]), scope)
    assert isinstance(action, Action)
    return action


def check_shelved(game: Game) -> bool:
    """Whether every step that a position from a file has stored can be read."""
    try:
        if game.interrupted:
            for step in game.interrupted.then:
                _taken_down(step, Scope(game, ALL_SEATS))
    except (msgspec.MsgspecError, Refused, KeyError, TypeError, AssertionError):
        return False
    return True
