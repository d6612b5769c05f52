"""Which attacks may be declared, and which a side makes when it declares none (A11.12, A11.14)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.sides import Side, enemy_of
from rules.core.text import code
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.melee.attack import Attack
from rules.melee.concealed import any_concealed
from rules.melee.forces import (
    attacking_firepower,
    fighters,
    force,
    has_strength,
    is_a_truck_passenger,
    is_smc,
    serials,
    truck_passengers,
)
from rules.melee.pillboxes import is_besieged
from rules.melee.progress import ambusher_in
from rules.melee.unbidden import assaults_for_the_absent
from rules.melee.withdrawal import leaving_melee
from rules.units.counters import Infantry, Placeholder, Unit, Vehicle
from rules.units.markers import OUT_OF_ACTION, Marker


def declared_attack(game: Game, unit: Unit) -> Declaration | None:
    return next((each for each in game.declared if each.targets and unit.serial in each.units), None)


def spent(game: Game, unit: Unit) -> Iterator[Refusal]:
    """Refuses a unit that has had its turn in this CCPh (A11.12). A unit attacks once in a CCPh, or else withdraws."""
    if declared_attack(game, unit):
        yield forbidden(f"{unit} has declared its attack already.", "A11.12")
    elif isinstance(unit, Infantry) and unit.activity.fought:
        yield forbidden(f"{unit} has made its attack already.", "A11.12")
    elif unit.has(Marker.MELEE) and any(unit.serial in each.units for each in game.declared):
        yield forbidden(f"{unit} is withdrawing, so it does not attack.", "A11.2")


def not_a_fighter(game: Game, unit: Infantry, *, attacking: bool = False) -> Iterator[Refusal]:
    if not has_strength(game, unit):
        yield impossible(f"{unit} has no strength here, so its CC with Infantry is yours to resolve.", "A11.11")
    if unit.rider and not game.battle:
        yield not_built(
            "CC by or against Riders on an own board",
            f"{code('roll')} it: they attack at +1, and defend at -1.",
            "A11.611",
        )
    elif unit.holder and not (unit.rider or (attacking and is_a_truck_passenger(game, unit))):
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}, and shares its fight.", "A11.62")


def cannot_declare(game: Game, units: Sequence[Unit], targets: Sequence[Infantry]) -> Iterator[Refusal]:
    first, by_vehicle = units[0], any(isinstance(unit, Vehicle) for unit in units)
    if by_vehicle and len(units) > 1:
        yield impossible("A vehicle attacks by itself. I add its passengers, if they can fight.", "A11.62")
    for each in (*units, *targets):
        if each.location != first.location or each.hex == OFF:
            yield impossible(
                f"{each} is in {each.location}, and CC is fought within one Location of the map.", "A11.11"
            )
        if isinstance(each, Infantry) and not isinstance(each, Placeholder):
            yield from not_a_fighter(game, each, attacking=each in units)
    for unit in units:
        yield from spent(game, unit)
        if unit.side != first.side:
            yield impossible(f"{unit} and {first} are enemies.", "A11.11")
        if state := unit.has(*OUT_OF_ACTION):
            yield impossible(f"{unit} is {state}, so it cannot attack.", "A11.62" if by_vehicle else "A11.16")
        elif isinstance(unit, Vehicle) and not attacking_firepower(game, unit):
            yield impossible(f"{unit} has no CMG, manned AAMG or CE passengers to fight with.", "A11.62")
    for target in targets:
        if target.side == first.side:
            yield impossible(f"{target} is on the same side as {first}.", "A11.11")
        elif not by_vehicle and _attacked_by_infantry(game, target):
            yield forbidden(f"{target} is the target of an attack already.", "A11.12")
        elif all(map(is_smc, targets)) and (mmc := _shelter(game, target)):
            both = code(f"{game.label(mmc)},{game.label(target)}")
            yield forbidden(f"{target} defends with {mmc}, and cannot be singled out. Attack {both}.", "A11.14")


def _attacked_by_infantry(game: Game, target: Infantry) -> bool:
    enemies = set(serials(game.at(target.location, Infantry)))
    return any(target.serial in each.targets and enemies.intersection(each.units) for each in game.declared)


def _shelter(game: Game, smc: Infantry) -> Infantry | None:
    """The MMC that the SMC is stacked on: the first that he attacks or withdraws with, or else the first that stays."""
    mmcs = [unit for unit in fighters(game, smc.location, smc.side) if not is_smc(unit)]
    leaving = leaving_melee(game, smc.location)
    if attack := declared_attack(game, smc):
        return next((mmc for serial in attack.units for mmc in mmcs if mmc.serial == serial), None)
    return next((mmc for mmc in mmcs if leaving.get(mmc.serial) == leaving.get(smc.serial)), None)


def with_stacked_smc(game: Game, attack: Declaration, location: Location) -> Declaration:
    """The attack with its targets' stacked SMC added (A11.14).

    A SMC defends with his MMC, unless another attack names him.
    """
    named = {*attack.targets, *(serial for each in game.declared for serial in each.targets)}
    smcs = [
        unit
        for unit in (*fighters(game, location, game.side), *fighters(game, location, game.defender))
        if is_smc(unit) and unit.serial not in named and (mmc := _shelter(game, unit)) and mmc.serial in attack.targets
    ]
    return replace(attack, targets=(*attack.targets, *serials(smcs)))


def all_with_all(game: Game, location: Location, side: Side) -> list[Declaration]:
    """The attacks of a side that declares none.

    Its Infantry makes one attack on all the enemy's Infantry, and so does each of its vehicles. Concealed units are
    attacked only if no Known one is there, and give up their own "?" only from Ambush or at 1-1 or better.
    """
    enemies, leaving = fighters(game, location, enemy_of(side)), leaving_melee(game, location)
    enemies = [each for each in enemies if not each.concealed] or enemies
    targets = serials(enemies)
    able = [unit for unit in force(game, location, side) if targets and attacking_firepower(game, unit)]
    free = [unit for unit in able if unit.serial not in leaving and not any(spent(game, unit))]
    if any_concealed(free) and ambusher_in(game, location) != side:
        attack, defence = Attack(game, free, enemies, frozenset()).strengths
        free = [unit for unit in free if attack >= defence or not unit.concealed]
    groups = [serials(unit for unit in free if isinstance(unit, Infantry))]
    if not any(is_besieged(game, each) for each in enemies):  # B30.6
        groups += [(unit.serial,) for unit in free if isinstance(unit, Vehicle)]
    return [Declaration(group, targets) for group in sorted(groups) if group]


def from_the_truck(game: Game, location: Location, side: Side) -> list[Declaration]:
    """One attack on all the enemy's Infantry by the side's truck passengers, if it has nobody else there to make it."""
    aboard = (unit for unit in truck_passengers(game, location, side) if attacking_firepower(game, unit))
    units = serials(unit for unit in aboard if not (unit.hidden or any(spent(game, unit))))
    if not units or force(game, location, side):
        return []
    targets = serials(unit for unit in fighters(game, location, enemy_of(side)) if not unit.hidden)
    return [Declaration(units, targets)] if targets else []


def attacks_of(game: Game, location: Location, side: Side) -> list[Declaration]:
    """The side's attacks that are yet to be rolled: those that it has declared, and then those that go unsaid."""
    own = set(serials(counter for counter in game.stack(location) if counter.side == side))
    declared = [
        with_stacked_smc(game, each, location) for each in game.declared if each.targets and own & {*each.units}
    ]
    if not game.battle or any(each.target_kind == "infantry" for each in declared):
        return declared
    unbidden = all_with_all(game, location, side)
    if not declared and side in game.away:
        leaving = leaving_melee(game, location)
        free = (unit for unit in fighters(game, location, side) if not any(spent(game, unit)))
        unbidden += assaults_for_the_absent(game, [unit for unit in free if unit.serial not in leaving])
    return [*declared, *unbidden]


def as_it_stands(
    game: Game, declared: Declaration, location: Location, leaving: frozenset[int], ambusher: Side | None = None
) -> Attack | None:
    """The attack by and on those who are still there, unless none is left."""
    here = (each for each in game.stack(location) if each.serial in declared.units)
    units = [each for each in here if isinstance(each, Unit) and attacking_firepower(game, each)]
    if not units:
        return None
    targets = [each for each in fighters(game, location, enemy_of(units[0].side)) if each.serial in declared.targets]
    return Attack(game, units, targets, leaving, ambusher, declared.drm) if targets else None
