"""Running a scenario: its standing orders, its goals and its lessons."""

from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS, enemy_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.language import parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.scenario import Lesson, Order, Scenario
from rules.turn.conditions import all_hold
from rules.turn.referee import decree, objections


def orders_due(game: Game) -> list[Order]:
    """Those for the phase that is beginning."""
    if not (scenario := game.scenario) or scenario.outcome:
        return []
    return [
        order
        for order in scenario.orders
        if (order.phase, order.side or enemy_of(scenario.player or game.first)) == (game.phase, game.side)
        and game.turn in (order.turns or (game.turn,))
        and all_hold(game, order.when)
    ]


def give_orders(play: Play) -> None:
    for order in orders_due(play.game):
        if not decided(play.game) and all_hold(play.game, order.when):  # an earlier order may have changed that
            if order.say:
                play.say(order.say)
            for command in order.commands:
                _try(play, command)
            _judge_goals(play)


def review(play: Play, verb: str) -> None:
    """After each action, with the verb that the player used."""
    if play.game.scenario and play.game.phase != "setup":
        _judge_goals(play)
        _teach(play, verb)


def call_time(play: Play) -> None:
    """As a Game Turn ends."""
    scenario = play.game.scenario
    if scenario and not scenario.outcome and scenario.turns is not None and play.game.turn >= scenario.turns:
        play.say(bold("Time is up."))
        _judge_goals(play, at_end=True)
        if decided(play.game):
            return
        lost = bool(scenario.player and scenario.goals)
        _update(play, outcome="loss" if lost else "time")
        play.say(f"{bold('Defeat.')} The job was not done in time." if lost else "The scenario is over.")


def decided(game: Game) -> bool:
    return bool(game.scenario and game.scenario.outcome)


def current_lesson(game: Game) -> Lesson | None:
    scenario = game.scenario
    if scenario and not scenario.outcome and scenario.lesson < len(scenario.lessons):
        return scenario.lessons[scenario.lesson]
    return None


def way_on(game: Game) -> str | None:
    """The command that takes the tutorial further from wherever the player has got to."""
    lesson = current_lesson(game)
    if not lesson or not game.scenario:
        return None
    if lesson.phase and (game.phase, game.side) != (lesson.phase, game.scenario.player or game.first):
        return f"next to:{lesson.phase}"
    return lesson.command


def introduce(play: Play) -> None:
    """Sets up the current lesson, and tells it."""
    if (lesson := current_lesson(play.game)) and (scenario := play.game.scenario):
        for command in lesson.before:
            _try(play, command)
        play.say(f"{bold(f'Step {scenario.lesson + 1} of {len(scenario.lessons)}.')} {lesson.say}")


def _teach(play: Play, verb: str) -> None:
    while (lesson := current_lesson(play.game)) and (scenario := play.game.scenario):
        finished = all_hold(play.game, lesson.done) if lesson.done else lesson.command.split()[0] == verb
        if not finished:
            command = way_on(play.game) or ""
            if not (obstacles := _obstacles(play, command)):
                play.say(f"To go on: {code(command)}")
                return
            play.say(f"We will skip that step. {obstacles[0].text}", *obstacles[0].rules)
        verb = ""
        _update(play, lesson=scenario.lesson + 1)
        introduce(play)
        if not current_lesson(play.game):
            _update(play, outcome="win")
            play.say(f"{bold('That is the whole tutorial.')} {code('end')} clears the table for a scenario.")


def _obstacles(play: Play, command: str) -> list[Refusal]:
    scope = Scope(play.game, ALL_SEATS, play.library)
    try:
        call = parse(command)
        action = call.command.read(call.words, scope)
    except Refused as refused:
        return refused.refusals
    return list(objections(action, scope)) if isinstance(action, Action) else []


def _try(play: Play, command: str) -> None:
    """An order that events have overtaken just lapses. A roll that is short of table dice does not."""
    if not _obstacles(play, command):
        decree(play, parse(command))


def _judge_goals(play: Play, at_end: bool = False) -> None:
    for number, goal in enumerate(play.game.scenario.goals if play.game.scenario else ()):
        scenario: Scenario | None = play.game.scenario
        if not scenario or scenario.outcome or number in scenario.met or (goal.at_end and not at_end):
            continue
        if all_hold(play.game, goal.when):
            _update(play, met=(*scenario.met, number), outcome=None if goal.result == "note" else goal.result)
            heading = {"win": "Victory!", "loss": "Defeat.", "note": "Goal met:"}[goal.result]
            play.say(f"{bold(heading)} {goal.text}")


def _update(play: Play, **changes: Any) -> None:
    if play.game.scenario:
        play.set(scenario=replace(play.game.scenario, **changes))
