"""Calling the side's batteries, and keeping out from under the enemy's."""

from rules.artillery.calls import CallBattery
from rules.artillery.choices import best_choice
from rules.artillery.limits import must_fall
from rules.board.layout import Hex
from rules.engine.blasts import FFE_2, SR, blast_of, calling_side
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.opponent.situation import Advice, Situation
from rules.units.counters import Artillery, Battery, Counter

# A unit that ends its move under one of these is reckoned to lose this share of its worth.
_RISKS = {FFE_2: 0.6, SR: 0.25}


def call_artillery(situation: Situation, only: Counter | None = None) -> Advice | None:
    """The best call of a battery, which comes before any other order of the phase."""
    game = situation.game
    for battery in game.every(Battery, situation.side) if calling_side(game) == situation.side else ():
        concerned = not only or only.serial == battery.serial or must_fall(game, battery)
        choice = best_choice(game, battery) if concerned else None
        if choice and allowed(call := CallBattery.of(battery, choice.request), situation.scope):
            return Advice(call, f"{choice.label}: artillery must be called before any other fire.")
    return None


def risks_from_shells(game: Game) -> dict[Hex, float]:
    """The hexes on which a FFE will fall, or may if a SR is Converted. A side's own SR keeps its men off too."""
    shells = sorted(
        (each for each in game.every(Artillery) if each.mission != "smoke"), key=lambda each: each.type != SR
    )
    return {hex: _RISKS[each.type] for each in shells if each.type in _RISKS for hex in blast_of(game, each)}
