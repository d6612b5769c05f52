"""What shelters a target along a line of fire: armor and gunshields (C11.5, D.8)."""

from rules.damage.guns import GUNSHIELD, has_gunshield
from rules.damage.ift import CE, Reading, as_tem, behind_armor
from rules.damage.striking import (
    Once,
    Struck,
    crew_is_exposed,
    looks_out,
    strike_aboard,
    strike_all,
    tell,
    unseat_riders,
)
from rules.fire.effects.kill import facing_of
from rules.fire.line.arcs import FACINGS, in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire, Victim
from rules.units.counters import Gun, Target, Vehicle

__all__ = ["CE", "Once", "Struck", "as_tem", "strike_aboard", "strike_all", "tell", "unseat_riders"]


def gunshield(line: LineOfFire, gun: Gun, tem: int, shield: int = GUNSHIELD) -> int:
    """What a gunshield adds against fire from within the Gun's arc. It is never on top of a TEM (C11.5)."""
    if not has_gunshield(line.game, gun) or not line.range or shield <= tem:
        return 0
    if gun.vca is None and (gun is not line.named or gun.hidden):
        return shield - tem  # Nobody has said how it faces, so it has the benefit of the doubt.
    facing_of(line, gun)  # This asks for a facing that is missing.
    return shield - tem if in_arc(gun.vca or 0, step_between(line.game, gun.hex, line.firer.hex)) else 0


def shows_no_armor(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether the hull or the turret has none on the side that faces the firer."""
    if not vehicle.armored or vehicle.vca is None or not line.range:
        return not vehicle.armored
    known = vehicle.figures.known
    sides = ((known.hull_af, False), (known.turret_af, known.turret != "NT"))
    return any(af and af[FACINGS.index(facing_of(line, vehicle, turret=turret))] == "none" for af, turret in sides)


def has_exposed(line: LineOfFire, vehicle: Vehicle) -> bool:
    """Whether fire that cannot harm its armor could harm anyone aboard."""
    crew = crew_is_exposed(vehicle, shows_no_armor(line, vehicle), line.range == 0 and not line.residual)
    return crew or any(unit.rider or looks_out(unit, vehicle) for unit in line.game.passengers(vehicle))


def struck_by(line: LineOfFire, victim: Victim, reading: Reading, aboard: Reading | None = None) -> Struck:
    """A reading for Infantry becomes one for the Vehicle line, or for an AFV's crew."""
    if not isinstance(victim, Vehicle):
        soft_target = isinstance(victim, Target) and reading.table == "infantry"
        return Struck(victim, reading._replace(table="vehicle-line") if soft_target else reading)
    soft, aboard = shows_no_armor(line, victim), aboard or reading
    if reading.table == "infantry":
        reading = (
            reading._replace(table="vehicle-line") if not victim.armored else aboard if soft else behind_armor(aboard)
        )
    return Struck(victim, reading, aboard, soft=soft, overhead=line.range == 0 and not line.residual)
