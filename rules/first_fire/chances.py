"""What the DEFENDER could do about the unit that has just made a step."""

from collections.abc import Iterator
from fractions import Fraction

from rules.engine.command import Action
from rules.engine.judging import allowed_ideas
from rules.engine.options import Scope
from rules.fire.commands.orders import Chances, Fire, ranked, worth
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.targets import (
    best_shots,
    chance_of_effect,
    chances_of_shots,
    crews_own_fire,
    good_enough,
    is_worth_asking,
)
from rules.melee.orders import CloseCombat
from rules.units.counters import Counter, Infantry, Vehicle


def defenders_chances(scope: Scope) -> Iterator[Fraction]:
    """The chance of some effect for each way in which the DEFENDER could fire now."""
    yield from chances_of_shots(scope.game, scope.game.every(Counter, scope.game.defender))
    yield from (_chance_of(attack, scope) for attack in _reaction_fire(scope))


def first_fire(scope: Scope, ask: int) -> list[tuple[Fire, Chances]]:
    """Each shot that comes up to the DEFENDER's figure, the best first. Infantry has one for each hex and target."""
    game = scope.game
    firers = (each for each in game.every(Counter, game.defender) if isinstance(each, Firer) and may_fire(game, each))
    shots = [shot for each in firers for shot in good_enough(best_shots(scope, each, ask=ask), ask)]
    offered = {fire.id[0].serial for fire, _ in shots}
    for crew in game.every(Infantry, game.defender):  # A crew's small arms are offered if its Gun is not.
        if (gun := game.gun_of(crew)) and gun.serial not in offered:
            shots += good_enough(ranked(scope, list(crews_own_fire(game, crew))), ask)
    best: dict[object, tuple[Fire, Chances]] = {}
    for fire, chances in sorted(shots, key=lambda shot: -worth(shot[1])):
        first = fire.id[0]
        together = first.location if isinstance(first, Infantry) or fire.id[1:] else first.serial
        best.setdefault((together, first.hidden, str(fire.target), fire.weapon), (fire, chances))
    return list(best.values())


def reaction_fire(scope: Scope, ask: int) -> list[Action]:
    """The attacks in Close Combat on the moving vehicle that come up to the DEFENDER's figure (D7.21)."""
    return [attack for attack in _reaction_fire(scope) if is_worth_asking(_chance_of(attack, scope), ask)]


def _reaction_fire(scope: Scope) -> Iterator[Action]:
    game = scope.game
    driving = [mover.location for mover in game.movers if isinstance(mover, Vehicle)]
    beside = (each for location in driving if game.battle for each in game.locations_around(location))  # D7.211
    for location in dict.fromkeys((*(mover.location for mover in game.movers), *beside)):
        for unit in game.at(location, Infantry):
            if unit.side == game.defender:
                yield from allowed_ideas(scope, [CloseCombat], unit)


def _chance_of(attack: Action, scope: Scope) -> Fraction:
    return chance_of_effect({outcome or "none": chance for outcome, chance in attack.chances(scope).items()})
