"""Notices of the rules for captured equipment that are left to the players (A21)."""

from rules.core.text import code
from rules.engine.events import Lost
from rules.engine.play import Play
from rules.units.counters import Vehicle


def tell_of_temporary_crew(play: Play, event: Lost) -> None:
    """A vehicle that is lost and still on the table as a vehicle has changed sides."""
    vehicle = play.get(event.counter)
    if isinstance(vehicle, Vehicle) and vehicle.side != event.counter.side and play.game.battle:
        order = code(f"mark {play.game.label(vehicle)} captured")
        text = f"who mans {vehicle}. {order} gives its weapons their penalty; any limits on its MP are yours to keep."
        play.leave_to_players(vehicle, text, "A21.21", "A21.22")
