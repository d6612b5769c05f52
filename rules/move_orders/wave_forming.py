"""Who may form a Human Wave, and the course that it takes (A25.23, A25.231)."""

from collections.abc import Iterator, Sequence

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, Refused, forbidden, impossible, not_built
from rules.core.text import code, series
from rules.engine.game import Game
from rules.fire.ift.fire_groups import are_adjacent
from rules.morale.prisoners import prisoners_of
from rules.movement.infantry.grain import Grain
from rules.movement.infantry.marching import March
from rules.movement.infantry.walking import cannot_go
from rules.movement.portage import conveyed, free_load, load_of
from rules.sight.line import Sight
from rules.units.activity import WaveCourse
from rules.units.counters import Dummy, Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import MMC

NATIONS = ("russian", "chinese")
FEWEST_HEXES, MMC_IN_A_HEX, FARTHEST_TARGET = 3, 2, 8


def cannot_form(game: Game, units: Sequence[Infantry], target: Location) -> Iterator[Refusal]:
    if any(unit.hex == OFF or unit.side != units[0].side for unit in units) or target.hex == OFF:
        raise Refused(impossible("A Human Wave is all of one side, and it and its target are on the map.", "A25.23"))
    if target.floor or any(unit.floor for unit in units):
        raise Refused(not_built("a Human Wave upstairs", f"Form it on the ground, or use {code('put')}.", "A25.232"))
    yield from game.wrong_phase("A Human Wave goes", units[0].side, ("MPh",), "A25.23")
    for unit in units:
        yield from _unfit(game, unit)
    yield from _no_chain(game, units)
    if not any(each.side != units[0].side for each in _units_in(game, target)):
        yield impossible(f"A Human Wave goes at an enemy unit, and I see none in {target}.", "A25.23")
    elif not _lookouts(game, units, target):
        yield forbidden(f"None of the wave sees {target} from within {FARTHEST_TARGET} hexes.", "A25.23")


def _unfit(game: Game, unit: Infantry) -> Iterator[Refusal]:
    yield from cannot_go(game, unit) if game.phase == "MPh" else ()
    if unit.nation not in NATIONS or unit.type == "cavalry" or isinstance(unit, Dummy):
        yield forbidden(f"Only Russian and Chinese Infantry makes a Human Wave, which rules out {unit}.", "A25.23")
    elif prisoners_of(game, unit):
        yield forbidden(f"{unit} is a Guard, so it cannot join a Human Wave.", "A25.23")
    elif unit.path or unit.activity.mf_spent or conveyed(unit):
        yield forbidden(f"{unit} has begun its MPh.", "A25.23")
    elif state := unit.has(Marker.BROKEN, Marker.PINNED, Marker.MELEE, Marker.BERSERK, Marker.UNARMED):
        yield forbidden(f"{unit} is marked {state}, so it cannot join a Human Wave.", "A25.23")
    else:
        yield from March(game, [unit], ()).may_not(unit)
    if load_of(game, unit) > free_load(unit):
        yield forbidden(f"{unit} carries more than its IPC. {code('give')} drops a weapon.", "A25.232")
    near = (each for each in game.locations_around(unit.location) if are_adjacent(game, unit.location, each))
    if enemies := [each for at in (unit.location, *near) for each in _units_in(game, at) if each.side != unit.side]:
        yield forbidden(f"{unit} is ADJACENT to {series(enemies)}, and too near to join a Human Wave.", "A25.23")


def _units_in(game: Game, location: Location) -> list[Unit]:
    return [each for each in game.stack(location) if isinstance(each, Unit) and not each.has(Marker.ABANDONED)]


def _no_chain(game: Game, units: Sequence[Infantry]) -> Iterator[Refusal]:
    chain, mmcs = {unit.location for unit in units}, [unit for unit in units if unit.type in MMC]
    if len(chain) < FEWEST_HEXES or {unit.location for unit in mmcs} != chain or len(mmcs) < MMC_IN_A_HEX * len(chain):
        text = f"A Human Wave takes {FEWEST_HEXES} hexes or more, with a MMC in each and {MMC_IN_A_HEX} on average"
        yield forbidden(f"{text}. That is {len(mmcs)} MMC in {len(chain)}.", "A25.23")
    if not any(unit.type == "leader" for unit in units):
        yield forbidden("A Human Wave takes a leader. Name one with it.", "A25.23")
    if apart := _cut_off(game, units):
        yield forbidden(f"A Human Wave is a chain of ADJACENT hexes, and {series(apart)} is cut off.", "A25.23")


def _cut_off(game: Game, units: Sequence[Infantry]) -> list[Location]:
    chain, linked = {unit.location for unit in units}, [units[0].location]
    for link in linked:
        linked += [each for each in chain if each not in linked and are_adjacent(game, link, each)]
    return game.in_map_order(chain.difference(linked))


def _lookouts(game: Game, units: Sequence[Infantry], target: Location) -> list[Infantry]:
    near = (unit for unit in units if game.map.range(unit.hex, target.hex) <= FARTHEST_TARGET)
    return [unit for unit in near if Sight(game, unit, target).clear]


def course_of(game: Game, units: Sequence[Infantry], target: Location) -> WaveCourse:
    """The grain through the target that is nearest the first unit named, of those that see it."""
    guide = (_lookouts(game, units, target) or units)[0]
    return WaveCourse(target.hex, Grain.nearest(game.map.point(target.hex), game.map.point(guide.hex)).sides)


def wave_around(game: Game, unit: Infantry) -> list[Infantry]:
    """The widest wave that could have the unit in it: all who are fit, in the chain that has a MMC in every hex.

    While its MMC are too few, the chain gives up a weakest hex, the farthest first. A leader is named first.
    """
    if unit.nation not in NATIONS or unit.hex == OFF or unit.floor or any(_unfit(game, unit)):
        return []

    def fit(location: Location) -> list[Infantry]:
        there = (each for each in game.at(location, Infantry) if each.side == unit.side)
        return [each for each in there if not (each.floor or game.gun_of(each) or any(_unfit(game, each)))]

    stacks, reached = {unit.location: fit(unit.location)}, [unit.location]
    for link in reached:
        for beside in (each for each in game.locations_around(link) if each not in stacks):
            if _mmc_among(stack := fit(beside)) and are_adjacent(game, link, beside):
                stacks[beside] = stack
                reached.append(beside)
    units = [each for stack in stacks.values() for each in stack]
    for weak in (each for each in reversed(reached[1:]) if _mmc_among(stacks[each]) < MMC_IN_A_HEX):
        fewer = [each for each in units if each.location != weak]
        if any(_no_chain(game, units)) and not _cut_off(game, fewer):
            units = fewer
    units.sort(key=lambda each: (each.type != "leader", each.serial))
    return [] if not units or any(_no_chain(game, units)) else units


def _mmc_among(units: Sequence[Infantry]) -> int:
    return sum(unit.type in MMC for unit in units)


def targets_of(game: Game, units: Sequence[Infantry]) -> list[Location]:
    """The Locations that these units could make a wave at, the nearest first."""
    enemies = (each for each in game.counters.values() if isinstance(each, Unit) and each.side != units[0].side)
    held = game.in_map_order({each.location for each in enemies if each.hex != OFF and not each.floor})
    seen = (location for location in held if _lookouts(game, units, location))
    return sorted(seen, key=lambda location: game.map.range(units[0].hex, location.hex))
