"""What shelters a target from an attack: armor and gunshields (C11.5, D.8)."""

from rules.damage.fire_attack import FireAttack, Victim, with_fuel_tanks
from rules.damage.guns import GUNSHIELD, has_gunshield
from rules.damage.ift import IftAttack, behind_armor
from rules.damage.ift_targets import (
    IftTarget,
    crew_is_exposed,
    passenger_is_exposed,
)
from rules.fire.effects.kill import facing_of
from rules.fire.line.arcs import FACINGS, in_arc, step_between
from rules.fire.line.elevation import plunge
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Gun, Target, Vehicle


def gunshield(line: LineOfFire, gun: Gun, tem: int, shield: int = GUNSHIELD) -> int:
    """What a gunshield adds against fire from within the Gun's arc. It is never on top of a TEM (C11.5)."""
    if not has_gunshield(line.game, gun) or not line.range or shield <= tem:
        return 0
    if gun.vca is None and (gun is not line.named or gun.hidden):
        return shield - tem  # Nobody has said how it faces, so it has the benefit of the doubt.
    facing_of(line.game, gun, line.firer.hex)  # This asks for a facing that is missing.
    return shield - tem if in_arc(gun.vca or 0, step_between(line.game, gun.hex, line.firer.hex)) else 0


def _bare_aspects(attack: FireAttack, vehicle: Vehicle) -> list[bool]:
    """For the hull and the turret, whether the fire meets no armor there (D5.311)."""
    if not vehicle.armored or plunge(attack, vehicle):
        return [True, True]
    if vehicle.vca is None or not (origin := attack.origin) or not attack.range:
        return [False, False]
    known = vehicle.figures.known
    sides = ((known.hull_af, False), (known.turret_af, known.turret != "NT"))
    return [
        bool(af and af[FACINGS.index(facing_of(attack.game, vehicle, origin, turret=turret))] == "none")
        for af, turret in sides
    ]


def has_exposed(attack: FireAttack, vehicle: Vehicle) -> bool:
    """Whether fire on the IFT could harm the vehicle, or anyone aboard."""
    bare, overhead = _bare_aspects(attack, vehicle), _overhead(attack)
    passengers = attack.game.passengers(vehicle)
    return (
        any(bare)
        or crew_is_exposed(vehicle, False, overhead)
        or any(passenger_is_exposed(unit, vehicle, False, overhead) for unit in passengers)
    )


def _only_riders(attack: FireAttack, vehicle: Vehicle) -> bool:
    """Whether the vehicle has Riders, and nobody else is exposed."""
    overhead = _overhead(attack)
    exposed = [unit for unit in attack.game.passengers(vehicle) if passenger_is_exposed(unit, vehicle, False, overhead)]
    return bool(exposed) and all(unit.rider for unit in exposed) and not crew_is_exposed(vehicle, False, overhead)


def _overhead(attack: FireAttack) -> bool:
    return attack.origin is not None and attack.range == 0


def ift_target(attack: FireAttack, victim: Victim, ift_attack: IftAttack, aboard: IftAttack | None = None) -> IftTarget:
    """The victim with the attack that falls on it: on the Vehicle line (A7.308, A9.6), or on an AFV's crew (A7.307), if
    it is not Infantry.
    """
    if not isinstance(victim, Vehicle):
        ift_attack = with_fuel_tanks(attack.game, victim, ift_attack)
        soft_target = isinstance(victim, Target) and ift_attack.table == "infantry"
        return IftTarget(victim, ift_attack._replace(table="vehicle-line") if soft_target else ift_attack)
    bare, aboard = _bare_aspects(attack, victim), aboard or ift_attack
    if levels := plunge(attack, victim):
        aboard = behind_armor(aboard, levels)
    if ift_attack.table == "infantry":
        soft_kill = ift_attack._replace(table="vehicle-line", hull_down=attack.hull_down(victim))
        if any(bare) and not all(bare):  # D1.22
            soft_kill = soft_kill._replace(armored="turret" if bare[0] else "hull")
        ift_attack = soft_kill if any(bare) else aboard if _only_riders(attack, victim) else behind_armor(aboard)
    return IftTarget(victim, ift_attack, aboard, soft=any(bare), overhead=_overhead(attack))
