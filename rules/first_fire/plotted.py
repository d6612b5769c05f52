"""Turning an order into one that a plot can hold, and back."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile

import msgspec

from rules.board.layout import Hex
from rules.core.dice import Faces
from rules.core.phases import PHASES, Phase
from rules.core.refusal import Refused
from rules.core.sides import sides_of
from rules.core.text import bold, code, some
from rules.engine.blasts import shelled_hexes
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.language import Call, parse
from rules.engine.options import Piece, Scope
from rules.engine.secret_orders import Plotted
from rules.movement.detours import swept
from rules.units.serial import Serial


def plotted(call: Call, game: Game, faces: Faces = ()) -> Plotted:
    """The order with each of its names tied to the counter that bears it now."""
    counters: dict[str, int | None] = {}
    for name in names_in(call):
        if found := game.called(name):
            counters[name] = found[0].serial
        else:
            with suppress(Refused):  # Any other name is that of a counter which an earlier order is yet to bring.
                game.map.read(name)
                counters[name] = None
    return Plotted(
        str(Call(call.command, call.words)), counters, faces, game.phase, residual=swept(game), shelled=_shelled(game)
    )


def reworded(order: Plotted, action: Action, game: Game) -> Plotted:
    """The order with another action in its place."""
    new = plotted(Call(type(action), action.words(game)), game)
    return msgspec.structs.replace(order, command=new.command, counters=new.counters)


def allowed_action(scope: Scope, order: Plotted) -> Action:
    """The order's action, or a refusal if the rules do not allow it now."""
    action = read_order(scope, order)
    if not set(action.orders(scope)) <= set(sides_of(scope.seats)):
        raise Refused("That is an order for the other side.")
    if refusals := [each for each in action.refusals(scope) if not (each.waivable and each.rules in order.waived)]:
        raise Refused(*refusals)
    return action


def as_call(order: Plotted, game: Game) -> Call:
    """The order with the names that its counters bear now. A counter that is gone keeps the name that it had."""
    labels = {each.serial: game.label(each) for each in game.numbered(order.serials)}
    names = {name: labels[serial] for name, serial in order.counters.items() if serial in labels}
    call = with_names(parse(order.command), lambda name: names.get(name.lower(), name))
    return replace(call, dice=",".join(map(str, order.faces)) or None)


def in_a_list(orders: Iterable[Plotted], game: Game) -> str:
    return some([code(str(as_call(order, game))) for order in orders])


def read_order(scope: Scope, order: Plotted) -> Action:
    game = scope.game
    here = {each.serial: each for each in game.numbered(order.serials)}
    for name, serial in order.counters.items():
        if serial is not None and serial not in here:
            raise Refused(f"{bold(name)} is gone.")
    # A counter may since have been given the name of a hex that the order names.
    if namesakes := [each for name, serial in order.counters.items() if serial is None for each in game.called(name)]:
        others = {each.serial: msgspec.structs.replace(each, name=f"{each.name}+") for each in namesakes}
        scope = replace(scope, game=msgspec.structs.replace(game, counters=game.counters | others))
    call = as_call(order, scope.game)
    action = call.command.read(call.words, scope)
    assert isinstance(action, Action)
    return action.with_counters(lambda counter: here.get(counter.serial, counter))


def as_given(scope: Scope, order: Plotted) -> Action | None:
    """The order's action, be it legal or not, if it can still be read."""
    try:
        return read_order(scope, order)
    except Refused:
        return None


def own_serials(order: Plotted) -> set[Serial]:
    """The counters that the order is given to."""
    names = names_in(parse(order.command), own_only=True)
    return {serial for name in names if (serial := order.counters.get(name))}


def without_units(order: Plotted, serials: Set[Serial]) -> Plotted | None:
    """The order as given to the rest of its units, if it has any."""
    if serials.isdisjoint(order.serials):
        return order
    names = {name for name, serial in order.counters.items() if serial in serials}
    rest = with_names(parse(order.command), lambda name: "" if name.lower() in names else name, own_only=True)
    if not all(rest.words.values()):
        return None
    counters = {name: order.counters[name] for name in names_in(rest) if name in order.counters}
    return msgspec.structs.replace(order, command=str(rest), counters=counters)


def with_names(call: Call, new_name: Callable[[str], str], *, own_only: bool = False) -> Call:
    """The call with other names for its counters. A counter whose new name is empty is left out."""
    words = dict(call.words)
    for option, word in call.words.items():
        if isinstance(kind := call.command.options()[option].kind, Piece) and (kind.own or not own_only):
            words[option] = ",".join(filter(None, map(new_name, word.replace(",", " ").split())))
    return replace(call, words=words)


def names_in(call: Call, *, own_only: bool = False) -> Iterator[str]:
    """The words of the call that could name counters."""
    for option, word in call.words.items():
        if isinstance(kind := call.command.options()[option].kind, Piece) and (kind.own or not own_only):
            yield from word.lower().replace(",", " ").split()


def _shelled(game: Game) -> tuple[Hex, ...]:
    return tuple(sorted(shelled_hexes(game)))


def confirmed(orders: Iterable[Plotted], game: Game) -> tuple[Plotted, ...]:
    """The orders as given afresh, by an author who has seen every danger that there now is."""
    return tuple(
        msgspec.structs.replace(order, residual=swept(game), shelled=_shelled(game), revealed=(), failed_smoke=())
        for order in orders
    )


def in_sequence(orders: Iterable[Plotted]) -> tuple[Plotted, ...]:
    """The orders phase by phase. In each phase what is under way comes first, and its `next` last."""
    return tuple(sorted(orders, key=lambda order: (PHASES.index(order.phase), order.verb == "next", not order.begun)))


def from_the_next(orders: tuple[Plotted, ...], phase: Phase) -> tuple[Plotted, ...]:
    """The `next` that ends this phase, and all that follows it."""
    return tuple(dropwhile(lambda order: (order.verb, order.phase) != ("next", phase), orders))
