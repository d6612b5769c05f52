"""A side's ELR and sniper, and a check that another rule calls for."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.core.modifiers import Modifier, players_own
from rules.core.refusal import Refusal, impossible
from rules.core.sides import SIDES, Side
from rules.core.text import code
from rules.crews.harm import need_stun_figures
from rules.engine.command import Action
from rules.engine.options import Choice, Drm, Integer, Piece, Scope
from rules.engine.play import Play
from rules.morale.checks import best_leader, morale_check, pin_check, roll_against_morale
from rules.morale.crews import check_crew_for_pin, check_crews_morale, roll_for_crew
from rules.morale.leader_loss import minding_leaders
from rules.morale.snipers import tell_of_sniper
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.ratings import rating_of


class SetArmy(Action, verb="army", rules="A19.13 A14.1"):
    """Give a side's ELR and sniper number.

    The ELR is 5 until you do. I say when a roll wakes a sniper, and leave his attack to you.
    """

    side: Annotated[Side, Choice("The side", SIDES)]
    elr: Annotated[int | None, Integer("Its Experience Level Rating", 0, 5)] = None
    sniper: Annotated[int | None, Integer("Its sniper number, or 0 for none", 0, 7)] = None

    def resolve(self, play: Play) -> None:
        given = {name: figure for name, figure in (("elr", self.elr), ("sniper", self.sniper)) if figure is not None}
        play.change_army(self.side, **given)
        army = play.game.army(self.side)
        sniper = f"sniper number {army.sniper}" if army.sniper else "no sniper"
        play.announce(f"The {self.side.title()} side has ELR {army.elr}, and {sniper}.", "A19.13", "A14.1")


class Check(Action, verb="check", rules="A10.1 A7.8", rolls=True):
    """Roll a morale check or task check that another rule calls for.

    It is for Infantry that has a strength, with its best leader's help, or for a vehicle's crew. I apply the result
    of a `mc` or `ptc`, and only report that of a `tc`. Rolls: the DR, then a wound's dr.
    """

    id: Annotated[Unit, Piece("The Infantry or vehicle", rule="A10.1")]
    kind: Annotated[
        Literal["mc", "ptc", "tc"], Choice("A morale check by default", ("mc", "ptc", "tc"), positional=True)
    ] = "mc"
    drm: Drm = 0

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        unit = self.id
        if isinstance(unit, Infantry) and not rating_of(unit, scope.game.battle):
            yield impossible(f"I don't know the morale of {unit}. Place one like {code('4-6-7')}, or roll it yourself.")
        elif isinstance(unit, Vehicle):
            unit.figures.need("armor", "cs_kind")
            need_stun_figures(unit)
            if not unit.figures.has_crew or unit.has(Marker.ABANDONED):
                yield impossible(f"{unit} has no crew.", "D5.1")

    def resolve(self, play: Play) -> None:
        unit, drm = self.id, players_own(self.drm)
        if self.kind == "ptc" and unit.has(Marker.BROKEN, Marker.PINNED):
            play.say(unit, f"{unit} is {unit.has(Marker.BROKEN, Marker.PINNED)} already, so it takes none.", "A7.8")
        if isinstance(unit, Infantry):
            drm += best_leader(play.game, unit)
        play.answer["passed"] = self._task(play, drm) if self.kind == "tc" else self._morale_or_pin(play, drm)

    def _morale_or_pin(self, play: Play, drm: list[Modifier]) -> bool:
        unit = self.id
        if isinstance(unit, Infantry):
            check, name = (morale_check, "Morale check") if self.kind == "mc" else (pin_check, "PTC")
            with minding_leaders(play, [unit]):
                return check(play, unit, name, drm)
        if self.kind == "mc":
            return check_crews_morale(play, unit, drm, as_infantry=not unit.armored)
        return check_crew_for_pin(play, unit, drm)

    def _task(self, play: Play, drm: list[Modifier]) -> bool:
        unit = self.id
        if isinstance(unit, Infantry):
            roll, over, sums = roll_against_morale(play, unit, "Task check", drm)
        else:
            roll, over, sums = roll_for_crew(play, unit, "Task check", drm)
        play.say(unit, f"{sums} It {'fails' if over > 0 else 'passes'}.", "A10.1")
        tell_of_sniper(play, roll, unit.side)
        return over <= 0
