"""What a player can do now, from each action's own ideas and refusals."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from rules.core.phases import phase_after
from rules.core.sides import Side, sides_of
from rules.engine.command import COMMANDS, Action
from rules.engine.game import Game
from rules.engine.language import written
from rules.engine.options import Scope
from rules.firing.shot import Fire
from rules.movement.orders import Move
from rules.turn.referee import legal
from rules.turn.sequence import Next, defenders_business
from rules.units.counters import Counter


@cache
def _suggesting() -> list[type[Action]]:
    """The actions with ideas, but for moves: there are six to a counter, and they would crowd out the rest."""
    actions = [each for each in COMMANDS.values() if issubclass(each, Action) and each is not Move]
    return sorted((action for action in actions if "ideas" in vars(action)), key=lambda action: action is Fire)


def commanded(scope: Scope) -> tuple[Side, ...]:
    """The sides that these seats play. In solitaire the scenario plays the other."""
    scenario, sides = scope.game.scenario, sides_of(scope.seats)
    return (scenario.player,) if scenario and scenario.player in sides else sides


def deeds(scope: Scope, counters: Sequence[Counter]) -> Iterator[str]:
    """What these counters can do, short of moving."""
    return (written(idea, scope.game) for counter in counters for idea in legal(scope, _suggesting(), counter))


def could_move(game: Game, counter: Counter) -> bool:
    """At a glance, without trying any hex."""
    phases = (
        ("MPh", "APh") if counter.kind == "infantry" and not counter.holder else () if counter.immobile else ("MPh",)
    )
    return counter.side == game.side and game.phase in phases and not counter.has("ti", "prep-fire")


def moves(scope: Scope, counter: Counter) -> Iterator[str]:
    return (written(idea, scope.game) for idea in legal(scope, [Move], counter))


def own_counters(scope: Scope) -> list[Counter]:
    """Those that take orders, the side that the game waits for first."""
    sides, waiting = commanded(scope), scope.game.waiting_for
    own = [c for c in scope.game.counters.values() if c.side in sides and c.kind not in ("wreck", "weapon")]
    return sorted(own, key=lambda counter: counter.side != waiting) if len(sides) > 1 else own


def onward(scope: Scope) -> list[str]:
    """How these seats can move the game along."""
    game, sides = scope.game, sides_of(scope.seats)
    if not sides:
        return []
    if game.phase == "setup":
        return ["start"]
    if not set(Next().orders(scope)) <= set(sides):
        return []
    if game.side not in sides:
        return ["next"]
    if game.side not in commanded(scope):
        may_fire = game.phase in ("RPh", "PFPh", "MPh") and defenders_business(replace(game, phase="DFPh"))
        return ["next to:DFPh" if may_fire else "next to:RPh", "next"]
    # A plain `next` would not wait for the DEFENDER.
    step = f"next to:{phase_after(game.phase)}" if _would_skip(game) else "next"
    return [step] if game.phase == "CCPh" else [step, "next to:RPh"]


def _would_skip(game: Game) -> bool:
    return game.phase == "RPh" and not game.paused and bool(defenders_business(game))
