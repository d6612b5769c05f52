"""The checks that a vehicle's crew takes (D5)."""

from rules.core.roll_kinds import RollKind
from rules.core.text import bold
from rules.crews.abandoning import abandon
from rules.crews.harm import recall, stun
from rules.engine.events import CrewLost
from rules.engine.play import Play
from rules.morale.checks import pin_check, roll_against_morale, task_check, tell_of_check
from rules.morale.drm import CheckContext
from rules.morale.ift_result import IftResult
from rules.units.counters import Vehicle
from rules.units.markers import HATCHES_SHUT, Marker


def check_for_shock(play: Play, vehicle: Vehicle) -> None:
    if not task_check(play, CheckContext(RollKind.TC, play.game, [play[vehicle]]), "shocked", "C7.41"):
        play.mark(vehicle, Marker.SHOCKED)


def check_immobilization(play: Play, vehicle: Vehicle) -> None:
    """Rolls the crew's Immobilization TC (D5.5)."""
    if not vehicle.figures.has_crew or play[vehicle].has(Marker.RECALLED, *HATCHES_SHUT):
        return
    check = CheckContext(RollKind.IMMOBILIZATION_TC, play.game, [play[vehicle]])
    if not task_check(play, check, "bailed-out", "D5.5"):
        abandon(play, vehicle, "D5.5", under_fire=True)


def check_crew_for_pin(play: Play, vehicle: Vehicle) -> bool:
    """Rolls the crew's PTC, and returns whether it passed or had no need to."""
    return pin_check(play, CheckContext(RollKind.PTC, play.game, [play[vehicle]]), "A7.82")


def strike_crew(play: Play, vehicle: Vehicle, result: IftResult, *, as_infantry: bool) -> None:
    """Applies an IFT result to an exposed crew. A crew with no armor round it suffers as Infantry does (D5.311)."""
    if result is IftResult.PTC:
        check_crew_for_pin(play, vehicle)
    elif result.casualties:
        _crew_casualty(play, vehicle, as_infantry)
    elif result.kind == "MC":
        check = CheckContext(RollKind.MC, play.game, [play[vehicle]], result=result)
        check_crews_morale(play, check, as_infantry=as_infantry)


def check_crews_morale(play: Play, context: CheckContext, *, as_infantry: bool, rule: str = "") -> bool:
    """Rolls the crew's MC, and returns whether it passed."""
    vehicle, check = context.unit, roll_against_morale(play, context)
    assert isinstance(vehicle, Vehicle)
    fails, broken = check.fails_mc, play[vehicle].has(Marker.BROKEN)
    pins = check.barely_passes_mc and not broken
    rule = rule or ("A7.82" if pins else "D5.311" if as_infantry else "D5.34")
    tell_of_check(play, check, "failed" if fails else "pinned" if pins else "held", rule)
    if pins:
        play.mark(vehicle, Marker.PINNED)
    elif check.casualty or (fails and broken):
        _crew_casualty(play, vehicle, as_infantry)
    elif fails and as_infantry:
        break_crew(play, vehicle)
    elif fails:
        stun(play, vehicle)
    return not fails


def break_crew(play: Play, vehicle: Vehicle) -> None:
    """Breaks a crew that has no armor round it. One that is broken already is eliminated (D5.311)."""
    if play[vehicle].has(Marker.BROKEN):
        _crew_casualty(play, vehicle, as_infantry=True)
        return
    play.mark(vehicle, Marker.BROKEN)
    play.say(vehicle, f"The crew of {vehicle} {bold('breaks')}, and must rout out of it in the RtPh.", "D5.311")


def _crew_casualty(play: Play, vehicle: Vehicle, as_infantry: bool) -> None:
    if not as_infantry:
        recall(play, vehicle, "has lost its commander")
        return
    play.emit(CrewLost(play[vehicle]))
    if play[vehicle].crew:
        play.change(vehicle, crew=None, crew_morale=None)
    play.unmark(play.mark(vehicle, Marker.ABANDONED), Marker.CE, Marker.BROKEN, Marker.PINNED, Marker.PAST_STUN)
    play.say(vehicle, f"The crew of {vehicle} is eliminated, which leaves it abandoned.", "D5.311")
