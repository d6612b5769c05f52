"""Running a scenario: its standing orders and its goals."""

from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS, enemy_of
from rules.core.text import bold
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.language import Call, parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.scenario import Order
from rules.engine.steps import Step
from rules.turn.conditions import all_hold, counters_called
from rules.units.counters import Wreck
from rules.units.figures import MissingFigure
from rules.units.markers import OUT_OF_ACTION


def decided(game: Game) -> bool:
    return bool(game.scenario and game.scenario.outcome)


def update_scenario(play: Play, **changes: Any) -> None:
    if play.game.scenario:
        play.set(scenario=replace(play.game.scenario, **changes))


def judged(play: Play, call: Call) -> tuple[Action | None, list[Refusal]]:
    """A scenario's command, read on the whole position, and every reason against it."""
    scope = play.scope
    try:
        command = call.command.read(call.words, scope)
    except Refused as refused:
        return None, refused.refusals
    return (command, list(objections(command, scope))) if isinstance(command, Action) else (None, [])


class Scripted(Step, frozen=True):
    """One of a scenario's own commands. If events have overtaken it, it lapses."""

    name = "scripted-command"
    command: str
    by: str = ""

    def resolve(self, play: Play) -> None:
        call = parse(self.command)
        try:
            action = call.command.read(call.words, play.scope)
        except Refused:
            return
        if isinstance(action, Action) and _can_act(play.game, self.by) and not _lapses(action, play.scope):
            players_own = play.seats, play.answer
            play.seats, play.answer = ALL_SEATS, {}
            try:
                action.resolve(play)
            finally:
                play.seats, play.answer = players_own


def _lapses(action: Action, scope: Scope) -> bool:
    """Whether the rules refuse it. A missing figure is raised instead, so that the game waits for it."""
    try:
        return any(action.refusals(scope))
    except MissingFigure:
        raise
    except Refused:
        return True


class GiveOrder(Step, frozen=True):
    name = "give-order"
    number: int

    def resolve(self, play: Play) -> None:
        order = play.game.scenario.orders[self.number] if play.game.scenario else None
        if order and not decided(play.game) and _applies(play.game, order):  # An earlier order may have changed that.
            if order.say:
                play.announce(order.say)
            play.then(*(Scripted(command, order.by) for command in order.commands), JudgeGoals())


def orders_due(game: Game) -> list[GiveOrder]:
    """The orders for the phase that is beginning."""
    if not (scenario := game.scenario) or scenario.outcome:
        return []
    return [
        GiveOrder(number)
        for number, order in enumerate(scenario.orders)
        if (order.phase, order.side or enemy_of(scenario.player or game.first)) == (game.phase, game.side)
        and game.turn in (order.turns or (game.turn,))
        and _applies(game, order)
    ]


def _applies(game: Game, order: Order) -> bool:
    return _can_act(game, order.by) and all_hold(game, order.when)


def _can_act(game: Game, unit: str) -> bool:
    """No order outlives the unit that gives it."""
    found = counters_called(game, [unit.lower()])
    return not unit or any(not isinstance(each, Wreck) and not each.has(*OUT_OF_ACTION) for each in found)


class JudgeGoals(Step, frozen=True):
    name = "judge-goals"

    def resolve(self, play: Play) -> None:
        judge_goals(play)


def judge_goals(play: Play, *, at_end: bool = False) -> None:
    for number, goal in enumerate(play.game.scenario.goals if play.game.scenario else ()):
        scenario = play.game.scenario
        if not scenario or scenario.outcome or number in scenario.met or (goal.at_end and not at_end):
            continue
        if all_hold(play.game, goal.when):
            update_scenario(play, met=(*scenario.met, number), outcome=None if goal.result == "note" else goal.result)
            heading = {"win": "Victory!", "loss": "Defeat.", "note": "Goal met:"}[goal.result]
            play.announce(f"{bold(heading)} {goal.text}")


def call_time(play: Play) -> None:
    """As a Game Turn ends, the scenario ends too if that was its last."""
    scenario = play.game.scenario
    if not scenario or scenario.outcome or scenario.turns is None or play.game.turn < scenario.turns:
        return
    play.announce(bold("Time is up."))
    judge_goals(play, at_end=True)
    if not decided(play.game):
        lost = bool(scenario.player and scenario.goals)
        update_scenario(play, outcome="loss" if lost else "time")
        play.announce(f"{bold('Defeat.')} The job was not done in time." if lost else "The scenario is over.")
