"""Which kind of shot an order calls for."""

from collections.abc import Sequence

from rules.board.layout import OFF
from rules.core.refusal import Refused, impossible, not_built
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fire.commands.special_weapons import SpecialShot, is_mortar, plan_detonation, plan_special
from rules.fire.firer.limits import cannot_fire, mounted, sustains
from rules.fire.firer.mounted import is_armored_halftrack
from rules.fire.firer.opportunity import OpportunityFire
from rules.fire.ift.canister import CanisterShot, fires_by_the_table
from rules.fire.ift.mg_at_armor import MgAtArmor, tries_to_kill
from rules.fire.ift.small_arms import SmallArms
from rules.fire.ift.vehicle_groups import HalftrackGroup, MixedGroup, grouped_mgs
from rules.fire.ift.vehicle_mg import VehicleMgFire, halvings, normal_range
from rules.fire.line.arcs import in_dead_arc, step_between
from rules.fire.line.area_fire import line_for
from rules.fire.line.bow import masked
from rules.fire.line.elevation import too_steep
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.spotting import line_of_a_mortar
from rules.fire.line.traverse import Traverse
from rules.fire.ordnance.latw import LightWeapon, is_latw
from rules.fire.ordnance.main_armament import Ordnance
from rules.fire.ordnance.overrun_guns import ordnance_shot
from rules.fire.ordnance.secondary_armament import secondary_shot
from rules.fire.ordnance.untargeted import UntargetedShot
from rules.fire.support_weapons.charges import ThrownCharge
from rules.fire.support_weapons.flamethrowers import Flamethrower, VehicleFt
from rules.fire.support_weapons.placing import Placing
from rules.units.counters import Counter, Crewed, Gun, Infantry, Vehicle, Weapon, holder_of, is_armored
from rules.units.markers import GUNS, MGS, MOUNTS, Mount
from rules.units.personnel import SMC
from rules.units.places import Locatable, hex_of, location_of
from rules.units.weapons import model_of

Firer = Vehicle | Gun | Weapon | Infantry
Shot = (
    Ordnance
    | CanisterShot
    | VehicleMgFire
    | LightWeapon
    | SmallArms
    | MgAtArmor
    | UntargetedShot
    | SpecialShot
    | OpportunityFire
)
WEAPON_WORDS = (*MOUNTS, "mg", "ife", "pf")
# Each option has its name in the rules, its rule, and the kinds of shot that take it, in code and in words.
_TACTICS: dict[str, tuple[str, str, tuple[type, ...], str]] = {
    "spray": ("Spraying Fire", "A9.5", (SmallArms, VehicleMgFire), "MG and squads that fire on the IFT"),
    "snap": ("A Snap Shot", "A8.15", (SmallArms, VehicleMgFire), "small arms and MG that fire on the IFT"),
    "lane": ("A Fire Lane", "A9.22", (SmallArms, MgAtArmor), "a MG that Infantry fires"),
}


def plan_shot(
    game: Game,
    group: Sequence[Firer],
    target: Locatable | None,
    words: Sequence[str],
    order: FireOptions,
    need: int | None,
) -> Shot:
    firer = _main_firer(group)
    others = _others_in(group, firer)
    if isinstance(firer, Crewed) and others and not _may_have_vehicles(game, group, target):
        raise Refused(impossible(f"{firer} fires by itself, with no group and no leader.", "A7.51"))
    if order.spotter and not (game.battle and is_mortar(firer) and list(words) == ["ma"]):
        raise Refused(impossible("Only a mortar has a Spotter, and only in a battle.", "C9.3"))
    if detonation := plan_detonation(game, group, target, order):
        return detonation
    if target and order.ammo == "canister" and isinstance(firer, Crewed) and list(words) == ["ma"] and not others:
        on_the_map = OFF not in (firer.hex, hex_of(target))
        if on_the_map and need is None and fires_by_the_table(game, firer, target):
            return CanisterShot(game, firer, target, order)
    if order.cluster:
        raise Refused(impossible(f"{code('cluster')} is for canister, at the ground floor and in a battle.", "C8.4"))
    if target is None or order.ammo == "canister":
        return _untargeted(game, firer, words, order, need, aimed=target is not None)
    if need is not None:
        raise Refused(f"With a target I work out what it needs. Give any modifier of your own as {code('drm:')}.")
    _check_on_the_map(*group, target)
    target = _vehicle_in(game, firer, target) if order.vehicle else target
    line = line_for(game, firer, target, order)
    line.at_a_vehicle |= order.vehicle
    if not isinstance(firer, Crewed):
        return _by_infantry(line, group, target, words, order)
    return _with_vehicles(game, group, target, words, order) if others else _mounted(line, firer, words, order)


