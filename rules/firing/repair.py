"""D3.7: repairing a vehicle's weapon."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.core.dice import Dice
from rules.core.refusal import Refusal, forbidden
from rules.crews.harm import disable
from rules.crews.readiness import busy, unfit
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.firing.limits import mounted
from rules.firing.shot import WhichWeapon
from rules.units.counters import Counter, Vehicle
from rules.units.markers import DISABLED, MALFUNCTIONED, MOUNTS

_RESULTS = {1: "repaired", 6: "disabled"}


class Repair(Action, verb="repair", rules="D3.7", rolls=True):
    """Try to repair a vehicle's malfunctioned weapon.

    It may try once in each RPh, of either side. A dr of 1 repairs it, and 6 disables it.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D3.7")]
    weapon: WhichWeapon = "ma"

    suggested_in = ("RPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        vehicle, weapon = self.id, mounted(self.id, self.weapon)
        yield from scope.game.wrong_phase("Repairs are made", None, ("RPh",), "D3.7")
        if (fault := vehicle.fault(weapon)) != "malfunctioned":
            state = "is disabled for good" if fault else "has not malfunctioned"
            yield Refusal(f"The {weapon.upper()} of {vehicle} {state}.", ("D3.7",), waivable=bool(fault))
        yield from unfit(vehicle, "D3.7")
        yield from busy(scope.game, vehicle, "D3.7")
        if weapon == "aamg" and not vehicle.exposed:
            yield forbidden(f"{vehicle} must be CE to get at its AAMG.", "D3.7")
        if weapon in vehicle.activity.repairs:
            yield forbidden(f"{vehicle} has tried that once in this RPh.", "D3.7")
        vehicle.figures.need("pp", "cs_kind")

    def resolve(self, play: Play) -> None:
        vehicle, weapon = self.id, mounted(self.id, self.weapon)
        roll = play.dice(vehicle)("repair", 1)
        result = play.answer["result"] = _RESULTS.get(roll.total, "none")
        words = {"repaired": "it works again", "disabled": "it is disabled for good", "none": "no luck yet"}[result]
        play.say(vehicle, f"The crew of {vehicle} works on its {weapon.upper()}. {roll}: {words}.", "D3.7")
        play.record(vehicle, repairs=vehicle.activity.repairs | {weapon})
        if result == "repaired":
            play.unmark(vehicle, MALFUNCTIONED[weapon], DISABLED[weapon])
        elif result == "disabled":
            disable(play, vehicle, weapon)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return _RESULTS.get(dice("repair", 1).total, "none")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.markers and isinstance(counter, Vehicle):
            yield from (cls(counter, weapon) for weapon in MOUNTS if counter.fault(weapon) == "malfunctioned")
