"""What a counter could fire at, the best first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.core.lines import Line
from rules.core.modifiers import total
from rules.core.refusal import Refused
from rules.core.text import code
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.language import written
from rules.engine.options import Piece, Scope
from rules.fire.commands.orders import Chances, Fire, enemies_of, ranked, worth
from rules.fire.commands.planning import Firer, Shot
from rules.fire.commands.readiness import arms_left, may_fire
from rules.fire.effects.kill import NoFacing
from rules.fire.firer.ammunition import has_rounds
from rules.fire.ift.small_arms import SmallArms
from rules.fire.ordnance.telling import in_words
from rules.morale.checks import leader_drm
from rules.units.counters import Counter, Crewed, Infantry, Vehicle, Weapon, is_armored
from rules.units.figures import MissingFigure
from rules.units.markers import Ammo

MOST_LISTED = 10
UNKNOWNS = (MissingFigure, NoFacing)  # A player can answer these, and then fire.
_PIERCING: tuple[Ammo, ...] = ("apcr", "apds", "heat")


def _groups(game: Game, unit: Infantry) -> list[tuple[Firer, ...]]:
    """All in its hex together, and it alone; each with the best leader, and without."""
    friends = [each for each in game.at(unit.hex, Infantry) if (each.side, each.hidden) == (unit.side, unit.hidden)]
    together = tuple(arm for each in friends if may_fire(game, each) for arm in arms_left(game, each))
    leaders = [(total(drm), man.serial, man) for man in friends if (drm := leader_drm(man, unit, game.battle))]
    groups = list(dict.fromkeys(filter(None, [together, tuple(arms_left(game, unit))])))
    return [*((*group, min(leaders)[2]) for group in groups if leaders), *groups]


def _ways(game: Game, firer: Firer, target: Counter) -> Iterator[list[Fire]]:
    """For each of its weapons, the orders of which only the best is worth offering."""
    if isinstance(firer, Crewed):
        plain, special = Fire.next_shot(firer, target), []
        with suppress(Refused):
            piercing = _PIERCING if is_armored(target) else ()
            special = [replace(plain, ammo=ammo) for ammo in piercing if has_rounds(game, firer, ammo)]
        yield [plain, *special]
        if any(mg.mount != firer.figures.known.gun for mg in firer.figures.known.mgs or ()):
            yield [Fire((firer,), target, (weapon,)) for weapon in ("mg", "cmg")]
    elif isinstance(firer, Weapon):
        yield [Fire((firer,), target)]
    else:
        yield [Fire(group, target) for group in _groups(game, firer)] or [Fire((firer,), target)]
        if isinstance(target, Vehicle) and firer.nation == "german":
            yield [Fire((firer,), target, ("pf",))]


def has_a_shot(scope: Scope, counter: Counter) -> bool:
    """Whether it could fire with some effect, or might once I am told what I lack."""
    game = scope.game
    if not (isinstance(counter, Firer) and may_fire(game, counter)):
        return False
    return any(
        _could_harm(game, fire)
        for enemy in enemies_of(game, counter)
        for way in _ways(game, counter, enemy)
        for fire in way
    )


def _could_harm(game: Game, fire: Fire) -> bool:
    try:
        return not any((shot := fire.shot(game)).refusals()) and bool(worth(shot.chances()))
    except UNKNOWNS:
        return True
    except Refused:
        return False


def is_desperate(shot: Shot) -> bool:
    """Whether it is Final Protective Fire, which can break its own firers (A8.31)."""
    return isinstance(shot, SmallArms) and bool(shot.desperate)


def best_shots(scope: Scope, firer: Firer, targets: Sequence[Counter] | None = None) -> list[tuple[Fire, Chances]]:
    """One Infantry unit stands for all in its hex."""
    targets = enemies_of(scope.game, firer) if targets is None else targets
    enemies = {each.hex if isinstance(each, Infantry) else each.id: each for each in targets[::-1]}
    ways = [way for enemy in reversed(enemies.values()) for way in _ways(scope.game, firer, enemy)]
    way_of = {id(fire): number for number, way in enumerate(ways) for fire in way}
    best: dict[int, tuple[Fire, dict[str, Fraction]]] = {}
    for fire, chances in ranked(scope, [fire for way in ways for fire in way]):
        best.setdefault(way_of[id(fire)], (fire, chances))
    return list(best.values())


class Targets(Question, verb="targets", rules="C3.3"):
    """List what a unit, Gun or weapon could fire at now, the best shot first."""

    id: Annotated[Firer, Piece("Who would fire", own=True, rule="C3.3")]

    def answer(self, scope: Scope) -> Answer:
        game, firer = scope.game, scope.game.gun_or_self(self.id)
        shots = best_shots(scope, firer)
        commands = [written(fire, game) for fire, _ in shots]
        lines = [
            Line(f"{code(command)}: {in_words(chances)}")
            for command, (_, chances) in zip(commands, shots[:MOST_LISTED], strict=False)
        ]
        if shots:
            rest = [Line(f"And {len(shots) - MOST_LISTED} worse.")] if shots[MOST_LISTED:] else []
            return Answer(
                [Line(f"{firer} could fire:"), *lines, *rest],
                {"commands": commands},
                [fire for fire, _ in shots[:MOST_LISTED]],
            )
        for enemy in enemies_of(game, firer)[:1]:
            way = next(_ways(game, firer, enemy), [Fire((firer,), enemy)])
            lines = [Line(f"At the nearest, {enemy}: {each.text}", each.rules) for each in objections(way[0], scope)][
                :1
            ]
        return Answer([Line(f"{firer} has nothing that it could fire at."), *lines], {"commands": []})
