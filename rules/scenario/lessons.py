"""A tutorial's lessons."""

from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS, Side
from rules.core.text import bold, code
from rules.engine.command import Action, Command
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

MOST_TURNS_GIVEN = 3  # No task, such as Replenishment, keeps a unit busy for longer.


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
    if game.waits_on_a_step and _teaches_first_fire(game) and _held_up(game, lesson):
        return ["pass"]
    if lesson.phase and (not _is_its_phase(game, lesson) or _held_up(game, lesson)):
        return [f"next to:{lesson.phase}"]
    return list(lesson.also) if lesson.command in lesson.also else [lesson.command, *lesson.also]


def _pupil(game: Game) -> Side:
    return (game.scenario.player if game.scenario else None) or game.first


def _is_its_phase(game: Game, lesson: Lesson) -> bool:
    return not lesson.phase or (game.phase, game.side) == (lesson.phase, lesson.side or _pupil(game))


def _its_command(game: Game, lesson: Lesson) -> Command | None:
    call = parse(lesson.command)
    try:
        return call.command.read(call.words, Scope(game, ALL_SEATS))
    except Refused:
        return None


def lesson_units(game: Game, lesson: Lesson) -> list[Counter]:
    """The units that the lesson's command is for."""
    command = _its_command(game, lesson)
    return command.counters(own=True) if command else []


def _held_up(game: Game, lesson: Lesson) -> list[Counter]:
    """The lesson's units, if they cannot carry its command out now, as after a shot that has missed."""
    command = _its_command(game, lesson)
    refused = isinstance(command, Action) and not allowed(command, Scope(game, ALL_SEATS))
    return lesson_units(game, lesson) if refused else []


def introduction(game: Game) -> list[Step]:
    """The steps that set the current lesson up, and tell it."""
    if not (lesson := current_lesson(game)):
        return []
    clock = [RunTheClock()] if _is_brisk(game) else []
    return [*clock, *map(Scripted, lesson.before), TellLesson()]


def _is_brisk(game: Game) -> bool:
    return bool(game.scenario and game.scenario.brisk)


def _teaches_first_fire(game: Game) -> bool:
    return bool(game.scenario and game.scenario.teaches_first_fire)


class RunTheClock(Step, frozen=True):
    """Ends every phase until the lesson's."""

    name = "run-the-clock"
    to_next_turn: bool = False  # The lesson's phase is ended too, if this is it.

    def resolve(self, play: Play) -> None:
        lesson = current_lesson(play.game)
        if lesson and lesson.phase and (self.to_next_turn or not _is_its_phase(play.game, lesson)):
            play.then(Scripted(f"next to:{lesson.phase}"), RunTheClock())


class TellLesson(Step, frozen=True):
    name = "tell-lesson"

    def resolve(self, play: Play) -> None:
        if (lesson := current_lesson(play.game)) and (scenario := play.game.scenario):
            heading = bold(f"Step {scenario.lesson + 1} of {len(scenario.lessons)}.")
            play.announce(f"{heading} {lesson.say}", routine=True, kind="prompt")
            if lesson.enemy_move:
                move, refusals = judged(play, parse(lesson.enemy_move))
                if move and not refusals:
                    play.then(move)


