"""Reading the ATTACKER's plot, and throwing it away."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Annotated

from bot.service.catching_up import news_of_orders
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.phases import PHASES
from rules.core.refusal import Refusal, Refused, impossible, read_number
from rules.core.sides import own_side, sides_of
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import Flag, Text
from rules.engine.play import Play
from rules.engine.secret_orders import Plot
from rules.first_fire.holding import update_plot, ways_on
from rules.first_fire.plotted import as_call, in_a_list, own_serials, without_units
from rules.move_orders.wave import last_to_move


class ShowPlot(TableCommand, verb="plot", rules="A8.1"):
    """See the orders that you have given ahead of time, change them, or say how they are to run.

    While the game waits for the DEFENDER, the ATTACKER's orders join his secret plot. In a battle it may go on to the
    end of his Player Turn. A `brisk` plot runs on past hits, and comes back once with anything that it has set aside.
    A `careful` one is held at each hit and each reveal.
    """

    clear: Annotated[bool, Flag("Throw them all away, with the rest of the present move")] = False
    drop: Annotated[str | None, Text("An order's number; or a unit, for all that it has yet to start")] = None
    careful: Annotated[bool, Flag("From now on, hold my plots at each hit and each reveal")] = False
    brisk: Annotated[bool, Flag("From now on, let my plots run on, as they do at first")] = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        if not (given := sum(map(bool, (self.clear, self.drop, self.careful, self.brisk)))):
            return
        visit.need_play()
        yield from visit.unseated()
        if given > 1:
            yield impossible("Give one of clear, drop, careful and brisk at a time.")
        elif self.brisk and not visit.game.battle:
            yield impossible("On an own board a plot is always held at a hit, for I cannot find other ways.", "A8.1")
        elif (self.clear or self.drop) and visit.game.side not in sides_of(visit.seats):
            yield impossible(f"The plot is the ATTACKER's to {'clear' if self.clear else 'change'}.", "A8.1")

    def run(self, visit: Visit, call: Call) -> Reply:
        game = visit.scope.game
        if self.clear:
            return enact(visit, call, _clear, "secret")
        if self.drop:
            return enact(visit, call, partial(_keep, _after_dropping(game, self.drop)), "secret")
        if self.careful or self.brisk:
            return enact(visit, call, self._set_manner, "secret")
        commands = [str(as_call(order, game)) for order in game.plot.all_orders]
        return Reply.private(*news_of_orders(game), *_listing(game), answer={"commands": commands})

    def _set_manner(self, play: Play) -> None:
        side = own_side(play.seats, play.game.side)
        play.change_orders(side, careful=self.careful)
        how = "be held at each hit and each reveal" if self.careful else "run on, and come back at most once in a MPh"
        play.whisper(side, f"Your plots will {how}.", "A8.1")


def _listing(game: Game) -> list[str]:
    """The plot under its headings. The orders that are yet to start are numbered."""
    plot, numbers, texts = game.plot, count(1), []
    for heading, orders in (
        ("Yet to run, as the DEFENDER passes:", plot.orders),
        ("Set aside:", plot.aside),
        (f"Held until you {code('resume')}:", plot.held),
    ):
        if orders:
            texts.append(heading)
        for order in orders:
            when = f", in the {order.phase}" if order.phase != game.phase else ""
            texts.append(f"{'Under way:' if order.begun else f'{next(numbers)}.'} {in_a_list([order], game)}{when}")
    if plot.aside and plot.came_back:
        texts.append(ways_on(game))
    return texts or ["You have no plot."]


def _after_dropping(game: Game, word: str) -> Plot:
    unstarted = [order for order in game.plot.all_orders if not order.begun]
    if not unstarted:
        raise Refused(f"Your plot has no order that is yet to start. {code('plot clear')} stops the present move.")
    if word.isdecimal():
        dropped = unstarted[int(read_number(word, "The order's number", 1, len(unstarted))) - 1]
        later = [order for order in unstarted if PHASES.index(order.phase) > PHASES.index(dropped.phase)]
        if dropped.verb == "next" and later:
            raise Refused(
                f"That would never bring you to the orders after it. Drop those first: {in_a_list(later, game)}."
            )
        return game.plot.with_each(lambda order: None if order is dropped else order)
    unit = game.find(word)
    if not any(unit.serial in own_serials(order) for order in unstarted):
        raise Refused(f"{unit} has no order that is yet to start.")
    return game.plot.with_each(lambda order: order if order.begun else without_units(order, {unit.serial}))


def _keep(plot: Plot, play: Play) -> None:
    play.change_orders(play.game.side, plot=plot)
    for text in ("That is dropped.", *_listing(play.game)):
        play.whisper(play.game.side, text)
    play.answer["commands"] = [str(as_call(order, play.game)) for order in plot.all_orders]


def _clear(play: Play) -> None:
    game = play.game
    wave = tuple(order for order in game.plot.orders if order.begun and last_to_move(game) and order.verb == "move")
    update_plot(play, orders=wave, aside=(), held=())
    play.whisper(game.side, "Your plot is cleared.", "A8.1")
    if wave:
        play.whisper(game.side, "Your Human Wave goes on, for it cannot be called back.", "A25.232")
    play.answer["commands"] = [str(as_call(order, game)) for order in wave]
