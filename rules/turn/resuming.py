"""Going on with a plot that was held, or with an action that waits for table dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.refusal import Refusal, impossible
from rules.core.sides import Side
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plot
from rules.engine.steps import Resume
from rules.first_fire.holding import to_resume
from rules.first_fire.plotted import confirmed, in_sequence


class GoOn(Action, verb="resume", rolls=True):
    """Go on with your plot after it was held, or with an action that waits for more table dice.

    Rolls: those that the first order, or the action, still needs.
    """

    def orders(self, scope: Scope) -> list[Side]:
        return [scope.game.interrupted.side if scope.game.interrupted else scope.game.side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        if isinstance(game.decision, DefendersPhase):
            yield impossible(f"This {game.phase} is now for the {game.defender.title()} side to end.", "A3")
        if not (game.interrupted or game.plot.held or game.plot.aside or game.waits_on_a_step):
            yield impossible("No plot is held, and no action is waiting to be finished.")

    def resolve(self, play: Play) -> None:
        plot = play.game.plot
        if play.game.interrupted:
            play.then(Resume())
            return
        # The game can be waiting on a step only if the DEFENDER has since left it.
        waiting = confirmed(to_resume(plot), play.game)
        aside = plot.aside if len(waiting) == len(plot.held) else ()
        orders = in_sequence((*plot.orders, *waiting) if play.game.waits_on_a_step else (*waiting, *plot.orders))
        if orders and (faces := play.swap_faces(())):
            orders = (replace(orders[0], faces=faces), *orders[1:])
        play.set(decisions=())
        play.change_orders(play.game.side, plot=Plot(orders, aside, came_back=plot.came_back or aside != plot.aside))
        play.announce(f"The {play.game.side.title()} side goes on.", "A8.1", routine=True, kind="step")


class Hold(Action, verb="hold", rules="A8.1"):
    """In a plot, have the game come back to you at this point.

    The orders after it wait for your `resume`.
    """

    def orders(self, scope: Scope) -> list[Side]:
        return [scope.game.side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        yield impossible(f"{code('hold')} goes in a plot, and the game is not waiting for the DEFENDER.", "A8.1")
