"""Carrying out the DEFENDER's watches."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.board.layout import OFF
from rules.core.dice import Roll
from rules.core.modifiers import total
from rules.core.refusal import Refused
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.judging import allowed_ideas
from rules.engine.options import Scope
from rules.engine.play import Play
from rules.engine.secret_orders import Watch
from rules.engine.steps import Step
from rules.fire.commands.orders import Fire, worth
from rules.fire.commands.planning import Firer, Shot
from rules.fire.commands.special_weapons import NeverWatched
from rules.fire.commands.targets import UNKNOWNS, in_sight, is_final_protective_fire, snap_targets
from rules.fire.firer.opportunity import OpportunityFire
from rules.fire.ift.canister import CanisterShot
from rules.fire.ift.fire_groups import Member
from rules.fire.ift.laying_lanes import grains
from rules.fire.ift.small_arms import SmallArms
from rules.fire.ift.vehicle_mg import VehicleMgFire
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.ordnance.untargeted import UntargetedShot
from rules.fire.support_weapons.flamethrowers import Flamethrower
from rules.first_fire.precautions import precautions
from rules.first_fire.watches import fires_by_itself
from rules.melee.orders import CloseCombat
from rules.units.counters import Counter, Crewed, Infantry, Vehicle, Weapon, is_armored, is_moving
from rules.units.markers import Marker
from rules.units.places import floor_of
from rules.units.serial import LastingSerial


class Sighting(NamedTuple):
    """A watch has a target. With no shot, the DEFENDER must come and take it himself."""

    fire: Action | None


def sighting(scope: Scope, watch: Watch) -> Sighting | None:
    try:
        best = _precaution(scope, watch) if watch.motion or watch.smoke else best_attack(scope, watch)
    except UNKNOWNS:
        return Sighting(None)
    return Sighting(best if fires_by_itself(scope.game, watch) else None) if best else None


def _precaution(scope: Scope, watch: Watch) -> Action | None:
    game = scope.game
    for vehicle in (each for each in game.numbered(watch.firers) if isinstance(each, Vehicle) and each.hex != OFF):
        movers = [each for each in game.movers if each.hex != OFF and _is_wanted(game, watch, (vehicle,), each)]
        return next(precautions(scope, watch, vehicle, movers), None)
    return None


def best_attack(scope: Scope, watch: Watch) -> Fire | CloseCombat | None:
    """The most harmful attack that the watch would make now, if any."""
    game, shots = scope.game, list[tuple[float, Fire | CloseCombat]]()
    for fire in _orders(game, watch):
        try:
            shot = fire.shot(game)
            if not any(shot.refusals()) and not is_final_protective_fire(shot) and _good_enough(shot, watch.need):
                shots.append((worth(shot.chances()), fire))
        except UNKNOWNS:
            raise
        except Refused:
            continue
    shots += _reaction_fire(scope, watch)
    harm, best = max(shots, key=lambda shot: shot[0], default=(0, None))
    return best if harm else None


def _reaction_fire(scope: Scope, watch: Watch) -> Iterator[tuple[float, CloseCombat]]:
    """The watch's attacks in CC on the moving vehicle, each with its worth. None that is FPF is taken (D7.21)."""
    game = scope.game
    if not (game.battle and any(isinstance(mover, Vehicle) for mover in game.movers)):
        return
    group = tuple(each for each in game.numbered(watch.firers) if isinstance(each, Infantry) and _on_guard(game, each))
    for attack in (idea for unit in group for idea in allowed_ideas(scope, [CloseCombat], unit)):
        assert isinstance(attack, CloseCombat)
        assault = attack.assault(game)
        if not (assault and is_moving(assault.target)) or any(unit not in group for unit in assault.units):
            continue
        good_enough = watch.need is None or watch.need + total(assault.modifiers()) <= assault.ccv
        if good_enough and not assault.fpf_attackers and _is_wanted(game, watch, group, assault.target):
            yield worth({str(result): chance for result, chance in attack.chances(scope).items()}), attack


def sightings(play: Play) -> list[Sighting]:
    if not (watches := play.game.orders_of(play.game.defender).watches):
        return []
    scope = play.scope_of(play.game.defender)
    return [seen for watch in watches.values() if (seen := sighting(scope, watch))]


def calls_for_the_defender(play: Play) -> bool:
    return any(seen.fire is None for seen in sightings(play))


