"""Laying smoke, so that Infantry can cross ground that the enemy covers."""

from collections.abc import Sequence

from rules.board.location import Location
from rules.engine.judging import allowed
from rules.fire.commands.orders import Fire
from rules.fire.commands.smoke import Smoke
from rules.fire.firer.ammunition import has_rounds
from rules.fire.support_weapons.grenades import exponent_of
from rules.opponent.forethought import Forethought
from rules.opponent.plan import strength
from rules.opponent.situation import Advice, Situation
from rules.sight.smoke import smoke_in
from rules.units.counters import Crewed, Infantry
from rules.units.personnel import MMC

GRENADES_MF = 2  # A24.1
WORTH_GRENADES = 0.15  # A squad throws smoke into a hex where it would otherwise expect this much harm.
ABOUT_TO_CROSS = 6  # Infantry within this range of an enemy is helped by smoke on him.


def smoke_for(outlook: Forethought, path: Sequence[Location], spare_mf: float) -> Advice | None:
    """Advice for a squad that moves alone to throw smoke into the first hex of its path."""
    unit, game = outlook.unit, outlook.situation.game
    if spare_mf < GRENADES_MF or outlook.movers[1:] or not isinstance(unit, Infantry) or not exponent_of(game, unit):
        return None
    if not path[2:] or outlook.fire_at(path[1]) < WORTH_GRENADES or smoke_in(game, path[1].hex):
        return None
    smoke = Smoke(unit, path[1])
    return Advice(smoke, f"It must cross {path[1]} under fire.") if allowed(smoke, outlook.situation.scope) else None


def smoke_round(situation: Situation, gun: Crewed) -> Advice | None:
    """Advice for a gun to blind an enemy who sees the side's Infantry on its way to the objective."""
    game, land = situation.game, situation.land
    if game.phase != "PFPh" or not has_rounds(game, gun, "smoke"):
        return None
    on_their_way = [
        each
        for each in situation.own
        if each.type in MMC and strength(each) and each.hex not in situation.plan.get(each.serial, (each.hex,))
    ]
    for enemy in situation.nearest_enemies(gun.hex, 4):
        if not strength(enemy) or smoke_in(game, enemy.hex) or land.hindrance(gun, enemy) is None:
            continue
        near = [each for each in on_their_way if 1 < game.map.range(each.hex, enemy.hex) <= ABOUT_TO_CROSS]
        fire = Fire((gun,), enemy.hex, ammo="smoke")
        if any(land.hindrance(each, enemy) is not None for each in near) and allowed(fire, situation.scope):
            return Advice(fire, f"Smoke on {enemy} covers the Infantry as it goes forward.")
    return None
