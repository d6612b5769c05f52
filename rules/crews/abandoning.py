"""A crew leaving its vehicle (D5.4)."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Annotated

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, series
from rules.crews.hatches import is_carrier
from rules.crews.readiness import unfit
from rules.engine.command import Action
from rules.engine.events import CounterEvent, Crossed, Marked, Walked
from rules.engine.game import Game
from rules.engine.options import Flag, Piece, Scope
from rules.engine.play import Play
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import FIRE_MARKERS, SHAKEN, STUCK, Marker
from rules.units.personnel import CONVEYED_MF
from rules.units.ratings import defined, usual_rating


def put_beneath(play: Play, unit: Infantry, vehicle: Vehicle, *, hazardous: bool = False) -> Infantry:
    """Notes that a unit has had to leave a vehicle. In a battle that takes all of its MF (D5.41, D5.5, D5.6, D6.24).

    One that comes out of a moving vehicle can then be First Fired on.
    """
    game, vehicle = play.game, play[vehicle]
    if game.battle and game.phase == "setup":
        return play[unit]
    unit = play.record(unit, left=vehicle.serial, hazardous=game.phase if hazardous else None)
    if not game.battle:
        return unit
    if game.phase == "RtPh":  # D5.311
        return play.record(unit, rout_from=unit.hex)
    spent = min(max(unit.activity.mf_spent, mf_ridden(vehicle)), CONVEYED_MF - 1)
    moving = game.phase == "MPh" and unit.side == game.side and vehicle.activity.moving
    if game.phase == "MPh" and unit.side == game.side:
        unit = play.record(unit, mf_spent=CONVEYED_MF, mf_here=CONVEYED_MF - spent, stack=None, by_road=False)
    if moving and (fp := game.residual_in(unit.location)) > vehicle.activity.residual_met:
        text = f"if the {fp} Residual FP in {unit.hex} was there before this, it attacks {unit}: use {code('ift')}."
        play.leave_to_players(unit, text, "D5.6")
    return play.record(unit, move_over=True, moving=moving, residual_met=vehicle.activity.residual_met)


def mf_ridden(vehicle: Vehicle) -> int:
    """The MF that those aboard have spent: 1 for each quarter of its MP that the vehicle has begun to spend (D6.5)."""
    spent = vehicle.activity.mp_spent
    return ceil(round(CONVEYED_MF * spent / max(vehicle.allotment, 1), 6)) if spent else 0


def mark_as_fired(play: Play, unit: Infantry) -> None:
    """Keeps a unit from firing in what is left of this Player Turn's fire phases."""
    game = play.game
    if unit.side == game.side and game.phase in ("PFPh", "MPh", "DFPh", "AFPh"):
        play.mark(unit, Marker.PREP_FIRE)
    elif game.phase in ("PFPh", "MPh", "DFPh"):
        play.mark(unit, Marker.FINAL_FIRE)


def _has_moved(vehicle: Vehicle) -> bool:
    return bool(vehicle.activity.departures or vehicle.activity.was_in_motion or vehicle.has(Marker.MOTION))


def bail_out(play: Play, vehicle: Vehicle, *, under_fire: bool = False) -> Infantry:
    vehicle = play[vehicle]
    crew = play.spawn(vehicle, Infantry, f"{vehicle.name}-crew", type="crew", markers=vehicle.markers & {Marker.BROKEN})
    if play.game.battle and vehicle.has(Marker.RECALLED):
        play.change(crew, recalled_in=vehicle.serial)
    if play.game.battle and vehicle.has(Marker.PAST_STUN):
        play.change(crew, stunned_before=True)
    if vehicle.leader:  # D3.43
        play.change(crew, leader=vehicle.leader)
        play.change(vehicle, leader=None, leader_shown=False)
    if new := vehicle.crew:  # A21.22
        printed = defined(play.game.types, new.nation, new.strength)
        play.change(crew, type=new.type, nation=new.nation, strength=new.strength, printed=printed)
        play.change(vehicle, crew=None, crew_morale=None)
    elif play.game.battle and (rating := usual_rating(vehicle.nation, "vehicle-crew")):
        play.change(crew, strength=rating.name, printed=defined(play.game.types, vehicle.nation, rating.name))
    if play.game.battle and (vehicle.activity.shots or _has_moved(vehicle)) and not crew.has(Marker.BROKEN):
        mark_as_fired(play, crew)  # D5.8
    if play.game.battle and is_carrier(vehicle) and not vehicle.crew:
        text = f"most Carriers are manned by a HS. If so, {code('remove')} {crew}, and {code('place')} a 2-4-7."
        play.leave_to_players([vehicle, crew], text, "D6.82")
    if vehicle.hidden:  # The crew may be revealed without it.
        play.say(crew, f"{crew} comes from a hidden vehicle, in {crew.hex}.")
    return put_beneath(play, crew, vehicle, hazardous=under_fire)


