"""The checks that a vehicle's crew takes (D5)."""

from collections.abc import Sequence

from rules.core.dice import Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.text import bold
from rules.crews.abandoning import abandon
from rules.crews.harm import recall, stun
from rules.engine.play import Play
from rules.morale.results import mc_drm
from rules.morale.snipers import tell_of_sniper
from rules.units.counters import Vehicle
from rules.units.markers import HATCHES_SHUT, Marker
from rules.units.nations import crew_morale


def roll_for_crew(play: Play, vehicle: Vehicle, name: str, modifiers: Sequence[Modifier] = ()) -> tuple[Roll, int, str]:
    """Gives the DR, by how much it is above the crew's morale, and the sum in words."""
    drm = [*modifiers, *([Modifier(+1, "stunned before")] if play[vehicle].has(Marker.PAST_STUN) else [])]
    roll, morale = play.dice(vehicle)(name, 2), crew_morale(vehicle)
    sums = f"{name} for the crew of {vehicle}: {roll.modified(total(drm))}{in_brackets(drm)}, against {morale}."
    return roll, roll.total + total(drm) - morale, sums


def _fails(play: Play, vehicle: Vehicle, name: str, failure: str, rule: str, drm: Sequence[Modifier] = ()) -> bool:
    roll, over, sums = roll_for_crew(play, vehicle, name, drm)
    play.say(vehicle, f"{sums} {failure if over > 0 else 'It holds.'}", rule)
    tell_of_sniper(play, roll, vehicle.side)
    return over > 0


def check_for_shock(play: Play, vehicle: Vehicle) -> None:
    if _fails(play, vehicle, "Task check", f"It is {bold('shocked')}.", "C7.41"):
        play.mark(vehicle, Marker.SHOCKED)


def check_immobilization(play: Play, vehicle: Vehicle) -> None:
    """D5.5"""
    if not vehicle.figures.has_crew or play[vehicle].has(Marker.RECALLED, *HATCHES_SHUT):
        return
    if _fails(play, vehicle, "Immobilization check", "It bails out.", "D5.5"):
        abandon(play, vehicle, "D5.5", under_fire=True)


def check_crew_for_pin(play: Play, vehicle: Vehicle, drm: Sequence[Modifier] = ()) -> bool:
    """Gives whether it passed, or had no need to."""
    if play[vehicle].has(Marker.PINNED, Marker.BROKEN):
        return True
    if fails := _fails(play, vehicle, "PTC", f"It is {bold('pinned')}.", "A7.82", drm):
        play.mark(vehicle, Marker.PINNED)
    return not fails


def strike_crew(play: Play, vehicle: Vehicle, result: str, *, as_infantry: bool) -> None:
    """An IFT result on an exposed crew. With no armor round it, it suffers as Infantry does (D5.311)."""
    if result == "PTC":
        check_crew_for_pin(play, vehicle)
    elif "K" in result:
        _crew_casualty(play, vehicle, as_infantry)
    elif result != "none":
        check_crews_morale(play, vehicle, mc_drm(result), as_infantry=as_infantry)


def check_crews_morale(
    play: Play, vehicle: Vehicle, drm: Sequence[Modifier], *, as_infantry: bool, rule: str = ""
) -> bool:
    """Gives whether it passed."""
    roll, over, sums = roll_for_crew(play, vehicle, "Morale check", drm)
    fails, broken = over > 0 or roll.total == 12, play[vehicle].has(Marker.BROKEN)
    pins = over == 0 and not (fails or broken)
    words = "It fails." if fails else f"It is {bold('pinned')}." if pins else "It holds."
    play.say(vehicle, f"{sums} {words}", rule or ("A7.82" if pins else "D5.311" if as_infantry else "D5.34"))
    tell_of_sniper(play, roll, vehicle.side)
    if pins:
        play.mark(vehicle, Marker.PINNED)
    elif roll.total == 12 or (fails and broken):
        _crew_casualty(play, vehicle, as_infantry)
    elif fails and as_infantry:
        play.mark(vehicle, Marker.BROKEN)
        play.say(vehicle, f"The crew of {vehicle} {bold('breaks')}, and must rout out of it in the RtPh.", "D5.311")
    elif fails:
        stun(play, vehicle)
    return not fails


def _crew_casualty(play: Play, vehicle: Vehicle, as_infantry: bool) -> None:
    if not as_infantry:
        recall(play, vehicle, "has lost its commander")
        return
    play.unmark(play.mark(vehicle, Marker.ABANDONED), Marker.CE, Marker.BROKEN, Marker.PINNED, Marker.PAST_STUN)
    play.say(vehicle, f"The crew of {vehicle} is eliminated, which leaves it abandoned.", "D5.311")
