"""Whether a unit is free, and fit, to take an order."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.engine.work import RULE_OF
from rules.units.counters import Counter, Vehicle
from rules.units.markers import OUT_OF_ACTION, Marker


def busy(game: Game, counter: Counter, *rules: str, work_too: bool = True) -> Iterator[Refusal]:
    """Refuses a counter that is TI or at work (A4.8).

    Moving or firing may break off work on a supply, so those pass `work_too=False`.
    """
    if not counter.has(Marker.TI):
        return
    if not (work := game.work_of(counter)):
        yield forbidden(f"{counter} is TI until the Player Turn ends.", *rules, "A4.8")
    elif work_too:
        yield forbidden(f"{counter} is TI, handling ammunition.", *rules, RULE_OF[work[0].job], "A4.8")


def unfit(vehicle: Vehicle, *rules: str) -> Iterator[Refusal]:
    if state := vehicle.has(*OUT_OF_ACTION):
        if state is Marker.STUNNED:
            rules = (*rules, "D5.34")
        yield forbidden(f"{vehicle} is {state}, so nobody can work it.", *rules)
