"""The DRM of a CC attack, on Infantry or on a vehicle, and the drm of an Ambush dr."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.core.modifiers import Modifier, total
from rules.core.sides import Side
from rules.crews.armor_leaders import armor_leader
from rules.engine.drm import DrmTable, RollContext, Source, cx, own_drm, special_rules, stunned_before, worded
from rules.fortifications.occupancy import wire_under
from rules.melee.forces import has_strength, is_a_truck_passenger, mans_aamg
from rules.melee.progress import ambusher_in
from rules.melee.street_fighting import is_street_fighting
from rules.morale.leadership import leader_drm
from rules.morale.traits import is_lax, is_stealthy
from rules.movement.allotment import rolling
from rules.movement.stacking import attack_penalty, excess_squads, on_foot
from rules.units.counters import Counter, Dump, Infantry, Target, Vehicle, Wreck
from rules.units.markers import MGS, OUT_OF_ACTION, Marker
from rules.units.ratings import is_hero


@dataclass(frozen=True, kw_only=True)
class CcAtInfantry(RollContext):
    """A DRM against some of the defenders applies only to them (A.5), so it is gathered for one at a time."""

    defenders: Sequence[Infantry]
    leaving: frozenset[int]  # The units with these serials are withdrawing from Melee.
    ambusher: Side | None

    @property
    def target(self) -> Infantry:
        return self.defenders[0]


@dataclass(frozen=True, kw_only=True)
class CcAtVehicle(RollContext):
    target: Target
    escorts: Sequence[Infantry]
    street_fighting: bool = False
    has_atmm: bool = False


# The attackers


def leadership(cc: RollContext) -> list[Modifier]:
    """The best leader's DRM, which counts for nothing if he is alone or any of them is berserk (A11.141)."""
    if len(cc.actors) < 2 or any(unit.has(Marker.BERSERK) for unit in cc.actors):
        return []
    men = [unit for unit in cc.actors if isinstance(unit, Infantry)]
    offers = (max((leader_drm(leader, unit, cc.game.battle) for unit in men), key=total) for leader in men)
    return [each for each in min(filter(None, offers), key=total, default=[]) if each.value]


def direction(cc: RollContext) -> list[Modifier]:
    """The leadership DRM of an attack. A leader need not direct an attack, so a poor one does not (A10.72).

    One whom the attack itself has created must (A18.12).
    """
    must = any(isinstance(unit, Infantry) and unit.activity.promoted for unit in cc.actors)
    return [each for each in leadership(cc) if each.value < 0 or must]


def heroes(cc: RollContext) -> list[Modifier]:
    """Each hero's -1. A heroic leader has none if the attack owes its leadership DRM to him (A15.21)."""

    def directs(man: Counter) -> bool:
        without_him = replace(cc, actors=[each for each in cc.actors if each is not man])
        return man.type == "leader" and total(direction(without_him)) > total(direction(cc))

    return [Modifier(-1, f"hero {unit}", "A15.24") for unit in cc.actors if is_hero(unit) and not directs(unit)]


cx_attacker = worded(cx, why="CX attacker")
yours = worded(own_drm, why="yours")


def ti_attacker(cc: RollContext) -> Iterator[Modifier]:
    if any(unit.has(Marker.TI) for unit in cc.actors):
        yield Modifier(+1, "TI attacker", "A4.8")


def overstacked_attacker(cc: RollContext) -> Iterator[Modifier]:
    if cc.game.battle and (excess := attack_penalty(cc.game, cc.actor)):
        yield Modifier(excess, "overstacked", "A5.12")


def attacker_on_wire(cc: RollContext) -> Iterator[Modifier]:
    if any(wire_under(cc.game, unit) for unit in cc.actors):
        yield Modifier(+1, "attacker on wire", "B26.31")


def target_on_wire(cc: CcAtInfantry) -> Iterator[Modifier]:
    if wire_under(cc.game, cc.target):
        yield Modifier(-1, "target on wire", "B26.31")


def crest(cc: CcAtInfantry) -> Iterator[Modifier]:
    """The handicap of Crest status, except against those who have just come in over its front (B20.94)."""
    if cc.target.crest and not all(map(_came_over_the_crest, cc.actors)):
        yield Modifier(-2, "target at the Crest", "B20.94")
    if any(unit.crest for unit in cc.actors) and not _came_over_the_crest(cc.target):
        yield Modifier(+2, "attacker at the Crest", "B20.94")


