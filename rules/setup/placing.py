"""Putting counters on the table, moving them by hand, and taking them off."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.sides import NATIONS, SIDES, Side, side_of
from rules.engine.command import Action
from rules.engine.events import Entered, LoadLeft, Lost
from rules.engine.game import Game
from rules.engine.limits import hex_is_full, table_is_full
from rules.engine.options import Choice, Flag, HexName, Nation, NewId, Piece, Scope, TypeName
from rules.engine.play import Play
from rules.engine.views import view
from rules.setup.counters import NewCounter
from rules.setup.discovery import enter, tell_of_passengers
from rules.setup.facing import Bypass, Tca, Vca, bypass_refusals, facing_refusals, facings
from rules.units.activity import VehicleActivity
from rules.units.counters import (
    MAX_ID,
    Armed,
    Counter,
    Gun,
    Hulk,
    Infantry,
    Vehicle,
    Weapon,
    Wreck,
    holder_of,
    whereabouts,
)
from rules.units.figures import MachineGun, VehicleType
from rules.units.markers import MGS, Marker
from rules.units.personnel import PERSONNEL
from rules.units.ratings import RATINGS, usual_rating
from rules.units.weapons import SW_TYPES

C = TypeVar("C", bound=Counter)
_OTHER_TYPES = tuple(dict.fromkeys([*PERSONNEL, *(rating.name for rating in RATINGS), *SW_TYPES]))


def arrive(play: Play, counter: C, hidden: bool) -> C:
    """Adds a counter whose id is still only the name that is wanted for it."""
    if isinstance(counter, Vehicle):
        counter = replace(counter, activity=VehicleActivity(arrived=play.game.phase))
        if counter.figures.known.armor == "open":
            counter = replace(counter, markers=counter.markers | {Marker.CE})  # D5.2
    counter = play.add(counter, hidden=hidden)
    play.emit(Entered(counter))
    return counter


def _start_short(play: Play, counter: Counter) -> None:
    """A19.131: with an Ammunition Shortage, a gun whose B# was circled already starts with Low Ammo."""
    if isinstance(counter, Vehicle) and counter.shortage and counter.figures.circled:
        play.mark(counter, Marker.LOW_AMMO)
        play.say(counter, f"With an Ammunition Shortage, {counter} starts with Low Ammo.", "A19.131")


def _end_shortage(play: Play, vehicle: Vehicle) -> None:
    """Takes off Low Ammo that only the Shortage gave it, or allowed (A19.131, D3.71)."""
    if vehicle.has(Marker.LOW_AMMO) and (play.game.phase == "setup" or not vehicle.figures.known.circled):
        play.unmark(vehicle, Marker.LOW_AMMO)
        play.say(vehicle, f"{vehicle} no longer has Low Ammo.", "A19.131")


def _man(play: Play, gun: Gun) -> str:
    """Gives a new Gun its crew, and says so."""
    rating = usual_rating(gun.nation, "crew")
    crew = play.spawn(gun, Infantry, f"{gun.name[: MAX_ID - 5]}-crew", type="crew", strength=rating and rating.name)
    play.change(gun, holder=crew.id)
    if play.game.phase == "setup" and gun.hex != OFF and not play.game.terrain_at(gun.hex).bridge:  # C11.2
        play.mark(gun, Marker.EMPLACED)
        return f", emplaced, with {crew}"
    return f", with {crew}"


def _too_big_for_indoors(game: Game, gun: Gun) -> Iterator[Refusal]:
    terrain = game.terrain_at(gun.hex)
    if (terrain.building or terrain.rubble) and gun.figures.size < (
        0 if gun.figures.known.gun_type in ("AT", "INF") else 1
    ):
        yield forbidden(f"The {gun.type} is too big for the {terrain} in {gun.hex}.", "C2.7")


