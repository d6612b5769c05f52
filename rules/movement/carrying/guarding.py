"""Handing prisoners over, and abandoning them (A20.5)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import Side, enemy_of
from rules.engine.command import Action
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.morale.prisoners import has_room, may_guard, put_under_guard, set_free
from rules.units.counters import Infantry, Prisoner
from rules.units.markers import Marker


class Guard(Action, verb="guard", rules="A20.5 A20.51"):
    """Hand prisoners to another Guard in their Location, or with no unit abandon them.

    It is the same as `give`. It is done in their captor's own RPh or APh, and costs neither unit anything.
    """

    prisoner: Annotated[Prisoner, Piece("The prisoners", rule="A20.5")]
    unit: Annotated[Infantry | None, Piece("Who takes them", rule="A20.5", positional=True)] = None

    keeps_concealment = True

    def orders(self, scope: Scope) -> list[Side]:
        return [enemy_of(self.prisoner.side)]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, prisoner, unit = scope.game, self.prisoner, self.unit
        if game.phase != "setup":
            yield from game.wrong_phase("A Guard is relieved", enemy_of(prisoner.side), ("RPh", "APh"), "A20.5")
        if unit:
            yield from self._cannot_take(scope, unit)

    def _cannot_take(self, scope: Scope, unit: Infantry) -> Iterator[Refusal]:
        prisoner = self.prisoner
        if unit.location != prisoner.location or unit.holder:
            yield impossible(f"{unit} must be on foot, and with {prisoner} in {prisoner.location}.", "A20.5")
        elif unit.serial == prisoner.holder:
            yield impossible(f"{unit} guards {prisoner} already.")
        elif not may_guard(unit, prisoner):
            yield impossible(f"A Guard is an armed enemy of {prisoner} that is neither berserk nor hidden.", "A20.5")
        elif not has_room(scope.game, unit, prisoner):
            yield impossible(f"{unit} can guard no more than five times its own size.", "A20.51")
        elif unit.has(Marker.MELEE):
            yield forbidden(f"{unit} is in Melee.", "A20.5")

    def resolve(self, play: Play) -> None:
        if self.unit:
            put_under_guard(play, self.prisoner, self.unit)
        else:
            set_free(play, self.prisoner, "Its Guard abandons it")
