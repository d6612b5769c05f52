"""Reading the ATTACKER's plot, and throwing it away."""

from collections.abc import Iterator
from typing import Annotated

from bot.service.catching_up import news_of_orders
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.refusal import Refusal, impossible
from rules.core.sides import sides_of
from rules.core.text import code
from rules.engine.language import Call
from rules.engine.options import Flag
from rules.engine.play import Play
from rules.first_fire.holding import update_plot
from rules.first_fire.plotted import as_call


class ShowPlot(TableCommand, verb="plot", rules="A8.1"):
    """See the orders that you have given in this MPh and that are yet to run, or clear them.

    While the game waits on a step, the ATTACKER's orders join his plot. It is secret, and ends at its `next`.
    """

    clear: Annotated[bool, Flag("Throw them all away, with the rest of the present move")] = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if self.clear:
            visit.need_play()
            if visit.game.side not in sides_of(visit.seats):
                yield impossible("The plot is the ATTACKER's to clear.", "A8.1")

    def run(self, visit: Visit, call: Call) -> Reply:
        if self.clear:
            return enact(visit, call, _clear, "secret")
        game = visit.scope.game
        orders, held = ([str(as_call(order, game)) for order in each] for each in (game.plot.orders, game.plot.held))
        texts = ["Yet to run, as the DEFENDER passes:", *map(code, orders)] if orders else []
        if held:
            texts += [f"Held until you {code('resume')}:", *map(code, held)]
        return Reply.private(
            *news_of_orders(game), *texts or ["You have no plot."], answer={"commands": [*orders, *held]}
        )


def _clear(play: Play) -> None:
    update_plot(play, orders=(), held=())
    play.whisper(play.game.side, "Your plot is cleared.", "A8.1")
    play.answer["commands"] = []
