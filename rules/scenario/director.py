"""Running a scenario: its briefing, its standing orders and its goals."""

from contextlib import nullcontext
from typing import Any

from msgspec.structs import replace

from rules.core.lines import EVERYONE, Audience, Line
from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS, BYSTANDER, SIDES, enemy_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.condition import ids_in
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.language import Call, parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.scenario import Goal, ScriptedOrder, Strength
from rules.engine.steps import Step
from rules.engine.views import view
from rules.scenario.conditions import all_hold
from rules.scenario.endings import end_battle
from rules.scenario.forces import could_fight, counters_called, strengths
from rules.units.counters import Wreck
from rules.units.markers import OUT_OF_ACTION
from rules.units.vehicle_type import MissingFigure

_HEADINGS = {"win": "Victory!", "loss": "Defeat.", "note": "Goal met:"}
_STAGING = ("place", "put", "remove", "mark", "unmark")  # A brisk tutorial tells of these in its own words.


def decided(game: Game) -> bool:
    return bool(game.scenario and game.scenario.outcome)


def update_scenario(play: Play, **changes: Any) -> None:
    if play.game.scenario:
        play.set(scenario=replace(play.game.scenario, **changes))


def muster(play: Play) -> None:
    """Notes what each side of a battle begins with."""
    if play.game.scenario and play.game.scenario.two_sided:
        update_scenario(play, began=strengths(play.game))


def tell_briefing(play: Play) -> None:
    game, scenario = play.game, play.game.scenario
    assert scenario
    fought = len(game.campaign.results) if game.campaign else 0
    place = f"Battle {fought + 1} of {fought + 1 + len(game.later)}: " if game.campaign else ""
    play.announce(bold(place + scenario.title))
    if scenario.briefing:
        play.announce(scenario.briefing)
    for side, text in scenario.missions.items():
        play.tell(Line(f"{bold(f'{side.title()} mission.')} {text}", audience=Audience(frozenset({side}))))


def judged(play: Play, call: Call) -> tuple[Action | None, list[Refusal]]:
    """A scenario's command, read on the whole position, and every reason against it."""
    scope = play.scope
    try:
        command = call.command.read(call.words, scope)
    except Refused as refused:
        return None, refused.refusals
    return (command, list(objections(command, scope))) if isinstance(command, Action) else (None, [])


class Scripted(Step, frozen=True):
    """One of a scenario's own commands. If events have overtaken it, it lapses, and the reply says so."""

    name = "scripted-command"
    follows_an_order = True
    command: str
    by: str = ""

    def resolve(self, play: Play) -> None:
        if not _can_act(play.game, self.by):
            return
        call, scenario = parse(self.command), play.game.scenario
        untold = scenario and scenario.brisk and call.command.verb in _STAGING
        with play.quietly() if untold else nullcontext():
            self._carry_out(play, call)

    def _carry_out(self, play: Play, call: Call) -> None:
        try:
            action = _allowed_action(call, play.scope)
        except MissingFigure:  # The game waits for it.
            raise
        except Refused as refused:
            self._tell_of_lapse(play, refused.refusals[0])
        else:
            players_own = play.seats, play.answer
            play.seats, play.answer = ALL_SEATS, {}
            try:
                action.resolve(play)
            finally:
                play.seats, play.answer = players_own

    def _tell_of_lapse(self, play: Play, refusal: Refusal) -> None:
        """The order and the reason could name what is hidden, and then only those who see everything hear them."""
        secret = play.game.has_secrets or "hidden" in self.command.lower()
        text = f"The scenario's order {code(self.command)} lapses. {refusal.text}"
        audience = Audience(frozenset(SIDES)) if secret else EVERYONE
        play.tell(Line(text, refusal.rules, audience, "One of the scenario's orders lapses.", routine=True))


def _allowed_action(call: Call, scope: Scope) -> Action:
    action = call.command.read(call.words, scope)
    assert isinstance(action, Action)  # That was checked as the scenario was read.
    if refusal := next(action.refusals(scope), None):
        raise Refused(refusal)
    return action


