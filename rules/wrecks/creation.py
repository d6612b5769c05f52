"""D10.1: how a vehicle becomes a wreck, and who gets out."""

from rules.core.text import series
from rules.crews.harm import bail_out
from rules.engine.play import Play
from rules.movement.passengers import get_out
from rules.setup.marking import FAULTS
from rules.units.catalogue import Catalogue
from rules.units.counters import Counter
from rules.units.figures import VehicleType

_KEPT_BY_A_WRECK = frozenset({"dug-in", "disabled", "scrounged", "captured", *FAULTS})

TO_BE_WRECKED = ("armor", "cs_kind", "leaves", "gun", "mgs")  # the figures that it takes


def destroy(play: Play, target: Counter, *, burn: bool, survival: bool = True) -> None:
    """Eliminates a vehicle or dump, or sets a wreck alight."""
    target = play[target]
    if target.kind == "wreck":
        play.note(play.mark(target, "burning"), set_alight=True)
        play.say(f"The wreck of {target} catches fire: place a Blaze on it.", "D10.1", "B25.14")
    elif target.supply and burn:
        target = play.reveal(target)
        _lose_all_aboard(play, target)
        play.remove(target)
        play.blasts.append(target)
    elif target.kind == "dump":
        play.remove(target)
        play.say(f"{target} is destroyed, without exploding.", "E10.6")
    else:
        _announce(play, target, burn)
        if survival and not burn:
            _roll_for_survival(play, target)
        else:
            _lose_all_aboard(play, target)
        _flip(play, target, burn)


def write_off(play: Play, vehicle: Counter, *rules: str) -> None:
    """Flips a vehicle that nothing has hit, so whoever is aboard just gets out."""
    vehicle = play[vehicle]
    _announce(play, vehicle, False, *rules)
    if _crew_aboard(vehicle):
        play.say(f"{bail_out(play, vehicle)} climbs out.")
    for passenger in play.game.held_by(vehicle):
        get_out(play, passenger, vehicle)
    _flip(play, vehicle, burn=False)


def closest_wreck(type: VehicleType, catalogue: Catalogue) -> VehicleType | None:
    """The counter whose wreck side best stands in for a two-sided one."""

    def unlikeness(other: VehicleType) -> tuple[bool, float]:
        foreign = other.given.get("nation") != type.given.get("nation")
        return other.given.get("salvage") != type.given.get("salvage"), abs(other.weight - type.weight) + foreign

    known = [other for other in catalogue if {"weight", "armor"} <= other.given.keys()]
    fit = [other for other in known if other.given.get("leaves") == "own" and other.armored == type.armored]
    return min(fit, key=unlikeness, default=None) if "weight" in type.given else None


def _announce(play: Play, vehicle: Counter, burn: bool, *rules: str) -> None:
    leaves = vehicle.figures["leaves"]
    if leaves == "none":
        fate = "is destroyed. It has no wreck side, so nothing remains" + (", not even a Blaze" if burn else "")
    else:
        fate = f"brews up in {vehicle.hex}: a burning wreck" if burn else f"is a wreck in {vehicle.hex}"
    play.say(f"{vehicle} {fate}.", *rules, "D10.1", *["B25.14"] * (burn and leaves != "none"))
    if leaves == "substitute" and (stand_in := closest_wreck(vehicle.figures, play.library)):
        play.say(f"Its counter has two live sides. On cardboard, use the wreck of a {stand_in.name}.", "D10.1")
    if vehicle.supply:
        play.say(f"The ammunition aboard {vehicle} is lost, without exploding.", "E10.4")


def _flip(play: Play, vehicle: Counter, burn: bool) -> None:
    if vehicle.figures["leaves"] == "none":
        play.remove(vehicle)
        return
    markers = vehicle.markers & _KEPT_BY_A_WRECK | ({"burning"} if burn else set())
    play.change(vehicle, kind="wreck", markers=markers, tca=vehicle.vca, supply=None)
    play.note(vehicle, set_alight=burn, under_way=False, stays_in_motion=False, supplies=())


def _roll_for_survival(play: Play, vehicle: Counter) -> None:
    def survives(who: object, drm: int, *rules: str) -> bool:
        roll, cs = play.dice(vehicle)("survival", 2), int(vehicle.figures["cs"])
        lives = roll.total + drm <= cs
        play.say(f"Survival of {who}: {roll.modified(drm)}, against {cs}. {'Safe' if lives else 'Lost'}.", *rules)
        return lives

    if _crew_aboard(vehicle):
        shaken = bool(vehicle.has("broken", "shocked", "stunned"))
        earlier_stun = bool(vehicle.has("stun+1")) and not vehicle.has("stunned")
        if survives(f"the crew of {vehicle}", shaken + earlier_stun, "D5.6"):
            play.say(f"{bail_out(play, vehicle)} tumbles out into {vehicle.hex}.")
    for passenger in play.game.held_by(vehicle):
        if survives(passenger, bool(passenger.has("broken")), "D6.9"):
            get_out(play, passenger, vehicle)
        else:
            _perish(play, passenger)


def _crew_aboard(vehicle: Counter) -> bool:
    return vehicle.figures.has_crew and not vehicle.has("abandoned")


def _lose_all_aboard(play: Play, vehicle: Counter) -> None:
    passengers = play.game.held_by(vehicle)
    crew = ["its crew"] * (vehicle.kind == "vehicle" and _crew_aboard(vehicle))
    if crew or passengers:
        play.say(f"Nobody gets out of {vehicle}: it takes {series([*crew, *passengers])} with it.", "D10.1", "D5.6")
    for passenger in passengers:
        _perish(play, passenger)


def _perish(play: Play, passenger: Counter) -> None:
    for counter in (*play.carried(passenger), passenger):
        play.remove(counter)
