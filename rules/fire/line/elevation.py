"""How far a gun can be raised or lowered (C2.6), and fire across a cliff (B11.31, B11.32)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.core.text import code, plural
from rules.damage.fire_attack import FireAttack
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Counter, Crewed, Vehicle
from rules.units.figures import calibre
from rules.units.markers import Mount

HEAVIEST_OVERHEAD = 40  # No AA gun of more millimetres fires at a higher floor of its own hex.


def too_steep(line: LineOfFire, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    """Why a weapon of a vehicle or Gun cannot point so far up or down."""
    game = line.game
    here, there = game.map.point(firer.hex), game.map.point(line.hex)
    rise = line.rise
    too_heavy = not line.range and weapon == "ma" and calibre(firer.figures.ordnance) > HEAVIEST_OVERHEAD
    if not rise or (rise > 0 and _fires_at_aircraft(firer, weapon) and not too_heavy):
        return
    name, way = f"The {weapon.upper()} of {firer}", "up" if rise > 0 else "down"
    unsure = rise > 0 and isinstance(firer, Vehicle) and weapon != "bmg" and firer.figures.known.aa is None
    remedy = code(f'define "{firer.type}" aa:yes')
    hope = f" If its MA can fire at aircraft, say so: {remedy}." if unsure else ""
    if line.range == 1 and game.ground.hexside(here, there).border == "cliff":
        yield forbidden(f"{name} cannot fire {way} the cliff beside it.{hope}", "B11.32" if rise > 0 else "B11.31")
    elif line.range < abs(rise) and weapon != "aamg" and not (rise > 0 and weapon == "ma" and firer.figures.mortar):
        where = f"{line.location} is {plural(abs(rise), 'level')} {way} at range {line.range}"
        yield forbidden(f"{name} points {way} no more than one level for each hex, and {where}.{hope}", "C2.6")


def plunge(attack: FireAttack, target: Counter) -> int:
    """By how many levels the firer's height above an open-top AFV exceeds the range (D5.311, D6.61)."""
    if not attack.origin:
        return 0
    ground, point = attack.game.ground, attack.game.map.point
    above = ground.level(point(attack.origin)) + attack.origin_floor - ground.level(point(attack.hex)) - attack.range
    open_top = isinstance(target, Vehicle) and target.figures.open_top
    return above if above > 0 and open_top and not attack.indirect else 0


def _fires_at_aircraft(firer: Crewed, weapon: Mount) -> bool:
    """Whether the weapon is capable of AA fire. A CMG can if the MA can."""
    known = firer.figures.known
    return weapon == "aamg" or (weapon != "bmg" and (known.gun_type == "AA" or bool(known.aa)))
