"""Putting counters on the table, moving them by hand, and taking them off."""

from collections.abc import Iterator
from typing import Annotated, TypeVar, get_args

from msgspec.structs import replace

from rules.board.location import Location
from rules.concealment.by_hand import cannot_be_placed_concealed
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.sides import SIDES, Side
from rules.core.text import fold
from rules.crews.armor_leaders import Leader, assign_leader, cannot_be_led
from rules.engine.command import Action
from rules.engine.events import Entered
from rules.engine.limits import hex_is_full, table_is_full
from rules.engine.options import Choice, Flag, LocationName, Nation, NewId, Piece, Scope, TypeName
from rules.engine.play import Play
from rules.engine.views import view
from rules.fortifications.occupancy import shelter_of
from rules.fortifications.sites import cannot_set_up_in, no_site
from rules.fortifications.types import MINEFIELDS, PILLBOX, TYPES, described, type_called, within
from rules.setup.counters import NewCounter
from rules.setup.crests import Crest, no_crest
from rules.setup.facing import Bypass, Tca, Vca, bypass_refusals, facing_refusals, facings, no_room_to_stand
from rules.setup.fortifying import (
    Across,
    Factors,
    Inside,
    built,
    lies_in_view,
    sheltered,
    tell_of_extensions,
    tell_of_garrison,
    tell_of_strength,
)
from rules.setup.gun_sites import no_floor_for, no_site_for
from rules.setup.gunfire import SHELL_TYPES, cannot_place_shell, place_shell, shell_called
from rules.setup.putting import emplace, start_short
from rules.setup.strengths import guessed_figures, rules_left_out
from rules.setup.weapons import weapon_in_words
from rules.sight.discovery import enter
from rules.units.activity import VehicleActivity
from rules.units.counters import (
    Armed,
    Battery,
    Counter,
    Fortification,
    Gun,
    Infantry,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    Wreck,
)
from rules.units.figures import MachineGun
from rules.units.ids import MAX_ID
from rules.units.markers import MGS, Marker
from rules.units.personnel import PERSONNEL
from rules.units.places import whereabouts
from rules.units.printed import UNIT_KINDS, UnitKind
from rules.units.ratings import RATINGS, defined, usual_rating
from rules.units.records import Knowledge, Mission
from rules.units.vehicle_type import VehicleType
from rules.units.weapons import SW_TYPES

C = TypeVar("C", bound=Counter)
_OTHER_TYPES = tuple(
    dict.fromkeys([*PERSONNEL, *(rating.name for rating in RATINGS), *SW_TYPES, "sniper", *TYPES, *SHELL_TYPES])
)


def arrive(play: Play, counter: C, hidden: bool) -> C:
    """Adds a counter whose name is still only the one that is wanted for it."""
    if isinstance(counter, Vehicle):
        counter = replace(counter, activity=VehicleActivity(arrived=play.game.phase))
        if counter.figures.known.armor == "open":
            counter = replace(counter, markers=counter.markers | {Marker.CE})  # D5.2
        if counter.figures.known.radioless:
            counter = replace(counter, markers=counter.markers | {Marker.RADIOLESS})  # D14.1
    counter = play.add(counter, hidden=hidden)
    play.emit(Entered(counter))
    return counter


def _man(play: Play, gun: Gun) -> str:
    """Gives a new Gun its crew, and says so."""
    rating = usual_rating(gun.nation, "crew")
    crew = play.spawn(gun, Infantry, f"{gun.name[: MAX_ID - 5]}-crew", type="crew", strength=rating and rating.name)
    play.change(crew, printed=defined(play.game.types, crew.nation, crew.strength))
    play.change(gun, holder=crew.serial)
    return f", emplaced, with {crew}" if emplace(play, gun) else f", with {crew}"


def _tell_of_fortification(play: Play, fort: Fortification) -> None:
    in_view = fort.secret_strength and not fort.hidden
    what = TYPES[fort.type].title if in_view else described(fort)
    where = f"hidden {whereabouts(fort)}" if fort.hidden else whereabouts(fort)
    play.say(fort, f"{fort}: {fort.side.title()} {what}, {where}.", TYPES[fort.type].rule)
    if in_view:
        tell_of_strength(play, fort)
    tell_of_extensions(play, fort)


