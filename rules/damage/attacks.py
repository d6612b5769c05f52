"""Attacks on vehicles, wrecks and dumps (D10.1). The players say who fires; the bot rules on the effect."""

from collections.abc import Iterator, Sequence
from typing import Annotated, get_args

from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, code, series
from rules.crews.harm import need_stun_figures
from rules.damage.damage import destroy, inflict, select, unassailable
from rules.damage.tables import (
    BEST_FIRST,
    Blow,
    Projectile,
    Result,
    column_for,
    effect_on,
    soft_kill,
    unlikely_kill,
    verdict,
)
from rules.engine.command import Action
from rules.engine.options import Choice, Drm, Flag, Integer, Number, Piece, Pieces, Scope
from rules.engine.play import Play
from rules.morale.results import strike_infantry
from rules.units.counters import Counter, Infantry, Target, Vehicle, Wreck, is_armored
from rules.units.markers import Marker
from rules.units.ratings import rating_of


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

    def _result(self) -> Result:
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
        roll = play.dice(target, against=True)("To Kill", 2)
        result, (words, rule) = self._blow.result(roll.total), self._blow.verdict(roll.total)
        rule = "C7.11" if self.unarmored and rule == "C7.7" else rule
        play.say(target, f"{self.weapon.upper()} hits {target}: {roll}, against {self.tk}. {words}", "D10.1", rule)
        inflict(play, target, result)
        play.answer["result"] = effect_on(target, result)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return effect_on(self.target, self._blow.result(dice("To Kill", 2).total))

    @property
    def _blow(self) -> Blow:
        return Blow.on(self.target, self.weapon, self.tk, turret=self.turret, soft=self.unarmored)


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
        column, dice = column_for(self.fp), play.dice(named[0], against=True)
        roll = dice("IFT", 2)
        results = self._strike_vehicles(play, named, roll, dice) if self._vehicles else {}
        on_foot = column.against_infantry(roll.total + self.drm)
        if units := [unit for unit in self.target if isinstance(unit, Infantry) and unit in play]:
            words = "No effect." if on_foot == "none" else f"{bold(on_foot)}."
            for group in filter(None, [[unit for unit in units if not unit.hidden], *([u] for u in units if u.hidden)]):
                play.say(group, f"{column.firepower} FP at {series(group)}: {roll.modified(self.drm)}. {words}", "A7.3")
        for unit in units if column.against_infantry(2 + self.drm) not in ("none", "PTC") else ():  # A10.62
            if unit.has(Marker.BROKEN) and rating_of(unit, play.game.battle):
                play.mark(unit, Marker.DM)
        for hex in dict.fromkeys(unit.hex for unit in units):
            strike_infantry(play, [(unit, on_foot) for unit in units if unit.hex == hex], dice)
        best = min(results.values(), key=BEST_FIRST.index, default=on_foot)
        play.answer |= {"result": best, "results": results | {unit.name: on_foot for unit in units}}

    def _strike_vehicles(self, play: Play, named: Sequence[Counter], roll: Roll, dice: Dice) -> dict[str, Result]:
        column, targets = column_for(self.fp), self._vehicles
        told = [target for target in targets if target in named]
        result, unlikely = self._on_the_vehicle_line(roll, dice)
        rules = ("D10.1", "A7.308", "A7.309") if unlikely else ("D10.1", "A7.308")
        numbers = f"{roll.modified(self.drm)}, against {column.vehicle_line}"
        if told:
            play.say(told, f"{column.firepower} FP at {series(told)}: {numbers}. {verdict(result, unlikely)}", *rules)
        for target in targets:
            if target not in told:
                play.say(target, f"The same {column.firepower} FP fall on {target}. {verdict(result)}", "A7.308")
        hit: list[Target] = []
        for hex in dict.fromkeys(target.hex for target in targets) if result != "none" else ():
            together = [target for target in targets if target.hex == hex]
            hit += select(play, together, column.most_vehicles, named[0], against=True)
        for target in hit:
            inflict(play, target, result, checks=play.game.battle)
        return {target.name: effect_on(target, result if target in hit else "none") for target in targets}

    def outcome(self, scope: Scope, dice: Dice) -> str:
        roll = dice("IFT", 2)
        if not self._vehicles:
            return column_for(self.fp).against_infantry(roll.total + self.drm)
        result = self._on_the_vehicle_line(roll, dice)[0]
        return min((effect_on(target, result) for target in self._vehicles), key=BEST_FIRST.index)

    @property
    def _vehicles(self) -> list[Target]:
        return [target for target in self.target if isinstance(target, Target)]

    def _on_the_vehicle_line(self, roll: Roll, dice: Dice) -> tuple[Result, Roll | None]:
        return unlikely_kill(soft_kill(roll.total + self.drm, column_for(self.fp).vehicle_line), roll, dice)