class Place(Action, verb="place", rules="D10.1"):
    """Put a vehicle, a wreck, a Gun, Infantry or a weapon on the table.

    It serves for reinforcements too. Infantry goes by its strength, like `4-6-7` or `9-1`, or is a bare `squad`,
    `half-squad`, `crew`, `leader`, `hero` or `cavalry`. A Gun comes with its crew, and in set-up is emplaced. The
    side follows the nation, and Infantry with no nation takes that of its side's first counter.
    """

    type: Annotated[str, TypeName("A vehicle or Gun, a strength like 4-6-7, squad, or a weapon like ATR", _OTHER_TYPES)]
    hex: Annotated[Hex, HexName("Its hex, or off", off=True)]
    id: Annotated[str | None, NewId("A short name for it; I make one if you don't")] = None
    nation: Annotated[str | None, Nation("Its nation, if not its type's")] = None
    side: Annotated[Side | None, Choice("Its side, if not its nation's", SIDES)] = None
    holder: Annotated[Infantry | None, Piece("For a weapon: who holds it", discreet=True)] = None
    vca: Vca = None
    tca: Tca = None
    bypass: Bypass = None
    wreck: Annotated[bool, Flag("It is a wreck already")] = False
    aamg: Annotated[bool, Flag("Fit its optional AAMG")] = False
    bmg: Annotated[bool, Flag("Fit its optional BMG")] = False
    cmg: Annotated[bool, Flag("Fit its optional CMG")] = False
    elite: Annotated[bool, Flag("Its Depletion Numbers are 1 higher (C8.2)")] = False
    shortage: Annotated[bool, Flag("It suffers Ammunition Shortage (A19.131)")] = False
    hidden: Annotated[bool, Flag("Only its side and the referee know of it")] = False

    @property
    def conceals(self) -> bool:
        return self.hidden or bool(self.holder and self.holder.hidden)

    def orders(self, scope: Scope) -> list[Side]:
        return [self._counter(scope).side] if self.conceals else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, counter = scope.game, self._counter(scope)
        yield from table_is_full(game, adding := 2 if isinstance(counter, Gun) else 1)
        yield from hex_is_full(game, self.hex, adding)
        yield from bypass_refusals(game, self.hex, self.bypass)
        yield from facing_refusals(game, counter, self.hex, self.vca, self.tca)
        if isinstance(counter, Wreck) and counter.figures.known.leaves == "none":
            yield forbidden(f"The {counter.type} has no wreck side, so it leaves no wreck.", "D10.1")
        if isinstance(counter, Vehicle) and self.shortage:
            counter.figures.need("circled")
        if isinstance(counter, Gun):
            yield from _too_big_for_indoors(game, counter)
        if self.holder and (self.holder.hex != self.hex or self.conceals != self.holder.hidden):
            yield impossible(
                f"{self.holder} is {whereabouts(self.holder)}: its weapon must be there, and as hidden as it is."
            )

    def resolve(self, play: Play) -> None:
        counter = self._counter(Scope(view(play.game, play.seats), play.seats, play.library))
        counter = replace(counter, **facings(play.game, counter, self.hex, self.vca, self.tca))
        counter = arrive(play, counter, self.conceals)
        rated = f"{counter.strength} {counter.type}" if isinstance(counter, Infantry) and counter.strength else None
        what = rated or (f"{counter.type} wreck" if self.wreck else counter.type)
        where = f"hidden {whereabouts(counter)}" if self.conceals else whereabouts(counter)
        held = f", held by {self.holder}" if self.holder else _man(play, counter) if isinstance(counter, Gun) else ""
        play.say(counter, f"{counter}: {counter.side.title()} {what}, {where}{held}.")
        _start_short(play, counter)
        enter(play, play.game.counters.get(holder_of(play[counter]) or "", counter), self.hex)

    def _counter(self, scope: Scope) -> Counter:
        new = NewCounter(scope, self.type, self.hex, self.id, self.nation, self.side, self.conceals)
        counter = new.make(self.wreck, self.holder)
        for option in () if isinstance(counter, Hulk) else ("bypass", "wreck", *MGS):
            if getattr(self, option):
                raise Refused(f"{option} is for vehicles, not for a {counter.type}.")
        if self.holder and not isinstance(counter, Weapon):
            raise Refused(f"holder is for a weapon, not for a {counter.type}.")
        if isinstance(counter, Hulk):
            counter = replace(counter, figures=self._fitted(counter.figures), bypass=self.bypass)
        return replace(counter, elite=self.elite, shortage=self.shortage) if isinstance(counter, Armed) else counter

    def _fitted(self, type: VehicleType) -> VehicleType:
        """The type with the optional MG that were asked for."""
        if not (wanted := [mount for mount in MGS if getattr(self, mount)]):
            return type
        for mount in wanted:
            if mount not in (mg.mount for mg in type.mgs):
                raise Refused(f"The {type.name} has no {mount.upper()} to fit.")
        return type.updated(mgs=tuple(MachineGun(mg.mount, False) if mg.mount in wanted else mg for mg in type.mgs))


