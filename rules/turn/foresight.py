"""Where the ATTACKER's plot will take his units, if nothing stops them. His next orders start from there."""

from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from rules.core.dice import Faces, Throw
from rules.core.lines import Audience
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.secret_orders import Plotted
from rules.fire.commands.orders import Fire
from rules.first_fire.plotted import read_order
from rules.turn.referee import apply
from rules.turn.sequence import Next

_MISS, _GETS_THROUGH = (5, 4), (2, 1)


class _Foreseen(NamedTuple):
    start: Game
    orders: tuple[Plotted, ...]
    end: Game


# A plot grows by one order at a time, so only the new ones need to be played.
_FORESEEN: LRUCache[object, _Foreseen] = LRUCache(32)
_LOCK = Lock()


class _QuietDice:
    """With these nobody bogs or breaks down, and a shot is likely to miss."""

    def __init__(self, faces: Faces) -> None:
        self._faces = faces

    def __call__(self, purpose: str, number: int, audience: Audience) -> Throw:
        return Throw((self._faces * number)[:number])

    def swap(self, faces: Faces) -> Faces:
        return ()


def is_plotting(scope: Scope) -> bool:
    """Whether these seats are the ATTACKER's alone, and the game waits on a step."""
    game = scope.game
    return game.waits_on_a_step and scope.seats == {game.side} and game.defender in scope.seating.present


def has_ended(scope: Scope) -> bool:
    """Whether the plot takes no more orders."""
    return any(order.verb == Next.verb for order in scope.game.plot.orders)


def foreseen(scope: Scope) -> Scope:
    """The position after the plot. For anyone who is not plotting, it is the present."""
    if not is_plotting(scope):
        return scope
    start = replace(scope.game, decisions=(), secret_orders={}, residual={})
    orders, key = scope.game.plot.orders, (start.clock, start.placed, *(each.hex for each in start.movers))
    with _LOCK:
        known = _FORESEEN.get(key)
    if not (known and known.orders == orders[: len(known.orders)] and known.start == start):
        known = _Foreseen(start, (), start)
    game = known.end
    for order in orders[len(known.orders) :]:
        game = _after(Scope(game, scope.seats, scope.library), order)
    with _LOCK:
        _FORESEEN[key] = _Foreseen(known.start, orders, game)
    return Scope(game, scope.seats, scope.library, scope.seating)


def _after(scope: Scope, order: Plotted) -> Game:
    with suppress(Refused):
        action = read_order(scope, order)
        if not isinstance(action, Next) and (order.begun or allowed(action, scope)):
            dice = _QuietDice(_MISS if isinstance(action, Fire) else _GETS_THROUGH)
            return replace(apply(scope, action, dice).game, decisions=(), secret_orders={})
    return scope.game
