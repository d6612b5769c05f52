"""How each goal of a scenario stands. The game is the reader's view, so nothing hidden from him is counted."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.views.glossary import footnotes
from rules.core.lines import Line
from rules.core.sides import SIDES, Side
from rules.core.text import bold, code, halves
from rules.engine.comparison import Comparison
from rules.engine.condition import Condition, conditions_in, ids_in
from rules.engine.game import Game
from rules.engine.scenario import Goal, Scenario, Winner
from rules.engine.views import shows_all
from rules.scenario.conditions import all_hold, hexes_of
from rules.scenario.counts import fire_in_a_goals_area, what_it_takes
from rules.scenario.endings import facts_of, verdict
from rules.scenario.victory_points import cvp, exit_vp
from rules.units.counters import Placeholder

_STANDINGS = {True: "So it stands now.", False: "Not so now.", None: "You cannot tell."}


def score(game: Game, sides: Sequence[Side]) -> list[Line]:
    if not (scenario := game.scenario):
        yours = f"This game has no scenario, so who wins is for you to judge. {code('look')} shows the forces."
        return [Line(text) for text in (yours, *_points(game))]
    clock = f"turn {game.turn} of {scenario.turns}" if scenario.turns else f"turn {game.turn}"
    texts = [f"{bold(scenario.title)}, {'in set-up' if game.phase == 'setup' else clock}."]
    texts += filter(None, [scenario.victory or (scenario.briefing if not scenario.lessons else "")])
    if scenario.lessons:
        texts.append(f"Lessons done: {min(scenario.lesson, len(scenario.lessons))} of {len(scenario.lessons)}.")
    texts += [*_goals(game, scenario, sides), *_points(game)]
    if scenario.won_by:
        texts.append(bold(verdict(scenario.won_by)))
    elif scenario.two_sided and scenario.turns and not scenario.judged_by_players:
        texts.append(_forecast(game, sides))
    if _is_blind(game, sides):
        texts.append("That leaves out whatever is hidden or concealed from you.")
    lines = [*map(Line, texts), *fire_in_a_goals_area(game)]
    return [*lines, *(footnotes(lines) if game.voice == "plain" else ())]


def score_as_data(game: Game, sides: Sequence[Side]) -> dict[str, Any]:
    goals = enumerate(game.scenario.goals if game.scenario else (), 1)
    points = {str(side): {"cvp": cvp(game, side), "exit_vp": exit_vp(game, side)} for side in SIDES}
    return {**points, "goals": {str(number): _is_met(game, goal, sides) for number, goal in goals}}


def leader(game: Game, sides: Sequence[Side]) -> Winner:
    """Who would win a battle if time ran out now."""
    assert game.scenario
    goal = _deciding_goal(game, sides)
    return (goal.winner if goal else game.scenario.otherwise) or "draw"


def _deciding_goal(game: Game, sides: Sequence[Side]) -> Goal | None:
    goals = (goal for goal in game.scenario.goals if goal.winner) if game.scenario else ()
    return next((each for each in goals if _is_met(game, each, sides) and not _only_seems_met(game, each, sides)), None)


def _forecast(game: Game, sides: Sequence[Side]) -> str:
    if (goal := _deciding_goal(game, sides)) and _rests_on_the_unseen(game, goal, sides):
        return "Who is ahead depends on what you cannot see."
    return f"If time ran out now: {bold(verdict(leader(game, sides)))}"


def _is_blind(game: Game, sides: Sequence[Side]) -> bool:
    return bool(game.has_secrets.difference(sides)) and not (game.opened or shows_all(game))


def _rests_on_the_unseen(game: Game, goal: Goal, sides: Sequence[Side]) -> bool:
    """Whether a goal may hold in the reader's view only because some of the enemy's counters are not in it."""
    of_a_side = [each for each in conditions_in(goal.when) if isinstance(each, Condition) and each.who.side]
    at_risk = (each for each in of_a_side if _wants_few_enemies(each, sides))
    return _is_blind(game, sides) and any(_could_miss_some(game, each, sides) for each in at_risk)


def _could_miss_some(game: Game, condition: Condition, sides: Sequence[Side]) -> bool:
    """Whether the enemy has used HIP, or has a "?" where the condition looks."""
    unknown = {each.hex for each in game.every(Placeholder)}
    if condition.hexes:
        unknown.intersection_update(hexes_of(game, condition))
    return bool(unknown or game.has_hidden.difference(sides))


def _wants_few_enemies(condition: Condition, sides: Sequence[Side]) -> bool:
    """Whether more enemies could make a condition about a side fail."""
    wants_few = (condition.form == "gone") != condition.negated
    if condition.who.side in sides:
        return condition.compares and not wants_few
    return wants_few


def _only_seems_met(game: Game, goal: Goal, sides: Sequence[Side]) -> bool:
    """Whether a goal that holds in the reader's view cannot hold in truth, for it would have ended the game."""
    return not goal.at_end and _is_blind(game, sides) and not (game.scenario and game.scenario.outcome)


