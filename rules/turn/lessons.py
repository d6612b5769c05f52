"""A tutorial's lessons."""

from rules.core.text import bold, code
from rules.engine.game import Game
from rules.engine.language import parse
from rules.engine.play import Play
from rules.engine.scenario import Lesson
from rules.engine.steps import Step
from rules.turn.conditions import all_hold
from rules.turn.director import Scripted, judge_goals, judged, update_scenario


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


def introduction(game: Game) -> list[Step]:
    """The steps that set the current lesson up, and tell it."""
    lesson = current_lesson(game)
    return [*map(Scripted, lesson.before), TellLesson()] if lesson else []


class TellLesson(Step, frozen=True):
    name = "tell-lesson"

    def resolve(self, play: Play) -> None:
        if (lesson := current_lesson(play.game)) and (scenario := play.game.scenario):
            heading = bold(f"Step {scenario.lesson + 1} of {len(scenario.lessons)}.")
            play.announce(f"{heading} {lesson.say}", routine=True)


class ReviewScenario(Step, frozen=True):
    """After each action, judges the goals and sees whether the lesson has been learnt."""

    name = "review-scenario"
    verb: str = ""  # The player used this verb.

    def resolve(self, play: Play) -> None:
        if play.game.phase == "setup":
            return
        judge_goals(play)
        if not (lesson := current_lesson(play.game)) or not (scenario := play.game.scenario):
            return
        finished = all_hold(play.game, lesson.done) if lesson.done else lesson.command.split()[0] == self.verb
        if not finished:
            command = way_on(play.game) or ""
            if not (obstacles := judged(play, parse(command))[1]):
                play.announce(f"To go on: {code(command)}", routine=True)
                return
            why = "" if play.game.hidden else f" {obstacles[0].text}"  # The reason could name a hidden counter.
            play.announce(f"We will skip that step.{why}", *obstacles[0].rules)
        update_scenario(play, lesson=scenario.lesson + 1)
        if current_lesson(play.game):
            play.then(*introduction(play.game), ReviewScenario())
        else:
            update_scenario(play, outcome="win")
            play.announce(f"{bold('That is the whole tutorial.')} {code('end')} clears the table for a scenario.")
