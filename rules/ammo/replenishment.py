"""E10.3 and E10.31: Replenishment."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.ammo.benefit import cannot_serve, supplies_for
from rules.ammo.clock import begin, cannot_begin
from rules.ammo.supply import run_out
from rules.core.phases import PHASES
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.engine.command import Action
from rules.engine.events import Unmarked
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.engine.work import Work
from rules.units.counters import Counter, Dump, Supply, Vehicle
from rules.units.markers import DEPLETED, Marker

EMPTIES_THE_SUPPLY = 12


class Replenish(Action, verb="replenish", rules="E10.3 E10.31"):
    """Begin to refill a vehicle that has Low Ammo.

    It must be CE, with its supply in reach. Both are TI for 1, 2 or 3 whole Game Turns, for a circled B# of 9 or
    less, 10 or 11. Moving, firing, buttoning up or a CC attack breaks the work off.
    """

    vehicle: Annotated[Vehicle, Piece("The vehicle with Low Ammo", own=True, rule="E10.3")]
    from_: Annotated[
        Supply | None, Piece("The supply, if there is a choice", own=True, rule="E10.3", discreet=True)
    ] = None

    suggested_in = PHASES

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle = scope.game, self.vehicle
        if not vehicle.circled_b:
            yield impossible(f"{vehicle} has no circled B#, so it is never Replenished.", "E10.3", "E10.31")
            return
        if not vehicle.has(Marker.LOW_AMMO):
            yield forbidden(f"{vehicle} does not have Low Ammo, and nothing less is Replenished.", "E10.3", "E10.31")
        if not vehicle.exposed:
            yield forbidden(f"{vehicle} must be CE throughout.", "E10.3")
        supply = self._supply(game)
        if supply is None:
            yield impossible(f"{vehicle} has no supply of {vehicle.figures.ordnance} ammunition.", "E10.3", "E10.1")
        elif not supply.supply or supply.serial == vehicle.serial:
            yield impossible(f"{supply} carries no Ammo Supply for {vehicle}.", "E10.3", "E10.12")
        else:
            yield from self._against(game, supply)

    def resolve(self, play: Play) -> None:
        supply = self._supply(play.game)
        assert supply, "no ruling waives the lack of a supply"
        begin(play, "replenish", supply, self.vehicle)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Vehicle) and counter.has(Marker.LOW_AMMO) and not counter.has(Marker.TI):
            yield cls(counter)

    def _against(self, game: Game, supply: Supply) -> Iterator[Refusal]:
        yield from cannot_serve(game, self.vehicle, supply, "E10.3")
        yield from cannot_begin(game, "replenish", supply, self.vehicle)

    def _supply(self, game: Game) -> Supply | None:
        if self.from_:
            return self.from_
        supplies = supplies_for(game, self.vehicle)
        return next((each for each in supplies if not any(self._against(game, each))), next(iter(supplies), None))


def finish_replenishing(play: Play, finished: list[Work]) -> None:
    """Completes Replenishment.

    Vehicles that finish together are all refilled before any Ammunition DR can empty the supply.
    """
    emptied = {}
    for work in finished:
        supply, vehicle = play.game.supply(work.supply), play.game.vehicle(work.vehicle)
        restored = [ammo.upper() for ammo, marker in DEPLETED.items() if vehicle.has(marker)]
        play.change(play.unmark(vehicle, Marker.LOW_AMMO, *DEPLETED.values()), turns_replenished=0)
        text = f"{vehicle} is Replenished, and loses its Low Ammo counter."
        play.say(vehicle, text, "E10.3", outcome=became(vehicle, "replenished"))
        if restored:
            text = f"{vehicle} has its {series(restored)} again."
            play.say(vehicle, text, "E10.31", outcome=became(vehicle, "restocked"))
        roll = play.dice(supply)(RollKind.REPLENISHMENT, 2)
        if roll.total == EMPTIES_THE_SUPPLY:
            emptied[supply.serial] = supply
        result, state = ("empty", "It is empty") if roll.total == EMPTIES_THE_SUPPLY else ("more", "It has more")
        check = checked(RollKind.REPLENISHMENT, supply, roll, EMPTIES_THE_SUPPLY - 1, result)
        play.say(supply, f"{supply} makes its Ammunition {roll}. {state}.", "E10.3", outcome=check)
    for supply in emptied.values():
        run_out(play, supply)
        if isinstance(supply, Dump):
            play.say(supply, f"{supply} is gone.", "E10.3", "E10.6")
        else:
            text = f"{supply} loses its Ammo Supply counter, and can carry passengers again."
            play.say(supply, text, "E10.3", "E10.12", outcome=became(supply, "emptied"))


def forget_turns_replenished(play: Play, event: Unmarked) -> None:
    """Resets a vehicle's count of Game Turns spent Replenishing.

    Completed Game Turns count only towards the Low Ammo that they were spent on.
    """
    if event.marker is Marker.LOW_AMMO and event.counter in play and isinstance(play[event.counter], Vehicle):
        play.change(event.counter, turns_replenished=0)