def watches_fire(game: Game, *, again: bool = False) -> list[Step]:
    """The steps in which the watches fire, in the order that their units were placed."""
    return [FireWatch(key, again) for key in sorted(game.orders_of(game.defender).watches)]


class FireWatch(Step, frozen=True):
    name = "fire-watch"
    follows_an_order = True
    key: LastingSerial
    again: bool  # The watch fires on for as long as it may, as in the DFPh.

    def resolve(self, play: Play) -> None:
        watch = play.game.orders_of(play.game.defender).watches.get(self.key)
        seen = watch and sighting(play.scope_of(play.game.defender), watch)
        if watch and seen and seen.fire:
            play.swap_faces(())
            play.answer = {}  # Its figures are no part of the answer to whoever set it off.
            play.then(seen.fire, *([self] if self.again or (watch.motion and watch.smoke) else []))


def _orders(game: Game, watch: Watch) -> Iterator[Fire]:
    group = tuple(each for each in game.numbered(watch.firers) if isinstance(each, Firer) and _on_guard(game, each))
    if not group:
        return
    lane = watch.lane if game.phase == "MPh" else None
    for target in in_sight(game, group[0]):
        yield from (replace(fire, lane=lane) for fire in _orders_at(game, watch, group, target))
    for target in snap_targets(game, group[0]) if watch.snap else ():
        yield from (replace(fire, snap=True) for fire in _orders_at(game, watch, group, target))


def _orders_at(game: Game, watch: Watch, group: tuple[Firer, ...], target: Counter) -> Iterator[Fire]:
    if not _is_wanted(game, watch, group, target):
        return
    yield Fire(group, target)
    if able := _those_able(game, group, target):
        yield Fire(able, target)
    if isinstance(group[0], Crewed):
        yield from (Fire(group, target, (weapon,)) for weapon in ("mg", "cmg"))
    elif isinstance(group[0], Infantry) and is_armored(target):
        yield Fire(group, target, ("pf",))


def _those_able(game: Game, group: tuple[Firer, ...], target: Counter) -> tuple[Firer, ...]:
    """The members of a group that could fire at the target, and its leaders, if any other member could not."""
    kept = tuple(each for each in group if each.type == "leader" or _is_able(game, each, target))
    return kept if len(kept) < len(group) else ()


def _is_able(game: Game, firer: Firer, target: Counter) -> bool:
    user = game.holder_or_self(firer)
    if isinstance(firer, Crewed) or not isinstance(user, Infantry):
        return True
    with suppress(Refused):
        return not any(Member(LineOfFire(game, user, target), firer, user, [firer]).refusals())
    return True


def _on_guard(game: Game, firer: Counter) -> bool:
    """Whether a member of a watch is in a state to fire.

    One member that cannot fire must not silence its whole group.
    """
    user = game.holder_or_self(firer)
    out = firer.has(Marker.MALFUNCTIONED) or user.has(Marker.BROKEN, Marker.MELEE)
    if isinstance(firer, Crewed):
        return not out
    return not (out or firer.has(Marker.FINAL_FIRE) or (firer.type == "leader" and firer.has(Marker.PINNED)))


def _is_wanted(game: Game, watch: Watch, group: tuple[Firer, ...], target: Counter) -> bool:
    vehicle = isinstance(target, Vehicle)
    kinds = {"any": True, "vehicles": vehicle, "afv": vehicle and is_armored(target)}
    elsewhere = watch.hexes and str(floor_of(target)) not in watch.hexes
    if elsewhere or not kinds.get(watch.at, isinstance(target, Infantry)):
        return False
    if watch.lane:
        rows = (row for each in group if isinstance(each, Weapon) for row in grains(game, each.hex, watch.lane))
        if not (isinstance(target, Infantry) and any(target.hex in row for row in rows)):
            return False
    return watch.range is None or all(game.map.range(each.hex, target.hex) <= watch.range for each in group)


def _good_enough(shot: Shot, need: int | None) -> bool:
    if need is None or isinstance(shot, UntargetedShot | OpportunityFire):
        return need is None
    roll = Roll("", (need // 2, need - need // 2))
    if isinstance(shot, Flamethrower):
        return shot.has_effect_on(roll)
    if isinstance(shot, VehicleMgFire | SmallArms | CanisterShot):
        return shot.attack.first_reading.has_effect_on(roll)
    return not isinstance(shot, NeverWatched) and shot.aimed.shot_targets[0].need.hits_on(roll)