def _main_firer(group: Sequence[Firer]) -> Firer:
    """The group's vehicle or Gun, or else its first SW, or else its first unit, with leaders last."""
    return min(
        group, key=lambda each: (not isinstance(each, Crewed), isinstance(each, Infantry), each.type == "leader")
    )


def _others_in(group: Sequence[Firer], firer: Firer) -> list[Firer]:
    """The group without the firer, and without whoever holds that."""
    return [each for each in group if each.serial not in (firer.serial, holder_of(firer))]


def _check_on_the_map(*places: Locatable) -> None:
    for each in places:
        if hex_of(each) == OFF:
            text = f"{each} is off board." if isinstance(each, Counter) else "Name a hex on the map."
            raise Refused(impossible(text))


def _by_infantry(
    line: LineOfFire, group: Sequence[Firer], target: Locatable, words: Sequence[str], order: FireOptions
) -> Shot:
    game, firer = line.game, _main_firer(group)
    assert not isinstance(firer, Crewed)
    others = _others_in(group, firer)
    if list(words) not in (["ma"], ["pf"]):
        raise Refused(impossible(f"Name Infantry's weapons with it, like {code('fire sq,lmg')}.", "A7.5"))
    if "pf" not in words and (special := plan_special(game, group, target, order)):
        return special
    if "pf" in words or (isinstance(firer, Weapon) and _rolls_to_hit(line, firer, others)):
        if "pf" in words and isinstance(firer, Weapon):
            raise Refused(impossible(f"A PF is fired by a unit, and not by {firer}.", "C13.3"))
        return _light_weapon(line, firer, others, order)
    on_foot = [each for each in group if isinstance(each, Infantry | Weapon)]
    small_arms = SmallArms(game, on_foot, target, order)
    if tries_to_kill(line, on_foot, order) and not small_arms.members[1:]:  # A heroic leader would add his own FP.
        return MgAtArmor(game, on_foot, target, order)
    return small_arms


def _may_have_vehicles(game: Game, group: Sequence[Firer], target: Locatable | None) -> bool:
    """Whether the group's vehicles are halftracks, or fire with those aboard them (D6.64)."""
    holders = {holder_of(game.holder_or_self(each) if isinstance(each, Weapon) else each) for each in group}
    return bool(game.battle and target) and all(
        isinstance(each, Vehicle) and (each.serial in holders or is_armored_halftrack(each))
        for each in group
        if isinstance(each, Crewed)
    )


def _with_vehicles(
    game: Game, group: Sequence[Firer], target: Locatable, words: Sequence[str], order: FireOptions
) -> Shot:
    if len({each.side for each in group}) > 1:
        raise Refused(impossible("A fire group is all of one side.", "A7.5"))
    if list(words) != ["ma"] and not set(words) <= {"mg", *MGS}:
        raise Refused(impossible("Only a vehicle's MG fire in a group.", "D6.64"))
    fires = []
    for vehicle in (each for each in group if isinstance(each, Vehicle)):
        line, able = line_for(game, vehicle, target, order), grouped_mgs(vehicle, group)
        mgs = [mounted(vehicle, mg) for mg in MGS if mg in words] or [
            mg for mg in _bearing_mgs(line, vehicle) if mg in able
        ]
        if not mgs or not set(mgs) <= set(able):
            raise Refused(impossible(f"Only a manned AAMG of {vehicle} fires with its Riders.", "D6.64"))
        fires.append(VehicleMgFire(line, vehicle, tuple(mgs), order))
    if on_foot := [each for each in group if isinstance(each, Infantry | Weapon)]:
        return MixedGroup(game, on_foot, target, order, fires=fires)
    first = fires[0]
    return HalftrackGroup(first.line, first.firer, first.weapons, order, others=fires[1:])