class ReviewScenario(Step, frozen=True):
    """After each action, judges the goals and sees whether the lesson has been learnt."""

    name = "review-scenario"
    verb: str = ""  # The player used this verb.
    just_told: bool = False
    turns_given: int = 0  # The clock has run on by this many turns for the lesson's units, with no order between.

    def resolve(self, play: Play) -> None:
        if play.game.phase == "setup":
            return
        was_teaching = current_lesson(play.game)
        judge_goals(play)
        game = play.game
        if not (lesson := current_lesson(game)):
            if was_teaching and game.scenario and game.scenario.brisk and game.scenario.outcome == "win":
                _close(play)
            return
        if self._is_learnt(game, lesson):
            if self.just_told and _is_brisk(game):
                play.announce("There is nothing left for you to do in that step.", routine=True)
            _begin_next_lesson(play)
        elif _teaches_first_fire(game):
            play.announce(reminder(game, lesson), routine=True, kind="prompt")
        elif _is_brisk(game) and not _is_its_phase(game, lesson) and not self._chose_this_phase(game):
            play.then(RunTheClock(), ReviewScenario())
        elif _is_brisk(game) and self._needs_another_turn(game, lesson):
            if not self.turns_given:
                unit = lesson_units(game, lesson)[0]
                play.say(unit, f"{unit} has done what it can in this turn, so time moves on to your next.")
            play.then(RunTheClock(to_next_turn=True), ReviewScenario(turns_given=self.turns_given + 1))
        elif obstacles := self._obstacles(play, lesson):
            why = "" if game.hidden else f" {obstacles[0].text}"  # The reason could name a hidden counter.
            play.announce(f"We will skip that step.{why}", *obstacles[0].rules)
            _begin_next_lesson(play)
        else:
            play.announce(reminder(game, lesson), routine=True, kind="prompt")

    def _is_learnt(self, game: Game, lesson: Lesson) -> bool:
        if _teaches_first_fire(game) and not game.waits_on_a_step:  # The enemy's move is over.
            return True
        return all_hold(game, lesson.done) if lesson.done else lesson.command.split()[0] == self.verb

    def _chose_this_phase(self, game: Game) -> bool:
        """Whether the player has himself gone on to a phase in which he can shoot or move."""
        return self.verb == "next" and game.side == _pupil(game) and game.phase in ("PFPh", "MPh")

    def _needs_another_turn(self, game: Game, lesson: Lesson) -> bool:
        units = _held_up(game, lesson) if lesson.phase and _is_its_phase(game, lesson) else []
        return bool(units) and self.turns_given < (MOST_TURNS_GIVEN if _are_busy(units) else 1)

    def _obstacles(self, play: Play, lesson: Lesson) -> list[Refusal]:
        """Why the lesson cannot be done. A unit that has used this turn up is given the next."""
        if not _is_its_phase(play.game, lesson):
            return []
        if lesson.phase and not _is_brisk(play.game) and (units := _held_up(play.game, lesson)):
            phase_is_under_way = self.verb != "next"
            if phase_is_under_way or _are_busy(units):
                return []
        return judged(play, parse(lesson.command))[1]


def _are_busy(units: list[Counter]) -> bool:
    return any(marker.until for unit in units for marker in unit.markers)


def _begin_next_lesson(play: Play) -> None:
    assert play.game.scenario
    update_scenario(play, lesson=play.game.scenario.lesson + 1)
    if not (lesson := current_lesson(play.game)):
        _close(play)
    elif _teaches_first_fire(play.game) and not (lesson.enemy_move or play.game.waits_on_a_step):
        _begin_next_lesson(play)  # The move that this lesson is about is over.
    else:
        play.then(*introduction(play.game), ReviewScenario(just_told=True))


def _close(play: Play) -> None:
    assert play.game.scenario
    update_scenario(play, outcome="win", lesson=len(play.game.scenario.lessons))
    then = f"{code('new crossroads')} begins a battle of tanks, and {code('new skirmish')} one with Infantry."
    play.announce(f"{bold('That is the whole tutorial.')} {then}")


def reminder(game: Game, lesson: Lesson) -> str:
    """What to type now, to get on with the lesson."""
    way = code(way_on(game) or "")
    if not _is_its_phase(game, lesson):
        return (
            f"Do as you like here. To go on with the lesson: {code('wait')}" if _is_brisk(game) else f"To go on: {way}"
        )
    if lesson.phase and (units := _held_up(game, lesson)):
        spent = f"{units[0]} has no shot now. To go on" if game.waits_on_a_step else "That must wait for your next turn"
        return f"{spent}: {way}"
    if lesson.command in lesson.also:
        return f"The choice is yours, and {code(lesson.also[0])} will help."
    return f"To go on: {code(lesson.words or lesson.command)}"
