"""A tutorial's lessons."""

from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.language import parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.scenario import Lesson
from rules.engine.steps import Step
from rules.scenario.conditions import all_hold
from rules.scenario.director import Scripted, judge_goals, judged, update_scenario
from rules.units.counters import Counter


def current_lesson(game: Game) -> Lesson | None:
    scenario = game.scenario
    if scenario and not scenario.outcome and scenario.lesson < len(scenario.lessons):
        return scenario.lessons[scenario.lesson]
    return None


def way_on(game: Game) -> str | None:
    """The command that takes the tutorial further from wherever the player has got to. It gives no riddle away."""
    buttons = lesson_buttons(game)
    return buttons[0] if buttons else None


def lesson_buttons(game: Game) -> list[str]:
    """The commands on the lesson's buttons.

    A lesson whose command is among its `also` is a riddle: those are the choices, and the command is the answer.
    """
    lesson = current_lesson(game)
    if not lesson or game.phase == "setup":
        return []
    if lesson.phase and (not _is_its_phase(game, lesson) or _held_up(game, lesson)):
        return [f"next to:{lesson.phase}"]
    return list(lesson.also) if lesson.command in lesson.also else [lesson.command, *lesson.also]


def _is_its_phase(game: Game, lesson: Lesson) -> bool:
    player = (game.scenario.player if game.scenario else None) or game.first
    return not lesson.phase or (game.phase, game.side) == (lesson.phase, player)


def _held_up(game: Game, lesson: Lesson) -> list[Counter]:
    """The units that the lesson's command is for, if they cannot carry it out now, as after a shot that has missed."""
    call, scope = parse(lesson.command), Scope(game, ALL_SEATS)
    try:
        command = call.command.read(call.words, scope)
    except Refused:
        return []
    units = command.counters(own=True)
    return units if isinstance(command, Action) and units and not allowed(command, scope) else []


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
            if not (obstacles := self._obstacles(play, lesson)):
                play.announce(_prompt(play.game, lesson), routine=True)
                return
            why = "" if play.game.hidden else f" {obstacles[0].text}"  # The reason could name a hidden counter.
            play.announce(f"We will skip that step.{why}", *obstacles[0].rules)
        update_scenario(play, lesson=scenario.lesson + 1)
        if current_lesson(play.game):
            play.then(*introduction(play.game), ReviewScenario())
        else:
            update_scenario(play, outcome="win")
            play.announce(f"{bold('That is the whole tutorial.')} {code('end')} clears the table for a scenario.")

    def _obstacles(self, play: Play, lesson: Lesson) -> list[Refusal]:
        """Why the lesson cannot be done. A unit that has used this turn up is given the next."""
        if not _is_its_phase(play.game, lesson):
            return []
        if lesson.phase and (units := _held_up(play.game, lesson)):
            phase_is_under_way = self.verb != "next"
            if phase_is_under_way or any(marker.until for unit in units for marker in unit.markers):
                return []
        return judged(play, parse(lesson.command))[1]


def _prompt(game: Game, lesson: Lesson) -> str:
    if not _is_its_phase(game, lesson):
        return f"To go on: {code(way_on(game) or '')}"
    if lesson.phase and _held_up(game, lesson):
        return f"That must wait for your next turn: {code(way_on(game) or '')}"
    if lesson.command in lesson.also:
        return f"The choice is yours, and {code(lesson.also[0])} will help."
    return f"To go on: {code(lesson.command)}"
