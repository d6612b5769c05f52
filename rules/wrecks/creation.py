"""D10.1: how a vehicle becomes a wreck, and who gets out."""

from msgspec.structs import asdict, replace

from rules.core.modifiers import in_brackets, total
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.crews.abandoning import bail_out
from rules.engine.drm import RollContext, gather
from rules.engine.events import CounterEvent, Lost
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became, checked, lost
from rules.morale.prisoners import lose_with_a_vehicle, prisoners_of
from rules.movement.passengers import get_out, step_back
from rules.units.catalogue import Catalogue
from rules.units.counters import Counter, Infantry, Prisoner, Vehicle, Wreck
from rules.units.figures import TO_BE_WRECKED
from rules.units.markers import Marker
from rules.units.vehicle_type import VehicleType
from rules.wrecks.drm import SURVIVAL_DRM


def wreck(play: Play, vehicle: Vehicle, *, burn: bool, survival: bool = True) -> None:
    vehicle = play[vehicle]
    _announce(play, vehicle, burn)
    if survival and not burn:
        _roll_for_survival(play, vehicle)
    else:
        lose_all_aboard(play, vehicle)
    _flip(play, vehicle, burn)


def set_alight(play: Play, wreck: Wreck) -> None:
    play.record(play.mark(wreck, Marker.BURNING), set_alight=True)
    play.say(wreck, f"The wreck of {wreck} catches fire: place a Blaze on it.", "D10.1", "B25.14")


def write_off(play: Play, vehicle: Vehicle, *rules: str) -> None:
    """Flips a vehicle that nothing has hit, so whoever is aboard just gets out."""
    vehicle = play[vehicle]
    _announce(play, vehicle, False, *rules)
    if _crew_aboard(vehicle):
        play.say(vehicle, f"{_crew_gets_out(play, vehicle)} climbs out.")
    for passenger in play.game.passengers(vehicle):
        get_out(play, passenger, vehicle)
    _flip(play, vehicle, burn=False)


def give_up_if_useless(play: Play, event: CounterEvent) -> None:
    """Wrecks an Immobilized vehicle that is unarmed, unarmored and empty (D8.1), but for an Ammo Vehicle (E10.4)."""
    vehicle = play.get(event.counter)
    if not isinstance(vehicle, Vehicle) or not vehicle.has(Marker.IMMOBILIZED) or vehicle.figures.lacks(*TO_BE_WRECKED):
        return
    laden = vehicle.supply or vehicle.towing or play.game.passengers(vehicle)
    if not (vehicle.armored or vehicle.figures.weapons or laden):
        play.say(vehicle, f"Immobilized, unarmed, unarmored and empty, {vehicle} is of no more use.", "D8.1")
        write_off(play, vehicle)


def lose_all_aboard(play: Play, vehicle: Vehicle) -> None:
    passengers = _all_aboard(play.game, vehicle)
    if lost := ["its crew", *passengers] if _crew_aboard(vehicle) else passengers:
        text = f"Nobody gets out of {vehicle}: it takes {series(lost)} with it."
        play.say(vehicle, text, "D10.1", "D5.6", outcome=None if passengers else became(vehicle, "nobody-out"))
    for passenger in passengers:
        _perish(play, passenger)


def closest_wreck(type: VehicleType, catalogue: Catalogue) -> VehicleType | None:
    """The counter whose wreck side best stands in for a two-sided one."""

    def unlikeness(other: VehicleType) -> tuple[bool, float]:
        foreign = other.known.nation != type.known.nation
        return other.known.salvage != type.known.salvage, abs(other.weight - type.weight) + foreign

    known = [other for other in catalogue if not other.lacks("weight", "armor")]
    fit = [other for other in known if other.known.leaves == "own" and other.armored == type.armored]
    return None if type.lacks("weight") else min(fit, key=unlikeness, default=None)


