"""The attacks on a vehicle that the bot makes for a player who is away."""

from collections.abc import Sequence
from itertools import zip_longest

from rules.core.modifiers import total
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.melee.forces import ccv_penalties, serials
from rules.melee.withdrawal import enemies_in
from rules.morale.leadership import leader_drm
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC, PERSONNEL


def assaults_for_the_absent(game: Game, free: Sequence[Infantry]) -> list[Declaration]:
    """An attack by each of these MMC, if their only enemy is an armed vehicle. The best CCV has the best leader."""
    fit = [unit for unit in free if not unit.has(Marker.BROKEN, Marker.UNARMED)]
    mmcs = [unit for unit in fit if unit.type in MMC]
    enemies = [each for each in enemies_in(game, mmcs[0].location, mmcs[0]) if not _is_aboard(each)] if mmcs else []
    if len(enemies) != 1 or not isinstance(vehicle := enemies[0], Vehicle) or not vehicle.figures.weapons:
        return []
    mmcs.sort(key=lambda unit: -PERSONNEL[unit.type].ccv - total(ccv_penalties(game, unit)))
    leaders = [unit for unit in fit if unit.type == "leader"]
    leaders.sort(key=lambda man: total(leader_drm(man, mmcs[0], game.battle)))
    teams = zip_longest(mmcs, leaders[: len(mmcs)])
    return [Declaration(serials(filter(None, team)), (vehicle.serial,), target_kind="vehicle") for team in teams]


def _is_aboard(unit: Infantry | Vehicle) -> bool:
    return isinstance(unit, Infantry) and bool(unit.holder)
