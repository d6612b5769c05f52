"""When passengers and Riders may fire, and what being aboard does to their firepower (D6.1, D6.22, D6.63, D6.72)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden, not_built
from rules.core.text import code
from rules.crews.hatches import is_carrier
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.allotment import bogged_just_now, rolling
from rules.movement.vehicles.recall import is_homeward_bound
from rules.units.counters import Counter, Infantry, Vehicle, Weapon
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.weapons import family_of, launcher_of, model_of


def transport_of(game: Game, counter: Counter) -> Vehicle | None:
    """The vehicle that carries the unit, or whoever holds the SW."""
    unit = game.user_of(counter) if isinstance(counter, Weapon) else counter
    return game.vehicle(unit.holder) if isinstance(unit, Infantry) and unit.holder else None


def is_armored_halftrack(vehicle: Vehicle) -> bool:
    """Whether the vehicle is an armored halftrack, or a Carrier, which is treated as one (D6.8)."""
    return vehicle.armored and (vehicle.figures.drive == "halftrack" or is_carrier(vehicle))


def uses_mounted_fire(unit: Infantry, vehicle: Vehicle) -> bool:
    return unit.rider or not is_armored_halftrack(vehicle)


def is_buttoned_up(unit: Infantry, vehicle: Vehicle) -> bool:
    """Whether a passenger is down behind the armor (D6.61, D6.62)."""
    ducks = not vehicle.exposed or unit.has(Marker.PINNED)
    return bool(ducks) and vehicle.armored and not unit.rider


def mounted_halvings(game: Game, unit: Infantry) -> list[str]:
    """The reasons why being aboard halves the unit's firepower, once for each (D2.42, D3.31, D6.1)."""
    if not (vehicle := transport_of(game, unit)):
        return []
    reasons = (
        (uses_mounted_fire(unit, vehicle), "Mounted Fire"),
        (game.phase == "MPh" and unit.side == game.side, "Bounding First Fire"),
        (rolling(vehicle), "not stopped"),
    )
    return [why for applies, why in reasons if applies]


def cannot_fire_from_aboard(game: Game, unit: Infantry, used: Sequence[int]) -> Iterator[Refusal]:
    """Refuses fire by a passenger or Rider, with the weapons that have the serials `used`."""
    vehicle = game.vehicle(unit.holder)
    if not game.battle:
        instead = f"Work out its firepower, and roll the attack with {code('ift')}."
        rule = "D6.22" if unit.rider else "D6.63" if vehicle.armored else "D6.72"
        yield not_built(f"fire by {unit} from aboard a vehicle on an own board", instead, "D6.1", rule, waivable=True)
        return
    if not unit.rider and (state := vehicle.has(*HATCHES_SHUT)) in (Marker.SHOCKED, Marker.UK):
        yield forbidden(f"{vehicle} is {state}, and so are its passengers.", "C7.42")
    for serial in used:
        if serial != unit.serial:
            yield from _no_such_weapon(game, unit, game.counters.get(serial))
    if unit.side == game.side:
        yield from _not_in_this_phase(game, unit, vehicle)


def _no_such_weapon(game: Game, unit: Infantry, weapon: Counter | None) -> Iterator[Refusal]:
    """Refuses a SW that cannot be used from aboard. A weapon with no counter is a PF."""
    sw = weapon if isinstance(weapon, Weapon) else None
    launcher = sw and launcher_of(sw, game.month)
    if unit.rider:
        yield forbidden(f"{unit} is a Rider, and uses no SW.", "D6.22")
    elif not sw or (launcher and launcher.backblast):
        instead = f"Roll for the shot with {code('roll')}, and report it with {code('tokill')} or {code('ift')}."
        yield not_built(f"Desperation, which {unit} needs aboard a vehicle,", instead, "D6.1", "C13.81", waivable=True)
    elif not launcher and family_of(model_of(sw)) not in ("LMG", "DC"):
        yield forbidden(f"A passenger may use a LMG, a PIAT or a Thrown DC, and so not {sw}.", "D6.1")


def _not_in_this_phase(game: Game, unit: Infantry, vehicle: Vehicle) -> Iterator[Refusal]:
    """The ATTACKER's vehicle and all who are aboard it fire in one phase (D.3, D3.31, D3.5)."""
    if game.phase == "PFPh" and vehicle.has(Marker.MOTION):
        yield forbidden(f"{vehicle} is in Motion, so nobody aboard Prep Fires.", "D2.4")
    if game.phase in ("PFPh", "MPh") and is_homeward_bound(game, vehicle) and not vehicle.activity.move_over:
        yield forbidden(f"{vehicle} is Recalled, so {unit} must get off, and does not fire from it first.", "D5.341")
    earlier = {shot.phase for shot in vehicle.activity.shots} | fire_phases_aboard(game, vehicle)
    if game.phase == "MPh" and vehicle.has(Marker.PREP_FIRE):
        earlier.add("PFPh")
    if phases := sorted(earlier - {game.phase}):
        text = f"{vehicle} or those aboard it fired in the {phases[0]}, so {unit} had to fire then."
        yield forbidden(text, "D.3" if phases[0] == "PFPh" else "D3.31", "D3.5")
    if game.phase != "MPh":
        return
    yield from bogged_just_now(game, vehicle)
    if unit.activity.mf_spent:
        yield forbidden(f"{unit} has boarded in this MPh, and may not both move and fire in it.", "D6.5")
    elif vehicle.activity.move_over:
        yield forbidden(f"The MPh of {vehicle} is over, so {unit} fires no more until the AFPh.", "D3.3", "A4.2")


def fire_phases_aboard(game: Game, vehicle: Counter) -> set[str]:
    """The phases of this Player Turn in which the vehicle's passengers and Riders have fired from it."""
    never_walked = (unit for unit in game.passengers(vehicle) if not unit.activity.path)
    return {volley.phase for unit in never_walked for volley in unit.activity.volleys}


def mark_transport(play: Play, unit: Infantry) -> None:
    """Marks the ATTACKER's vehicle when somebody fires from it in the PFPh or the MPh (D.3, D7.1)."""
    game = play.game
    if unit.holder and game.battle and unit.side == game.side and game.phase in ("PFPh", "MPh"):
        play.mark(game.vehicle(unit.holder), Marker.PREP_FIRE if game.phase == "PFPh" else Marker.BOUNDING_FIRE)
