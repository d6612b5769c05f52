"""How a brisk plot runs on in the MPh: what is cut short, what is set aside, and when the plot comes back."""

import dataclasses
from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.phases import Phase
from rules.core.refusal import Refused
from rules.core.text import code, series
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Plotted
from rules.engine.steps import Step
from rules.first_fire.holding import end_pass, has_fallen_out, update_plot, warn_moves, ways_on
from rules.first_fire.plotted import (
    allowed_action,
    from_the_next,
    in_a_list,
    in_sequence,
    own_serials,
    read_order,
    reworded,
    without_units,
)
from rules.move_orders.move import Move
from rules.movement.detours import swept
from rules.movement.movers import could_move
from rules.sight.line import Sight
from rules.units.counters import Counter, Gun, Infantry, Unit, VehicleOrWreck, Wreck
from rules.units.personnel import MMC, SMC
from rules.units.serial import Serial
from rules.units.vehicle_type import MissingFigure

SMOKE_RANGE = 2  # A path this near to smoke that has failed is taken to have counted on it.


def made_fit(play: Play, scope: Scope, order: Plotted) -> Plotted | None:
    """The order as it can run now. If it cannot, it is dropped or set aside, and its author is told."""
    game, units = scope.game, own_serials(order)
    under_way = order.begun or any(_has_set_out(each) for each in game.numbered(units))
    try:
        action = allowed_action(scope, order)
    except MissingFigure:
        return order
    except Refused as refused:
        why = refused.refusals[0].text
        if units and all(_is_lost(game, serial) for serial in units):
            _drop_orders_of_the_lost(play, order)
            return None
        if under_way or units - game.counters.keys():
            return _what_the_rest_can_do(play, scope, order, why)
        _put_off(play, order, why)
        return None
    if under_way or game.plot.came_back or not isinstance(action, Move):
        return order
    if not (danger := next(_dangers(game, order, action, action.hexes(game)), None)):
        return order
    if way := action.way_round(game, lambda hex: any(_dangers(game, order, action, [hex]))):
        return reworded(order, way, game)
    _put_off(play, order, danger)
    return None


def _is_lost(game: Game, serial: Serial) -> bool:
    return serial not in game.counters or isinstance(game.counters[serial], Wreck)


def _drop_orders_of_the_lost(play: Play, order: Plotted) -> None:
    """Drops an order whose units are gone or wrecked, and with it every other that is theirs alone."""
    game, units = play.game, own_serials(order)
    later = [each for each in game.plot.all_orders if (its := own_serials(each)) and its <= units]
    play.change_orders(game.side, plot=game.plot.with_each(lambda each: None if each in later else each))
    play.leave_word(game.side, f"Dropped from your plot, with its unit lost: {in_a_list([order, *later], game)}.")


def _has_set_out(counter: Counter) -> bool:
    if isinstance(counter, Infantry):
        return bool(counter.activity.mf_spent)
    return isinstance(counter, VehicleOrWreck) and bool(counter.activity.mp_spent)


def _dangers(game: Game, order: Plotted, move: Move, hexes: Iterable[str]) -> Iterator[str]:
    """What the Locations with these names have gained since the order was given, in words."""
    for hex in hexes:
        if hex == OFF:
            continue
        if swept(game).get(hex, 0) > order.residual.get(hex, 0) and move.fears_residual(game):
            yield f"{hex} now has Residual FP."
        for enemy in game.numbered(order.revealed):
            if isinstance(enemy, Unit | Gun) and enemy.hex != OFF and Sight(game, enemy, Location.named(hex)).clear:
                yield f"{enemy}, since revealed, can see {hex}."
        for screen in order.failed_smoke:
            if game.map.range(screen, Location.named(hex).hex) <= SMOKE_RANGE:
                yield f"Your smoke in {screen} has failed."


def _put_off(play: Play, order: Plotted, why: str) -> None:
    """Sets an order aside, with the later ones of its units. Once the plot has come back, it is dropped instead."""
    game, units = play.game, own_serials(order)
    if game.plot.came_back or not units:
        play.leave_word(game.side, f"{in_a_list([order], game)} is dropped from your plot. {why}")
        return
    aside, rest = [order], []
    units |= {each.serial for unit in game.numbered(units) for each in play.carried(unit)}  # They go where it goes.
    for later in game.plot.orders:
        if later.phase == "MPh" and units & (its_units := own_serials(later)):
            aside.append(later)
            units |= its_units
        else:
            rest.append(later)
    update_plot(play, orders=tuple(rest), aside=(*game.plot.aside, *aside))
    play.leave_word(game.side, f"Set aside: {in_a_list(aside, game)}. {why}")


