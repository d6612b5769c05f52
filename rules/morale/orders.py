"""A side's ELR and sniper, and a check that another rule calls for."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.sides import SIDES, Side
from rules.core.text import code
from rules.crews.harm import need_stun_figures
from rules.engine.command import COMMANDS, Action, Command
from rules.engine.each_in_turn import EachInTurn
from rules.engine.options import Choice, Drm, Flag, Integer, Pieces, Scope
from rules.engine.play import Play
from rules.morale.checks import morale_check, pin_check, takes_no_ptc, task_check
from rules.morale.crews import check_crews_morale
from rules.morale.drm import CheckContext
from rules.morale.leader_loss import checking_leader_loss
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import rating_of

_QUARTER = {
    None: "accepts every surrender",
    "next": "will reject the next surrender, which will bring No Quarter into force",
    "in-force": "gives No Quarter, so no enemy unit surrenders to it",
}
_KINDS = {"mc": RollKind.MC, "ptc": RollKind.PTC, "tc": RollKind.TC}


class SetArmy(Action, verb="army", rules="A19.13 A14.1 A20.3 A25.8 A25.9"):
    """Give a side's ELR and sniper number, raise its broken morale, or have it give No Quarter.

    The ELR is 5 until you do. In a battle I make a sniper's attacks; on an own board I say when a roll wakes him.
    With `no-quarter` the side rejects the next surrender, and after that no enemy surrenders. Given in set-up, it is in
    force from the start.
    """

    side: Annotated[Side, Choice("The side", SIDES)]
    elr: Annotated[int | None, Integer("Its Experience Level Rating", 0, 5)] = None
    sniper: Annotated[int | None, Integer("Its sniper number, or 0 for none", 0, 7)] = None
    broken: Annotated[int | None, Integer("1 if its MMC have a broken morale 1 higher than printed", 0, 1)] = None
    no_quarter: Annotated[bool | None, Flag("It takes no prisoners")] = None

    def orders(self, scope: Scope) -> list[Side]:
        return [self.side] if self.no_quarter is not None and scope.game.phase != "setup" else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        if self.no_quarter is not None and not game.battle:
            yield impossible("On an own board, surrender and No Quarter are yours to apply.", "A20.3")
        elif self.no_quarter is False and game.phase != "setup" and game.army(self.side).no_quarter == "in-force":
            yield forbidden("No Quarter is in force, and stays so for the rest of the game.", "A20.3")
        if self.sniper == 1:
            yield impossible("No DR is a 1, so a sniper number is 2 to 7. Give 0 for no sniper.", "A14.1")

    def resolve(self, play: Play) -> None:
        figures = {"elr": self.elr, "sniper": self.sniper, "broken": self.broken}
        given = {name: figure for name, figure in figures.items() if figure is not None}
        if self.no_quarter is not None:
            self._give_no_quarter(play)
            if not given:
                return
        play.change_army(self.side, **given)
        army = play.game.army(self.side)
        sniper = f"sniper number {army.sniper}" if army.sniper else "no sniper"
        play.announce(f"The {self.side.title()} side has ELR {army.elr}, and {sniper}.", "A19.13", "A14.1")
        if army.broken or self.broken is not None:
            morale = f"{army.broken} higher than printed" if army.broken else "as printed"
            play.announce(f"The broken morale of its MMC is {morale}.", "A25.8", "A25.9")

    def _give_no_quarter(self, play: Play) -> None:
        in_force = play.game.phase == "setup" or play.game.army(self.side).no_quarter == "in-force"
        state = None if not self.no_quarter else "in-force" if in_force else "next"
        play.change_army(self.side, no_quarter=state)
        play.announce(f"The {self.side.title()} side {_QUARTER[state]}.", "A20.3")


class Check(EachInTurn, verb="check", rules="A10.1 A7.8", rolls=True):
    """Roll a morale check or task check that another rule calls for.

    It is for Infantry that has a strength, with its best leader's help, or for a vehicle's crew. I apply the result
    of a `mc` or `ptc`, and only report that of a `tc`. With `sniper` they make a Sniper Check, as `hunt` does.
    Rolls: the DR, then a wound's dr, or Heat of Battle.
    """

    id: Annotated[tuple[Unit, ...], Pieces("The Infantry or vehicle; or several, or a hex", rule="A10.1")]
    kind: Annotated[
        Literal["mc", "ptc", "tc"], Choice("A morale check by default", (*_KINDS, "sniper"), positional=True)
    ] = "mc"
    drm: Drm = 0

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        if (kind := words.get("kind", "").lower()) and "sniper".startswith(kind):
            return COMMANDS["hunt"], {name: word for name, word in words.items() if name != "kind"}
        return cls, words

    def refusals_of_one(self, scope: Scope) -> Iterator[Refusal]:
        unit = self.id[0]
        if isinstance(unit, Infantry) and not rating_of(unit, scope.game.battle):
            yield impossible(f"I don't know the morale of {unit}. Place one like {code('4-6-7')}, or roll it yourself.")
        elif isinstance(unit, Vehicle):
            unit.figures.need("armor", "cs_kind")
            need_stun_figures(unit)
            if not unit.figures.has_crew or unit.has(Marker.ABANDONED):
                yield impossible(f"{unit} has no crew.", "D5.1")

    def resolve_one(self, play: Play) -> None:
        unit = self.id[0]
        if self.kind == "ptc" and takes_no_ptc(unit):
            state = unit.has(Marker.BROKEN, Marker.PINNED)
            play.say(unit, f"{unit} is {f'{state} already' if state else 'never pinned'}, so it takes none.", "A7.8")
        play.answer["passed"] = self._passes(play)

    def _passes(self, play: Play) -> bool:
        unit = self.id[0]
        check = CheckContext(_KINDS[self.kind], play.game, [play[unit]], own_drm=self.drm)
        if self.kind == "tc":
            return task_check(play, check, "failed", "A10.1")
        if self.kind == "ptc":
            return pin_check(play, check, "A7.8" if isinstance(unit, Infantry) else "A7.82")
        if isinstance(unit, Vehicle):
            return check_crews_morale(play, check, as_infantry=not unit.armored)
        with checking_leader_loss(play, [unit]):
            return morale_check(play, check)
