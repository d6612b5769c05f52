"""Every way in which a firer could be ordered to fire at a target. The orders may still be refused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.fire.commands.groups import (
    best_director,
    choices_of,
    led_or_not,
    usual_groups,
    whole_hex,
    wide_groups,
    without_atr,
)
from rules.fire.commands.orders import Fire
from rules.fire.commands.planning import Firer
from rules.fire.firer.ammunition import has_rounds
from rules.fire.firer.limits import done
from rules.fire.ift.canister import REACH, CanisterShot, fires_by_the_table
from rules.fire.line.fire_options import FireOptions
from rules.fire.ordnance.panzerfausts import may_have_pf
from rules.units.counters import Counter, Crewed, Infantry, Vehicle, VehicleOrWreck, Weapon
from rules.units.markers import Ammo
from rules.units.personnel import SMC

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
        if firer.figures.secondary:
            yield [Fire((firer,), target, ("sa",), intensive=done(firer, "sa"))]
        if _suits_canister(game, firer, target):
            yield list(_with_rounds(game, firer, plain, ["canister"]))
        if firer.figures.has_a_bow_ft:
            yield [Fire((firer,), target, ("ft",))]
    elif isinstance(firer, Weapon):
        yield [Fire((firer,), target)]
    else:
        yield [Fire(group, target) for group in usual_groups(game, firer, target)] or [Fire((firer,), target)]
        if firer.holder and (arms := whole_hex(game, firer, target)):  # D6.64
            yield [Fire((game.vehicle(firer.holder), *each), target) for each in led_or_not(game, arms)]
        if isinstance(target, Vehicle) and may_have_pf(game, firer):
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
        if (user := game.user_of(firer)) and (leader := best_director(game, user)):
            yield [Fire((firer, leader), target)]
        if user and _may_be_armored(target):  # C5.7
            yield [Fire(group, target, immobilize=True) for group in led_or_not(game, (firer,))]
        if user and user.type in SMC:  # C13.45
            mates = (each for each in game.at(user.location, Infantry) if each.type in SMC and each.side == user.side)
            yield [Fire((firer, mate), target) for mate in mates if mate.serial != user.serial]
    else:
        groups = [*choices_of(game, firer, target), *wide_groups(game, firer, target)]
        groups += without_atr(game, whole_hex(game, firer, target))
        yield [Fire(each, target) for group in groups for each in led_or_not(game, group)]
        if may_have_pf(game, firer):
            yield [Fire(group, target, ("pf",)) for group in led_or_not(game, (firer,))]


def _suits_canister(game: Game, firer: Crewed, target: Counter) -> bool:
    """Whether the target is Infantry within reach of canister, with no friend near enough to be swept too."""
    if not (isinstance(target, Infantry) and any(each.type == "canister" for each in firer.figures.known.ammo or ())):
        return False
    if not (0 < game.map.range(firer.hex, target.hex) <= REACH and fires_by_the_table(game, firer, target)):
        return False
    return not CanisterShot(game, firer, target, FireOptions("canister")).strikes_friends


def _may_be_armored(target: Counter) -> bool:
    return isinstance(target, VehicleOrWreck) and target.figures.known.armor != "none"


def _with_rounds(game: Game, firer: Crewed, fire: Fire, kinds: Sequence[Ammo]) -> Iterator[Fire]:
    for ammo in kinds:
        with suppress(Refused):
            if has_rounds(game, firer, ammo):
                yield replace(fire, ammo=ammo)
