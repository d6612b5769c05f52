"""A player's rough reckoning of what one unit could do to another. It is for choosing where to stand.

A real shot is planned in full, and takes a hundred times as long.
"""

from functools import cache
from math import ceil

from rules.board.layout import Hex
from rules.core.modifiers import Modifier, total
from rules.damage.ift import IftAttack, IftLine, effect_chances
from rules.engine.game import Game
from rules.fire.commands.orders import worth
from rules.fire.commands.readiness import longest_range
from rules.fire.effects.charts import basic_to_hit, gun_round, to_hit_modifications
from rules.fire.ift.vehicle_mg import NORMAL_RANGE
from rules.fire.line.arcs import FACINGS, facing_shown, step_between
from rules.fire.ordnance.latw import is_latw
from rules.fire.ordnance.panzerfausts import may_have_pf
from rules.opponent.situation import Fighter
from rules.units.counters import Crewed, Infantry, Placeholder, Vehicle, is_armored
from rules.units.markers import DEPLETED, MGS, OUT_OF_ACTION, Marker
from rules.units.ratings import rating_of
from rules.units.vehicle_type import MissingFigure
from rules.units.weapons import firearm_of

A_GUESS = 0.2  # This stands for a shot whose figures nobody has given.
FARTHEST = 24
_CC_ODDS = (1 / 4, 1 / 2, 1, 3 / 2, 2, 3, 4)  # Each column of the CCT adds 1 to the Kill Number.
_AT_ARMOR_UNKNOWN = 0.04  # A "?" may cover a Gun.
_FOR_HALVING = 2  # Fire at a "?" is halved, or +2 To Hit, and those come to about the same.
_AT_ARMOR_ON_FOOT = (0.3, 0.2, 0, 0, 0)  # These chances are by range: with bare hands, and with a PF or another weapon.
_AT_ARMOR_ARMED = (0.4, 0.35, 0.2, 0.08, 0.04)


def expected_harm(game: Game, firer: Fighter, target: Fighter, drm: int) -> float:
    """The harm to be expected of one fire phase, where 1 is a certain kill. `drm` is for cover and Hindrance."""
    if firer.has(*OUT_OF_ACTION, Marker.MELEE):
        return 0
    range = game.map.range(firer.hex, target.hex)
    if isinstance(firer, Placeholder):
        return (
            _AT_ARMOR_UNKNOWN
            if is_armored(target)
            else _ift(_table(target), _at_range(guessed_fp(firer), 5, range), drm)
        )
    drm += _FOR_HALVING * target.concealed
    try:
        if isinstance(firer, Infantry):
            return _on_foot(game, firer, target, range, drm)
        return min(_gun(game, firer, target, range, drm) + _machine_guns(firer, target, range, drm), 1)
    except MissingFigure:
        return A_GUESS


def reach_of(game: Game, firer: Fighter) -> float:
    """The range beyond which the counter's fire is not worth a thought."""
    if firer.has(*OUT_OF_ACTION, Marker.MELEE) or firer.type == "leader":
        return 0
    if isinstance(firer, Vehicle) and not (firer.figures.known.gun or firer.figures.known.mgs):
        return 0
    return 10 if isinstance(firer, Placeholder) else min(longest_range(game, firer), FARTHEST)


def chance_in_close_combat(attack: float, defence: float) -> float:
    """The harm to be expected of a CC attack, where 1 is a certain kill (A11.11)."""
    if not attack:
        return 0
    number = 2 + sum(attack >= odds * defence for odds in _CC_ODDS)
    return (_chance(number - 1) + _chance(number)) / 2


def guessed_fp(stack: Placeholder) -> float:
    """The firepower to allow for under a "?". Some of its counters may be leaders, weapons or dummies."""
    return 3 * min(stack.count, 4)


def _on_foot(game: Game, unit: Infantry, target: Fighter, range: int, drm: int) -> float:
    rating = rating_of(unit, game.battle)
    if not rating or unit.type == "leader":
        return 0
    weapons = [each for each in game.weapons_of(unit) if not each.has(Marker.MALFUNCTIONED)]
    if is_armored(target):
        armed = any(map(is_latw, weapons)) or (unit.type == "squad" and may_have_pf(game, unit))
        chances = _AT_ARMOR_ARMED if armed else _AT_ARMOR_ON_FOOT
        return chances[range] * (1 if unit.type == "squad" else 0.5) if range < len(chances) else 0
    arms = [(gun.fp, gun.range) for gun in map(firearm_of, weapons) if gun]
    arms += [] if unit.has(Marker.UNARMED) else [(rating.firepower, rating.range)]
    return _ift(_table(target), sum(_at_range(fp, normal, range) for fp, normal in arms), drm)


def _machine_guns(firer: Crewed, target: Fighter, range: int, drm: int) -> float:
    if is_armored(target) or not isinstance(firer, Vehicle):
        return 0
    working = (mg for mg in MGS if mg in firer.figures.weapons and not firer.fault(mg) and mg != "aamg")
    return _ift(
        _table(target), sum(_at_range(firer.figures.firepower(mg), NORMAL_RANGE[mg], range) for mg in working), drm
    )


def is_dry(firer: Crewed) -> bool:
    """Whether the gun has run out even of HE."""
    return bool(firer.has(DEPLETED["he"]))


def _gun(game: Game, firer: Crewed, target: Fighter, range: int, drm: int) -> float:
    figures = firer.figures
    if not figures.ordnance or firer.fault("ma") or is_dry(firer):
        return 0
    drm += isinstance(firer, Vehicle) and not firer.exposed
    drm += total(to_hit_modifications(figures.ordnance, "ap", range)) * -1 - (3 - range if range in (1, 2) else 0)
    shots = 1 + figures.rof / 6
    if not isinstance(target, Vehicle):
        hit = _chance(basic_to_hit("infantry", range, False) - drm)
        return shots * hit * _ift("infantry", gun_round(figures, "he").fp, 0)
    hit = _chance(basic_to_hit("vehicle", range, False) - drm - target.figures.size)
    if not target.armored:
        return shots * hit * 0.9
    round = gun_round(figures, "he" if figures.no_ap else "ap")
    to_kill = (round.basic_tk or 0) + (round.for_range(range) or 0) - _armor(game, target, firer.hex)
    return shots * hit * (_chance(to_kill - 1) + _chance(to_kill)) / 2


def _armor(game: Game, afv: Vehicle, firer: Hex) -> int:
    """The AFV's armor against this firer, as the mean of the hull and the turret."""
    facing = (
        "front" if afv.vca is None or afv.hex == firer else facing_shown(afv.vca, step_between(game, afv.hex, firer))
    )
    factors = (each[FACINGS.index(facing)] for each in (afv.figures.hull_af, afv.figures.turret_af))
    return ceil(sum(factor for factor in factors if isinstance(factor, int)) / 2)


def _at_range(fp: float, normal: int, range: int) -> float:
    return fp * (2 if range <= 1 else 1 if range <= normal else 0.5 if range <= 2 * normal else 0)


def _table(target: Fighter) -> IftLine:
    return "vehicle-line" if isinstance(target, Vehicle) else "infantry"


@cache
def _ift(table: IftLine, fp: float, drm: int) -> float:
    return worth(dict(effect_chances(IftAttack(table, fp, (Modifier(drm, ""),))).items())) if fp >= 1 else 0


@cache
def _chance(dr: int) -> float:
    """The chance of rolling that DR or less. A 2 always has some hope."""
    return max(sum(one + other <= dr for one in range(1, 7) for other in range(1, 7)), 0.3) / 36
