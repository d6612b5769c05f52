"""E10.1 to E10.12, and E10.6: Ammo Vehicles and Ammo Dumps."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from rules.board.layout import Hex
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.sides import Side, side_of
from rules.core.text import code, series
from rules.engine.command import Action
from rules.engine.events import SupplyGone
from rules.engine.game import Game
from rules.engine.limits import hex_is_full, table_is_full, too_many_supplies
from rules.engine.options import Flag, HexName, NewId, Piece, Scope
from rules.engine.play import Play
from rules.setup.placing import arrive
from rules.units.catalogue import find_type
from rules.units.counters import Counter, Dump, Supply, Vehicle, VehicleOrWreck
from rules.units.figures import calibre
from rules.units.records import AmmoSupply
from rules.units.vehicle_type import VehicleType

DUMP_COST = 25
Ssr = Annotated[bool, Flag("An SSR names this vehicle, so it needs no minimum PP")]


class _GunOrType(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        try:
            counter = scope.game.find(word)
        except Refused:
            return find_type(word, scope.catalogue, also=[counter.name for counter in scope.game.counters.values()])
        if not isinstance(counter, VehicleOrWreck):
            raise Refused(impossible(f"{counter} has no gun to supply.", "E10.1", "D3.71"))
        return counter

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*super().offers(scope), *(type.name for type in scope.catalogue if type.known.circled)]


Armament = Annotated[Vehicle | VehicleType, _GunOrType("The armed vehicle, or its type", discreet=True)]


def cited(supply: Counter, *rules: str) -> tuple[str, ...]:
    """The rules to cite. For a dump they hold by way of E10.6."""
    return (*rules, "E10.6") if isinstance(supply, Dump) else rules


def gun_of(armed: VehicleOrWreck | VehicleType) -> str:
    name, figures = (armed, armed.figures) if isinstance(armed, VehicleOrWreck) else (f"The {armed}", armed)
    if not figures.ordnance:
        raise Refused(impossible(f"{name} has no gun to supply.", "E10.1", "D3.71"))
    return figures.ordnance


def needs_no_supply(armed: VehicleOrWreck | VehicleType) -> Iterator[Refusal]:
    gun = gun_of(armed)
    name, circled = (armed, armed.circled_b) if isinstance(armed, VehicleOrWreck) else (f"the {armed}", armed.circled)
    if not circled:
        yield forbidden(f"The {gun} of {name} has no circled B#, so it gets no supply.", "E10.1", "D3.71")


def cannot_carry(game: Game, vehicle: Vehicle, gun: str, ssr: bool, *rules: str) -> Iterator[Refusal]:
    """Why this vehicle cannot become an Ammo Vehicle."""
    if vehicle.supply:
        yield impossible(f"{vehicle} carries an Ammo Supply already.", *rules, "E10.12")
    least = 20 if calibre(gun) >= 100 else 15
    if not ssr and vehicle.figures.pp < least:
        text = f"{vehicle} has {vehicle.figures.pp} PP, and ammunition for a {gun} takes {least}."
        yield forbidden(f"{text} If an SSR names this vehicle, add {code('ssr')}.", *rules, "E10.11")
    if gun_in_tow := game.towed_by(vehicle):
        yield impossible(f"{vehicle} tows {gun_in_tow}, and has that Gun's ammunition aboard.", *rules, "C10.13")
    if passengers := game.passengers(vehicle):
        yield forbidden(f"The ammunition leaves no room for {series(passengers)}: unload first.", *rules, "E10.12")


def run_out(play: Play, supply: Supply) -> None:
    """Takes the Ammo Supply counter off the vehicle or dump."""
    if isinstance(supply, Dump):
        play.remove(supply)
    else:
        play.emit(SupplyGone(play.change(supply, supply=None)))


class MakeAmmoVehicle(Action, verb="supply", rules="E10.1 E10.11 E10.12"):
    """Make a vehicle an Ammo Vehicle for a gun with a circled B#.

    Do it in set-up, or in the phase in which the vehicle was placed. It needs 15 PP, or 20 from 100mm up, and then
    carries nothing else. It serves any friendly vehicle with the same calibre and barrel length.
    """

    vehicle: Annotated[Vehicle, Piece("The vehicle that carries it", own=True, rule="E10.11")]
    for_: Armament
    ssr: Ssr = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not self._in_time(scope.game):
            text = f"{self.vehicle} can be made an Ammo Vehicle only in set-up or as it arrives; later, by transfer."
            yield forbidden(text, "E10.1", "E10.4", "A3")
        if isinstance(self.for_, VehicleOrWreck) and self.for_.side != self.vehicle.side:
            yield forbidden(f"{self.for_} is the enemy's, and {self.vehicle} supplies only its own side.", "E10.1")
        yield from needs_no_supply(self.for_)
        yield from cannot_carry(scope.game, self.vehicle, gun_of(self.for_), self.ssr)
        yield from too_many_supplies(scope.game)
        self.vehicle.figures.need("bpv")

    def resolve(self, play: Play) -> None:
        vehicle, gun, cost = self.vehicle, gun_of(self.for_), 2 * self.vehicle.figures.bpv
        play.change(vehicle, supply=AmmoSupply(gun))
        play.say(vehicle, f"{vehicle} is loaded with {gun} ammunition for the {vehicle.side.title()} side.", "E10.1")
        play.say(vehicle, f"It now has 0 PP. In DYO it costs {cost}, twice its BPV.", "E10.11", "E10.12")
        if not self._in_time(play.game):
            play.record(vehicle, changed_role=True)
            play.say(vehicle, "It may spend no MP in this Player Turn.", "E10.4")
        play.answer["cost"] = cost

    def _in_time(self, game: Game) -> bool:
        return game.phase in ("setup", self.vehicle.activity.arrived)


class PlaceDump(Action, verb="dump", rules="E10.6"):
    """Place an Ammo Dump for a gun with a circled B#.

    It is placed in set-up. It belongs to that gun's side, and works as an Ammo Vehicle that never moves.
    """

    hex: Annotated[Hex, HexName("Its hex")]
    for_: Armament
    id: Annotated[str | None, NewId("A short name for it")] = None
    hidden: Annotated[bool, Flag("Only its side and the referee know of it")] = False

    @property
    def conceals(self) -> bool:
        return self.hidden

    def orders(self, scope: Scope) -> list[Side]:
        return [self._owner[0]]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase != "setup":
            yield forbidden(f"A dump is placed in set-up. In play, {code('offload')} makes one.", "E10.6", "A3")
        yield from needs_no_supply(self.for_)
        yield from table_is_full(scope.game)
        yield from hex_is_full(scope.game, self.hex)
        yield from too_many_supplies(scope.game)

    def resolve(self, play: Play) -> None:
        gun, (side, nation) = gun_of(self.for_), self._owner
        id = self.id or "dump#"
        dump = Dump(name=id, type="Ammo Dump", side=side, nation=nation, hex=self.hex, supply=AmmoSupply(gun))
        dump = arrive(play, dump, self.hidden)
        where = f"hidden in {self.hex}" if self.hidden else f"in {self.hex}"
        text = f"{dump}: {side.title()} Ammo Dump for {gun} guns, {where}. In DYO it costs {DUMP_COST}."
        play.say(dump, text, "E10.6")
        play.answer["cost"] = DUMP_COST

    @property
    def _owner(self) -> tuple[Side, str]:
        return self.for_.side if isinstance(self.for_, VehicleOrWreck) else side_of(self.for_.nation), self.for_.nation
