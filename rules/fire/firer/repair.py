"""D3.7: repairing a weapon."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.crews.harm import disable
from rules.crews.readiness import busy, unfit
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import checked
from rules.fire.firer.limits import mounted
from rules.fire.firer.usage import most_weapons
from rules.morale.rally_phase import note_action, other_action
from rules.units.counters import Counter, Crewed, Gun, Vehicle, Weapon
from rules.units.markers import DISABLED, MALFUNCTIONED, MOUNTS, NOT_IN_GOOD_ORDER, Marker, Mount
from rules.units.weapons import repaired_on


class Repair(Action, verb="repair", rules="D3.7 A9.72", rolls=True):
    """Try to repair a malfunctioned weapon of a vehicle, or a Gun or SW.

    It may try once in each RPh, of either side. A dr of 1 repairs it, or more for some SW, and 6 disables it.
    """

    id: Annotated[Crewed | Weapon, Piece("The vehicle, Gun or SW", own=True, rule="D3.7")]
    weapon: Annotated[Mount, Choice("Which of a vehicle's weapons; the MA by default", MOUNTS)] = "ma"

    keeps_concealment = True
    suggested_in = ("RPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, counter = scope.game, self.id
        yield from game.wrong_phase("Repairs are made", None, ("RPh",), "D3.7")
        if isinstance(counter, Weapon):
            if self.weapon != "ma":
                yield impossible(f"{counter} is a SW, and has no {self.weapon.upper()}.", "A9.72")
            if not counter.has(Marker.MALFUNCTIONED):
                yield impossible(f"{counter} has not malfunctioned.", "A9.72")
        elif (fault := counter.fault(self._mount)) != "malfunctioned":
            state = "is disabled for good" if fault else "has not malfunctioned"
            yield Refusal(f"The {self._mount.upper()} of {counter} {state}.", ("D3.7",), waivable=bool(fault))
        yield from self._in_a_vehicle(game, counter) if isinstance(counter, Vehicle) else self._on_foot(game, counter)

    def resolve(self, play: Play) -> None:
        counter = self.id
        roll = play.dice(counter)(RollKind.REPAIR, 1)
        result = play.answer["result"] = self._result(roll)
        words = {"repaired": "it works again", "disabled": "it is disabled for good", "none": "no luck yet"}[result]
        needs = max((dr for dr in range(1, 7) if self._result(Roll("", (dr,))) == "repaired"), default=0)
        check = checked(
            RollKind.REPAIR, counter, roll, needs, result, self._mount if isinstance(counter, Vehicle) else ""
        )
        if isinstance(counter, Vehicle):
            play.say(
                counter,
                f"The crew of {counter} works on its {self._mount.upper()}. {roll}: {words}.",
                "D3.7",
                outcome=check,
            )
            play.record(counter, repairs=counter.activity.repairs | {self._mount})
        elif user := play.game.user_of(counter):
            play.say(counter, f"{user} works on {counter}. {roll}: {words}.", "A9.72", outcome=check)
            play.record(user, tried=(*user.activity.tried, counter.serial))
            note_action(play, user, "repair")
        if result == "repaired":
            play.unmark(counter, Marker.MALFUNCTIONED, MALFUNCTIONED[self._mount], DISABLED[self._mount])
        elif result == "disabled" and isinstance(counter, Weapon):
            play.remove(counter)
        elif result == "disabled" and not isinstance(counter, Weapon):
            disable(play, counter, self._mount)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._result(dice(RollKind.REPAIR, 1))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.markers and isinstance(counter, Crewed):
            yield from (cls(counter, weapon) for weapon in MOUNTS if counter.fault(weapon) == "malfunctioned")
        elif isinstance(counter, Weapon) and counter.has(Marker.MALFUNCTIONED):
            yield cls(counter)

    @property
    def _mount(self) -> Mount:
        return "ma" if isinstance(self.id, Weapon) else mounted(self.id, self.weapon)

    def _result(self, roll: Roll) -> str:
        highest = repaired_on(self.id) if isinstance(self.id, Weapon) else 1
        return "repaired" if roll.total <= highest else "disabled" if roll.total == 6 else "none"

    def _in_a_vehicle(self, game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
        yield from unfit(vehicle, "D3.7")
        yield from busy(game, vehicle, "D3.7")
        if self._mount == "aamg" and not vehicle.exposed:
            yield forbidden(f"{vehicle} must be CE to get at its AAMG.", "D3.7")
        if self._mount in vehicle.activity.repairs:
            yield forbidden(f"{vehicle} has tried that once in this RPh.", "D3.7")
        vehicle.figures.need("pp", "cs_kind")

    def _on_foot(self, game: Game, weapon: Weapon | Gun) -> Iterator[Refusal]:
        if not (user := game.user_of(weapon)):
            yield impossible(f"Nobody has {weapon}, so nobody can repair it.", "A9.72")
            return
        if state := user.has(*NOT_IN_GOOD_ORDER):
            yield forbidden(f"{user} is marked {state}, and must be in Good Order.", "A9.72")
        yield from busy(game, user, "A9.72")
        if weapon.has(Marker.CAPTURED):
            yield forbidden(f"{weapon} is captured, and cannot be repaired.", "A9.72")
        if game.battle and isinstance(weapon, Gun) and user.type != "crew":
            yield forbidden(f"Only a crew can repair a Gun, and {user} is a {user.type}.", "A9.72")
        tried = user.activity.tried
        if refusals := list(other_action(game, user, "repair")):
            yield from refusals
        elif weapon.serial in tried:
            yield forbidden(f"{user} has had its try at {weapon} in this RPh.", "A9.72")
        elif game.battle and len(tried) >= most_weapons(user):
            yield forbidden(f"{user} has tried to repair as many weapons as it could fire at once.", "A9.72")