class Put(Action, verb="put"):
    """Move a counter by hand, or correct it, to match your own board.

    It works in any phase, and costs no MP. The reply says that it was done by hand. A Gun takes its crew along,
    so this also serves for towing and pushing.
    """

    id: Annotated[Counter, Piece("The counter")]
    hex: Annotated[Hex, HexName("Its hex, or off", off=True)]
    side: Annotated[Side | None, Choice("Its new side, if it was captured", SIDES)] = None
    nation: Annotated[str | None, Nation("Its right nation; its side follows, unless it was captured")] = None
    shortage: Annotated[bool | None, Flag("Whether it suffers Ammunition Shortage (A19.131)")] = None
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter = self.id
        yield from facing_refusals(scope.game, counter, self.hex, self.vca, self.tca)
        if self.hex != counter.hex:
            yield from hex_is_full(scope.game, self.hex)
        if counter.hidden and self._side != counter.side:
            yield impossible(f"Reveal {counter} before it changes sides.")
        if self.shortage is not None and not isinstance(counter, Armed):
            yield impossible(f"shortage is for vehicles and Guns, not for a {counter.type}.")
        elif self.shortage and isinstance(counter, Vehicle):
            counter.figures.need("circled")

    def resolve(self, play: Play) -> None:
        was = self.id
        moves, defects = self.hex != was.hex, self._side != was.side
        changes: dict[str, Any] = facings(play.game, was, self.hex, self.vca, self.tca)
        news = []
        crew = play.game.user_of(was) if isinstance(was, Gun) and not defects else None
        if moves and isinstance(was, Gun) and play.game.phase != "setup":
            play.unmark(was, Marker.EMPLACED)
        if moves and crew:
            play.shift(crew, self.hex)
            changes["holder"] = crew.id
        elif (moves or defects) and (holder := holder_of(was)):
            changes |= {"holder": None, "seat": 0, "rider": False} if isinstance(was, Infantry) else {"holder": None}
            play.emit(LoadLeft(play.game.counters[holder]))
        if moves and isinstance(was, Hulk):
            changes |= {"bypass": None, "off_road": False}
        if defects:
            for counter in (was, *play.carried(was)):
                play.change(counter, side=self._side)
            play.emit(Lost(was))
            news.append(self._side.title())
        if self.nation:
            changes["nation"] = self.nation
            news.append(self.nation.title())
        if self.shortage is not None:
            changes["shortage"] = self.shortage
            news.append("with an Ammunition Shortage" if self.shortage else "with no Ammunition Shortage")
        counter = play.shift(was, self.hex, **changes)
        play.say(counter, f"By hand: {counter} is now {', '.join([*news, whereabouts(counter)])}.")
        tell_of_passengers(play, counter, was.hex, ", by hand")
        if isinstance(was, Hulk) and not was.shortage and play.game.phase == "setup":
            _start_short(play, counter)
        elif isinstance(was, Vehicle) and was.shortage and self.shortage is False:
            _end_shortage(play, was)
        enter(play, counter, self.hex)

    @property
    def _side(self) -> Side:
        counter = self.id
        captured = counter.nation in NATIONS and side_of(counter.nation) != counter.side
        return self.side or (side_of(self.nation) if self.nation and not captured else counter.side)


class Remove(Action, verb="remove"):
    """Take a counter off the table by hand.

    It is no kill: there is no wreck, no survivor and no explosion. What it carried stays in the hex.
    """

    id: Annotated[Counter, Piece("The counter")]

    def resolve(self, play: Play) -> None:
        play.remove(self.id)
        play.say(self.id, f"By hand: {self.id} is removed from play.")
