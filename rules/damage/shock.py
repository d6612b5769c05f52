"""Recovery from shock, as a RPh ends (C7.42)."""

from rules.core.roll_kinds import RollKind
from rules.core.text import bold, series
from rules.engine.events import Marked
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import checked
from rules.units.counters import Vehicle
from rules.units.figures import TO_BE_WRECKED
from rules.units.markers import Marker
from rules.units.serial import Serial
from rules.wrecks.creation import wreck


def recover(play: Play) -> list[Step]:
    shaken = [vehicle for vehicle in play.game.every(Vehicle) if vehicle.has(Marker.SHOCKED, Marker.UK)]
    if play.game.battle:
        return [RollForShock(vehicle.serial) for vehicle in shaken]
    if seen := [vehicle for vehicle in shaken if not vehicle.hidden]:
        play.announce(f"Roll for the shock of {series(seen)}, and mark what happens.", "C7.42")
    return []


class RollForShock(Step, frozen=True):
    name = "roll-for-shock"
    serial: Serial

    def resolve(self, play: Play) -> None:
        if isinstance(vehicle := play.game.counters.get(self.serial), Vehicle):
            unconfirmed = vehicle.has(Marker.UK)
            if unconfirmed:
                vehicle.figures.need(*TO_BE_WRECKED)
            roll = play.dice(vehicle)(RollKind.SHOCK, 1)
            needs = 3 if unconfirmed else 2
            result = "recovered" if roll.total <= needs else "killed" if unconfirmed else "unconfirmed"
            check = checked(RollKind.SHOCK, vehicle, roll, needs, result)
            if result == "recovered":
                play.unmark(vehicle, Marker.SHOCKED, Marker.UK)
                play.say(
                    vehicle, f"The crew of {vehicle} comes to: {roll}. It {bold('recovers')}.", "C7.42", outcome=check
                )
            elif unconfirmed:
                play.say(vehicle, f"{vehicle} never stirs: {roll}. The kill is confirmed.", "C7.42", outcome=check)
                wreck(play, vehicle, burn=False, survival=False)
            else:
                play.mark(vehicle, Marker.UK)
                play.say(
                    vehicle,
                    f"{vehicle} is silent: {roll}. It is an {bold('Unconfirmed Kill')}.",
                    "C7.42",
                    outcome=check,
                )


def keep_one_side_of_shock(play: Play, event: Marked) -> None:
    """Keeps only one of Shock and UK on a vehicle.

    They are two sides of one counter, so a new shock starts it again.
    """
    if event.marker in (Marker.SHOCKED, Marker.UK) and event.counter in play:
        play.unmark(event.counter, Marker.UK if event.marker is Marker.SHOCKED else Marker.SHOCKED)