def abandon(play: Play, vehicle: Vehicle, rule: str, *, under_fire: bool = False) -> Infantry | None:
    crew = bail_out(play, vehicle, under_fire=under_fire) if vehicle.figures.has_crew else None
    play.record(play.mark(vehicle, Marker.ABANDONED), crew_left=play.game.battle and play.game.phase != "setup")
    play.unmark(vehicle, Marker.CE, *SHAKEN, Marker.PAST_STUN, Marker.PINNED)
    play.say(vehicle, f"{vehicle} is abandoned in {vehicle.hex}{f'; {crew} climbs out' if crew else ''}.", rule)
    broken = [unit for unit in play.game.passengers(play[vehicle]) if unit.has(Marker.BROKEN)]
    if crew and broken and not play.game.battle:
        text = f"with the crew gone, {series(broken)} must {code('unload')} in the RtPh."
        play.leave_to_players([vehicle, *broken], text, "D6.1")
    if crew and play[vehicle].activity.crew_left:
        play.emit(Crossed((crew,), crew.hex))  # B28.43
    return crew


def abandon_if_stranded(play: Play, event: CounterEvent) -> None:
    """Abandons a Recalled vehicle that cannot leave the map (D5.341)."""
    if (isinstance(event, Marked) and event.marker not in (Marker.RECALLED, *STUCK)) or event.counter not in play:
        return
    vehicle = play[event.counter]
    stranded = vehicle.has(Marker.RECALLED) and vehicle.has(*STUCK)
    if isinstance(vehicle, Vehicle) and stranded and not vehicle.has(Marker.ABANDONED):
        abandon(play, vehicle, "D5.341")


class Abandon(Action, verb="abandon", rules="D5.4 D5.41 D5.5"):
    """Abandon a vehicle, and place its crew in the hex.

    In a battle that is the whole MPh of a vehicle that has neither moved nor fired, and the crew can be First Fired
    on. `load <unit> <id> crew` gives it a new one.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D5.4")]
    forced: Annotated[bool, Flag("The crew has failed the task check of a stuck vehicle")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle = scope.game, self.id
        vehicle.figures.need("cs_kind")
        if vehicle.has(Marker.ABANDONED):
            yield impossible(f"{vehicle} is abandoned already.", "D5.4")
        elif self.forced and not (vehicle.has(*STUCK) and vehicle.figures.has_crew):
            yield impossible(f"{code('forced')} is for the crew of a stuck vehicle, and not {vehicle}.", "D5.5")
        elif game.battle and game.phase != "setup" and not self.forced:
            yield from self._not_now(game)

    def movers(self, game: Game) -> Sequence[Vehicle]:
        return [self.id] if game.battle and not self.forced else []

    def resolve(self, play: Play) -> None:
        if self.forced:
            abandon(play, self.id, "D5.5", under_fire=True)
            return
        game, crew = play.game, abandon(play, self.id, "D5.4")
        if crew and game.battle and (game.phase, game.side) == ("MPh", crew.side):
            play.emit(Walked(play.record(crew, moving=True, mf_here=CONVEYED_MF)))  # D5.43
            play.say(crew, f"That takes all the MF of {crew}.", "D5.41")
            if self.id.figures.known.drive == "halftrack" and self.id.armored:
                take = f"{code('place')} it and {code(f'mark {game.label(self.id)} disabled')}"
                play.leave_to_players([self.id, crew], f"{crew} may take a MG or mortar along: {take}.", "D6.631")

    def _not_now(self, game: Game) -> Iterator[Refusal]:
        vehicle, did = self.id, self.id.activity
        if not vehicle.figures.has_crew:
            yield forbidden(f"{vehicle} has only a driver, who never leaves it.", "D5.1")
            return
        yield from game.wrong_phase(f"The crew of {vehicle} may choose to leave", vehicle.side, ("MPh",), "D5.41")
        yield from unfit(vehicle, "D5.41")
        if vehicle.has(Marker.RECALLED):
            yield forbidden(f"{vehicle} is Recalled, so its crew must drive it off the map.", "D5.341")
        elif _has_moved(vehicle) or did.mp_to_start:
            yield forbidden(f"{vehicle} has moved in this Player Turn, so its crew stays.", "D5.41")
        elif did.shots or vehicle.has(*FIRE_MARKERS):
            yield forbidden(f"{vehicle} has fired in this Player Turn, so its crew stays.", "D5.41")
        elif did.move_over:
            yield forbidden(f"The MPh of {vehicle} is over.", "A4.2")
