"""Who moves with whom."""

from rules.movement.movers import could_move, stack_of
from rules.opponent.situation import Situation
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import MMC

MOST_SQUADS = 3  # A5.1
CLOSE_QUARTERS = 4  # Within this range of the enemy a stack splits up, so that one shot cannot catch it all.
RALLIES_WITHIN = 3


def party_of(situation: Situation, unit: Unit) -> tuple[Unit, ...]:
    """The unit, with those who go along: its leader unless broken men need him, and in a large force its neighbours."""
    game, stack = situation.game, stack_of(situation.game, unit)
    started = game.phase == "MPh" and isinstance(unit, Infantry) and (unit.activity.moving or unit.activity.mf_spent)
    if not situation.skill.plans or started or not isinstance(unit, Infantry) or unit.type not in MMC:
        return stack
    if situation.moves_left and _broken_men_wait(situation, unit):
        stack = (unit,)
    mates = _mates(situation, unit)[: MOST_SQUADS - 1] if situation.is_large else []
    return tuple(sorted((*stack, *mates), key=lambda each: each.serial))


def _broken_men_wait(situation: Situation, unit: Infantry) -> bool:
    game = situation.game
    broken = (each for each in situation.own if each.has(Marker.BROKEN) and each.type in MMC)
    for each in (each for each in broken if game.map.range(each.hex, unit.hex) <= RALLIES_WITHIN):
        leaders = (man for man in game.at(each.location, Infantry) if man.type == "leader" and man.side == unit.side)
        if each.location == unit.location or not any(leaders):
            return True
    return False


def _mates(situation: Situation, unit: Infantry) -> list[Infantry]:
    game, plan = situation.game, situation.plan
    if any(game.map.range(unit.hex, each[0].hex) <= CLOSE_QUARTERS for each in situation.enemy_stacks):
        return []
    return [
        each
        for each in game.at(unit.location, Infantry)
        if each.serial != unit.serial and each.type in MMC and could_move(game, each) and not game.gun_of(each)
        if (each.knowledge, each.inside, plan.get(each.serial)) == (unit.knowledge, unit.inside, plan.get(unit.serial))
        if not each.has(Marker.PREP_FIRE, Marker.OPPORTUNITY, Marker.TI, Marker.BERSERK)
        if game.phase == "APh" or not (each.activity.path or each.activity.mf_spent)
    ]