class GiveOrder(Step, frozen=True):
    name = "give-order"
    follows_an_order = True
    number: int

    def resolve(self, play: Play) -> None:
        order = play.game.scenario.orders[self.number] if play.game.scenario else None
        if order and not decided(play.game) and _applies(play.game, order):  # An earlier order may have changed that.
            if order.result != "note":
                update_scenario(play, outcome=order.result)
                play.announce(f"{bold(_HEADINGS[order.result])} {order.say}".strip())
                return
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


def _applies(game: Game, order: ScriptedOrder) -> bool:
    return _can_act(game, order.by) and all_hold(game, order.when)


def _can_act(game: Game, unit: str) -> bool:
    """Whether the unit can still carry out a standing order. No order outlives the unit that gives it."""
    found = counters_called(game, [unit.lower()])
    return not unit or any(not isinstance(each, Wreck) and not each.has(*OUT_OF_ACTION) for each in found)


class JudgeGoals(Step, frozen=True):
    name = "judge-goals"
    follows_an_order = True

    def resolve(self, play: Play) -> None:
        judge_goals(play)


def judge_goals(play: Play, *, at_end: bool = False) -> None:
    for number, goal in enumerate(play.game.scenario.goals if play.game.scenario else ()):
        scenario = play.game.scenario
        if not scenario or scenario.outcome or number in scenario.met or (goal.at_end and not at_end):
            continue
        if not _is_met(play.game, goal):
            continue
        if goal.winner:
            passed_over = _final_conditions(scenario.goals[:number]) if goal.at_end else ()
            end_battle(play, goal.winner, goal.text, (*passed_over, *goal.when))
        else:
            update_scenario(play, met=(*scenario.met, number), outcome=None if goal.result == "note" else goal.result)
            play.announce(f"{bold(_HEADINGS[goal.result])} {goal.text}")
    _end_if_wiped_out(play)


def _final_conditions(goals: tuple[Goal, ...]) -> tuple[str, ...]:
    """The conditions whose facts an ending gives.

    An ending also gives the facts of the goals that were judged first and decided nothing.
    """
    return tuple(condition for goal in goals if goal.at_end and goal.winner for condition in goal.when)


def _is_met(game: Game, goal: Goal) -> bool:
    """Whether the goal has been met.

    Between two players, a note goes by what both can see, for play goes on after it.
    """
    if goal.result != "note" or (game.scenario and game.scenario.player):
        return all_hold(game, goal.when)
    named = counters_called(game, ids_in(goal.when))
    return not any(counter.hidden for counter in named) and all_hold(view(game, BYSTANDER), goal.when)


def _end_if_wiped_out(play: Play) -> None:
    """Ends the battle if a side has nothing left to fight with.

    A side that began with nothing is still waiting for the scenario's orders to bring its units. A card with groups
    goes by its goals alone.
    """
    game, scenario = play.game, play.game.scenario
    if not scenario or scenario.outcome or game.card.groups:
        return
    present = [side for side in SIDES if side in scenario.began]
    if scenario.orders:
        present = [side for side in present if scenario.began[side] != Strength()]
    match [side for side in present if not could_fight(game, side)]:
        case [loser]:
            end_battle(play, enemy_of(loser), f"The {loser.title()} side has nothing left that could fight.")
        case [_, _]:
            end_battle(play, "draw", "Neither side has anything left that could fight.")


def end_if_time_is_up(play: Play) -> None:
    """Ends the scenario as its last Player Turn ends (A3.9)."""
    game, scenario = play.game, play.game.scenario
    if not scenario or scenario.outcome or scenario.turns is None or game.turn < scenario.turns:
        return
    if game.side == game.first and not scenario.half_turn:
        return
    play.announce(bold("Time is up."))
    play.set(score=replace(game.score, final=True))
    judge_goals(play, at_end=True)
    if decided(play.game):
        return
    if scenario.judged_by_players:
        update_scenario(play, outcome="time")
        play.announce(f"Who has won is for you to judge, by the card: {scenario.victory}", "A26")
    elif scenario.two_sided:
        winner = scenario.otherwise or "draw"
        reason = "No goal has decided it." if winner == "draw" else "No goal has decided it, and a stalemate is enough."
        end_battle(play, winner, reason, _final_conditions(scenario.goals))
    else:
        lost = bool(scenario.player and scenario.goals)
        update_scenario(play, outcome="loss" if lost else "time")
        play.announce(f"{bold('Defeat.')} The job was not done in time." if lost else "The scenario is over.")
