"""Every way in which a firer could be ordered to fire at a target. The orders may still be refused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from rules.board.layout import Hex
from rules.core.modifiers import total
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fire.commands.orders import Fire
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import arms_of, may_fire
from rules.fire.firer.ammunition import has_rounds
from rules.fire.firer.usage import cannot_use, most_weapons
from rules.fire.ift.fire_groups import Member, are_adjacent
from rules.fire.line.line_of_fire import LineOfFire
from rules.morale.checks import leader_drm
from rules.units.counters import Counter, Crewed, Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.markers import Ammo
from rules.units.personnel import SMC

Arm = Infantry | Weapon  # A unit stands for its own firepower.
FireAlternatives = list[Fire]  # These orders use one weapon or group, so only the best of them is worth offering.

_PIERCING: tuple[Ammo, ...] = ("apcr", "apds", "heat")
_HARMFUL: tuple[Ammo, ...] = (*_PIERCING, "ap", "he", "wp")


def usual_ways(game: Game, firer: Firer, target: Counter) -> Iterator[FireAlternatives]:
    """The orders that a player would think of first, a way for each weapon."""
    if isinstance(firer, Crewed):
        plain = Fire.next_shot(firer, target)
        yield [plain, *_with_rounds(game, firer, plain, _PIERCING if _may_be_armored(target) else ())]
        if any(mg.mount != firer.figures.known.gun for mg in firer.figures.known.mgs or ()):
            yield [Fire((firer,), target, (weapon,)) for weapon in ("mg", "cmg")]
    elif isinstance(firer, Weapon):
        yield [Fire((firer,), target)]
    else:
        yield [Fire(group, target) for group in _groups(game, firer, target)] or [Fire((firer,), target)]
        if isinstance(target, Vehicle) and firer.nation == "german":
            yield [Fire((firer,), target, ("pf",))]


def other_ways(game: Game, firer: Firer, target: Counter) -> Iterator[FireAlternatives]:
    """The less usual orders: other rounds, Target Types and weapons, and smaller and larger groups."""
    if isinstance(firer, Crewed):
        plain = Fire.next_shot(firer, target)
        rounds = [plain, *_with_rounds(game, firer, plain, _HARMFUL)]
        immobilizing = [replace(each, immobilize=True) for each in rounds] if _may_be_armored(target) else []
        yield [*rounds[1:], replace(plain, area=True), *immobilizing]
        mounts = [mg.mount for mg in firer.figures.known.mgs or ()]
        weapons = (*mounts, "ife") if firer.figures.known.ife else mounts
        yield [Fire((firer,), target, (weapon,)) for weapon in weapons]
    elif isinstance(firer, Weapon):
        if (user := game.user_of(firer)) and (leader := _best_leader(game, user)):
            yield [Fire((firer, leader), target)]
        if user and user.type in SMC:  # C13.45
            mates = (each for each in game.at(user.location, Infantry) if each.type in SMC and each.side == user.side)
            yield [Fire((firer, mate), target) for mate in mates if mate.serial != user.serial]
    else:
        groups = [*_choices(game, firer, target), *_wide_groups(game, firer, target)]
        yield [Fire(each, target) for group in groups for each in _led_or_not(game, group)]
        if firer.nation == "german":
            yield [Fire(group, target, ("pf",)) for group in _led_or_not(game, (firer,))]


def _may_be_armored(target: Counter) -> bool:
    return isinstance(target, VehicleOrWreck) and target.figures.known.armor != "none"


def _with_rounds(game: Game, firer: Crewed, fire: Fire, kinds: Sequence[Ammo]) -> Iterator[Fire]:
    for ammo in kinds:
        with suppress(Refused):
            if has_rounds(game, firer, ammo):
                yield replace(fire, ammo=ammo)


def _groups(game: Game, unit: Infantry, target: Counter) -> list[tuple[Arm, ...]]:
    """The fire groups in the unit's hex: all together, and the unit alone; each with the best leader, and without."""
    groups = dict.fromkeys([_whole_hex(game, unit, target), *_choices(game, unit, target)[:1]])
    ways = [_led_or_not(game, group) for group in groups if group]
    return [*(each[0] for each in ways if each[1:]), *(each[-1] for each in ways)]


def _whole_hex(game: Game, unit: Infantry, target: Counter) -> tuple[Arm, ...]:
    strongest = (_choices(game, each, target)[:1] for each in _friends(game, unit, unit.hex))
    return tuple(arm for choices in strongest for choice in choices for arm in choice)


def _wide_groups(game: Game, unit: Infantry, target: Counter) -> Iterator[tuple[Arm, ...]]:
    """The fire groups of several hexes: the unit's with each ADJACENT one that can join it, and then the whole chain
    (A7.5).
    """
    chain = {unit.hex: _whole_hex(game, unit, target)}
    hexes = [unit.hex] if chain[unit.hex] else []
    for hex in hexes:
        for beside in game.map.around(hex):
            friends = [] if beside in chain else _friends(game, unit, beside)
            if friends and are_adjacent(game, hex, beside) and (arms := _whole_hex(game, friends[0], target)):
                chain[beside] = arms
                hexes.append(beside)
                if hex == unit.hex:
                    yield (*chain[hex], *arms)
    if len(chain) > 2:
        yield tuple(arm for arms in chain.values() for arm in arms)


def _friends(game: Game, unit: Infantry, hex: Hex) -> list[Infantry]:
    """The units in the hex that could join this one. A hidden unit is not given away to help one in view."""
    alike = (each for each in game.in_hex(hex, Infantry) if (each.side, each.hidden) == (unit.side, unit.hidden))
    return [each for each in alike if may_fire(game, each)]


def _choices(game: Game, unit: Infantry, target: Counter) -> list[tuple[Arm, ...]]:
    """Each set of its own firepower and MG that the unit could fire at the target, the strongest first."""
    try:
        return _usable_sets(game, unit, target)
    except Refused:  # The unit's own order will then ask for what is lacking.
        return [(unit,)]


def _usable_sets(game: Game, unit: Infantry, target: Counter) -> list[tuple[Arm, ...]]:
    line = LineOfFire(game, unit, target)
    if not line.sight.clear:
        return []
    directed = _best_leader(game, unit) is not None
    members = (Member(line, arm, unit, [arm]) for arm in arms_of(game, unit))
    able = [each for each in members if not any(each.refusals()) and (directed or not each.needs_direction)]
    sets = (each for size in range(most_weapons(unit), 0, -1) for each in combinations(able, size))
    usable = [
        each
        for each in sets
        if not any(cannot_use(game, unit, [m.counter.serial for m in each], repeat=all(m.repeat for m in each)))
    ]
    usable.sort(key=lambda each: -sum(member.share.fp() for member in each))
    return [tuple(member.counter for member in each) for each in usable]


def _led_or_not(game: Game, group: tuple[Arm, ...]) -> list[tuple[Arm, ...]]:
    """The group with a leader for each of its hexes, if it can have them (A7.531), and then without."""
    users = {arm.hex: user for arm in group if isinstance(user := game.holder_or_self(arm), Infantry)}
    leaders = [leader for user in users.values() if (leader := _best_leader(game, user))]
    return [(*group, *leaders), group] if len(leaders) == len(users) else [group]


def _best_leader(game: Game, unit: Infantry) -> Infantry | None:
    friends = (
        each for each in game.at(unit.location, Infantry) if (each.side, each.hidden) == (unit.side, unit.hidden)
    )
    leaders = [(total(drm), man.serial, man) for man in friends if (drm := leader_drm(man, unit, game.battle))]
    return min(leaders)[2] if leaders else None
