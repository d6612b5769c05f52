"""E10.3 and E10.31: Replenishment."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.ammo.benefit import cannot_serve, supplies_for
from rules.ammo.clock import begin, cannot_begin
from rules.ammo.supply import run_out
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.command import Action
from rules.engine.game import Game, Work
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.setup.marking import DEPLETED
from rules.units.counters import Counter


class Replenish(Action, verb="replenish", rules="E10.3 E10.31"):
    """Begin to refill a vehicle that has Low Ammo.

    It must be CE, with its supply in reach. Both are TI for 1, 2 or 3 whole Game Turns, for a circled B# of 9 or
    less, 10 or 11. Moving, firing, buttoning up or a CC attack breaks the work off.
    """

    vehicle: Annotated[Counter, Piece("The vehicle with Low Ammo", ("vehicle",), own=True, rule="E10.3")]
    from_: Annotated[
        Counter | None, Piece("The supply, if there is a choice", ("vehicle", "dump"), own=True, rule="E10.3")
    ] = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle = scope.game, self.vehicle
        if not vehicle.circled_b:
            yield impossible(f"{vehicle} has no circled B#, so it is never Replenished.", "E10.3", "E10.31")
            return
        if not vehicle.has("low-ammo"):
            yield forbidden(f"{vehicle} does not have Low Ammo, and nothing less is Replenished.", "E10.3", "E10.31")
        if not vehicle.exposed:
            yield forbidden(f"{vehicle} must be CE throughout.", "E10.3")
        supply = self._supply(game)
        if supply is None:
            yield impossible(f"{vehicle} has no supply of {vehicle.figures.gun} ammunition.", "E10.3", "E10.1")
        elif not supply.supply or supply.id == vehicle.id:
            yield impossible(f"{supply} carries no Ammo Supply for {vehicle}.", "E10.3", "E10.12")
        else:
            yield from self._against(game, supply)

    def resolve(self, play: Play) -> None:
        supply = self._supply(play.game)
        assert supply  # no ruling waives that
        begin(play, "replenish", supply, self.vehicle)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.has("low-ammo") and not counter.has("ti") and game.supplies:
            yield cls(counter)

    def _against(self, game: Game, supply: Counter) -> Iterator[Refusal]:
        yield from cannot_serve(game, self.vehicle, supply, "E10.3")
        yield from cannot_begin(game, [supply, self.vehicle], "replenish")

    def _supply(self, game: Game) -> Counter | None:
        if self.from_:
            return self.from_
        return min(supplies_for(game, self.vehicle), key=lambda s: any(self._against(game, s)), default=None)


def finish_replenishing(play: Play, finished: list[Work]) -> None:
    """Those that finish together are all refilled before any Ammunition DR can empty the supply."""
    emptied = {}
    for work in finished:
        supply, vehicle = play[work.supply], play[work.parties[1]]
        restored = [marker.removeprefix("no-").upper() for marker in DEPLETED if vehicle.has(marker)]
        play.change(play.unmark(vehicle, "low-ammo", *DEPLETED), turns_replenished=0)
        play.say(f"{vehicle} is Replenished, and loses its Low Ammo counter.", "E10.3")
        if restored:
            play.say(f"{vehicle} has its {series(restored)} again.", "E10.31")
        roll = play.dice(supply)("Ammunition", 2)
        if roll.total == 12:
            emptied[supply.id] = supply
        play.say(
            f"{supply} makes its Ammunition {roll}. {'It is empty' if roll.total == 12 else 'It has more'}.",
            "E10.3",
        )
    for supply in emptied.values():
        run_out(play, supply)
        fate = "is gone" if supply.kind == "dump" else "loses its Ammo Supply counter, and can carry passengers again"
        play.say(f"{supply} {fate}.", "E10.3", "E10.6" if supply.kind == "dump" else "E10.12")
