"""Notices of the rules for captured equipment that are left to the players (A21)."""

from rules.core.text import code
from rules.engine.events import Lost, Marked
from rules.engine.play import Play
from rules.units.counters import Vehicle, Weapon
from rules.units.markers import Marker


def tell_of_temporary_crew(play: Play, event: Lost) -> None:
    """A vehicle that is lost and still on the table as a vehicle has changed sides."""
    vehicle = play.get(event.counter)
    if isinstance(vehicle, Vehicle) and vehicle.side != event.counter.side and play.game.battle:
        order = code(f"mark {play.game.label(vehicle)} captured")
        text = f"who mans {vehicle}. {order} gives its weapons their penalty; any limits on its MP are yours to keep."
        play.leave_to_players(vehicle, text, "A21.21", "A21.22")


def tell_of_familiar_weapon(play: Play, event: Marked) -> None:
    weapon = play.get(event.counter)
    if event.marker is not Marker.CAPTURED or not isinstance(weapon, Weapon):
        return
    user = play.game.user_of(weapon)
    if user and (user.nation, weapon.nation) == ("finnish", "russian") and weapon.type.endswith("MG"):
        order = code(f"ruling unmark {play.game.label(weapon)} captured")
        text = f"Finns use a Russian MG with no penalty, but for the LMG in 1939. For that, {order}."
        play.leave_to_players(weapon, text, "A25.75")
