"""What the DEFENDER could do about the unit that has just made a step."""

from collections.abc import Iterator

from rules.engine.command import Action
from rules.engine.judging import allowed_ideas
from rules.engine.options import Scope
from rules.fire.commands.orders import Chances, Fire, worth
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.targets import best_shots, has_a_shot
from rules.melee.orders import CloseCombat
from rules.units.counters import Counter, Infantry


def could_first_fire(scope: Scope) -> bool:
    defenders = scope.game.every(Counter, scope.game.defender)
    return any(has_a_shot(scope, each) for each in defenders) or any(reaction_fire(scope))


def first_fire(scope: Scope) -> list[tuple[Fire, Chances]]:
    """Each shot that could have an effect, the best first."""
    game = scope.game
    firers = (each for each in game.every(Counter, game.defender) if isinstance(each, Firer) and may_fire(game, each))
    shots = {str(fire.words(game)): (fire, chances) for each in firers for fire, chances in best_shots(scope, each)}
    return sorted((shot for shot in shots.values() if worth(shot[1])), key=lambda shot: -worth(shot[1]))


def reaction_fire(scope: Scope) -> Iterator[Action]:
    """The Reaction Fire that the DEFENDER could order (D7.21)."""
    game = scope.game
    for hex in dict.fromkeys(mover.hex for mover in game.movers):
        for unit in game.in_hex(hex, Infantry):
            if unit.side == game.defender:
                yield from allowed_ideas(scope, [CloseCombat], unit)
