"""Attacks on vehicles, wrecks and dumps (D10.1). The players say who fires; the bot rules on the effect."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, get_args

from rules.core.dice import Dice, Roll
from rules.core.modifiers import players_own
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.crews.harm import need_stun_figures
from rules.damage.damage import destroy, inflict, unassailable
from rules.damage.ift import Effect, IftAttack, IftLine
from rules.damage.ift_targets import IftTarget, apply_all, read_all, spare_vehicles
from rules.damage.tables import (
    BEST_FIRST,
    Projectile,
    ToKillNumber,
    VehicleResult,
    column_for,
    effect_on,
    verdict,
)
from rules.engine.command import Action
from rules.engine.options import Choice, Drm, Flag, Integer, Number, Piece, Pieces, Scope
from rules.engine.play import Play
from rules.morale.ift_result import IftResult
from rules.units.counters import Counter, Infantry, Target, Vehicle, Wreck, is_armored


class Eliminate(Action, verb="eliminate", rules="D10.1 D5.6 D6.9", rolls=True):
    """Report a kill, or with burn a wreck set alight.

    A wreck keeps the id. Infantry is removed, and drops its weapons.
    Rolls: crew survival, then each passenger's as they were loaded.
    """

    id: Annotated[Counter, Piece("What was killed")]
    burn: Annotated[bool, Flag("It burns")] = False
    no_survivors: Annotated[bool, Flag("Nobody rolls to survive, as after CC")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if isinstance(self.id, Wreck) and not self.burn:
            options = f"{code('burn')} sets it alight, and {code('remove')} takes it away"
            yield impossible(f"{self.id} is a wreck already: {options}.", "D10.1")
        if (self.burn or self.no_survivors) and not isinstance(self.id, Target):
            options = f"{code('burn')} and {code('no-survivors')} are for vehicles"
            yield impossible(f"{options}, and {self.id} is {self.id.noun}.", "D10.1")
        yield from unassailable(scope.game, self.id, survival=not (self.burn or self.no_survivors))

    def resolve(self, play: Play) -> None:
        target = self.id
        play.answer["result"] = self._result()
        if isinstance(target, Target):
            destroy(play, target, burn=self.burn, survival=not self.no_survivors)
        else:
            dropped = play.game.held_by(target)
            play.remove(target)
            leaving = f", leaving {series(dropped)} in {target.hex}" if dropped else ""
            play.say(target, f"{target} is eliminated{leaving}.")

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._result()

    def _result(self) -> VehicleResult:
        return "burn" if self.burn and isinstance(self.id, Target) else "eliminated"


class ToKill(Action, verb="tokill", rules="D10.1 C7.7 D5.7", rolls=True):
    """Roll To Kill against a vehicle, wreck or dump that has been hit.

    Rolls: the DR, then survival.
    """

    target: Annotated[Target, Piece("What was hit", rule="D10.1 C7.7")]
    tk: Annotated[int, Integer("The Final To Kill number")]
    weapon: Annotated[Projectile, Choice("What hit it; ap by default", get_args(Projectile))] = "ap"
    turret: Annotated[bool, Flag("A turret hit")] = False
    unarmored: Annotated[bool, Flag("It hit an unarmored facing (C7.11)")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        yield from unassailable(scope.game, self.target)
        if self.weapon == "mg" and isinstance(self.target, Vehicle):
            need_stun_figures(self.target)

    def resolve(self, play: Play) -> None:
        target = self.target
        roll = play.dice(target, against=True)(RollKind.TO_KILL, 2)
        result = self._blow.result(roll.total)
        words, rule = self._blow.verdict(roll.total, "C7.11" if self.unarmored else "C7.7")
        play.say(target, f"{self.weapon.upper()} hits {target}: {roll}, against {self.tk}. {words}", "D10.1", rule)
        self._tell_of_idle_options(play)
        inflict(play, target, result)
        play.answer["result"] = effect_on(target, result)

    def _tell_of_idle_options(self, play: Play) -> None:
        target = self.target
        afv = isinstance(target, Vehicle) and target.armored
        if self.unarmored and (not afv or self.weapon == "ft"):
            play.say(target, f"{code('unarmored')} changes nothing: it is for an AFV, and not for a FT.", "C7.11")
        if self.turret and (not afv or self.weapon in ("mg", "ft")):
            play.say(target, f"{code('turret')} changes nothing: it is for a shell or a DC against an AFV.", "C7.7")
        elif self.turret and self.unarmored:
            play.say(target, "With no armor there, a turret hit does what a hull hit would.", "C7.11")

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return effect_on(self.target, self._blow.result(dice(RollKind.TO_KILL, 2).total))

    @property
    def _blow(self) -> ToKillNumber:
        return ToKillNumber.on(self.target, self.weapon, self.tk, turret=self.turret, soft=self.unarmored)


class Ift(Action, verb="ift", rules="D10.1 A7.308 A7.309", rolls=True):
    """Roll an IFT attack that I do not work out, at Infantry or on the Vehicle line.

    Several targets, as `a,b`, share the roll, and no others are attacked. I add no TEM, and nobody cowers.
    Rolls: the DR; an Unlikely Kill dr if it could do better; Random Selection among too many; survival; Infantry's.
    """

    target: Annotated[
        tuple[Target | Infantry, ...], Pieces("The target, or several: a,b", rule="A7.308", discreet=True)
    ]
    fp: Annotated[float, Number("The firepower")]
    drm: Drm = 0

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.fp < 1:
            yield impossible("The IFT's lowest column takes 1 FP.", "A7.308")
        for target in self._vehicles:
            if is_armored(target):
                text = f"{target} is armored, and the Vehicle line is for unarmored targets. Use {code('tokill')}."
                yield forbidden(text, "D10.1", "A7.308")
            yield from unassailable(scope.game, target)

    def resolve(self, play: Play) -> None:
        # If any target can be seen, the attack is told in public, and each hidden target apart.
        named = [target for target in self.target if not target.hidden] or [self.target[0]]
        dice, struck = play.dice(named[0], against=True), self._struck
        roll = dice(RollKind.IFT, 2)
        results, unlikely = read_all(struck, roll, dice)
        self._tell_of_vehicles(play, named, roll, results, unlikely)
        self._tell_of_infantry(play, roll)
        spared = spare_vehicles(play, struck, results, named[0])
        felt = apply_all(play, struck, results, roll, dice, spared=spared, checks=play.game.battle)
        play.answer["result"] = self._best(felt)
        play.answer["results"] = {target.name: felt[target.serial] for target in self.target}

    def _tell_of_vehicles(
        self, play: Play, named: Sequence[Counter], roll: Roll, results: Mapping[int, Effect], unlikely: Roll | None
    ) -> None:
        column = column_for(self.fp)
        if not self._vehicles or isinstance(result := results[self._vehicles[0].serial], IftResult):
            return
        rules = ("D10.1", "A7.308", "A7.309") if unlikely else ("D10.1", "A7.308")
        numbers = f"{roll.modified(self.drm)}, against {column.vehicle_line}"
        if told := [target for target in self._vehicles if target in named]:
            play.say(told, f"{column.firepower} FP at {series(told)}: {numbers}. {verdict(result, unlikely)}", *rules)
        for target in self._vehicles:
            if target not in told:
                play.say(target, f"The same {column.firepower} FP fall on {target}. {verdict(result)}", "A7.308")

    def _tell_of_infantry(self, play: Play, roll: Roll) -> None:
        units = [unit for unit in self.target if isinstance(unit, Infantry)]
        result, fp = self._reading("infantry").on_infantry(roll), column_for(self.fp).firepower
        words = "No effect." if result is IftResult.NONE else f"{bold(result)}."
        for group in filter(None, [[unit for unit in units if not unit.hidden], *([u] for u in units if u.hidden)]):
            play.say(group, f"{fp} FP at {series(group)}: {roll.modified(self.drm)}. {words}", "A7.3")

    def outcome(self, scope: Scope, dice: Dice) -> str:
        results, _ = read_all(self._struck, dice(RollKind.IFT, 2), dice)
        return self._best({each.victim.serial: each.felt(results[each.victim.serial]) for each in self._struck})

    def _best(self, felt: Mapping[int, Effect]) -> Effect:
        """The best result against any vehicle, or with none the result against the Infantry."""
        on_vehicles = [felt[target.serial] for target in self._vehicles]
        return min(on_vehicles, key=BEST_FIRST.index, default=felt[self.target[0].serial])

    @property
    def _vehicles(self) -> list[Target]:
        return [target for target in self.target if isinstance(target, Target)]

    def _reading(self, table: IftLine) -> IftAttack:
        return IftAttack(table, self.fp, tuple(players_own(self.drm)))

    @property
    def _struck(self) -> list[IftTarget]:
        return [
            IftTarget(target, self._reading("infantry" if isinstance(target, Infantry) else "vehicle-line"))
            for target in self.target
        ]
