"""What shelters a target along a line of fire: armor and gunshields (C11.5, D.8)."""

from rules.damage.guns import GUNSHIELD, has_gunshield
from rules.damage.ift import IftAttack, behind_armor
from rules.damage.striking import (
    IftTarget,
    crew_is_exposed,
    passenger_is_exposed,
)
from rules.fire.effects.kill import facing_of
from rules.fire.line.arcs import FACINGS, in_arc, step_between
from rules.fire.line.elevation import plunge
from rules.fire.line.line_of_fire import LineOfFire, Victim
from rules.units.counters import Gun, Target, Vehicle


def gunshield(line: LineOfFire, gun: Gun, tem: int, shield: int = GUNSHIELD) -> int:
    """What a gunshield adds against fire from within the Gun's arc. It is never on top of a TEM (C11.5)."""
    if not has_gunshield(line.game, gun) or not line.range or shield <= tem:
        return 0
    if gun.vca is None and (gun is not line.named or gun.hidden):
        return shield - tem  # Nobody has said how it faces, so it has the benefit of the doubt.
    facing_of(line, gun)  # This asks for a facing that is missing.
    return shield - tem if in_arc(gun.vca or 0, step_between(line.game, gun.hex, line.firer.hex)) else 0


def _bare_aspects(line: LineOfFire, vehicle: Vehicle) -> list[bool]:
    """For the hull and the turret, whether the fire meets no armor there (D5.311)."""
    if not vehicle.armored or plunge(line, vehicle):
        return [True, True]
    if vehicle.vca is None or not line.range:
        return [False, False]
    known = vehicle.figures.known
    sides = ((known.hull_af, False), (known.turret_af, known.turret != "NT"))
    return [bool(af and af[FACINGS.index(facing_of(line, vehicle, turret=turret))] == "none") for af, turret in sides]


def has_exposed(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether fire on the IFT could harm the vehicle, or anyone aboard."""
    bare, overhead = _bare_aspects(line, vehicle), _overhead(line)
    passengers = line.game.passengers(vehicle)
    return (
        all(bare)
        or crew_is_exposed(vehicle, any(bare), overhead)
        or any(passenger_is_exposed(unit, vehicle, any(bare), overhead) for unit in passengers)
    )


def _overhead(line: LineOfFire) -> bool:
    return line.range == 0 and not line.residual


def ift_target(line: LineOfFire, victim: Victim, ift_attack: IftAttack, aboard: IftAttack | None = None) -> IftTarget:
    """The victim with the attack that falls on it: on the Vehicle line (A7.308, A9.6), or on an AFV's crew (A7.307), if
    it is not Infantry.
    """
    if not isinstance(victim, Vehicle):
        soft_target = isinstance(victim, Target) and ift_attack.table == "infantry"
        return IftTarget(victim, ift_attack._replace(table="vehicle-line") if soft_target else ift_attack)
    bare, aboard = _bare_aspects(line, victim), aboard or ift_attack
    if levels := plunge(line, victim):
        aboard = behind_armor(aboard, levels)
    if ift_attack.table == "infantry":
        soft_kill = ift_attack._replace(table="vehicle-line", hull_down=line.hull_down(victim))
        ift_attack = soft_kill if all(bare) else aboard if any(bare) else behind_armor(aboard)
    return IftTarget(victim, ift_attack, aboard, soft=any(bare), overhead=_overhead(line))