def _came_over_the_crest(unit: Counter) -> bool:
    return isinstance(unit, Infantry) and unit.activity.over_the_crest


def ti_target(cc: CcAtInfantry | CcAtVehicle) -> Iterator[Modifier]:
    if cc.target.has(Marker.TI):
        yield Modifier(-1, "TI target", "A4.8")


# Against Infantry


def ambush(cc: CcAtInfantry) -> Iterator[Modifier]:
    if cc.ambusher == cc.actor.side:
        yield Modifier(-1, "Ambush", "A11.4")
    if cc.ambusher == cc.target.side:
        yield Modifier(+1, "Ambushed", "A11.4")
    if not cc.ambusher and is_street_fighting(cc.game, cc.target, cc.actor):
        yield Modifier(+1, "Street Fighting", "A11.8")


def riders(cc: CcAtInfantry) -> Iterator[Modifier]:
    if any(isinstance(unit, Infantry) and unit.rider for unit in cc.actors):
        yield Modifier(+1, "Rider", "A11.611")
    if cc.target.rider:
        yield Modifier(-1, "Rider target", "A11.611")


def from_a_truck(cc: CcAtInfantry) -> Iterator[Modifier]:
    if any(is_a_truck_passenger(cc.game, unit) for unit in cc.actors):
        yield Modifier(+2, "from a truck", "A11.52")


def cx_target(cc: CcAtInfantry) -> Iterator[Modifier]:
    if cc.target.has(Marker.CX):
        yield Modifier(-1, "CX target", "A4.51")


def broken_target(cc: CcAtInfantry) -> Iterator[Modifier]:
    if cc.target.has(Marker.BROKEN):
        yield Modifier(-2, "broken", "A11.16")


def withdrawal(cc: CcAtInfantry) -> Iterator[Modifier]:
    target = cc.target
    if target.serial in cc.leaving:
        yield Modifier(-2, "withdrawing", "A11.2")
        if covering := sum(
            friend.serial not in cc.leaving for friend in on_foot(cc.game, target.location, target.side)
        ):
            yield Modifier(covering, "covered", "A11.2")


def overstacked_target(cc: CcAtInfantry) -> Iterator[Modifier]:
    target = cc.target
    if cc.game.battle and not target.aboard and (excess := excess_squads(cc.game, target.location, target.side)):
        yield Modifier(-excess, "overstacked target", "A5.131")


CC_AT_INFANTRY_DRM: DrmTable[CcAtInfantry] = (
    direction,
    armor_leader,
    heroes,
    cx_attacker,
    ti_attacker,
    attacker_on_wire,
    worded(stunned_before, why="once stunned"),
    ambush,
    riders,
    from_a_truck,
    cx_target,
    ti_target,
    target_on_wire,
    crest,
    broken_target,
    withdrawal,
    overstacked_attacker,
    overstacked_target,
    special_rules,
    yours,
)


# Against a vehicle (A11.51, A11.61). A wreck or an abandoned AFV is CE, Immobile and without a MG (D10.1, A21.2).


def armor(cc: CcAtVehicle) -> Iterator[Modifier]:
    target = cc.target
    if isinstance(target, Dump) or not target.armored:
        yield Modifier(-3, "unarmored", "A11.5")
    elif target.figures.open_top:
        yield Modifier(-2, "open-top", "A11.5")
    elif target.figures.rear_af == "none":
        yield Modifier(-2, "partly armored", "A11.5")
    elif isinstance(target, Wreck) or target.exposed or target.has(Marker.ABANDONED):
        yield Modifier(-1, "CE", "A11.5")


def immobile_afv(cc: CcAtVehicle) -> Iterator[Modifier]:
    target = cc.target
    if not isinstance(target, Dump) and target.armored and (isinstance(target, Wreck) or target.immobile):
        yield Modifier(-1, "Immobile", "A11.5")


def no_manned_mg(cc: CcAtVehicle) -> Iterator[Modifier]:
    if not (isinstance(cc.target, Vehicle) and _mans_a_mg(cc.target)):
        yield Modifier(-1, "no manned MG", "A11.5")


