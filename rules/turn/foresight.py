"""Where the ATTACKER's plot will take his units, if nothing stops them. His next orders start from there."""

from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from rules.core.dice import Faces, Throw
from rules.core.lines import Audience
from rules.core.refusal import Refused
from rules.core.roll_kinds import RollKind
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.secret_orders import Plotted
from rules.fire.commands.orders import Fire
from rules.first_fire.plotted import read_order
from rules.turn.referee import apply
from rules.turn.sequence import Next

_MISSES, _HITS, _GETS_THROUGH, _FAILS = (5, 4), (1, 2), (2, 1), (6, 5)
_ATTACKS = (RollKind.IFT, RollKind.CC, RollKind.FFE)  # A move can overrun, or enter a blast.


class _Foreseen(NamedTuple):
    now: Game
    orders: tuple[Plotted, ...]
    end: Game


# A plot grows by one order at a time, so only the new ones need to be played.
_FORESEEN: LRUCache[object, _Foreseen] = LRUCache(32)
_LOCK = Lock()


class _QuietDice:
    """Dice with which nobody bogs or breaks down, and a shot is likely to miss."""

    def __init__(self, faces: Faces) -> None:
        self._faces = faces

    def __call__(self, purpose: str, number: int, audience: Audience) -> Throw:
        attacks = self._faces == _GETS_THROUGH and purpose in _ATTACKS
        return Throw(((_FAILS if attacks else self._faces) * number)[:number])

    def swap(self, faces: Faces) -> Faces:
        return ()


def is_plotting(scope: Scope) -> bool:
    """Whether these seats are the ATTACKER's alone, and the game waits for the DEFENDER in mid-turn."""
    game = scope.game
    orders_ahead = game.battle and isinstance(game.decision, DefendersPhase) and game.phase != "CCPh"
    return (
        (game.waits_on_a_step or orders_ahead) and scope.seats == {game.side} and game.defender in scope.seating.present
    )


def ends_its_phase(scope: Scope) -> bool:
    """Whether the plot has a `next`."""
    return any(order.verb == Next.verb for order in scope.game.plot.orders)


def has_ended(scope: Scope) -> bool:
    """Whether the plot takes no more orders. In a battle it may go on to the end of the Player Turn."""
    return ends_its_phase(scope) and (not scope.game.battle or _foreseen(scope).side != scope.game.side)


def foreseen(scope: Scope) -> Scope:
    """The position after the plot, with nobody hit. For anyone who is not plotting, it is the present."""
    return after_the_plot(scope) if is_plotting(scope) else scope


def after_the_plot(scope: Scope, *, lucky: bool = False) -> Scope:
    """The position after the plot. If it is `lucky`, each plotted shot hits and keeps its rate of fire."""
    game = _played(scope, _start(scope), scope.game.plot.orders, _HITS) if lucky else _foreseen(scope)
    return Scope(replace(game, scenario=scope.game.scenario), scope.seats, scope.library, scope.seating)


def _foreseen(scope: Scope) -> Game:
    now = replace(scope.game, secret_orders={})
    orders, key = scope.game.plot.orders, (now.clock, now.placed, *(each.hex for each in now.movers))
    with _LOCK:
        known = _FORESEEN.get(key)
    if not (known and known.orders == orders[: len(known.orders)] and known.now == now):
        known = _Foreseen(now, (), _start(scope))
    game = _played(scope, known.end, orders[len(known.orders) :], _MISSES)
    with _LOCK:
        _FORESEEN[key] = _Foreseen(known.now, orders, game)
    return game


def _start(scope: Scope) -> Game:
    """The position once the DEFENDER has passed. A scenario's script is left out, for it is secret."""
    game = replace(scope.game, decisions=(), secret_orders={}, residual={}, lanes=(), scenario=None, overrun=None)
    return game if scope.game.waits_on_a_step else _after(Scope(game, scope.seats, scope.library), Next(), _MISSES)


def _played(scope: Scope, game: Game, orders: Sequence[Plotted], shots: Faces) -> Game:
    for order in orders:
        now = Scope(game, scope.seats, scope.library)
        with suppress(Refused):
            action = read_order(now, order)
            if (game.battle or not isinstance(action, Next)) and (order.begun or allowed(action, now)):
                game = _after(now, action, shots)
    return game


def _after(scope: Scope, action: Action, shots: Faces) -> Game:
    """The position after one order. A plot never stops in the DFPh, which is the DEFENDER's."""
    dice = _QuietDice(shots if isinstance(action, Fire) else _GETS_THROUGH)
    game = replace(apply(scope, action, dice).game, decisions=(), secret_orders={}, overrun=None)
    if game.phase == "DFPh" and scope.game.phase != "DFPh":
        return _after(Scope(game, scope.seats, scope.library), Next(), shots)
    return game
