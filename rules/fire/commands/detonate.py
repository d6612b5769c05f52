"""The order to set off a Placed DC."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Self

from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.fire.commands.orders import Fire
from rules.units.counters import Counter, Weapon


class SetOff(Action, verb="detonate", rules="A23.4", rolls=True):
    """Set off a Placed DC in the AFPh, as `fire dc` does.

    One that is not set off goes off as that phase ends. Rolls: at an AFV, the Position DR; the blast's DR; all that
    follows.
    """

    id: Annotated[Weapon, Piece("The DC", own=True, rule="A23.4")]

    keeps_concealment = True
    suggested_in = ("AFPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.id.placement:
            yield from Fire((self.id,)).refusals(scope)
        else:
            how = code(f"fire {scope.game.label(self.id)} <target>")
            yield impossible(f"{self.id} is not a DC that lies Placed. {how} uses a weapon.", "A23.4")

    def resolve(self, play: Play) -> None:
        Fire((self.id,)).resolve(play)

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        return Fire((self.id,)).chances(scope)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Weapon) and counter.placement:
            yield cls(counter)
