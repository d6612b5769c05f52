"""Whether a counter has anything left to fire, whatever the target."""

import math
from contextlib import suppress

from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fire.firer.limits import cannot_fire, done, fire_phases
from rules.fire.firer.usage import cannot_use
from rules.fire.ordnance.latw import is_latw
from rules.units.counters import Counter, Crewed, Infantry, Weapon
from rules.units.markers import FIRE_MARKERS, GUNS, Marker
from rules.units.ratings import has_own_firepower, rating_of
from rules.units.weapons import firearm_of, lone_family, mortar_figures

_LATW_REACH = 3  # No PF, PSK, BAZ or PIAT flies more than twice as far as this (C13).


def may_fire(game: Game, counter: Counter) -> bool:
    """Whether the counter has a weapon that could fire now, without trying any target."""
    if game.phase not in fire_phases(game, counter):
        return False
    with suppress(Refused):
        if isinstance(counter, Crewed):
            tries = ((weapon, weapon in GUNS and done(counter, weapon)) for weapon in counter.figures.weapons)
            return any(not any(cannot_fire(game, counter, *each)) for each in tries)
        if isinstance(counter, Weapon):  # A MG is offered with whoever holds it.
            alone = is_latw(counter) or (game.battle and lone_family(counter) and not counter.has(Marker.DISMANTLED))
            return bool(counter.holder and alone) and not counter.has(Marker.MALFUNCTIONED, *FIRE_MARKERS)
        if isinstance(counter, Infantry) and rating_of(counter, game.battle):
            return counter.hex != OFF and any(_is_unspent(game, counter, arm) for arm in arms_of(game, counter))
    return False


def arms_of(game: Game, unit: Infantry) -> list[Infantry | Weapon]:
    """The unit itself, if it has firepower of its own, and its working MG and ATR."""
    held = (each for each in game.weapons_of(unit) if firearm_of(each))
    own: list[Infantry | Weapon] = [] if not has_own_firepower(unit) or unit.has(Marker.UNARMED) else [unit]
    return [*own, *(each for each in held if not each.has(Marker.MALFUNCTIONED, Marker.TI))]


def _is_unspent(game: Game, unit: Infantry, arm: Infantry | Weapon) -> bool:
    if unit.side == game.side:
        own_fire = any(unit.serial in each.used for each in unit.activity.volleys)
        spent = own_fire if arm is unit else bool(arm.has(Marker.PREP_FIRE))
    else:
        spent = game.phase != "MPh" and bool(arm.has(Marker.FINAL_FIRE))
    if game.gun_of(unit) and not (unit.side != game.side and unit.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE)):
        return False  # A crew is offered with its Gun, until it can only repeat its own fire (A7.353).
    repeat = unit.side != game.side and bool(arm.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE))
    return not spent and not any(cannot_use(game, unit, [arm.serial], repeat=repeat))


def longest_range(game: Game, firer: Counter) -> float:
    """A range beyond which the firer surely cannot fire. For a gun there is none."""
    if isinstance(firer, Weapon) and (mortar := mortar_figures(firer)):
        return mortar.max_range or math.inf
    unit = game.holder_or_self(firer)
    if isinstance(firer, Crewed) or not isinstance(unit, Infantry) or not (rating := rating_of(unit, game.battle)):
        return math.inf
    firearms = [firearm_of(weapon) for weapon in game.weapons_of(unit)]
    return 2 * max([rating.range, _LATW_REACH, *(each.range for each in firearms if each)])
