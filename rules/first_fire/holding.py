"""Holding the ATTACKER's plot when things have not gone as he expected."""

from contextlib import suppress
from dataclasses import replace as with_fields
from typing import Any

from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.text import code, marked_up, plural
from rules.engine.command import Action
from rules.engine.events import Happened, Marked
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.language import parse
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.plots import Plot, Plotted
from rules.units.counters import Wreck, is_moving
from rules.units.markers import IMMOBILE, Marker

_HARM = (*IMMOBILE, Marker.PINNED, Marker.WOUNDED, Marker.RECALLED)


def update_plot(play: Play, **changes: Any) -> None:
    play.set(plot=replace(play.game.plot, **changes))


def upset_by_harm(play: Play, event: Happened) -> None:
    if is_moving(event.counter) and (not isinstance(event, Marked) or event.marker in _HARM):
        _upset(play)


def upset_by_surprise(play: Play, event: Happened) -> None:
    if not play.seating.one_player:
        _upset(play)


def _upset(play: Play) -> None:
    if play.game.phase == "MPh":
        update_plot(play, upset=True)


def hold_plot(play: Play, why: str = "") -> None:
    """Sets the orders that are yet to run aside, for `resume`. What the mover can no longer do is dropped."""
    game, scope = play.game, play.scope_of(play.game.side)
    orders = (*game.plot.orders, *game.plot.held)
    held = tuple(kept for order in orders if (kept := _what_is_left(scope, order)))
    play.set(plot=Plot(held=held, why=why), passing=None)
    if why:
        play.whisper(game.side, marked_up(why), "A8.1")
    if held and game.plot.orders:
        ways_on = f"{code('resume')} runs it, {code('plot')} shows it, and {code('next')} drops it"
        play.whisper(game.side, f"Your plot is held, with {plural(len(held), 'order')} to go: {ways_on}.", "A8.1")


def read_order(scope: Scope, order: Plotted) -> Action:
    call = parse(order.command)
    action = call.command.read(call.words, scope)
    assert isinstance(action, Action)
    return action


def _what_is_left(scope: Scope, order: Plotted) -> Plotted | None:
    """The order without any unit that it is given to and that has fallen out."""
    with suppress(Refused):
        if allowed(read_order(scope, order), scope):
            return order
    call = parse(order.command)
    words = dict(call.words)
    for name, word in call.words.items():
        if isinstance(kind := call.command.options()[name].kind, Piece) and kind.own:
            words[name] = ",".join(id for id in word.replace(",", " ").split() if not _fallen_out(scope.game, id))
            if not words[name]:
                return None
    return replace(order, command=str(with_fields(call, words=words)))


def _fallen_out(game: Game, id: str) -> bool:
    found = game.called(id)
    return not found or isinstance(found[0], Wreck) or (is_moving(found[0]) and bool(found[0].has(*_HARM)))
