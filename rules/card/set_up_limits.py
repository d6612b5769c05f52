"""What a group's set-up must keep to: its area, stacking, and its allowance of HIP and "?" (A2.9, A12.12, A12.3)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.card.forming import members_of
from rules.core.refusal import Refusal, forbidden
from rules.core.text import halves, plural
from rules.engine.card import Group
from rules.engine.game import Game
from rules.movement.stacking import excess_squads
from rules.movement.vehicles.crossing import Crossing, DriveOptions
from rules.sight.concealment import is_concealment_terrain
from rules.units.counters import Counter, Dummy, Gun, Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC, PERSONNEL


def faults_in_set_up(game: Game, counters: Sequence[Counter]) -> Iterator[Refusal]:
    """The first fault in how these counters of a card's groups stand."""
    placed = [(each, game.card.groups[each.group]) for each in counters if each.group and each.hex != OFF]
    faults = (fault for counter, group in placed for fault in _faults_of(game, counter, group))
    overspent = (
        fault for group in {group.name: group for _, group in placed}.values() for fault in _overspent(game, group)
    )
    if fault := next(faults, None) or next(overspent, None):
        yield fault


def _faults_of(game: Game, counter: Counter, group: Group) -> Iterator[Refusal]:
    if not group.setup:
        yield forbidden(f"{counter} does not set up. It comes on in turn {group.turn}, by {group.where}.", "A2.5")
    elif counter.hex not in group.setup:
        yield forbidden(f"{counter.hex} is outside the area of {group.name}, which is {group.where}.", "A2.9")
    if not _could_enter(game, counter):
        yield forbidden(f"{counter} could not enter {counter.hex}, so it cannot set up there.", "A2.9")
    vehicles = [each for each in game.at(counter.location, Vehicle) if each.side == counter.side]
    if vehicles[1:] or excess_squads(game, counter.location, counter.side):
        yield forbidden(f"That overstacks {counter.location}, which holds 3 squads and 1 vehicle.", "A2.9", "A5.1")
    if counter.hidden and isinstance(counter, Infantry | Vehicle | Gun):
        yield from _out_of_sight(game, counter)


def _could_enter(game: Game, counter: Counter) -> bool:
    if str(counter.location) in game.blazes:
        return False
    if not isinstance(counter, Vehicle):
        return not isinstance(counter, Infantry) or game.terrain_at(counter.hex).costs["infantry"] != "no"
    point, shut = game.map.point(counter.hex), counter.markers - {Marker.CE}
    crossings = (
        Crossing(game, replace(counter, hex=hex, markers=shut), game.map.point(hex), point, DriveOptions())
        for hex in game.map.around(counter.hex)
    )
    return bool(counter.bypass) or any(not any(each.refusals()) for each in crossings)


def _out_of_sight(game: Game, counter: Counter) -> Iterator[Refusal]:
    if game.gun_or_self(counter).has(Marker.EMPLACED):  # A12.34
        return
    state = "hidden" if counter.uses_hip else 'under a "?"'
    if not is_concealment_terrain(game, counter.location):
        yield forbidden(f"{counter.location} is not Concealment Terrain, so {counter} cannot set up {state}.", "A12.12")
    elif (
        counter.uses_hip
        and isinstance(counter, Infantry)
        and not counter.holder
        and not _hidden_mmc_in(game, counter.location)
    ):
        yield forbidden(f"{counter} may set up hidden only with a hidden MMC.", "A12.3")


def _hidden_mmc_in(game: Game, location: Location) -> bool:
    return any(each.uses_hip and each.type in MMC for each in game.at(location, Infantry))


def _overspent(game: Game, group: Group) -> Iterator[Refusal]:
    members = members_of(game, group)
    hidden = (each for each in members if each.uses_hip and isinstance(each, Infantry) and not game.gun_of(each))
    if (squads := sum(PERSONNEL[unit.type].squads for unit in hidden if unit.hex != OFF)) > group.hip:
        allowed = f"only {halves(group.hip)}" if group.hip else "none"
        yield forbidden(
            f"That would hide {halves(squads)} of the squads of {group.name}, which may hide {allowed}.", "A12.3"
        )
    if sum(each.uses_hip and each.hex != OFF for each in members if isinstance(each, Vehicle)) > group.hip_vehicles:
        yield forbidden(f"The card lets {group.name} hide {group.hip_vehicles or 'none'} of its vehicles.", "A12.3")
    if unspent_dummies(game, group) < 0:
        gained = "Whoever is out of the enemy's sight gains one as play begins."
        has = f"only {plural(group.dummies, 'counter')} of" if group.dummies else "no"
        yield forbidden(f'The card gives {group.name} {has} "?". {gained}', "A12.12")


def unspent_dummies(game: Game, group: Group) -> int:
    """The group's "?" that are neither on the map as dummies, nor on top of a stack."""
    on_the_map = [each for each in members_of(game, group) if each.hex != OFF and each.concealed]
    real = (each for each in on_the_map if isinstance(each, Infantry | Vehicle | Gun) and not isinstance(each, Dummy))
    stacks = {each.location for each in real if not game.gun_or_self(each).has(Marker.EMPLACED)}
    return group.dummies - len(stacks) - sum(isinstance(each, Dummy) for each in on_the_map)
