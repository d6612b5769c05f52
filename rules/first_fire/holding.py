"""Holding the ATTACKER's plot when things have not gone as he expected."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.sides import Seating
from rules.core.text import code, plural
from rules.engine.events import CounterEvent, Marked
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plot, Plotted
from rules.first_fire.plotted import from_the_next, in_a_list, in_sequence, read_order, without_units
from rules.fortifications.types import ENTRENCHMENTS, FORTIFIED
from rules.move_orders.wave import goes_on
from rules.units.counters import Fortification, Infantry, Wreck, is_moving
from rules.units.markers import IMMOBILE, Marker
from rules.units.serial import Serial

_HARM = (*IMMOBILE, Marker.PINNED, Marker.WOUNDED, Marker.RECALLED)


def update_plot(play: Play, **changes: Any) -> None:
    play.change_orders(play.game.side, plot=replace(play.game.plot, **changes))


def end_pass(play: Play) -> None:
    play.change_orders(play.game.defender, passing=None)


def runs_on(game: Game, seating: Seating) -> bool:
    """Whether the plot goes on past a hit or a reveal. With one player, holding it costs no hand-over."""
    return game.battle and not (seating.one_player or game.orders_of(game.side).careful)


def drop_plot(play: Play) -> None:
    """Drops the orders for a phase that is ending, and tells the ATTACKER of any that never ran."""
    game = play.game
    if not game.secret_orders:
        return
    lapsing = [order for order in game.plot.all_orders if game.phase in (order.phase, "CCPh")]
    if unrun := [order for order in lapsing if not (order.begun and order.verb == "next")]:
        play.leave_word(game.side, f"Dropped with the {game.phase}: {in_a_list(unrun, game)}.")
    rest = game.plot.with_each(lambda order: None if order in lapsing else order)
    play.change_orders(game.side, plot=replace(rest, upset=False, came_back=False, duellists=()))
    end_pass(play)


def upset_by_harm(play: Play, event: CounterEvent) -> None:
    unit = event.counter
    if isinstance(unit, Infantry) and unit.activity.wave:  # A Human Wave goes on, whoever falls.
        if unit not in play:
            plot = play.game.plot.with_each(lambda order: without_units(order, {unit.serial}) if order.begun else order)
            play.change_orders(play.game.side, plot=plot)
    elif is_moving(unit) and (not isinstance(event, Marked) or event.marker in _HARM):
        _upset(play)


def upset_by_surprise(play: Play, event: CounterEvent) -> None:
    found = event.counter
    harmless = found.type in (*ENTRENCHMENTS, FORTIFIED) or found.side == play.game.side
    if play.seating.one_player or (isinstance(found, Fortification) and harmless):
        return
    _upset(play)
    if found.side == play.game.defender and not isinstance(found, Fortification):
        warn_moves(play, lambda order: replace(order, revealed=(*order.revealed, event.counter.serial)))


def warn_moves(play: Play, warned: Callable[[Plotted], Plotted]) -> None:
    """Notes a new danger on each move that is yet to start."""
    if (plot := play.game.plot).orders:
        plot = plot.with_each(lambda order: warned(order) if order.verb == "move" and not order.begun else order)
        play.change_orders(play.game.side, plot=plot)


def _upset(play: Play) -> None:
    if play.game.phase == "MPh":
        update_plot(play, upset=True)


def hold_plot(play: Play) -> None:
    """Sets the orders that are yet to run aside, for `resume`. What the mover can no longer do is dropped."""
    game, scope = play.game, play.scope_of(play.game.side)
    left = [(order, _what_is_left(scope, order)) for order in (*game.plot.orders, *game.plot.held)]
    held = in_sequence(kept for _, kept in left if kept)
    update_plot(play, orders=(), held=held, upset=False)
    end_pass(play)
    if dropped := [order for order, kept in left if not kept and not order.begun]:
        play.leave_word(game.side, f"Dropped from your plot, with its unit out of action: {in_a_list(dropped, game)}.")
    if held and game.plot.orders:
        play.whisper(game.side, ways_on(play.game), "A8.1")


def is_a_wave_under_way(game: Game, order: Plotted) -> bool:
    return order.begun and goes_on(game, (each for each in game.numbered(order.serials) if isinstance(each, Infantry)))


def hold_all_but_the_wave(play: Play) -> None:
    """Holds the orders that follow a Human Wave, which itself leaves the ATTACKER nothing to choose (A25.232)."""
    wave, *rest = play.game.plot.orders
    update_plot(play, orders=tuple(rest))
    hold_plot(play)
    update_plot(play, orders=(wave,))


def to_resume(plot: Plot) -> tuple[Plotted, ...]:
    """The orders that `resume` takes up. What is set aside keeps, if the plot is held before it comes back."""
    return in_sequence((*(plot.aside if plot.came_back or not plot.held else ()), *plot.held))


def ways_on(game: Game) -> str:
    """What the ATTACKER can do about a plot that is held, or has come back."""
    plot, resume, next = game.plot, code("resume"), code("next")
    if plot.aside and plot.came_back and plot.held == from_the_next(plot.held, game.phase):
        ways = f"{resume} runs what is set aside and then the rest, and {next} only the rest"
        return f"Your plot has come back. A new order replaces that unit's; {ways}."
    orders = to_resume(plot)
    drops = "drops it" if all(order.phase == game.phase for order in orders) else "ends this phase"
    ways = f"{resume} runs it, {code('plot')} shows it, and {next} {drops}"
    return f"Your plot is held, with {plural(len(orders), 'order')} to go: {ways}."


def _what_is_left(scope: Scope, order: Plotted) -> Plotted | None:
    """The order without any unit that it is given to and that has fallen out."""
    with suppress(Refused):
        if allowed(read_order(scope, order), scope):
            return order
    return without_units(order, {serial for serial in order.serials if has_fallen_out(scope.game, serial)})


def has_fallen_out(game: Game, serial: Serial) -> bool:
    """Whether a counter is gone, or is a mover that can move no farther."""
    found = game.numbered({serial})
    return not found or isinstance(found[0], Wreck) or (is_moving(found[0]) and bool(found[0].has(*_HARM)))