def _what_the_rest_can_do(play: Play, scope: Scope, order: Plotted, why: str) -> Plotted | None:
    """What is left of an order whose mover has been harmed or barred. Whoever stops short has no later move."""
    game, units = scope.game, own_serials(order)
    stopped = {serial for serial in units if _is_stopped(game, serial)}
    going = game.numbered(units - stopped)
    lost_a_mmc = any(serial not in game.counters or game.counters[serial].type in MMC for serial in stopped)
    if order.verb == Move.verb and lost_a_mmc and all(each.type in SMC for each in going):
        stopped = units  # A SMC does not go on alone.
    rest = without_units(order, stopped)
    if rest and not _is_allowed(scope, rest):
        rest, stopped = _cut_short(scope, rest), units
        if rest:
            play.leave_word(game.side, f"Cut short to {in_a_list([rest], game)}. {why}")
    if not rest:
        play.leave_word(game.side, f"Dropped from your plot: {in_a_list([order], game)}. {why}")
    if order.verb == Move.verb:
        _drop_later_moves(play, stopped)
    return rest


def _is_stopped(game: Game, serial: Serial) -> bool:
    unit = game.counters.get(serial)
    return has_fallen_out(game, serial) or (isinstance(unit, Infantry) and not could_move(game, unit))


def _is_allowed(scope: Scope, order: Plotted) -> bool:
    with suppress(Refused):
        return bool(allowed_action(scope, order))
    return False


def _cut_short(scope: Scope, order: Plotted) -> Plotted | None:
    """As much of a move as is allowed. Infantry goes only to the last hex with a TEM, if there is one."""
    game = scope.game
    try:
        move = read_order(scope, order)
        if not isinstance(move, Move):
            return None
        hexes = move.hexes(game)
    except Refused:
        return None
    plain_move = dataclasses.replace(
        move, motion=False, bypass=(), crest=None, vca=None, tca=None, overrun=False, with_=()
    )
    shorter = (reworded(order, dataclasses.replace(plain_move, hex=hexes[:end]), game) for end in range(1, len(hexes)))
    ways = [None, *takewhile(partial(_is_allowed, scope), shorter)]
    if isinstance(mover := move.id[0], Infantry):
        ends = (mover.hex, *(Location.named(name).hex for name in hexes))
        sheltered = [way for way, hex in zip(ways, ends, strict=False) if game.terrain_at(hex).tem > 0]
        ways = sheltered or ways
    return ways[-1]


def _drop_later_moves(play: Play, units: Set[Serial]) -> None:
    game, dropped = play.game, []

    def without_them(order: Plotted) -> Plotted | None:
        if (order.verb, order.phase) != (Move.verb, "MPh"):
            return order
        if not (rest := without_units(order, units)):
            dropped.append(order)
        return rest

    play.change_orders(game.side, plot=game.plot.with_each(without_them))
    if dropped:
        play.leave_word(game.side, f"Dropped too, since that move has stopped short: {in_a_list(dropped, game)}.")


def come_back(play: Play) -> None:
    """Gives the plot back to the ATTACKER in place of ending the MPh, since something was set aside."""
    plot = play.game.plot
    update_plot(play, orders=(), held=in_sequence((*plot.orders, *plot.held)), came_back=True)
    end_pass(play)
    play.whisper(play.game.side, ways_on(play.game), "A8.1")


def replace_what_was_set_aside(play: Play, action: Action, then: Game | None = None) -> None:
    """A new move for a unit, to be made now or `then`, takes the place of the orders that were set aside for it."""
    game = play.game
    if not (game.plot.aside and (movers := action.movers(then or game))):
        return
    units = {each.serial for each in (*movers, *action.counters(own=True))}
    if replaced := [order for order in game.plot.aside if units & own_serials(order)]:
        mine = series(game.numbered(units & {serial for order in replaced for serial in own_serials(order)}))
        left = (without_units(order, units) if order in replaced else order for order in game.plot.aside)
        update_plot(play, aside=tuple(filter(None, left)))
        play.whisper(game.side, f"For {mine}, this replaces {in_a_list(replaced, game)}.")


def take_up_the_next(play: Play, phase: Phase, to: Phase | None) -> tuple[Plotted, ...]:
    """Takes a held `next` out of the plot, with all that follows it. A new `next` must not pass them by."""
    game = play.game
    if not (game.battle and (rest := from_the_next(game.plot.held, phase))):
        return ()
    if to and rest[1:] and to != rest[1].phase:
        ways = f"A plain {code('next')} goes on with them, and {code('plot clear')} drops them"
        raise Refused(f"Your plot holds orders for the {rest[1].phase}. {ways}.")
    update_plot(play, held=game.plot.held[: -len(rest)])
    return rest


class CheckSmoke(Step, frozen=True):
    """Warns the later moves if a plotted round of smoke has left none."""

    name = "check-smoke"
    hex: Hex

    def resolve(self, play: Play) -> None:
        if not any(each.hex == self.hex for each in play.game.smoke):
            warn_moves(play, lambda order: replace(order, failed_smoke=(*order.failed_smoke, self.hex)))
