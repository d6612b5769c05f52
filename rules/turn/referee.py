"""Judging an action, and carrying it out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from rules.core.dice import Faces, Roll
from rules.core.refusal import Refusal, Refused
from rules.core.sides import ALL_SEATS
from rules.engine.command import Action
from rules.engine.language import Call
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.turn.reactions import settle
from rules.units.counters import Counter
from rules.units.figures import MissingFigure


def objections(action: Action, scope: Scope) -> Iterator[Refusal]:
    try:
        yield from action.refusals(scope)
    except Refused as refused:
        yield from refused.refusals


def allowed(action: Action, scope: Scope) -> bool:
    return next(objections(action, scope), None) is None


def legal(scope: Scope, actions: Sequence[type[Action]], counter: Counter) -> Iterator[Action]:
    for action in actions:
        with suppress(MissingFigure):
            for idea in action.ideas(scope.game, counter):
                if allowed(idea, scope):
                    yield idea


def carry_out(play: Play, action: Action) -> None:
    """Resolves an action that was judged on one seat's view, on the whole position."""

    def whole(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(whole, value))
        return play[value] if isinstance(value, Counter) else value

    outer, play.subjects = play.subjects, action.subjects()
    if play.game.hidden:
        action = replace(action, **{o.field: whole(getattr(action, o.field)) for o in action.options().values()})
    action.resolve(play)
    settle(play)
    play.subjects = outer


def decree(play: Play, call: Call) -> None:
    """A scenario's own command: judged on the whole position, and refused like any other."""
    scope = Scope(play.game, ALL_SEATS, play.library)
    action = call.command.read(call.words, scope)
    if not isinstance(action, Action):
        raise Refused(f"{call.command.verb} is not something that a scenario can do.")
    if refusals := list(objections(action, scope)):
        raise Refused(*refusals)
    players_own = play.seats, play.answer
    play.seats, play.answer = ALL_SEATS, {}
    carry_out(play, action)
    play.seats, play.answer = players_own


class _MoreDice(Exception):
    pass


def no_odds(verb: str) -> Refused:
    return Refused(f"{verb} leaves nothing to chance that I can put odds on.")


def odds(action: Action, scope: Scope, rolled: tuple[Faces, ...] = ()) -> dict[str, Fraction]:
    """The exact chance of each outcome, by trying every face of every roll that it asks for."""
    script = iter(rolled)

    def dice(purpose: str, number: int) -> Roll:
        if faces := next(script, None):
            return Roll(purpose, faces)
        raise _MoreDice(number)

    try:
        outcome = action.outcome(scope, dice)
    except _MoreDice as more:
        throws = list(product(range(1, 7), repeat=more.args[0]))
        chances: dict[str, Fraction] = {}
        for faces in throws:
            for each, chance in odds(action, scope, (*rolled, faces)).items():
                chances[each] = chances.get(each, Fraction(0)) + chance / len(throws)
        return chances
    if outcome is None:
        raise no_odds(action.verb)
    return {outcome: Fraction(1)}
