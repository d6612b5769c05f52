"""Choosing an overrun (D7.1)."""

from contextlib import suppress

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.engine.judging import allowed
from rules.fire.commands.orders import worth
from rules.move_orders.move import Move
from rules.opponent.estimates import expected_harm
from rules.opponent.situation import Advice, Situation
from rules.units.counters import Vehicle, is_armored

NEAR, MOST_WEIGHED = 4, 2
WORTH_AN_OVERRUN = 0.1


def best_overrun(situation: Situation, afv: Vehicle) -> Advice | None:
    """Advice to overrun a soft target close by, if that does more harm than the AFV risks from those around it."""
    game, enemies = situation.game, situation.nearest_enemies(afv.hex, 6)
    if not afv.armored or game.passengers(afv) or situation.must_leave(afv):
        return None
    soft = [each for each in enemies if not is_armored(each) and 0 < game.map.range(afv.hex, each.hex) <= NEAR]
    for target in soft[:MOST_WEIGHED]:
        there = replace(afv, hex=target.hex, vca=None)
        near = (each for each in enemies if game.map.range(each.hex, target.hex) <= NEAR)
        risk = sum(expected_harm(game, each, there, 0) for each in near) * situation.value(afv)
        move = Move((afv,), (target.hex,), overrun=True)
        with suppress(Refused):
            if risk < situation.prize(target) and allowed(move, situation.scope):
                chances = {effect: chance for effect, chance in move.chances(situation.scope).items() if effect}
                if worth(chances) * situation.prize(target) - risk > WORTH_AN_OVERRUN:
                    return Advice(move, f"{target} can do little against an overrun.")
    return None
