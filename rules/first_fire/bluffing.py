"""How a "?" counts when the game decides whether to wait. What lies under it never does."""

from dataclasses import replace

from rules.board.layout import OFF
from rules.engine.game import Game
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.views import without
from rules.fire.line.snap_shots import sees_the_crossing
from rules.sight.lookouts import sees
from rules.units.counters import Counter


def sees_a_target(game: Game, stack: Counter) -> bool:
    """Whether a "?" sees the unit that is moving, or outside the MPh any enemy. It then counts as having a shot."""
    if game.phase == "MPh":
        targets: list[Counter] = [mover for mover in game.movers if not mover.uses_hip]
    else:
        targets = [each for there in game.live_targets[game.side].values() for each in there]
    crossing = (mover for mover in game.movers if not mover.uses_hip and stack.hex != OFF)
    if any(sees_the_crossing(game, stack.location, mover) for mover in crossing):  # A8.15
        return True
    places = {each.location: each for each in targets if each.hex != OFF}
    return stack.hex != OFF and any(sees(game, stack, each) for each in places.values())


def a_bluff_could_fire(game: Game) -> bool:
    stacks = {each.location: each for each in game.hidden if each.concealed and each.side == game.defender}
    return any(sees_a_target(game, stack) for stack in stacks.values())


def known_defenders(play: Play) -> Scope:
    """The DEFENDER's view, without what he has under a "?"."""
    scope = play.scope_of(play.game.defender)
    concealed = {each.serial for each in scope.game.hidden if each.side == play.game.defender}
    return replace(scope, game=without(scope.game, concealed)) if concealed else scope
