"""Whole battles between two of the computer's levels, played on the rules alone, with nothing stored."""

import random
from typing import NamedTuple

from rules.core.dice import Throw
from rules.core.sides import SIDES, TWO_PLAYERS
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.views import view
from rules.opponent.player import Opponent
from rules.scenario.director import decided
from rules.scenario.lessons import ReviewScenario
from rules.turn.exchange import obey
from rules.turn.referee import carry_out
from storage import shipped

MOST_ORDERS = 20_000
SEATING = TWO_PLAYERS._replace(computer=frozenset(SIDES))


class Match(NamedTuple):
    game: Game
    orders: list  # Each is the position before an order, and the order.
    refusals: list


class SeededDice:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def __call__(self, purpose, number, audience):
        return Throw(tuple(self.rng.randint(1, 6) for _ in range(number)))

    def swap(self, faces):
        return ()


def obeyed(game, side, action, dice):
    play = Play(game, dice, frozenset({side}), shipped.vehicle_types(), SEATING)
    obey(play, action)
    if play.game.scenario:
        carry_out(play, ReviewScenario(action.verb))
    return play.game


def match(game, seed, until=decided, **levels):
    """Plays a position on. `levels` has each side's, and is `normal` for a side that it lacks."""
    dice, orders, refusals = SeededDice(seed), [], []
    players = {side: Opponent(side, levels.get(side, "normal"), seed) for side in SIDES}
    for _ in range(MOST_ORDERS):
        if until(game):
            return Match(game, orders, refusals)
        side = game.waiting_for or game.first
        scope = Scope(view(game, seats := frozenset({side})), seats, shipped.vehicle_types(), SEATING)
        action = players[side].next_order(scope).action
        if refusal := next(objections(action, scope), None):
            refusals.append(refusal.text)
        else:
            orders.append((game, action))
            game = obeyed(game, side, action, dice)
    raise AssertionError(f"The match with seed {seed} does not end: {game.clock}, {refusals[-1:]}")