def _is_met(game: Game, goal: Goal, sides: Sequence[Side]) -> bool | None:
    """Whether a goal's conditions hold now, or None if they name a counter that the reader may not see."""
    unseen = any(not game.called(id) for id in ids_in(goal.when)) and _is_blind(game, sides)
    return None if unseen else all_hold(game, goal.when)


def _goals(game: Game, scenario: Scenario, sides: Sequence[Side]) -> Iterator[str]:
    one_is_met, facts = False, list[str]()
    for goal in (each for each in scenario.goals if each.result != "note"):
        met = _is_met(game, goal, sides)
        facts += [] if met is None else [fact for each in conditions_in(goal.when) for fact in _facts(game, each)]
        # The first goal that is met decides, so a later one is only a tie-break that is not needed.
        standing = "An earlier goal comes first." if met and one_is_met else _STANDINGS[met]
        if met and _only_seems_met(game, goal, sides):
            standing, met = "It only looks so, for there is more than you can see.", False
        elif met and not one_is_met and _rests_on_the_unseen(game, goal, sides):
            standing, met = _STANDINGS[None], False
        yield f"• {bold(_stake(goal, scenario, sides))}: {goal.text} {standing}"
        one_is_met |= bool(met)
    yield from dict.fromkeys(facts)


def _points(game: Game) -> Iterator[str]:
    for name, points in (("Casualty VP", cvp), ("Exit VP", exit_vp)):
        if any(scores := [points(game, side) for side in SIDES]):
            yield f"{name}: {', '.join(f'{side.title()} {each}' for side, each in zip(SIDES, scores, strict=True))}."


def _stake(goal: Goal, scenario: Scenario, sides: Sequence[Side]) -> str:
    result = "A draw" if goal.winner == "draw" else f"{goal.winner.title()} win" if goal.winner else f"A {goal.result}"
    if len(sides) == 1 and goal.winner in SIDES:
        result = "You win" if goal.winner in sides else "You lose"
    return f"{result} {f'after turn {halves(scenario.length or 0)}' if goal.at_end else 'at once'}"


def _facts(game: Game, condition: Condition | Comparison) -> list[str]:
    facts = facts_of(game, condition)
    if isinstance(condition, Comparison):
        return (
            facts
            if _sets_one_count_against_another(condition)
            else [" ".join([*facts, what_it_takes(game, condition)])]
        )
    needed = isinstance(condition.number, int | float) and condition.form != "cover"
    return [" ".join([*facts, f"The mark is {halves(float(condition.number or 0))}."])] if needed else facts


def _sets_one_count_against_another(comparison: Comparison) -> bool:
    """Whether each sum is a single count, so that the two figures say all."""
    terms = (*comparison.left, *(() if comparison.right == "all" else comparison.right))
    return len(terms) == 2 and all(term.count and term.number == 1 for term in terms)
