"""Going on with an action that waits for table dice."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, impossible
from rules.core.sides import Side
from rules.engine.command import Action
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.steps import Resume


class GoOn(Action, verb="resume", rolls=True):
    """Go on with an action that is waiting for more table dice.

    That happens when it catches a hidden counter. Rolls: those that the action still needs.
    """

    def orders(self, scope: Scope) -> list[Side]:
        return [scope.game.interrupted.side] if scope.game.interrupted else []

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.interrupted:
            yield impossible("No action is waiting to be finished.")

    def resolve(self, play: Play) -> None:
        play.then(Resume())
