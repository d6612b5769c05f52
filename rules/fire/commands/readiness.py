"""Whether a counter has anything left to fire, whatever the target."""

from contextlib import suppress

from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fire.firer.limits import cannot_fire, done, fire_phases
from rules.fire.firer.usage import cannot_use
from rules.fire.ordnance.latw import is_latw
from rules.units.counters import Counter, Crewed, Infantry, Weapon
from rules.units.markers import FIRE_MARKERS, Marker
from rules.units.ratings import rating_of
from rules.units.weapons import firearm_of


def may_fire(game: Game, counter: Counter) -> bool:
    """Whether it has a weapon that could fire now, without trying any target."""
    if game.phase not in fire_phases(game, counter):
        return False
    with suppress(Refused):
        if isinstance(counter, Crewed):
            tries = ((weapon, weapon == "ma" and done(counter, weapon)) for weapon in counter.figures.weapons)
            return any(not any(cannot_fire(game, counter, *each)) for each in tries)
        if isinstance(counter, Weapon):  # A MG is offered with whoever holds it.
            return bool(counter.holder) and is_latw(counter) and not counter.has(Marker.MALFUNCTIONED, *FIRE_MARKERS)
        if isinstance(counter, Infantry) and rating_of(counter, game.battle) and not game.gun_of(counter):
            return counter.hex != OFF and bool(arms_left(game, counter))
    return False


def arms_left(game: Game, unit: Infantry) -> list[Infantry | Weapon]:
    """The most that it could still fire: its MG first, and then its own firepower."""
    spent = (Marker.PREP_FIRE, *(() if game.phase == "MPh" else (Marker.FINAL_FIRE,)))
    held = (each for each in game.weapons_of(unit) if not is_latw(each))
    mgs = [each for each in held if firearm_of(each) and not each.has(Marker.MALFUNCTIONED, Marker.TI, *spent)]
    fired = (
        unit.has(Marker.FINAL_FIRE)
        if unit.side != game.side
        else any(unit.serial in v.used for v in unit.activity.volleys)
    )
    own = [] if unit.type == "leader" or unit.has(Marker.UNARMED) or (fired and game.phase != "MPh") else [unit]
    arms: list[Infantry | Weapon] = []
    wanted: list[Infantry | Weapon] = [*mgs, *own]
    for each in wanted:
        taken = [*arms, each]
        repeat = unit.side != game.side and all(arm.has(Marker.FIRST_FIRE, Marker.FINAL_FIRE) for arm in taken)
        if not any(cannot_use(game, unit, [arm.serial for arm in taken], repeat=repeat)):
            arms.append(each)
    return sorted(arms, key=lambda each: isinstance(each, Weapon))
