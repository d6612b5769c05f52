"""Passengers and Riders (D6)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Self

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.events import LoadLeft, Walked
from rules.engine.game import Game
from rules.engine.options import Flag, Piece, Scope
from rules.engine.play import Play
from rules.units.counters import Counter, Infantry, Unit, Vehicle
from rules.units.personnel import PERSONNEL

RIDER_PP = 14


def portage(units: Iterable[Infantry]) -> int:
    """Up to four SMC ride free; five count as a HS."""
    pp = [PERSONNEL[unit.type].pp for unit in units]
    return sum(pp) + pp.count(0) // 5 * 5


def get_out(play: Play, unit: Infantry, vehicle: Vehicle) -> Infantry:
    play.emit(LoadLeft(vehicle := play[vehicle]))
    unit = play.change(unit, holder=None, seat=0, rider=False)
    return play.record(unit, left=vehicle.id)


def get_in(play: Play, unit: Infantry, vehicle: Vehicle, rider: bool) -> None:
    vehicle = play[vehicle]
    seat = 1 + max((passenger.seat for passenger in play.game.passengers(vehicle)), default=0)
    play.shift(unit, vehicle.hex, holder=vehicle.id, seat=seat, rider=rider)
    play.record(unit, left=None)


class Load(Action, verb="load", rules="D6.1 D6.2 E10.12"):
    """Put Infantry aboard a vehicle in its hex.

    The players `spend` the MP.
    """

    unit: Annotated[Infantry, Piece("The Infantry", own=True, rule="D6.1")]
    vehicle: Annotated[Vehicle, Piece("The vehicle", rule="D6.1")]
    rider: Annotated[bool, Flag("It rides outside an AFV")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, vehicle = scope.game, self.unit, self.vehicle
        if unit.holder:
            yield impossible(f"{unit} is aboard {game.counters[unit.holder]} already.", "D6.1")
        if unit.side != vehicle.side:
            yield impossible(f"{vehicle} is an enemy vehicle.", "D6.1")
        elif unit.hidden != vehicle.hidden:
            yield impossible(f"Of {unit} and {vehicle}, only one is hidden. Hide or reveal both first.")
        if gun := game.gun_of(unit):
            yield impossible(f"{unit} mans {gun}. To leave it behind, {code(f'give {game.label(gun)}')} first.", "D6.1")
        if unit.type == "cavalry":
            yield forbidden(f"{unit} is Cavalry, and must dismount first.", "D6.1")
        if unit.hex != vehicle.hex:
            yield forbidden(f"{unit} is in {unit.hex}, but {vehicle} is in {vehicle.hex}.", "D6.1")
        yield from busy(game, unit)
        yield from busy(game, vehicle)
        yield from self._no_room(game)

    def movers(self, game: Game) -> Sequence[Unit]:
        return [self.vehicle]

    def resolve(self, play: Play) -> None:
        get_in(play, self.unit, self.vehicle, self.rider)
        how, rule = ("onto", "D6.2") if self.rider else ("into", "D6.1")
        play.say([self.unit, self.vehicle], f"{self.unit} climbs {how} {self.vehicle}.", rule)

    def _no_room(self, game: Game) -> Iterator[Refusal]:
        unit, vehicle = self.unit, self.vehicle
        if vehicle.supply:
            yield forbidden(f"{vehicle} is full of ammunition: it has 0 PP, even for a SMC.", "E10.12", "D6.1")
        elif self.rider and not vehicle.armored:
            yield forbidden(f"{vehicle} is unarmored, and only an AFV takes Riders.", "D6.2")
        else:
            room = RIDER_PP if self.rider else vehicle.pp
            needed = portage([unit, *(other for other in game.passengers(vehicle) if other.rider == self.rider)])
            if needed > room or not room:
                instead = " It could go as a rider." if vehicle.armored and not self.rider else ""
                load = f"with {unit} its load would be {needed}" if room else "takes no passengers"
                yield forbidden(f"{vehicle} has {room} PP, and {load}.{instead}", "D6.2" if self.rider else "D6.1")


class Unload(Action, verb="unload", rules="D6.1"):
    """Let a passenger or Rider off.

    The players `spend` the MP.
    """

    unit: Annotated[Infantry, Piece("The passenger", own=True, rule="D6.1")]

    suggested_in = ("MPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not self.unit.holder:
            yield impossible(f"{self.unit} is not aboard anything.", "D6.1")

    def movers(self, game: Game) -> Sequence[Unit]:
        return [game.vehicle(self.unit.holder)]

    def resolve(self, play: Play) -> None:
        vehicle = play.game.vehicle(self.unit.holder)
        get_out(play, self.unit, vehicle)
        if play.game.phase == "MPh" and vehicle.side == play.game.side:
            play.emit(Walked(play.record(self.unit, moving=True)))
        play.say([self.unit, vehicle], f"{self.unit} gets down from {vehicle} in {vehicle.hex}.", "D6.1")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.side == game.side and isinstance(counter, Infantry) and counter.holder:
            yield cls(counter)
