"""What a unit can do besides moving and firing: search, mend, rally, rearm, and fight a vehicle by hand."""

from collections.abc import Iterator

from rules.ammo.benefit import supplies_for
from rules.ammo.clock import turns_to_replenish
from rules.ammo.replenishment import Replenish
from rules.board.layout import OFF
from rules.crews.abandoning import mf_ridden
from rules.crews.hatches import Button, Expose
from rules.engine.judging import allowed, allowed_ideas
from rules.fire.firer.repair import Repair
from rules.melee.orders import CloseCombat
from rules.movement.carrying.loading import Unload
from rules.movement.carrying.manning import Give
from rules.movement.vehicles.starting import Halt, Unbog
from rules.opponent.entering import mounting_up
from rules.opponent.estimates import is_dry
from rules.opponent.forethought import outlook_for
from rules.opponent.gunnery import gun_drill
from rules.opponent.plan import strength
from rules.opponent.situation import Advice, Situation
from rules.opponent.standing import Outlook, worth_a_search
from rules.rally_rout.rally import Rally, leader_to_spare
from rules.scenario.company import company_of
from rules.units.counters import Counter, Infantry, Vehicle, Weapon, Wreck
from rules.units.markers import STUCK, Marker
from rules.units.personnel import CONVEYED_MF, MMC
from rules.wrecks.scrounging import Scrounge

RACING = 3  # On its way to a post, a unit wants this many turns in hand.
TO_BE_WORTH_IT = 4  # With ground at stake, a gun Replenishes only if it will then have this many turns left.
GETS_DOWN = 0.08  # A passenger stays aboard while it stands to lose less than this.
SMALL_ARMS_RANGE = 6
A_FAIR_SHOT = 0.12
QUIET = 0.15  # A unit puts its hands to slow work only where it stands to lose less than this.


def chore(situation: Situation, counter: Counter) -> Advice | None:
    return next((advice for advice in _chores(situation, counter) if allowed(advice.action, situation.scope)), None)


def _chores(situation: Situation, counter: Counter) -> Iterator[Advice]:
    game, scope = situation.game, situation.scope
    if game.phase == "RPh":
        for repair in allowed_ideas(scope, [Repair], counter):
            yield Advice(repair, "A weapon that has malfunctioned is no use as it is.")
        for rally in allowed_ideas(scope, [Rally], counter):
            if not (isinstance(counter, Infantry) and leader_to_spare(game, counter)):
                yield Advice(rally, "A broken unit can do nothing until it rallies.")
    yield from gun_drill(situation, counter)
    if isinstance(counter, Infantry):
        yield from _on_foot(situation, counter)
    elif isinstance(counter, Vehicle) and counter.side == game.side:
        yield from _mounted(situation, counter)


def _on_foot(situation: Situation, unit: Infantry) -> Iterator[Advice]:
    game, scope = situation.game, situation.scope
    yield from mounting_up(situation, unit)
    if game.phase == "RPh" and unit.type in MMC and not unit.holder:
        for weapon in (
            each for each in game.at(unit.location, Weapon) if not each.holder and len(game.held_by(unit)) < 2
        ):
            yield Advice(Give(weapon, unit), f"{weapon} is lying there for the taking.")
        for search in allowed_ideas(scope, [Scrounge], unit):
            assert isinstance(search, Scrounge) and isinstance(search.target, Vehicle | Wreck)
            if worth_a_search(situation, search.rearm or unit, search.target) and _has_time(situation, unit, 1):
                yield Advice(search, f"{search.target} may have weapons in it, and {unit} can spare the turn.")
    if game.phase == "CCPh" or (game.phase == "MPh" and unit.side == game.defender):
        for attack in allowed_ideas(scope, [CloseCombat], unit):
            for target in attack.counters():
                if isinstance(target, Vehicle) and not target.has(Marker.ABANDONED):
                    yield Advice(attack, f"{target} is within arm's reach.")
    if game.phase == "MPh" and unit.side == game.side and unit.aboard:
        yield from _getting_out(situation, game.vehicle(unit.holder))


