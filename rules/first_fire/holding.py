"""Holding the ATTACKER's plot when things have not gone as he expected."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.text import code, plural
from rules.engine.events import CounterEvent, Marked
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.language import parse
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import NO_PLOT, Plot, Plotted
from rules.first_fire.plotted import in_a_list, names_in, read_order, with_names
from rules.units.counters import Wreck, is_moving
from rules.units.markers import IMMOBILE, Marker

_HARM = (*IMMOBILE, Marker.PINNED, Marker.WOUNDED, Marker.RECALLED)


def update_plot(play: Play, **changes: Any) -> None:
    play.change_orders(play.game.side, plot=replace(play.game.plot, **changes))


def end_pass(play: Play) -> None:
    play.change_orders(play.game.defender, passing=None)


def drop_plot(play: Play) -> None:
    """Drops the plot as its MPh ends, and tells the ATTACKER of any orders that never ran."""
    game = play.game
    if game.plot.all_orders:
        play.leave_word(game.side, f"Dropped with the MPh: {in_a_list(game.plot.all_orders, game)}.")
    if game.secret_orders:
        play.change_orders(game.side, plot=NO_PLOT)
        end_pass(play)


def upset_by_harm(play: Play, event: CounterEvent) -> None:
    if is_moving(event.counter) and (not isinstance(event, Marked) or event.marker in _HARM):
        _upset(play)


def upset_by_surprise(play: Play, event: CounterEvent) -> None:
    if not play.seating.one_player:
        _upset(play)


def _upset(play: Play) -> None:
    if play.game.phase == "MPh":
        update_plot(play, upset=True)


def hold_plot(play: Play) -> None:
    """Sets the orders that are yet to run aside, for `resume`. What the mover can no longer do is dropped."""
    game, scope = play.game, play.scope_of(play.game.side)
    left = [(order, _what_is_left(scope, order)) for order in game.plot.all_orders]
    held = tuple(kept for _, kept in left if kept)
    play.change_orders(game.side, plot=Plot(held=held))
    end_pass(play)
    if dropped := [order for order, kept in left if not kept and not order.begun]:
        play.leave_word(game.side, f"Dropped from your plot, with its unit out of action: {in_a_list(dropped, game)}.")
    if held and game.plot.orders:
        ways_on = f"{code('resume')} runs it, {code('plot')} shows it, and {code('next')} drops it"
        play.whisper(game.side, f"Your plot is held, with {plural(len(held), 'order')} to go: {ways_on}.", "A8.1")


def _what_is_left(scope: Scope, order: Plotted) -> Plotted | None:
    """The order without any unit that it is given to and that has fallen out."""
    with suppress(Refused):
        if allowed(read_order(scope, order), scope):
            return order
    fallen = {name for name, serial in order.counters.items() if serial is not None and _fallen_out(scope.game, serial)}
    rest = with_names(parse(order.command), lambda name: "" if name.lower() in fallen else name, own_only=True)
    if not all(rest.words.values()):
        return None
    counters = {name: order.counters[name] for name in names_in(rest) if name in order.counters}
    return replace(order, command=str(rest), counters=counters)


def _fallen_out(game: Game, serial: int) -> bool:
    found = game.numbered({serial})
    return not found or isinstance(found[0], Wreck) or (is_moving(found[0]) and bool(found[0].has(*_HARM)))
