"""How each goal of a scenario stands. The game is the reader's view, so nothing hidden from him is counted."""

from collections.abc import Sequence
from typing import Any

from bot.views.glossary import footnotes
from rules.core.lines import Line
from rules.core.sides import SIDES, Side
from rules.core.text import bold, code, halves
from rules.engine.condition import Condition, read_condition
from rules.engine.game import Game
from rules.engine.scenario import Goal, Scenario
from rules.scenario.conditions import all_hold
from rules.scenario.endings import facts_of, verdict

_STANDINGS = {True: "So it stands now.", False: "Not so now.", None: "You cannot tell."}


def score(game: Game, sides: Sequence[Side]) -> tuple[list[Line], list[dict[str, Any]]]:
    """The lines for a player, and the same as data."""
    if not (scenario := game.scenario):
        return [
            Line(f"This game has no scenario, so who wins is for you to judge. {code('look')} shows the forces.")
        ], []
    blind = bool(game.has_secrets.difference(sides)) and not game.opened
    clock = f"turn {game.turn} of {scenario.turns}" if scenario.turns else f"turn {game.turn}"
    texts = [f"{bold(scenario.title)}, {'in set-up' if game.phase == 'setup' else clock}."]
    texts += filter(None, [scenario.briefing if not scenario.lessons else ""])
    if scenario.lessons:
        texts.append(f"Lessons done: {min(scenario.lesson, len(scenario.lessons))} of {len(scenario.lessons)}.")
    goals, leader, facts = [], None, list[str]()
    for goal in (each for each in scenario.goals if each.result != "note"):
        conditions = [read_condition(text) for text in goal.when]
        unseen = blind and any(not game.called(id) for each in conditions for id in each.who.ids)
        met = None if unseen else all_hold(game, goal.when)
        goals.append({"text": goal.text, "winner": goal.won_by(scenario.player), "at_end": goal.at_end, "met": met})
        facts += [] if unseen else [fact for each in conditions for fact in _facts(game, each)]
        # The first goal that is met decides, so a later one is only a tie-break that is not needed.
        standing = "An earlier goal comes first." if met and leader else _STANDINGS[met]
        texts.append(f"• {bold(_stake(goal, scenario, sides))}: {goal.text} {standing}")
        leader = leader or (goal.won_by(scenario.player) if met else None)
    texts += dict.fromkeys(facts)
    if scenario.won_by:
        texts.append(bold(verdict(scenario.won_by)))
    elif scenario.two_sided and scenario.turns:
        texts.append(f"If time ran out now: {bold(verdict(leader or scenario.otherwise or 'draw'))}")
    if blind:
        texts.append("That leaves out whatever is hidden from you.")
    lines = [Line(text) for text in texts]
    return [*lines, *(footnotes(lines) if game.voice == "plain" else ())], goals


def _stake(goal: Goal, scenario: Scenario, sides: Sequence[Side]) -> str:
    result = "A draw" if goal.winner == "draw" else f"{goal.winner.title()} win" if goal.winner else f"A {goal.result}"
    if len(sides) == 1 and goal.winner in SIDES:
        result = "You win" if goal.winner in sides else "You lose"
    return f"{result} {f'after turn {scenario.turns}' if goal.at_end else 'at once'}"


def _facts(game: Game, condition: Condition) -> list[str]:
    needed = isinstance(condition.number, int | float) and condition.form != "cover"
    facts = facts_of(game, condition)
    return [" ".join([*facts, f"The mark is {halves(float(condition.number or 0))}."])] if needed else facts