class Place(Action, verb="place", rules="D10.1"):
    """Put a vehicle, a wreck, a Gun, Infantry, a weapon or a fortification on the table.

    It serves for reinforcements too. Infantry goes by its strength, like `4-6-7` or `9-1`, or is a bare `squad`,
    `half-squad`, `crew`, `leader`, `hero` or `cavalry`. A Gun comes with its crew, and in set-up is emplaced. The
    side follows the nation, and Infantry with no nation takes that of its side's first counter. A strength that my
    chart lacks for its nation gets defaults, which the reply states and `define` corrects. A weapon goes by its type,
    like `LMG`, `MTR` or `LMG(g)`, and the reply states its figures. In a battle `sniper` is a side's Sniper counter.
    A `dummy` is a "?" with nothing under it.
    In a battle's set-up a fortification is a `foxhole`, `trench`, `wire`, `mines`, `at-mines`, `roadblock`, `pillbox`
    or `fortified`, and `inside` sets a unit up in one. Mines are hidden unasked.
    To take up a game, `SR`, `FFE2` or `FFEC` puts down the counter of a `battery`.
    """

    type: Annotated[str, TypeName("A vehicle or Gun, a strength like 4-6-7, squad, or a weapon like ATR", _OTHER_TYPES)]
    location: Annotated[Location, LocationName("Its hex, K5h1 for upstairs, or off", name="hex", off=True)]
    id: Annotated[str | None, NewId("A short name for it; I make one if you don't")] = None
    nation: Annotated[str | None, Nation("Its nation, if not its type's")] = None
    side: Annotated[Side | None, Choice("Its side, if not its nation's", SIDES)] = None
    holder: Annotated[Infantry | None, Piece("For a weapon: who holds it", discreet=True)] = None
    vca: Vca = None
    tca: Tca = None
    bypass: Bypass = None
    crest: Crest = None
    inside: Inside = None
    factors: Factors = None
    across: Across = None
    wreck: Annotated[bool, Flag("It is a wreck already")] = False
    aamg: Annotated[bool, Flag("Fit its optional AAMG")] = False
    bmg: Annotated[bool, Flag("Fit its optional BMG")] = False
    cmg: Annotated[bool, Flag("Fit its optional CMG")] = False
    elite: Annotated[bool, Flag("Its Depletion Numbers are 1 higher (C8.2)")] = False
    leader: Leader = None
    shortage: Annotated[bool, Flag("It suffers Ammunition Shortage (A19.131)")] = False
    hidden: Annotated[bool, Flag("Only its side and the referee know of it")] = False
    concealed: Annotated[bool, Flag('It is under a "?" (A12.1)')] = False
    kind: Annotated[UnitKind | None, Choice("What it is, if its strength does not tell", UNIT_KINDS)] = None
    battery: Annotated[Battery | None, Piece("For a SR, FFE2 or FFEC: its battery")] = None
    ffe: Annotated[Mission | None, Choice("For a FFE: its mission, if not HE", get_args(Mission), noun="mission")] = (
        None
    )

    @property
    def conceals(self) -> bool:
        in_a_hidden_pillbox = self.inside and self.inside.hidden and self.inside.type == PILLBOX  # B30.7
        unasked = in_a_hidden_pillbox or type_called(self.type) in MINEFIELDS or (self.holder and self.holder.hidden)
        return self.hidden or self._under_a_question_mark or bool(unasked)

    @property
    def _under_a_question_mark(self) -> bool:
        return self.concealed or fold(self.type) == "dummy" or bool(self.holder and self.holder.concealed)

    @property
    def confides(self) -> bool:
        return bool(self.leader)

    def orders(self, scope: Scope) -> list[Side]:
        return [self._counter(scope).side] if self.conceals or self.leader else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if shell_called(self.type) or self.battery or self.ffe:
            yield from cannot_place_shell(self.type, self.location.hex, self.battery, self.ffe)
            return
        game, counter = scope.game, self._counter(scope)
        yield from table_is_full(game, adding := 2 if isinstance(counter, Gun) else 1)
        yield from hex_is_full(game, self.location.hex, adding)
        yield from no_floor_for(game, counter, self.location)
        yield from bypass_refusals(game, self.location.hex, self.bypass)
        yield from no_room_to_stand(game, self.location.hex, self.bypass)
        if self.crest:
            yield from no_crest(game, counter, self.location.hex, self.crest, self.inside)
        if isinstance(counter, Fortification):
            yield from no_site(game, counter)
        yield from facing_refusals(
            game, counter, self.location.hex, None if counter.type == PILLBOX else self.vca, self.tca
        )
        if self.inside:
            yield from cannot_set_up_in(game, counter, self.inside)
        if isinstance(counter, Wreck) and counter.figures.known.leaves == "none":
            yield forbidden(f"The {counter.type} has no wreck side, so it leaves no wreck.", "D10.1")
        if isinstance(counter, Vehicle) and self.shortage:
            counter.figures.need("circled")
        if self.leader:
            yield from cannot_be_led(game, counter, self.leader)
        if counter.concealed:
            yield from cannot_be_placed_concealed(game, counter, hidden=self.hidden)
        if isinstance(counter, Gun):
            yield from no_site_for(game, counter, self.location.hex)
        if self.holder and (self.holder.location != counter.location or self.conceals != self.holder.hidden):
            yield impossible(
                f"{self.holder} is {whereabouts(self.holder)}: its weapon must be there, and as hidden as it is."
            )

    def resolve(self, play: Play) -> None:
        if self.battery and (type := shell_called(self.type)):
            place_shell(play, type, self.location.hex, self.battery, self.ffe)
            return
        counter = self._counter(Scope(view(play.game, play.seats), play.seats, play.library))
        counter = replace(counter, **facings(play.game, counter, self.location.hex, self.vca, self.tca))
        counter = arrive(play, counter, self.conceals and not lies_in_view(play.game, counter))
        if isinstance(counter, Fortification):
            _tell_of_fortification(play, counter)
            return
        rated = f"{counter.strength} {counter.type}" if isinstance(counter, Infantry) and counter.strength else None
        what = rated or (f"{counter.type} wreck" if self.wreck else counter.type)
        where = whereabouts(counter)
        if counter.hidden:
            where = f"{'concealed' if counter.concealed else 'hidden'} {where}"
        held = f", held by {self.holder}" if self.holder else _man(play, counter) if isinstance(counter, Gun) else ""
        play.say(counter, f"{counter}: {counter.side.title()} {what}, {where}{held}.")
        if isinstance(counter, Infantry) and counter.strength and (guessed := guessed_figures(play.game, counter)):
            play.say(counter, guessed)
        elif isinstance(counter, Weapon):
            play.say(counter, weapon_in_words(play.game, counter))
        if (play.game.battle or rated) and (notice := rules_left_out(play.game, counter)):
            play.give_notice(counter, notice)
        if self.inside and not self.holder and self.inside.type != PILLBOX:
            play.say([counter, self.inside], f"It is {within(self.inside)}.")
        if self.inside and not self.holder:
            tell_of_garrison(play, play[counter])
        if self.leader and isinstance(counter, Vehicle):
            assign_leader(play, counter, self.leader)
        start_short(play, counter)
        enter(play, play.game.holder_or_self(play[counter]), counter.location)

    def _counter(self, scope: Scope) -> Counter:
        new = NewCounter(scope, self.type, self.location.hex, self.id, self.nation, self.side, self.conceals, self.kind)
        counter = built(scope.game, new.make(self.wreck, self.holder), self.factors, self.vca, self.across)
        counter = sheltered(counter, shelter_of(scope.game, self.holder) if self.holder else self.inside)
        for option in () if isinstance(counter, VehicleOrWreck) else ("bypass", "wreck", *MGS):
            if getattr(self, option):
                raise Refused(f"{option} is for vehicles, not for a {counter.type}.")
        if self.holder and not isinstance(counter, Weapon):
            raise Refused(f"holder is for a weapon, not for a {counter.type}.")
        if isinstance(counter, VehicleOrWreck):
            counter = replace(counter, figures=self._fitted(counter.figures), bypass=self.bypass)
        if self.elite and not isinstance(counter, Armed):
            raise Refused(f"elite is for vehicles and Guns, not for a {counter.type}. Infantry goes by its strength.")
        knowledge = Knowledge.CONCEALED if self._under_a_question_mark else counter.knowledge
        counter = replace(
            counter, knowledge=knowledge, shortage=self.shortage, floor=self.location.floor, crest=self.crest
        )
        return replace(counter, elite=self.elite) if isinstance(counter, Armed) else counter

    def _fitted(self, type: VehicleType) -> VehicleType:
        """The type with the optional MG that were asked for."""
        if not (wanted := [mount for mount in MGS if getattr(self, mount)]):
            return type
        for mount in wanted:
            if mount not in (mg.mount for mg in type.mgs):
                raise Refused(f"The {type.name} has no {mount.upper()} to fit.")
        return type.updated(mgs=tuple(MachineGun(mg.mount, False) if mg.mount in wanted else mg for mg in type.mgs))


class Remove(Action, verb="remove"):
    """Take a counter off the table by hand.

    It is no kill: there is no wreck, no survivor and no explosion. What it carried stays in the hex.
    """

    id: Annotated[Counter, Piece("The counter")]

    def resolve(self, play: Play) -> None:
        play.remove(self.id, eliminated=False)
        play.say(self.id, f"By hand: {self.id} is removed from play.")