def with_a_use_for_its_tactics(game: Game, shot: Shot, order: FireOptions) -> Shot:
    """The shot, or a refusal if it has no use for `spray`, `snap`, `lane` or `residual`."""
    if order.residual and not isinstance(shot, SmallArms):
        what = "giving up the ROF of any weapon but Infantry's MG on the IFT"
        raise Refused(not_built(what, f"Roll the attacks of its Residual FP with {code('ift')}.", "A8.23"))
    if not (given := [name for name in _TACTICS if getattr(order, name)]):
        return shot
    what, rule, kinds, whose = _TACTICS[given[0]]
    if not game.battle:
        raise Refused(not_built(f"{what} on an own board", f"Roll it with {code('ift')}.", rule))
    if given[1:]:
        raise Refused(impossible(f"One attack takes only one of {series(map(code, given))}.", rule))
    if not isinstance(shot, kinds):
        raise Refused(impossible(f"{what} is only for {whose}.", rule))
    return shot


def can_be_at_a_vehicle(shot: Shot) -> bool:
    """Whether the shot has a use for `vehicle`."""
    if isinstance(shot, Ordnance | LightWeapon):
        return shot.target_type == "vehicle"
    return isinstance(shot, Flamethrower | ThrownCharge | Placing)


def turns_a_hull(shot: Shot) -> bool:
    """Whether the shot has a use for `hull`."""
    if not isinstance(shot, Ordnance | CanisterShot | VehicleMgFire):
        return False
    return isinstance(shot.firer, Vehicle) and bool(shot.traverse.turn.hull)


def _vehicle_in(game: Game, firer: Firer, target: Locatable) -> Locatable:
    """The target of a shot that asks for the Vehicle Target Type: the "?" there, or else the first Known vehicle."""
    if isinstance(target, Counter) and not target.concealed:
        text = f"{target} is Known, and so settles the Target Type itself. Leave {code('vehicle')} out."
        raise Refused(impossible(text, "C3.31"))
    enemies = [each for each in game.stack(location_of(target)) if each.side != firer.side]
    if isinstance(target, Counter) or any(each.concealed for each in enemies):
        return target
    return next((each for each in enemies if isinstance(each, Vehicle) and not each.hidden), target)


def _rolls_to_hit(line: LineOfFire, weapon: Weapon, others: Sequence[Firer]) -> bool:
    """Whether the shot takes a To Hit DR.

    An ATR in a fire group is only 1 FP of small arms, which is all that it ever is against Infantry (C13.24).
    """
    if model_of(weapon) != "ATR":
        return is_latw(weapon)
    alone = all(each.type in SMC for each in others)
    return _atr_must_hit(line) and (alone or bool(line.named and is_armored(line.named)))


def _atr_must_hit(line: LineOfFire) -> bool:
    """Whether an ATR needs a To Hit DR against this target (C13.2, C13.23)."""
    return line.at_a_vehicle or isinstance(line.named, Gun)


def _untargeted(
    game: Game, firer: Firer, words: Sequence[str], order: FireOptions, need: int | None, *, aimed: bool
) -> UntargetedShot:
    mounts = [mount for mount in MOUNTS if mount in words]
    if aimed and not (isinstance(firer, Crewed) and list(words) == ["ma"]):
        raise Refused(impossible("Only the MA of a vehicle or a Gun fires canister.", "C8.4"))
    if (game.battle and not aimed) or not isinstance(firer, Crewed) or len(words) > 1 or not mounts:
        label = game.label(firer)
        raise Refused(
            impossible(f"At what? Name a target or a hex after {label}. {code(f'targets {label}')} lists them.", "C3.3")
        )
    return UntargetedShot(order.discharge(game, firer, mounted(firer, mounts[0]), order.ammo), order, need)


