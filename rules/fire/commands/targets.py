"""What a counter could fire at, the best first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice
from typing import Annotated

from rules.board.layout import OFF
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.sides import enemy_of
from rules.core.text import code
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.judging import objections
from rules.engine.language import written
from rules.engine.options import Piece, Scope
from rules.fire.commands.groups import choices_of, led_or_not, usual_groups, whole_hex
from rules.fire.commands.orders import MOST_WEIGHED, Chances, Fire, enemies_of, ranked, worth
from rules.fire.commands.planning import Firer, Shot
from rules.fire.commands.readiness import longest_range, may_fire
from rules.fire.commands.special_weapons import is_mortar
from rules.fire.commands.ways import FireAlternatives, other_ways, usual_ways
from rules.fire.effects.kill import NoFacing
from rules.fire.firer.limits import fire_phases
from rules.fire.ift.small_arms import SmallArms
from rules.fire.line.snap_shots import just_left, sees_the_crossing
from rules.fire.ordnance.explaining import in_words
from rules.sight.corners import is_off_centre
from rules.sight.line import is_blocked
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.serial import Serial
from rules.units.vehicle_type import MissingFigure

MOST_LISTED = 10
UNKNOWNS = (MissingFigure, NoFacing)  # A player can supply what these refusals lack, and then fire.


def in_sight(game: Game, firer: Counter, spotter: Infantry | None = None) -> Iterator[Counter]:
    """The enemies within the firer's reach that no obstacle hides from it, or from its Spotter, the nearest first.

    One Infantry unit stands for all in its Location that could be fired at.
    """
    if firer.hex == OFF:
        return
    enemies, reach = game.live_targets[enemy_of(firer.side)], longest_range(game, firer)
    if game.phase == "MPh" and firer.side == game.defender:
        movers = [each for each in game.movers if not each.uses_hip]  # A crew at work on its Gun is one (C10.3).
        enemies = {mover.hex: [each for each in movers if each.hex == mover.hex] for mover in movers}
    ranges = {hex: game.map.range(firer.hex, hex) for hex in enemies if hex != OFF}
    for hex in sorted((hex for hex in ranges if ranges[hex] <= reach), key=ranges.__getitem__):
        for location in dict.fromkeys(each.location for each in enemies[hex]):
            there = [each for each in enemies[hex] if each.location == location]
            off_centre = hex == firer.hex or any(is_off_centre(game, each) for each in (firer, *there))
            # A line to or from a corner, or within a hex, is judged by the shot itself.
            if off_centre or not is_blocked(game, (spotter or firer).location, location):
                yield from _with_one_infantry(there)


def _with_one_infantry(counters: Sequence[Counter]) -> list[Counter]:
    """The counters, with one Infantry unit to stand for the rest. One in Crest status is taken first."""
    infantry = (each for each in counters if isinstance(each, Infantry))
    first = max(infantry, key=lambda each: bool(each.crest), default=None)
    return [each for each in counters if not isinstance(each, Infantry) or each is first]


def snap_targets(game: Game, firer: Counter) -> list[Counter]:
    """The movers within the firer's reach that have just crossed a hexside that it sees, one for each hex (A8.15)."""
    if firer.side != game.defender or firer.hex == OFF:
        return []
    movers = {each.hex: each for each in reversed(game.movers) if just_left(each) and not each.hidden}
    near = (each for each in movers.values() if game.map.range(firer.hex, each.hex) <= longest_range(game, firer))
    return [each for each in near if sees_the_crossing(game, firer.location, each)]


def snap_shots(game: Game, firer: Firer) -> Iterator[FireAlternatives]:
    """The firer's Snap Shots at each mover."""
    for mover in snap_targets(game, firer):
        if isinstance(firer, Infantry):
            yield [Fire(group, mover, snap=True) for group in usual_groups(game, firer, mover, snap=True)]
        elif isinstance(firer, Vehicle) and firer.figures.known.mgs:
            yield [Fire((firer,), mover, ("mg",), snap=True)]


def chance_of_effect(chances: Mapping[str, Fraction]) -> Fraction:
    return 1 - chances.get("none", Fraction())


def is_worth_asking(chance: Fraction, ask: int) -> bool:
    """Whether a chance of some effect comes up to a player's figure, which is in hundredths."""
    return chance > 0 and 100 * chance >= ask


def chances_of_shots(game: Game, counters: Iterable[Counter]) -> Iterator[Fraction]:
    """The chance of some effect for each legal order of these counters, the likeliest orders of each first.

    An order that lacks only a figure counts as certain.
    """
    tried = set()
    for firer in counters:
        orders = _every_order(game, firer) if isinstance(firer, Firer) and may_fire(game, firer) else ()
        for fire in chain(orders, crews_own_fire(game, firer)):
            if (key := str(fire.words(game))) not in tried:
                tried.add(key)
                yield _chance(game, fire)


