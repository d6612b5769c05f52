"""What `undo` does to secret orders. An order is its author's until he changes it, whatever is taken back."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from rules.core.sides import SIDES, Side
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.secret_orders import MOST_PLOTTED, Plot, Plotted, Watch
from rules.first_fire.plotted import in_a_list, in_sequence, without_units
from rules.first_fire.watches import still_watching
from rules.units.serial import Serial


def take_back(play: Play, before: Game, after: Game) -> None:
    """Goes back to the position before an action, keeping what each side has ordered since the one after it."""
    now = play.game
    play.game = replace(before, secret_orders={})
    for side in SIDES:
        old, then, latest = (game.orders_of(side) for game in (before, after, now))
        play.game = play.game.with_orders(side, **(asdict(latest) | {"passing": old.passing}))
        _keep_plot(play, side, now, old.plot, then.plot)
        _keep_watches(play, side, now, old.watches, then.watches)


def _keep_plot(play: Play, side: Side, now: Game, before: Plot, after: Plot) -> None:
    game, latest = play.game, now.orders_of(side).plot
    cleared, added = _changed(after, latest), _changed(latest, after)
    for old, new in _narrowed(cleared, added):  # An order that has only lost a unit keeps its place.
        if any(_are_alike(old, order) for order in before.all_orders):
            before, after = (_with(plot, old, new) for plot in (before, after))
            cleared, added = _without(cleared, [old]), _without(added, [new])
    rests = _without(cleared, before.all_orders)
    # Whoever has cleared the rest of an order has cleared the order.
    cleared += [order for order in _without(before.all_orders, after.all_orders) if _is_begun(order, rests)]
    orders, held = _without(before.orders, cleared), _without(before.held, cleared)
    void = []
    for order in added:
        still_there = len(game.numbered(order.serials)) >= len(now.numbered(order.serials))
        if not (_is_ahead(order, game, now) and still_there and len(orders) + len(held) < MOST_PLOTTED):
            void.append(order)
        elif game.decision and order in latest.orders:
            orders.append(order)
        else:
            held.append(order)
    aside = tuple(_without(before.aside, cleared))
    play.change_orders(side, plot=replace(before, orders=in_sequence(orders), aside=aside, held=in_sequence(held)))
    if void:
        play.leave_word(side, f"An undo has made these orders void, so they are dropped: {in_a_list(void, now)}.")
    if waiting := [order for order in _without(held, before.held) if order in latest.orders]:
        play.leave_word(
            side, f"After an undo, these orders wait for your {code('resume')}: {in_a_list(waiting, game)}."
        )


def _is_ahead(order: Plotted, game: Game, now: Game) -> bool:
    """Whether the order's phase is still that of the restored position, or in a battle is yet to come."""
    same_turn = (game.turn, game.side, len(game.later)) == (now.turn, now.side, len(now.later))
    return same_turn and game.phase != "setup" and (game.battle or order.phase == game.phase)


def _without(orders: Sequence[Plotted], others: Sequence[Plotted]) -> list[Plotted]:
    """The orders, less one for each that is like it among the others."""
    left = list(orders)
    for other in others:
        if alike := next((order for order in left if _are_alike(order, other)), None):
            left.remove(alike)
    return left


def _are_alike(one: Plotted, other: Plotted) -> bool:
    """Whether they are the same order, whatever dangers have been noted on either."""
    return (one.command, one.counters, one.phase) == (other.command, other.counters, other.phase)


def _changed(plot: Plot, other: Plot) -> list[Plotted]:
    """The orders that the other plot lacks, or has under another heading."""
    pairs = ((plot.orders, other.orders), (plot.aside, other.aside), (plot.held, other.held))
    return [order for mine, others in pairs for order in _without(mine, others)]


def _narrowed(cleared: Sequence[Plotted], added: Sequence[Plotted]) -> list[tuple[Plotted, Plotted]]:
    """Each order that was cleared, with one that was added in its place and differs only by having fewer units."""
    pairs = ((old, new) for old in cleared for new in added if new.serials < old.serials)
    return [(old, new) for old, new in pairs if without_units(old, old.serials - new.serials) == new]


def _with(plot: Plot, old: Plotted, new: Plotted) -> Plot:
    gone = old.serials - new.serials
    return plot.with_each(lambda order: without_units(order, gone) if _are_alike(order, old) else order)


def _is_begun(order: Plotted, rests: Sequence[Plotted]) -> bool:
    return any(rest.verb == order.verb and rest.serials & order.serials for rest in rests)


def _keep_watches(play: Play, side: Side, now: Game, before: dict[Serial, Watch], after: dict[Serial, Watch]) -> None:
    game, latest = play.game, now.orders_of(side).watches
    set_since = {key: watch for key, watch in latest.items() if after.get(key) != watch}
    ended_since = [watch for key, watch in after.items() if latest.get(key) != watch]
    spoken_for = {serial for watch in (*set_since.values(), *ended_since) for serial in watch.firers}
    watches = {key: watch for key, watch in before.items() if spoken_for.isdisjoint(watch.firers)}
    for key, watch in set_since.items():
        kept = still_watching(game, side, watch)
        if kept.firers and len(game.later) == len(now.later):
            watches[key] = kept
        else:
            play.leave_word(side, f"An undo has made the watch of {series(now.numbered(watch.firers))} void.")
    play.change_orders(side, watches=watches)
