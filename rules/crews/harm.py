"""Harm that leaves a vehicle in play: stun, Recall, immobilization and a disabled weapon."""

from rules.core.text import code
from rules.engine.events import Marked
from rules.engine.play import Play
from rules.engine.telling import became
from rules.units.counters import Armed, Gun, Infantry, Vehicle
from rules.units.markers import DISABLED, HATCHES_SHUT, MALFUNCTIONED, Marker, Mount


def need_stun_figures(vehicle: Vehicle) -> None:
    if vehicle.figures.may_be_one_man:
        vehicle.figures.need("turret")


def stun(play: Play, vehicle: Vehicle) -> None:
    if play[vehicle].has(Marker.PAST_STUN):
        recall(play, vehicle, "is stunned a second time", "D5.342")
    elif vehicle.figures.one_man_turret:
        recall(play, vehicle, "is stunned, and has a one-man turret", "D1.322")
    else:
        play.mark(vehicle, Marker.STUNNED, Marker.PAST_STUN)
        play.say(
            vehicle,
            f"{vehicle} is stunned until the Player Turn ends, and keeps a +1 after that.",
            "D5.34",
            outcome=became(vehicle, "stunned"),
        )


def recall(play: Play, vehicle: Vehicle, why: str, *rules: str) -> None:
    play.mark(vehicle, Marker.RECALLED, Marker.STUNNED, Marker.PAST_STUN)
    text = f"{vehicle} {why}: Recalled. It is stunned for now, and must then leave the map."
    play.say(vehicle, text, *rules, "D5.341", outcome=became(vehicle, "recalled"))


def immobilize(play: Play, vehicle: Vehicle, *, remind: bool = True) -> None:
    if play[vehicle].has(Marker.IMMOBILIZED):
        return
    vehicle = play.mark(vehicle, Marker.IMMOBILIZED)
    crewed = vehicle.figures.known.cs_kind in ("crew", "red")
    exempt = not remind or vehicle.has(Marker.RECALLED, *HATCHES_SHUT) or play.game.phase == "setup"
    if crewed and not exempt:
        check, leave = (code(each.format(play.game.label(vehicle))) for each in ("check {} tc", "abandon {} forced"))
        text = f"if an attack did this, the crew of {vehicle} takes a task check: {check}, and on a failure {leave}."
        play.leave_to_players(vehicle, text, "D5.5")
    if vehicle.supply:
        play.say(vehicle, f"{vehicle} stays in play, and goes on supplying from where it stands.", "E10.4")


def disable(play: Play, armed: Armed, weapon: Mount) -> None:
    armed = play.mark(play.unmark(armed, MALFUNCTIONED[weapon]), DISABLED[weapon])
    if isinstance(armed, Gun):
        play.say(armed, f"{armed} is beyond repair, and is removed.", "C2.28")
        play.remove(armed)
    if not isinstance(armed, Vehicle) or armed.has(Marker.ABANDONED, Marker.RECALLED):
        return
    guns = [each for each in armed.figures.weapons if each in (armed.figures.ma, "sa")]
    disarmed = weapon in guns and all(armed.fault(each) == "disabled" for each in guns)
    if disarmed and not (armed.figures.pp or armed.figures.known.tow):
        recall(play, armed, "has lost its MA", "D3.7")


def free_broken_infantry(play: Play, event: Marked) -> None:
    """Takes TI, Pin, CX and Assault Movement off Infantry that breaks (A4.8, A4.51, A4.61)."""
    unit = play.get(event.counter)
    if event.marker is not Marker.BROKEN or not isinstance(unit, Infantry):
        return
    if lost := event.counter.has(Marker.TI, Marker.PINNED):
        play.say(
            play.unmark(unit, Marker.TI, Marker.PINNED),
            f"Broken, {unit} is no longer {'TI' if lost is Marker.TI else lost}.",
            "A4.8",
            kind="ledger",
        )
    play.record(play.unmark(unit, Marker.CX), assault=False)
