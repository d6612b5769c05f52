"""A crew leaving its vehicle (D5.4)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.refusal import Refusal, impossible
from rules.engine.command import Action
from rules.engine.events import Happened, Marked
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import SHAKEN, STUCK, Marker
from rules.units.ratings import defined, usual_rating


def bail_out(play: Play, vehicle: Vehicle, *, under_fire: bool = False) -> Infantry:
    vehicle = play[vehicle]
    crew = play.spawn(vehicle, Infantry, f"{vehicle.name}-crew", type="crew", markers=vehicle.markers & {Marker.BROKEN})
    if play.game.battle and (rating := usual_rating(vehicle.nation, "vehicle-crew")):
        play.change(crew, strength=rating.name, printed=defined(play.game.types, vehicle.nation, rating.name))
    if under_fire:
        play.record(crew, hazardous=play.game.phase)
    if vehicle.hidden:  # The crew may be revealed without it.
        play.say(crew, f"{crew} comes from a hidden vehicle, in {crew.hex}.")
    return play.record(crew, left=vehicle.id)


def abandon(play: Play, vehicle: Vehicle, rule: str, *, under_fire: bool = False) -> None:
    crew = bail_out(play, vehicle, under_fire=under_fire) if vehicle.figures.has_crew else None
    play.mark(vehicle, Marker.ABANDONED)
    play.unmark(vehicle, Marker.CE, *SHAKEN, Marker.PAST_STUN, Marker.PINNED)
    play.say(vehicle, f"{vehicle} is abandoned in {vehicle.hex}{f'; {crew} climbs out' if crew else ''}.", rule)


def abandon_if_stranded(play: Play, event: Happened) -> None:
    """D5.341: a Recalled vehicle that cannot leave the map is abandoned."""
    if (isinstance(event, Marked) and event.marker not in (Marker.RECALLED, *STUCK)) or event.counter not in play:
        return
    vehicle = play[event.counter]
    stranded = vehicle.has(Marker.RECALLED) and vehicle.has(*STUCK)
    if isinstance(vehicle, Vehicle) and stranded and not vehicle.has(Marker.ABANDONED):
        abandon(play, vehicle, "D5.341")


class Abandon(Action, verb="abandon", rules="D5.4"):
    """Abandon a vehicle, and place its crew in the hex.

    `unmark <id> abandoned` reports a new crew.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D5.4")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        self.id.figures.need("cs_kind")
        if self.id.has(Marker.ABANDONED):
            yield impossible(f"{self.id} is abandoned already.", "D5.4")

    def resolve(self, play: Play) -> None:
        abandon(play, self.id, "D5.4")
