"""The fire groups that Infantry could form against a target (A7.5)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.board.location import Location
from rules.core.modifiers import total
from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import arms_of, may_fire
from rules.fire.firer.usage import cannot_use, most_weapons
from rules.fire.ift.fire_groups import Member, are_linked
from rules.fire.ift.mounted_groups import can_direct, party_of
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.snap_shots import SnapLine
from rules.fire.ordnance.latw import is_latw
from rules.morale.leadership import leader_drm
from rules.units.counters import Infantry, Weapon
from rules.units.places import Locatable

Arm = Infantry | Weapon  # A unit stands for its own firepower.


def groups_in_a_hex(game: Game, firers: Sequence[Firer], target: Locatable) -> list[tuple[Firer, ...]]:
    """Each group or single firer that is worth trying from one hex, the largest groups first."""
    groups: list[tuple[Firer, ...]] = []
    for firer in firers:
        if isinstance(firer, Infantry) and may_fire(game, firer):
            groups += [*usual_groups(game, firer, target), *choices_of(game, firer, target)]
        elif may_fire(game, firer):
            groups.append((firer,))
    return sorted(dict.fromkeys(groups), key=len, reverse=True)


def usual_groups(game: Game, unit: Infantry, target: Locatable, *, snap: bool = False) -> list[tuple[Arm, ...]]:
    """The fire groups in the unit's hex: all together, and the unit alone; each with the best leader, and without."""
    groups = dict.fromkeys([whole_hex(game, unit, target, snap=snap), *choices_of(game, unit, target, snap=snap)[:1]])
    ways = [led_or_not(game, group) for group in groups if group]
    return [*(each[0] for each in ways if each[1:]), *(each[-1] for each in ways)]


def whole_hex(game: Game, unit: Infantry, target: Locatable, *, snap: bool = False) -> tuple[Arm, ...]:
    strongest = (choices_of(game, each, target, snap=snap)[:1] for each in _friends(game, unit, unit.location))
    return tuple(arm for choices in strongest for choice in choices for arm in choice)


def without_atr(game: Game, group: tuple[Arm, ...]) -> list[tuple[Arm, ...]]:
    """The group with each ATR's holder in its place, if it has an ATR. A group can do better without one."""
    arms = (game.user_of(arm) if isinstance(arm, Weapon) and is_latw(arm) else arm for arm in group)
    rest = tuple(dict.fromkeys(arm for arm in arms if arm and arm.type != "leader"))
    return [rest] if rest and rest != group else []


def wide_groups(game: Game, unit: Infantry, target: Locatable) -> Iterator[tuple[Arm, ...]]:
    """The fire groups of several Locations: the unit's with each ADJACENT one that can join, and then the whole chain
    (A7.5).
    """
    chain = {unit.location: whole_hex(game, unit, target)}
    locations = [unit.location] if chain[unit.location] else []
    for location in locations:
        for beside in game.locations_around(location):
            friends = [] if beside in chain or location.pillbox or beside.pillbox else _friends(game, unit, beside)
            if friends and are_linked(game, location, beside) and (arms := whole_hex(game, friends[0], target)):
                chain[beside] = arms
                locations.append(beside)
                if location == unit.location:
                    yield (*chain[location], *arms)
    if len(chain) > 2:
        yield tuple(arm for arms in chain.values() for arm in arms)


def _friends(game: Game, unit: Infantry, location: Location) -> list[Infantry]:
    """The units in the hex that could join this one. A hidden unit is not given away to help one in view."""
    alike = (each for each in game.at(location, Infantry) if (each.side, each.hidden) == (unit.side, unit.hidden))
    return [each for each in alike if may_fire(game, each) and party_of(game, each) == party_of(game, unit)]


def choices_of(game: Game, unit: Infantry, target: Locatable, *, snap: bool = False) -> list[tuple[Arm, ...]]:
    """Each set of its own firepower and MG that the unit could fire at the target, the strongest first."""
    try:
        return _usable_sets(game, unit, target, snap=snap)
    except Refused:  # The unit's own order will then ask for what is lacking.
        return [(unit,)]


def _usable_sets(game: Game, unit: Infantry, target: Locatable, *, snap: bool = False) -> list[tuple[Arm, ...]]:
    line = (SnapLine if snap else LineOfFire)(game, unit, target)
    if not line.sight.clear:
        return []
    directed = best_director(game, unit) is not None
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


def led_or_not(game: Game, group: tuple[Arm, ...]) -> list[tuple[Arm, ...]]:
    """The group with a leader for each of its hexes, if it can have them (A7.531), and then without."""
    users = {arm.location: user for arm in group if isinstance(user := game.holder_or_self(arm), Infantry)}
    leaders = [leader for user in users.values() if (leader := best_director(game, user))]
    leaders = [man for man in leaders if man not in group]  # A heroic leader may be in it already.
    return [(*group, *leaders), group] if len(leaders) == len(users) else [group]


def best_director(game: Game, unit: Infantry) -> Infantry | None:
    friends = (
        each for each in game.at(unit.location, Infantry) if (each.side, each.hidden) == (unit.side, unit.hidden)
    )
    friends = (each for each in friends if can_direct(game, each, unit))
    leaders = [(total(drm), man.serial, man) for man in friends if (drm := leader_drm(man, unit, game.battle))]
    return min(leaders)[2] if leaders else None
