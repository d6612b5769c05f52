"""Close Combat against a vehicle, wreck or dump (A11.5, D10.1)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.combat.attacks import At, Drm
from rules.combat.damage import inflict, unassailable
from rules.combat.tables import Result, effect_on, soft_kill, unlikely_kill, verdict
from rules.core.dice import Dice, Roll
from rules.core.modifiers import Modifier, in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.command import Action
from rules.engine.events import AttackedInCc
from rules.engine.game import Game
from rules.engine.options import Integer, Piece, Scope
from rules.engine.play import Play
from rules.movement.trail import as_it_was
from rules.units.counters import Counter, Dump, Infantry, Target, Vehicle, Wreck
from rules.units.markers import HATCHES_SHUT, MGS, OUT_OF_ACTION, Marker
from rules.units.personnel import PERSONNEL

_CASUALTY_REDUCTION = {
    **dict.fromkeys(("squad", "cavalry"), "replace it with a half-squad"),
    **dict.fromkeys(("half-squad", "crew"), "eliminate it"),
    **dict.fromkeys(("leader", "hero"), "he is wounded"),
}


def cc_modifiers(unit: Infantry, target: Target) -> Iterator[Modifier]:
    """A wreck counts as CE, Immobile and without a MG (D10.1)."""
    if isinstance(target, Dump) or not target.armored:
        yield Modifier(-3, "unarmored", "A11.5")
    else:
        if target.figures.open_top:
            yield Modifier(-2, "open-top", "A11.5")
        elif target.figures.rear_af == "none":
            yield Modifier(-2, "partly armored", "A11.5")
        elif isinstance(target, Wreck) or target.exposed:
            yield Modifier(-1, "CE", "A11.5")
        if isinstance(target, Wreck) or target.immobile:
            yield Modifier(-1, "Immobile", "A11.5")
    if not (isinstance(target, Vehicle) and _mans_a_mg(target)):
        yield Modifier(-1, "no manned MG", "A11.5")
    if isinstance(target, Vehicle) and target.in_motion:
        yield Modifier(+2, "in Motion", "A11.5")
    if target.has(Marker.TI):
        yield Modifier(-1, "TI target", "A4.8")
    if unit.has(Marker.TI):
        yield Modifier(+1, "TI attacker", "A4.8")


def _mans_a_mg(vehicle: Vehicle) -> bool:
    working = [mg for mg in vehicle.figures.weapons if mg in MGS and not vehicle.fault(mg)]
    return not vehicle.has(*OUT_OF_ACTION) and any(mg != "aamg" or vehicle.exposed for mg in working)


class CloseCombat(Action, verb="cc", rules="D10.1 A11.5 D7.21", rolls=True):
    """Attack a vehicle, wreck or dump in Close Combat.

    It is fought in one hex, in the CCPh, or by the DEFENDER in the MPh. Escorts, ambush and leaders are yours to add.
    Rolls: the DR; an Unlikely Kill dr if it could do better. Nobody survives CC.
    """

    unit: Annotated[Infantry, Piece("The attacking Infantry", own=True, rule="A11.5")]
    target: Annotated[Target, Piece("What it attacks", rule="A11.5")]
    ccv: Annotated[int | None, Integer("Its Close Combat Value, if not the usual")] = None
    drm: Drm = 0
    at: At = None

    suggested_in = ("CCPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, unit, hex = scope.game, self.unit, self.at or self.target.hex
        if not (game.phase == "MPh" and unit.side == game.defender):
            yield from game.wrong_phase("Close Combat is fought", None, ("CCPh",), "D10.1", "A11.5")
        if unit.hex != hex or hex == OFF:
            yield forbidden(f"{unit} is in {unit.hex}, and must be with {self.target} in {hex}.", "D10.1", "A11.5")
        if unit.holder == self.target.id:
            yield impossible(f"{unit} is aboard {self.target}.", "A11.5")
        if unit.has(Marker.BROKEN):
            yield forbidden(f"{unit} is broken.", "A11.5")
        yield from unassailable(game, self.target, self.at, survival=False)
        if not isinstance(self.target, Dump) and self.target.figures.armor == "closed":
            self.target.figures.need("rear_af")

    def resolve(self, play: Play) -> None:
        unit, target, modifiers = play.reveal(self.unit), self.target, self._modifiers()
        both = [unit, target]
        roll, result, unlikely = self._roll(play.dice(unit, about=both))
        play.say(both, f"{unit} closes with {target}{in_brackets(modifiers)}.", "A11.5")
        if isinstance(target, Wreck):
            play.say(both, "A wreck calls for no PAATC, and cannot be Ambushed.", "D10.1")
        ccv = f"CCV {self._ccv} (1 less, for it is pinned)" if self._pinned else f"CCV {self._ccv}"
        words = f"{roll.modified(total(modifiers))}, against {ccv}. {verdict(result, unlikely)}"
        play.say(both, words, "D10.1", "A11.501" if unlikely else "A11.5")
        if roll.total == 12 and self._crew_fights_back:
            fate = _CASUALTY_REDUCTION[unit.type]
            play.say(unit, f"The crew fights back, and {unit} suffers Casualty Reduction: {fate}.", "A11.621")
        play.record(unit, fought=True)
        play.emit(AttackedInCc(target))
        inflict(play, target, result, at=self.at, in_cc=True)
        play.answer |= {"result": effect_on(target, result), "drm": total(modifiers)}

    def outcome(self, scope: Scope, dice: Dice) -> str:
        return effect_on(self.target, self._roll(dice)[1])

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Infantry) and not counter.holder and not counter.activity.fought:
            for target in game.stack(counter.hex):
                if isinstance(target, Target) and target.side != counter.side:
                    yield cls(counter, target)

    @property
    def _pinned(self) -> bool:
        return self.ccv is None and Marker.PINNED in self.unit.markers

    @property
    def _ccv(self) -> int:
        if self.ccv is not None:
            return self.ccv
        return PERSONNEL[self.unit.type].ccv - (1 if self._pinned else 0)

    @property
    def _crew_fights_back(self) -> bool:
        target = as_it_was(self.target, self.at)
        return isinstance(target, Vehicle) and target.figures.has_crew and not target.has(*HATCHES_SHUT)

    def _modifiers(self) -> list[Modifier]:
        modifiers = list(cc_modifiers(self.unit, as_it_was(self.target, self.at)))
        return [*modifiers, Modifier(self.drm, "yours")] if self.drm else modifiers

    def _roll(self, dice: Dice) -> tuple[Roll, Result, Roll | None]:
        roll = dice("CC", 2)
        return roll, *unlikely_kill(soft_kill(roll.total + total(self._modifiers()), self._ccv), roll, dice)
