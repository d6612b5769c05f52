"""D10.1: attacks on vehicles, wrecks and dumps. The players say who fires; the bot rules on the effect."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF, Hex
from rules.combat.damage import inflict, need_figures, select, verdict
from rules.combat.tables import (
    BEST_FIRST,
    Result,
    column_for,
    effect_on,
    soft_kill,
    to_kill,
    unlikely_kill,
)
from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, series
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, HexName, Integer, Number, Piece, Pieces, Scope
from rules.engine.play import Play
from rules.movement.trail import as_it_was, off_the_path, stop_at
from rules.units.counters import OUT_OF_ACTION, PERSONNEL, Counter, Kind
from rules.units.figures import MGS
from rules.wrecks.creation import destroy

TARGETS: tuple[Kind, ...] = ("vehicle", "wreck", "dump")
At = Annotated[Hex | None, HexName("The hex on its path in this MPh where it was attacked")]
Drm = Annotated[int, Integer("Your own modifiers, in total", -99, 99)]


def unassailable(game: Game, target: Counter, at: Hex | None, *, survival: bool = True) -> Iterator[Refusal]:
    if target.has("burning"):
        yield impossible(f"{target} is burning already; only a wreck that is not can be attacked.", "D10.1")
    yield from off_the_path(game, target, at)
    need_figures(game, target, survival=survival)


def strike(play: Play, target: Counter, result: Result, at: Hex | None, *, survival: bool = True) -> None:
    if result not in ("possible-shock", "none"):
        stop_at(play, target, at)
    inflict(play, target, result, survival=survival)


class Eliminate(Action, verb="eliminate", rules="D10.1 D5.6 D6.9", rolls=True):
    """Report a kill, or with burn a wreck set alight.

    A wreck keeps the id. Infantry is removed, and drops its weapons.
    Rolls: crew survival, then each passenger's as they were loaded.
    """

    id: Annotated[Counter, Piece("What was killed")]
    burn: Annotated[bool, Flag("It burns")] = False
    no_survivors: Annotated[bool, Flag("Nobody rolls to survive, as after CC")] = False
    at: At = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.id.kind == "wreck" and not self.burn:
            options = f"{code('burn')} sets it alight, and {code('remove')} takes it away"
            yield impossible(f"{self.id} is a wreck already: {options}.", "D10.1")
        yield from unassailable(scope.game, self.id, self.at, survival=not (self.burn or self.no_survivors))

    def resolve(self, play: Play) -> None:
        target = self.id
        play.answer["result"] = self._result()
        if target.kind in TARGETS:
            stop_at(play, target, self.at)
            destroy(play, target, burn=self.burn, survival=not self.no_survivors)
        else:
            dropped = play.game.held_by(target)
            play.remove(target)
            play.say(f"{target} is eliminated{f', leaving {series(dropped)} in {target.hex}' if dropped else ''}.")

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return self._result()

    def _result(self) -> Result:
        return "burn" if self.burn and self.id.kind in TARGETS else "eliminated"


class ToKill(Action, verb="tokill", rules="D10.1 C7.7 D5.7", rolls=True):
    """Roll To Kill against a vehicle, wreck or dump that has been hit.

    Rolls: the DR, then survival.
    """

    target: Annotated[Counter, Piece("What was hit", TARGETS, rule="D10.1 C7.7")]
    tk: Annotated[int, Integer("The Final To Kill number")]
    weapon: Annotated[str, Choice("What hit it; ap by default", ("ap", "heat", "he", "dc", "mg", "ft"))] = "ap"
    turret: Annotated[bool, Flag("A turret hit")] = False
    unarmored: Annotated[bool, Flag("It hit an unarmored facing (C7.11)")] = False
    at: At = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        return unassailable(scope.game, self.target, self.at)

    def resolve(self, play: Play) -> None:
        target = self.target
        roll = play.dice(target, against=True)("To Kill", 2)
        result = self._result(roll)
        if roll.total == 12:
            words, rule = "A dud.", "C7.35"
        elif result == "burn" and (roll.total >= self.tk if self.weapon == "ft" else 2 * roll.total > self.tk):
            words, rule = "Its red CS# makes it burn.", "D5.7"
        else:
            words, rule = verdict(result), "C7.11" if self.unarmored else "C7.7"
        play.say(f"{self.weapon.upper()} hits {target}: {roll}, against {self.tk}. {words}", "D10.1", rule)
        strike(play, target, result, self.at)
        play.answer["result"] = effect_on(target, result)

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return effect_on(self.target, self._result(dice("To Kill", 2)))

    def _result(self, roll: Roll) -> Result:
        return to_kill(self.target, roll.total, self.tk, self.weapon, turret=self.turret, soft=self.unarmored)


class Ift(Action, verb="ift", rules="D10.1 A7.308 A7.309", rolls=True):
    """Attack unarmored vehicles, wrecks or dumps on the IFT's Vehicle line.

    Several targets, as `a,b`, share the roll. I add no TEM.
    Rolls: the DR; an Unlikely Kill dr if it could do better; Random Selection among too many; survival.
    """

    target: Annotated[tuple[Counter, ...], Pieces("The target, or several: a,b", TARGETS, rule="A7.308")]
    fp: Annotated[float, Number("The firepower")]
    drm: Drm = 0
    at: At = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.fp < 1:
            yield impossible("The IFT's lowest column takes 1 FP.", "A7.308")
        for target in self.target:
            if target.armored:
                text = f"{target} is armored, and the Vehicle line is for unarmored targets. Use {code('tokill')}."
                yield forbidden(text, "D10.1", "A7.308")
            yield from unassailable(scope.game, target, self.at)

    def resolve(self, play: Play) -> None:
        column, dice = column_for(self.fp), play.dice(self.target[0], against=True)
        roll, result, unlikely = self._roll(dice)
        play.say(
            f"{column.firepower} FP at {series(self.target)}: {roll.modified(self.drm)}, "
            f"against {column.vehicle_line}. {verdict(result, unlikely)}",
            *("D10.1", "A7.308", *["A7.309"] * bool(unlikely)),
        )
        hit = select(play, self.target, column.most_vehicles, dice) if result != "none" else []
        for target in hit:
            strike(play, target, result, self.at)
        results = {target.name: effect_on(target, result if target in hit else "none") for target in self.target}
        play.answer |= {"result": min(results.values(), key=BEST_FIRST.index), "results": results}

    def outcome(self, scope: Scope, dice: Dice) -> str:
        result = self._roll(dice)[1]
        return min((effect_on(target, result) for target in self.target), key=BEST_FIRST.index)

    def _roll(self, dice: Dice) -> tuple[Roll, Result, Roll | None]:
        roll = dice("IFT", 2)
        return roll, *unlikely_kill(soft_kill(roll.total + self.drm, column_for(self.fp).vehicle_line), roll, dice)


def cc_modifiers(unit: Counter, target: Counter) -> dict[str, int]:
    """A11.5. A wreck counts as CE, Immobile and without a MG (D10.1)."""
    live = target.kind == "vehicle"
    drm = {}
    if not target.armored:
        drm["unarmored"] = -3
    elif target.figures.open_top or target.figures.rear_af is None:
        drm["open-top" if target.figures.open_top else "partly armored"] = -2
    elif not live or target.exposed:
        drm["CE"] = -1
    if target.armored and target.immobile:
        drm["Immobile"] = -1
    mgs = [mg for mg in target.figures.weapons if mg in MGS] if live and not target.has(*OUT_OF_ACTION) else []
    if not any(not target.fault(mg) and (mg != "aamg" or target.exposed) for mg in mgs):
        drm["no manned MG"] = -1
    if live and target.in_motion:
        drm["in Motion"] = +2
    if target.has("ti"):
        drm["TI target"] = -1
    if unit.has("ti"):
        drm["TI attacker"] = +1
    return drm


class CloseCombat(Action, verb="cc", rules="D10.1 A11.5 D7.21", rolls=True):
    """Attack a vehicle, wreck or dump in Close Combat.

    In the same hex, in the CCPh, or by the DEFENDER in the MPh. Escorts, ambush and leaders are yours to add.
    Rolls: the DR; an Unlikely Kill dr if it could do better. Nobody survives CC.
    """

    unit: Annotated[Counter, Piece("The attacking Infantry", ("infantry",), own=True, rule="A11.5")]
    target: Annotated[Counter, Piece("What it attacks", TARGETS, rule="A11.5")]
    ccv: Annotated[int | None, Integer("Its Close Combat Value, if not the usual")] = None
    drm: Drm = 0
    at: At = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, hex = scope.game, self.unit, self.at or self.target.hex
        if not (game.phase == "MPh" and unit.side == game.defender):
            yield from game.wrong_phase("Close Combat is fought", None, ("CCPh",), "D10.1", "A11.5")
        if unit.hex != hex or hex == OFF:
            yield forbidden(f"{unit} is in {unit.hex}, and must be with {self.target} in {hex}.", "D10.1", "A11.5")
        if unit.holder == self.target.id:
            yield impossible(f"{unit} is aboard {self.target}.", "A11.5")
        if unit.has("broken"):
            yield forbidden(f"{unit} is broken.", "A11.5")
        yield from unassailable(game, self.target, self.at, survival=False)
        self._modifiers()

    def resolve(self, play: Play) -> None:
        unit, target, modifiers = play.reveal(self.unit), self.target, self._modifiers()
        roll, result, unlikely = self._roll(play.dice(unit))
        drm, reasons = sum(modifiers.values()), ", ".join(f"{drm:+} {why}" for why, drm in modifiers.items())
        play.say(f"{unit} closes with {target}{f' ({reasons})' if reasons else ''}.", "A11.5")
        if target.kind == "wreck":
            play.say("A wreck calls for no PAATC, and cannot be Ambushed.", "D10.1")
        words = f"{roll.modified(drm)}, against CCV {self._ccv}. {verdict(result, unlikely)}"
        play.say(words, "D10.1", "A11.501" if unlikely else "A11.5")
        play.note(target, cc_attacks=target.activity.cc_attacks + 1)
        strike(play, target, result, self.at, survival=False)
        play.answer |= {"result": effect_on(target, result), "drm": drm}

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return effect_on(self.target, self._roll(dice)[1])

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.phase == "CCPh" and counter.kind == "infantry" and not counter.holder:
            for target in game.at(counter.hex, *TARGETS):
                if target.side != counter.side and not target.activity.cc_attacks:
                    yield cls(counter, target)

    @property
    def _ccv(self) -> int:
        return PERSONNEL[self.unit.type].ccv if self.ccv is None else self.ccv

    def _modifiers(self) -> dict[str, int]:
        return cc_modifiers(self.unit, as_it_was(self.target, self.at)) | ({"yours": self.drm} if self.drm else {})

    def _roll(self, dice: Dice) -> tuple[Roll, Result, Roll | None]:
        roll = dice("CC", 2)
        return roll, *unlikely_kill(soft_kill(roll.total + sum(self._modifiers().values()), self._ccv), roll, dice)
