"""Who may fire what, and when."""

from collections.abc import Iterator

from rules.ammo.benefit import bounding
from rules.board.layout import OFF
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code, series
from rules.crews.readiness import busy, unfit
from rules.engine.game import Game
from rules.units.counters import Vehicle
from rules.units.markers import Marker, Mount


def fire_phases(game: Game, vehicle: Vehicle) -> tuple[Phase, ...]:
    return ("PFPh", "MPh", "AFPh") if vehicle.side == game.side else ("MPh", "DFPh")


def fire_marker(game: Game, vehicle: Vehicle) -> Marker:
    if vehicle.side == game.defender:
        return Marker.FIRST_FIRE if game.phase == "MPh" else Marker.FINAL_FIRE
    return Marker.BOUNDING_FIRE if bounding(game, vehicle) else Marker.PREP_FIRE


def mounted(vehicle: Vehicle, weapon: Mount) -> Mount:
    """The weapon under the name that its markers use."""
    weapons = vehicle.figures.weapons
    weapon = vehicle.figures.ma if weapon == "ma" else weapon
    if weapon not in weapons:
        has = f"It has {series(name.upper() for name in weapons)}." if weapons else "It is unarmed."
        raise Refused(impossible(f"{vehicle} has no {weapon.upper()}. {has}", "D3.7"))
    return weapon


def cannot_fire(game: Game, vehicle: Vehicle, weapon: Mount, intensive: bool) -> Iterator[Refusal]:
    role = "ATTACKER" if vehicle.side == game.side else "DEFENDER"
    yield from game.wrong_phase(f"As the {role}, {vehicle} may fire", None, fire_phases(game, vehicle))
    if vehicle.hex == OFF:
        yield forbidden(f"{vehicle} is off board.")
    yield from unfit(vehicle, "D3.7")
    yield from busy(game, vehicle, work_too=False)
    if fault := vehicle.fault(weapon):
        hope = " It may be repaired in a RPh." if fault == "malfunctioned" else ""
        yield forbidden(f"The {weapon.upper()} of {vehicle} is {fault}.{hope}", "D3.7")
    if game.phase == "PFPh" and vehicle.has(Marker.MOTION):
        yield forbidden(f"{vehicle} is in Motion, so it cannot Prep Fire.", "D2.4")
    yield from _wrong_hatches(vehicle, weapon)
    yield from _other_phase(game, vehicle, weapon)
    if intensive or not done(vehicle, weapon):
        yield from _no_mp_since(game, vehicle, weapon)
    yield from (_no_intensive_fire(game, vehicle, weapon) if intensive else _out_of_shots(game, vehicle, weapon))


def done(vehicle: Vehicle, weapon: Mount) -> bool:
    """Whether the weapon has lost its rate of fire (C2.24)."""
    return any(shot.weapon == weapon and not shot.kept_rof for shot in vehicle.activity.shots)


def _wrong_hatches(vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    if not vehicle.armored:
        return
    open_top = vehicle.figures.open_top
    if not vehicle.exposed and (weapon == "aamg" or (open_top and weapon != "bmg")):
        yield forbidden(f"{vehicle} must be CE to fire its {weapon.upper()}.", "D5.3")
    if vehicle.exposed and weapon in ("ma", "cmg") and not open_top and vehicle.figures.restricted_turret:
        yield forbidden(f"{vehicle} has a restricted turret, and must be BU to fire its {weapon.upper()}.", "D1.321")


def _other_phase(game: Game, vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    """D3.5: all of a vehicle's weapons fire in one phase. The DEFENDER's two count as one."""
    shots = vehicle.activity.shots
    if vehicle.side != game.side or game.phase not in ("MPh", "AFPh"):
        return
    earlier = [shot for shot in shots if shot.phase != game.phase]
    if vehicle.has(Marker.PREP_FIRE) and (earlier or not shots) and not any(s.phase == "MPh" for s in earlier):
        yield forbidden(f"{vehicle} is marked Prep Fire, so it fires no more this turn.", "D.3", "D3.5")
    elif earlier and not (weapon == vehicle.figures.ma and all(s.weapon == weapon and s.kept_rof for s in earlier)):
        text = f"{vehicle} fired in the {earlier[0].phase}. Only a MA that alone fired, and kept its ROF, fires now."
        yield forbidden(text, "D3.5", "D3.32")


def _no_mp_since(game: Game, vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    """C2.24: a weapon's shots in Bounding First Fire are at least 1 MP apart."""
    if vehicle.side != game.side or game.phase != "MPh":
        return
    did = vehicle.activity
    if any(shot.weapon == weapon and shot.phase == "MPh" and did.mp_spent - shot.mp_spent < 1 for shot in did.shots):
        delay = code(f"spend {game.label(vehicle)} 1")
        yield forbidden(f"{vehicle} must spend 1 MP between its shots, if only on Delay: {delay}.", "C2.24", "D3.3")


def _out_of_shots(game: Game, vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    if done(vehicle, weapon):
        risk = not any(cannot_fire(game, vehicle, weapon, intensive=True))
        offer = f" It could risk one more with {code('intensive')}." if risk else ""
        yield forbidden(f"The {weapon.upper()} of {vehicle} has had its shots for this Player Turn.{offer}", "C2.24")


def _no_intensive_fire(game: Game, vehicle: Vehicle, weapon: Mount) -> Iterator[Refusal]:
    if weapon != "ma" or vehicle.figures.no_if:
        yield forbidden(f"The {weapon.upper()} of {vehicle} may not use Intensive Fire.", "C5.6")
    if not done(vehicle, weapon):
        yield forbidden(f"Intensive Fire comes only after {vehicle} has lost its rate of fire.", "C5.6")
    if any(shot.intensive for shot in vehicle.activity.shots):
        yield forbidden(f"{vehicle} has taken its one Intensive Fire shot.", "C5.6")
    if marker := vehicle.has(Marker.PINNED, Marker.FINAL_FIRE):
        yield forbidden(f"{vehicle} is marked {marker}, which bars Intensive Fire.", "C5.6")
    if game.phase == "AFPh":
        yield forbidden("There is no Intensive Fire in the AFPh.", "C5.6")
