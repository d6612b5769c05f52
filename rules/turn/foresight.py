"""Where the ATTACKER's plot will take his units, if nothing stops them. His next orders start from there."""

from contextlib import suppress

from msgspec.structs import replace

from rules.core.dice import Faces, Throw
from rules.core.lines import Audience
from rules.core.refusal import Refused
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.plots import NO_PLOT
from rules.fire.commands.orders import Fire
from rules.first_fire.holding import read_order
from rules.turn.referee import carry_out
from rules.turn.sequence import Next

_MISS, _GETS_THROUGH = (5, 4), (2, 1)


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
    """For anyone who is not plotting, it is the present."""
    if not is_plotting(scope):
        return scope
    game = replace(scope.game, decisions=(), plot=NO_PLOT, watches={}, residual={})
    for order in scope.game.plot.orders:
        now = Scope(game, scope.seats, scope.library)
        with suppress(Refused):
            action = read_order(now, order)
            if not isinstance(action, Next) and (order.begun or allowed(action, now)):
                dice = _QuietDice(_MISS if isinstance(action, Fire) else _GETS_THROUGH)
                carry_out(play := Play(game, dice, scope.seats, scope.library), action)
                game = replace(play.game, decisions=(), plot=NO_PLOT)
    return Scope(game, scope.seats, scope.library, scope.seating)