def crews_own_fire(game: Game, crew: Counter) -> Iterator[Fire]:
    """The orders for a unit that mans a Gun to use its small arms instead, alone or with the rest of its hex."""
    if not (isinstance(crew, Infantry) and game.gun_of(crew) and game.phase in fire_phases(game, crew)):
        return
    for enemy in in_sight(game, crew):
        for own in choices_of(game, crew, enemy)[:1]:
            for group in dict.fromkeys([own, tuple(dict.fromkeys((*own, *whole_hex(game, crew, enemy))))]):
                yield from (Fire(each, enemy) for each in led_or_not(game, group))


def _every_order(game: Game, firer: Firer) -> Iterator[Fire]:
    for enemy in in_sight(game, firer):
        for way in chain(usual_ways(game, firer, enemy), other_ways(game, firer, enemy)):
            yield from way
    for way in snap_shots(game, firer):
        yield from way


def _chance(game: Game, fire: Fire) -> Fraction:
    try:
        return Fraction() if any((shot := fire.shot(game)).refusals()) else chance_of_effect(shot.chances())
    except UNKNOWNS:
        return Fraction(1)
    except Refused:
        return Fraction()


def has_a_shot(scope: Scope, counter: Counter, ask: int = 0) -> bool:
    """Whether the counter could fire with at least that chance of some effect. A Gun that could stands for its crew."""
    if isinstance(counter, Infantry) and (gun := scope.game.gun_of(counter)) and has_a_shot(scope, gun, ask):
        return False
    return any(is_worth_asking(chance, ask) for chance in chances_of_shots(scope.game, [counter]))


def is_final_protective_fire(shot: Shot) -> bool:
    """Whether the shot is Final Protective Fire, which can break its own firers (A8.31)."""
    return isinstance(shot, SmallArms) and bool(shot.fpf_firers)


def best_shots(
    scope: Scope, firer: Firer, targets: Sequence[Counter] | None = None, ask: int = 0
) -> list[tuple[Fire, Chances]]:
    """The best shot of each of the firer's weapons at each target. One Infantry unit stands for all in its Location."""
    game, every_target = scope.game, targets is None
    targets = list(islice(in_sight(game, firer), MOST_WEIGHED)) if targets is None else targets
    enemies = {each.location if isinstance(each, Infantry) else each.serial: each for each in targets[::-1]}
    shots = []
    for enemy in reversed(enemies.values()):
        best = _best_of_each(scope, usual_ways(game, firer, enemy))
        if not good_enough(best, ask):
            others = (ranked(scope, way) for way in other_ways(game, firer, enemy))
            best += [shot for shots in others for shot in good_enough(shots, ask)[:1]]
        shots += best
    for snap in _best_of_each(scope, snap_shots(game, firer)) if every_target else ():
        if _beats(snap, shots):
            shots.append(snap)
    return sorted(shots, key=lambda shot: -worth(shot[1]))


def with_spotted_shots(scope: Scope, mortar: Firer, shots: list[tuple[Fire, Chances]]) -> list[tuple[Fire, Chances]]:
    """The mortar's own shots, and the best through a Spotter at each target where that is better (C9.3)."""
    game, ways = scope.game, defaultdict[Serial, list[Fire]](list)
    for hex in (mortar.hex, *game.map.around(mortar.hex)):
        for spotter in (each for each in game.in_hex(hex, Infantry) if each.side == mortar.side):
            for enemy in islice(in_sight(game, mortar, spotter), MOST_WEIGHED):
                ways[enemy.serial].append(Fire((mortar,), enemy, spotter=spotter))
    spotted = [each for each in _best_of_each(scope, ways.values()) if _beats(each, shots)]
    return sorted([*shots, *spotted], key=lambda shot: -worth(shot[1]))


def _beats(shot: tuple[Fire, Chances], others: Iterable[tuple[Fire, Chances]]) -> bool:
    """Whether the shot is better than all the others at the same target."""
    return all(worth(chances) < worth(shot[1]) for fire, chances in others if fire.target == shot[0].target)


def good_enough(shots: Iterable[tuple[Fire, Chances]], ask: int) -> list[tuple[Fire, Chances]]:
    return [shot for shot in shots if is_worth_asking(chance_of_effect(shot[1]), ask)]


def _best_of_each(scope: Scope, ways: Iterable[FireAlternatives]) -> list[tuple[Fire, Chances]]:
    return [shot for way in ways for shot in ranked(scope, way)[:1]]


class Targets(Question, verb="targets", rules="C3.3"):
    """List what a unit, Gun or weapon could fire at now, the best shot first."""

    id: Annotated[Firer, Piece("Who would fire", own=True, rule="C3.3")]

    def answer(self, scope: Scope) -> Answer:
        game, firer = scope.game, scope.game.gun_or_self(self.id)
        shots = best_shots(scope, firer)
        if game.battle and firer.hex != OFF and is_mortar(firer):
            shots = with_spotted_shots(scope, firer, shots)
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
            way = next(usual_ways(game, firer, enemy), [Fire((firer,), enemy)])
            if why := next(objections(way[0], scope), None):
                lines = [Line(f"At the nearest, {enemy}: {why.text}", why.rules)]
        return Answer([Line(f"{firer} has nothing that it could fire at."), *lines], {"commands": []})