def _getting_out(situation: Situation, vehicle: Vehicle) -> Iterator[Advice]:
    """Advice to unload.

    Passengers can get out only in their vehicle's MPh, so the vehicle thinks of them too (D6.5).
    """
    gun = situation.game.towed_by(vehicle)  # Its crew gets out only with it.
    fit = [unit for unit in situation.game.passengers(vehicle) if not unit.has(Marker.BROKEN)]
    fit = [unit for unit in fit if not gun or unit.serial != gun.holder]
    if not fit or not (vehicle.has(Marker.RECALLED, *STUCK) or any(_has_arrived(situation, unit) for unit in fit)):
        return
    if mf_ridden(vehicle) < CONVEYED_MF:
        yield Advice(Halt(vehicle), "Its passengers can get out only once it has stopped.")
    yield Advice(Unload(tuple(fit)), "They do better on foot from here.")


def _mounted(situation: Situation, vehicle: Vehicle) -> Iterator[Advice]:
    game = situation.game
    if game.phase == "MPh":
        yield from _getting_out(situation, vehicle)
        for unbog in allowed_ideas(situation.scope, [Unbog], vehicle):
            yield Advice(unbog, "It can go nowhere until it is free.")
    sniped_at = situation.skill.plans and game.phase in ("MPh", "APh") and _is_under_small_arms(situation, vehicle)
    if sniped_at and vehicle.exposed and vehicle.figures.known.armor == "closed" and not game.work_of(vehicle):
        yield Advice(Button(vehicle), "Infantry close by could fire at its crew.")
    if (
        not (vehicle.figures.known.circled or vehicle.shortage)
        or not supplies_for(game, vehicle)
        or situation.must_leave(vehicle)
    ):
        return
    if game.phase in ("MPh", "APh") and not (vehicle.exposed or sniped_at) and _has_time(situation, vehicle, 0):
        yield Advice(Expose(vehicle), "It must be CE to take rounds from its supply (E10.2).")
    firing = vehicle.serial in situation.objectives.gunners and situation.objectives.rounds > 0
    if game.phase in ("RPh", "MPh") and vehicle.has(Marker.LOW_AMMO) and vehicle.circled_b and not firing:
        in_a_campaign = game.later and not company_of(game)  # A company has time for it between battles.
        wanted_later = in_a_campaign or is_dry(vehicle) or vehicle.serial in situation.objectives.replenish
        turns = turns_to_replenish(vehicle.circled_b) - vehicle.turns_replenished
        spare = 0 if wanted_later else TO_BE_WORTH_IT if situation.skill.thorough and situation.objective else 1
        last_chance = vehicle.serial in situation.objectives.replenish and turns <= situation.moves_left <= turns + 1
        if last_chance or (not vehicle.activity.cut_off and _has_time(situation, vehicle, turns + spare)):
            yield Advice(Replenish(vehicle), "It has Low Ammo, its supply is in reach, and there is time (E10.3).")


def _is_under_small_arms(situation: Situation, vehicle: Vehicle) -> bool:
    if vehicle.hex == OFF or not vehicle.armored:
        return False
    on_foot = (each for each, *_ in situation.enemy_stacks if isinstance(each, Infantry) and strength(each))
    near = (each for each in on_foot if situation.game.map.range(each.hex, vehicle.hex) <= SMALL_ARMS_RANGE)
    return any(situation.land.hindrance(vehicle, each) is not None for each in near)


def _has_time(situation: Situation, unit: Infantry | Vehicle, turns: int) -> bool:
    """Whether the unit can stay where it is for that many of its Player Turns, and still do its errand."""
    if unit.hex == OFF:
        return False
    outlook = outlook_for(situation, [unit])
    needed = outlook.errand.turns_from(unit.hex) if outlook.errand.must_arrive else 0
    if situation.skill.plans and turns:  # The first to a post has the better of it, and a turn's work is a shot lost.
        needed += RACING * bool(needed and situation.objectives.places)
        if outlook.where_it_is.offence > A_FAIR_SHOT:
            return False
    return needed <= situation.moves_left + 1 - turns and -outlook.where_it_is.safety < QUIET


def _has_arrived(situation: Situation, passenger: Infantry) -> bool:
    if passenger.hex == OFF:
        return False
    outlook = Outlook(situation, [passenger])
    here = outlook.standing(passenger.hex)
    under_fire = -here.safety > GETS_DOWN if situation.skill.plans else here.threat is not None
    return outlook.errand.turns_from(passenger.hex) <= 1 or under_fire
