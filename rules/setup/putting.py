"""Moving or correcting one counter by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import NATIONS, Side, side_of
from rules.core.text import code
from rules.engine.events import LoadLeft, Lost, Reviewed
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.setup.facing import Tca, Vca, facing_refusals, facings
from rules.setup.gun_sites import no_floor_for, no_site_for
from rules.sight.discovery import enter, tell_of_passengers
from rules.units.activity import Departure
from rules.units.counters import Counter, Dump, Gun, Gunfire, Infantry, Vehicle, VehicleOrWreck, Wreck, holder_of
from rules.units.markers import Marker
from rules.units.places import whereabouts
from rules.units.ratings import defined


def start_short(play: Play, counter: Counter) -> None:
    """Gives Low Ammo to a gun that has an Ammunition Shortage, and whose B# was circled already (A19.131)."""
    if isinstance(counter, Vehicle) and counter.shortage and counter.figures.circled:
        play.mark(counter, Marker.LOW_AMMO)
        play.say(counter, f"With an Ammunition Shortage, {counter} starts with Low Ammo.", "A19.131")


def _end_shortage(play: Play, vehicle: Vehicle) -> None:
    """Takes off Low Ammo that only the Shortage gave it, or allowed (A19.131, D3.71)."""
    if vehicle.has(Marker.LOW_AMMO) and (play.game.phase == "setup" or not vehicle.figures.known.circled):
        play.unmark(vehicle, Marker.LOW_AMMO)
        play.say(vehicle, f"{vehicle} no longer has Low Ammo.", "A19.131")


def emplace(play: Play, gun: Gun) -> bool:
    """Emplaces a Gun as it sets up, unless it is on a bridge or a paved road (C11.2). Returns whether it did."""
    if dug_in := _can_dig_in(play.game, play[gun].hex):
        play.mark(gun, Marker.EMPLACED)
    return dug_in


def _can_dig_in(game: Game, hex: Hex) -> bool:
    if game.phase != "setup" or hex == OFF:
        return False
    return not (game.terrain_at(hex).bridge or game.ground.paved(game.map.point(hex)))


@dataclass(frozen=True)
class Correction:
    counter: Counter
    location: Location
    side: Side | None
    nation: str | None
    shortage: bool | None
    vca: Vca
    tca: Tca

    @property
    def hex(self) -> Hex:
        return self.location.hex

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter = self.counter
        if isinstance(counter, Gunfire):
            how = f"{code('place')} puts down its SR or FFE, and {code('remove')} takes either away"
            yield impossible(f"{counter} is not put anywhere by hand: {how}.", "C1.1")
        yield from no_floor_for(scope.game, counter, self.location)
        yield from facing_refusals(scope.game, counter, self.hex, self.vca, self.tca)
        tried = isinstance(counter, VehicleOrWreck) and counter.hd_counter and scope.game.phase == "setup"
        if tried and (self.hex != counter.hex or self.vca):
            yield forbidden(f"{counter} has made its HD Maneuver, so it stays as it is set up.", "D4.221")
        if isinstance(counter, Gun) and self.hex != counter.hex:
            yield from no_site_for(scope.game, counter, self.hex)
        if self.tca and isinstance(counter, Wreck):
            yield impossible(f"A wreck's turret lines up with its hull, so give {counter} only a vca.", "D10.1")
        if counter.hidden and self._side != counter.side:
            yield impossible(f"Reveal {counter} before it changes sides.")
        if self.shortage is not None and isinstance(counter, Dump):
            yield impossible(f"shortage is for units and weapons, not for {counter.noun}.")
        elif self.shortage and isinstance(counter, Vehicle):
            counter.figures.need("circled")

    def resolve(self, play: Play) -> None:
        was = self.counter
        moves, defects = self.location != was.location, self._side != was.side
        changes: dict[str, Any] = facings(play.game, was, self.hex, self.vca, self.tca)
        news = []
        crew = self._free_the_gun(play, was, moves=moves, defects=defects) if isinstance(was, Gun) else None
        if moves and crew:
            play.shift(crew, self.location, by_hand=True)
            changes["holder"] = crew.serial
        elif (moves or defects) and (holder := holder_of(was)):
            changes |= {"holder": None, "seat": 0, "rider": False} if isinstance(was, Infantry) else {"holder": None}
            play.emit(LoadLeft(play.game.counters[holder]))
        if moves and isinstance(was, VehicleOrWreck):
            changes |= {"bypass": None, "off_road": False}
        if defects:
            self._change_sides(play)
            news.append(self._side.title())
        if self.nation:
            changes["nation"] = self.nation
            news.append(self.nation.title())
            if isinstance(was, Infantry) and self.nation != was.nation:
                changes["printed"] = defined(play.game.types, self.nation, was.strength)
        if self.shortage is not None:
            changes["shortage"] = self.shortage
            news.append("with an Ammunition Shortage" if self.shortage else "with no Ammunition Shortage")
        counter = play.shift(was, self.location, by_hand=True, **changes)
        if isinstance(counter, Gun) and was.hex == OFF and not counter.tow and emplace(play, counter):
            news.append("emplaced")
        play.say(counter, f"By hand: {counter} is now {', '.join([*news, whereabouts(counter)])}.")
        tell_of_passengers(play, counter, was.hex, ", by hand")
        self._follow_up_the_shortage(play, counter, crew)
        if self.vca and isinstance(counter, VehicleOrWreck):
            play.emit(Reviewed(play[counter]))
        enter(play, counter, self.location)

    def _free_the_gun(self, play: Play, gun: Gun, *, moves: bool, defects: bool) -> Infantry | None:
        """Takes a Gun from its tow and its Emplacement, as need be, and returns any crew that stays with it."""
        crew = None if defects else play.game.user_of(gun)
        if gun.tow and (moves or defects):
            play.emit(LoadLeft(play.change(play.game.vehicle(gun.tow), towing=None)))
            play.change(gun, tow=None)
            crew = crew and play.change(crew, holder=None, seat=0, rider=False)
        if moves and not _can_dig_in(play.game, self.hex):
            play.unmark(gun, Marker.EMPLACED)
        if moves and gun.side == play.game.side and play.game.phase in ("MPh", "APh"):
            play.record(gun, departures=(*gun.activity.departures, Departure(gun.hex, 0)))  # C2.8
        return crew

    def _change_sides(self, play: Play) -> None:
        for counter in (self.counter, *play.carried(self.counter)):
            play.change(counter, side=self._side)
        play.emit(Lost(self.counter, eliminated=False))

    def _follow_up_the_shortage(self, play: Play, now: Counter, crew: Infantry | None) -> None:
        """Gives a Gun's crew the same Ammunition Shortage, and a vehicle any Low Ammo that goes with it (A19.131)."""
        was = self.counter
        if crew and self.shortage is not None:
            play.change(crew, shortage=self.shortage)
        if isinstance(was, VehicleOrWreck) and not was.shortage and play.game.phase == "setup":
            start_short(play, now)
        elif isinstance(was, Vehicle) and was.shortage and self.shortage is False:
            _end_shortage(play, was)

    @property
    def _side(self) -> Side:
        counter = self.counter
        captured = counter.nation in NATIONS and side_of(counter.nation) != counter.side
        return self.side or (side_of(self.nation) if self.nation and not captured else counter.side)