def _announce(play: Play, vehicle: Vehicle, burn: bool, *rules: str) -> None:
    leaves = vehicle.figures.leaves
    if leaves == "none":
        blaze = ", not even a Blaze" if burn else ""
        play.say(
            vehicle,
            f"{vehicle} is destroyed. It has no wreck side, so nothing remains{blaze}.",
            *rules,
            "D10.1",
            outcome=lost(vehicle, "destroyed"),
        )
    elif burn:
        play.say(
            vehicle,
            f"{vehicle} brews up in {vehicle.hex}: a burning wreck.",
            *rules,
            "D10.1",
            "B25.14",
            outcome=lost(vehicle, "burnt"),
        )
    else:
        play.say(vehicle, f"{vehicle} is a wreck in {vehicle.hex}.", *rules, "D10.1", outcome=lost(vehicle, "wrecked"))
    if leaves == "substitute" and (stand_in := closest_wreck(vehicle.figures, play.library)):
        play.say(
            vehicle,
            f"Its counter has two live sides. On cardboard, use the wreck of a {stand_in}.",
            "D10.1",
            kind="ledger",
        )
    if vehicle.supply:
        play.say(vehicle, f"The ammunition aboard {vehicle} is lost, without exploding.", "E10.4")


def _flip(play: Play, vehicle: Vehicle, burn: bool) -> None:
    vehicle = play[vehicle]
    for boarder in play.game.loaded_on(vehicle):
        step_back(play, boarder)
    if vehicle.figures.leaves == "none":
        play.remove(vehicle)
        return
    did = vehicle.activity
    was_in_motion = did.was_in_motion or (play.game.phase == "MPh" and Marker.MOTION in vehicle.markers)
    did = replace(
        did, set_alight=burn, was_in_motion=was_in_motion, under_way=False, stays_in_motion=False, supplies=()
    )
    markers = frozenset(marker for marker in vehicle.markers if Wreck.kind in marker.bearers)
    kept = {name: value for name, value in asdict(vehicle).items() if name in Wreck.__struct_fields__}
    wreck = play.swap(
        replace(
            Wreck(**kept), markers=markers, tca=vehicle.vca, acquired=None, sa_acquired=None, sighted=None, activity=did
        )
    )
    play.emit(Lost(vehicle))
    if burn:
        play.mark(wreck, Marker.BURNING)


def _roll_for_survival(play: Play, vehicle: Vehicle) -> None:
    def survives(unit: Counter, rule: str) -> bool:
        modifiers = gather(SURVIVAL_DRM, RollContext(RollKind.SURVIVAL, play.game, [unit]))
        cs, who = vehicle.figures.cs, f"the crew of {unit}" if isinstance(unit, Vehicle) else unit
        roll = play.dice(vehicle)(RollKind.SURVIVAL, 2)
        lives = roll.total + total(modifiers) <= cs
        sum_shown = f"{roll.modified(total(modifiers))}{in_brackets(modifiers)}"
        check = checked(RollKind.SURVIVAL, unit, roll, cs - total(modifiers), "safe" if lives else "lost")
        play.say(
            vehicle,
            f"Survival of {who}: {sum_shown}, against {cs}. {'Safe' if lives else 'Lost'}.",
            rule,
            outcome=check,
        )
        return lives

    if _crew_aboard(vehicle) and survives(vehicle, "D5.6"):
        play.say(vehicle, f"{_crew_gets_out(play, vehicle, under_fire=True)} tumbles out into {vehicle.hex}.")
    for passenger in _all_aboard(play.game, vehicle):
        if not survives(passenger, "D6.9"):
            _perish(play, passenger)
        elif isinstance(passenger, Infantry):
            get_out(play, passenger, vehicle, hazardous=True)


def _all_aboard(game: Game, vehicle: Vehicle) -> list[Infantry | Prisoner]:
    """The passengers and Riders, and then the prisoners who ride with them (A20.51)."""
    units = game.passengers(vehicle)
    return [*units, *(prisoner for guard in units for prisoner in prisoners_of(game, guard))]


def _crew_gets_out(play: Play, vehicle: Vehicle, *, under_fire: bool = False) -> Infantry:
    """The crew leaves a vehicle that is about to be flipped, which is then worth less to the enemy (A26.212)."""
    crew = bail_out(play, vehicle, under_fire=under_fire)
    play.change(vehicle, markers=play[vehicle].markers | {Marker.ABANDONED})
    return crew


def _crew_aboard(vehicle: Vehicle) -> bool:
    return vehicle.figures.has_crew and not vehicle.has(Marker.ABANDONED)


def _perish(play: Play, passenger: Infantry | Prisoner) -> None:
    if isinstance(passenger, Prisoner):
        lose_with_a_vehicle(play, passenger)
        return
    for counter in (*play.carried(passenger), passenger):
        play.remove(counter)