def _mans_a_mg(vehicle: Vehicle) -> bool:
    working = [mg for mg in vehicle.figures.weapons if mg in MGS and not vehicle.fault(mg)]
    return not vehicle.has(*OUT_OF_ACTION) and any(mg != "aamg" or mans_aamg(vehicle) for mg in working)


def in_motion(cc: CcAtVehicle) -> Iterator[Modifier]:
    if isinstance(cc.target, Vehicle) and cc.target.in_motion:
        yield Modifier(+2, "in Motion", "A11.5")


def not_stopped(cc: CcAtVehicle) -> Iterator[Modifier]:
    if isinstance(cc.target, Vehicle) and rolling(cc.target) and not cc.target.in_motion:
        yield Modifier(+2, "not stopped", "A11.51")


def ambush_of_a_vehicle(cc: CcAtVehicle) -> Iterator[Modifier]:
    """An Ambush takes the place of Street Fighting (A11.8). A wreck is never Ambushed (D10.1)."""
    if not isinstance(cc.target, Vehicle):
        return
    if ambusher := ambusher_in(cc.game, cc.target.location):
        yield Modifier(-1, "Ambush", "A11.4") if ambusher == cc.actor.side else Modifier(+1, "Ambushed", "A11.4")
    elif cc.street_fighting:
        yield Modifier(-1, "Street Fighting", "A11.8")


def atmm(cc: CcAtVehicle) -> Iterator[Modifier]:
    if cc.has_atmm:
        yield Modifier(-3, "ATMM", "C13.7")


def escorted(cc: CcAtVehicle) -> list[Modifier]:
    return [Modifier(2 if each.type == "squad" else 1, f"escort {each}", "A11.51") for each in cc.escorts]


def if_rated(source: Source[CcAtVehicle]) -> Source[CcAtVehicle]:
    """A source that is the players' to add for Infantry whose strength only they know."""
    return lambda cc: source(cc) if has_strength(cc.game, cc.actor) else ()


CC_AT_VEHICLE_DRM: DrmTable[CcAtVehicle] = (
    armor,
    immobile_afv,
    no_manned_mg,
    in_motion,
    ti_target,
    ti_attacker,
    attacker_on_wire,
    if_rated(not_stopped),
    if_rated(cx_attacker),
    if_rated(direction),
    armor_leader,
    if_rated(heroes),
    if_rated(overstacked_attacker),
    ambush_of_a_vehicle,
    if_rated(escorted),
    atmm,
    special_rules,
    yours,
)


# Ambush (A11.4). The actors are a side's whole force, and each cause counts once, even if only part of it has it.


def disorder(force: RollContext) -> Iterator[Modifier]:
    for marker in (Marker.BROKEN, Marker.PINNED, Marker.BERSERK):
        if any(unit.has(marker) for unit in force.actors):
            yield Modifier(+1, str(marker))


def lax(force: RollContext) -> Iterator[Modifier]:
    if any(isinstance(unit, Infantry) and is_lax(force.game, unit) for unit in force.actors):
        yield Modifier(+1, "Lax")


def stealthy(force: RollContext) -> Iterator[Modifier]:
    if any(isinstance(unit, Infantry) and is_stealthy(force.game, unit) for unit in force.actors):
        yield Modifier(-1, "Stealthy")


def with_vehicles(force: RollContext) -> Iterator[Modifier]:
    vehicles = [unit for unit in force.actors if isinstance(unit, Vehicle)]
    if vehicles:
        yield Modifier(+2, "vehicle")
    if any(each.armored and not each.exposed for each in vehicles):
        yield Modifier(+1, "BU")
    if any(each.has(Marker.STUNNED) for each in vehicles):
        yield Modifier(+1, "stunned")


def concealment(ambush: RollContext) -> Iterator[Modifier]:
    if any(unit.concealed for unit in ambush.actors):
        yield Modifier(-2, "concealed", "A11.4")


AMBUSH_DRM: DrmTable[RollContext] = (
    concealment,
    cx,
    disorder,
    lax,
    stealthy,
    with_vehicles,
    leadership,
    special_rules,
)