def _mounted(line: LineOfFire, firer: Crewed, words: Sequence[str], order: FireOptions) -> Shot:
    if "pf" in words:
        raise Refused(impossible(f"A PF is for Infantry, and {firer} is {firer.noun}.", "C13.3"))
    if list(words) == ["ife"]:
        if firer.figures.atr:
            raise Refused(impossible(f"The MA of {firer} is an ATR, which has no IFE.", "C2.29"))
        return VehicleMgFire(line, firer, ("ma",), order)
    named = [mounted(firer, mount) for mount in MOUNTS if mount in words]
    weapons = tuple(dict.fromkeys([*named, *(_bearing_mgs(line, firer) if "mg" in words else ())]))
    if "ife" in words or (set(weapons) & set(GUNS) and len(weapons) > 1):
        raise Refused(impossible("A gun fires by itself, and never with MG.", "A7.51"))
    if weapons == ("sa",):
        return secondary_shot(line, firer, order)
    if "ft" in weapons and weapons[1:]:
        raise Refused(impossible("A flamethrower fires by itself.", "A22.31"))
    if weapons == ("ft",) or (weapons == ("ma",) and firer.figures.gun == "ft"):
        if line.game.battle and isinstance(firer, Vehicle):
            return VehicleFt(line, order, firer, weapons[0])
        return UntargetedShot(order.discharge(line.game, firer, weapons[0], order.ammo), order)
    if weapons == ("ma",) and firer.figures.atr:
        return Ordnance(line, firer, order) if _atr_must_hit(line) else VehicleMgFire(line, firer, weapons, order)
    if weapons == ("ma",) and not firer.figures.ordnance:
        return UntargetedShot(order.discharge(line.game, firer, "ma", order.ammo), order)
    if weapons == ("ma",) or (weapons == (firer.figures.ma,) and not line.area_fire and _could_kill(line, firer)):
        indirect = weapons == ("ma",) and firer.figures.mortar
        return ordnance_shot(
            line_of_a_mortar(line.game, firer, line.target, order.spotter) if indirect else line, firer, order
        )
    return VehicleMgFire(line, firer, weapons, order)


def _could_kill(line: LineOfFire, firer: Crewed) -> bool:
    """Whether a MG could try to kill the AFV: only within its Normal Range, and unhalved (A9.61)."""
    # In the AFPh it fires as ordnance, and takes Case B or C in place of the halving (D3.53, C5.3).
    halved = halvings(line, firer, to_kill=True)
    unhalved = not (halved or sustains(line.game, firer, firer.figures.ma))
    in_range = line.range <= normal_range(firer, firer.figures.ma)
    return bool(line.named and is_armored(line.named)) and unhalved and in_range


def _bearing_mgs(line: LineOfFire, firer: Crewed) -> list[Mount]:
    """The firer's MG that are manned, working and in range, and need not turn."""
    fitted = [mg for mg in MGS if mg in firer.figures.weapons]
    ready = [mg for mg in fitted if not any(cannot_fire(line.game, firer, mg, intensive=False))]
    if fitted and not ready:
        raise Refused(*dict.fromkeys(refusal for mg in fitted for refusal in cannot_fire(line.game, firer, mg, False)))
    aimed = [mg for mg in ready if not Traverse.towards(line.game, firer, [mg], line.hex).turns]
    aimed = [mg for mg in aimed if not (any(masked(line, firer, mg)) or any(too_steep(line, firer, mg)))]
    reach = {mg: 1 if sustains(line.game, firer, mg) else 2 * normal_range(firer, mg) for mg in aimed}
    step = step_between(line.game, firer.hex, line.hex)
    if bearing := [mg for mg in aimed if line.range <= reach[mg] and not in_dead_arc(firer, mg, step)]:
        return bearing
    turn = f" To turn for one, name it: {series((code(f'weapon:{mg}') for mg in ready), 'or')}." if ready else ""
    raise Refused(impossible(f"{firer} has no MG that bears on {line.hex}.{turn}", "D3.5"))


def _light_weapon(line: LineOfFire, firer: Weapon | Infantry, others: Sequence[Firer], order: FireOptions) -> Shot:
    user = line.game.user_of(firer) if isinstance(firer, Weapon) else firer
    if not user:
        raise Refused(impossible(f"Nobody holds {firer}.", "A4.43"))
    men = [each for each in others if isinstance(each, Infantry) and each.type in SMC]
    if len(others) > 1 or len(men) < len(others):
        raise Refused(impossible(f"{firer} fires by itself, with at most one SMC to help.", "A7.51"))
    return LightWeapon(line, user, firer if isinstance(firer, Weapon) else None, next(iter(men), None), order)
