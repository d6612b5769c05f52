"""Passengers and Riders (D6)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from rules.core.refusal import Refusal, forbidden, impossible
from rules.crews.harm import busy
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Flag, Piece, Scope
from rules.engine.play import Play
from rules.units.counters import PERSONNEL, Counter

RIDER_PP = 14


def portage(units: Iterable[Counter]) -> int:
    """Up to four SMC ride free; five count as a HS."""
    pp = [PERSONNEL[unit.type].pp for unit in units]
    return sum(pp) + pp.count(0) // 5 * 5


def get_out(play: Play, unit: Counter, vehicle: Counter) -> Counter:
    unit = play.change(unit, holder=None, seat=0, rider=False)
    return play.note(unit, left=play[vehicle].id, got_out=len(play[vehicle].activity.trail))


def get_in(play: Play, unit: Counter, vehicle: Counter, rider: bool) -> None:
    vehicle = play[vehicle]
    seat = 1 + max((passenger.seat for passenger in play.game.held_by(vehicle)), default=0)
    play.shift(unit, vehicle.hex, holder=vehicle.id, seat=seat, rider=rider)
    play.note(unit, left=None, got_in=len(vehicle.activity.trail))


class Load(Action, verb="load", rules="D6.1 D6.2 E10.12"):
    """Put Infantry aboard a vehicle in its hex.

    The players `spend` the MP.
    """

    unit: Annotated[Counter, Piece("The Infantry", ("infantry",), own=True, rule="D6.1")]
    vehicle: Annotated[Counter, Piece("The vehicle", ("vehicle",), rule="D6.1")]
    rider: Annotated[bool, Flag("It rides outside an AFV")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, vehicle = scope.game, self.unit, self.vehicle
        if unit.holder:
            yield impossible(f"{unit} is aboard {game.counters[unit.holder]} already.", "D6.1")
        if unit.side != vehicle.side:
            yield impossible(f"{vehicle} is an enemy vehicle.", "D6.1")
        elif unit.hidden != vehicle.hidden:
            yield impossible(f"Of {unit} and {vehicle}, only one is hidden. Hide or reveal both first.")
        if unit.type == "cavalry":
            yield forbidden(f"{unit} is Cavalry, and must dismount first.", "D6.1")
        if unit.hex != vehicle.hex:
            yield forbidden(f"{unit} is in {unit.hex}, but {vehicle} is in {vehicle.hex}.", "D6.1")
        yield from busy(game, unit)
        yield from busy(game, vehicle)
        if vehicle.supply:
            yield forbidden(f"{vehicle} is full of ammunition: it has 0 PP, even for a SMC.", "E10.12", "D6.1")
        elif self.rider and not vehicle.armored:
            yield forbidden(f"{vehicle} is unarmored, and only an AFV takes Riders.", "D6.2")
        else:
            room = RIDER_PP if self.rider else vehicle.pp
            needed = portage([unit, *(u for u in game.held_by(vehicle) if u.rider == self.rider)])
            if needed > room or not room:
                instead = " It could go as a rider." if vehicle.armored and not self.rider else ""
                load = f"with {unit} its load would be {needed}" if room else "takes no passengers"
                yield forbidden(f"{vehicle} has {room} PP, and {load}.{instead}", "D6.2" if self.rider else "D6.1")

    def resolve(self, play: Play) -> None:
        get_in(play, self.unit, self.vehicle, self.rider)
        how, rule = ("onto", "D6.2") if self.rider else ("into", "D6.1")
        play.say(f"{self.unit} climbs {how} {self.vehicle}.", rule)


class Unload(Action, verb="unload", rules="D6.1"):
    """Let a passenger or Rider off.

    The players `spend` the MP.
    """

    unit: Annotated[Counter, Piece("The passenger", ("infantry",), own=True, rule="D6.1")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not self.unit.holder:
            yield impossible(f"{self.unit} is not aboard anything.", "D6.1")

    def resolve(self, play: Play) -> None:
        vehicle = play[self.unit.holder or ""]
        get_out(play, self.unit, vehicle)
        play.say(f"{self.unit} gets down from {vehicle} in {vehicle.hex}.", "D6.1")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.phase == "MPh" and counter.side == game.side and counter.kind == "infantry" and counter.holder:
            yield cls(counter)
