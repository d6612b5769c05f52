"""The drm for gaining a "?", for Searching, and for a Search's casualties (A12.122, A12.152, A12.154)."""

from collections.abc import Iterator, Sequence

from rules.core.modifiers import Modifier, total
from rules.core.sides import BYSTANDER
from rules.engine.drm import DrmTable, RollContext
from rules.engine.game import Game
from rules.engine.views import view
from rules.morale.leadership import can_reach_to_lead, leader_drm
from rules.morale.traits import is_japanese, is_lax, is_stealthy
from rules.sight.cover import tem, wreck_or_afv_tem
from rules.sight.smoke import smoke_in
from rules.units.counters import Armed, Counter, Infantry, Wreck
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL, SMC


def unit_size(counter: Counter) -> int:
    """The counter's Unit Size Number (A1.6)."""
    if isinstance(counter, Armed):
        return 5 if (counter.figures.known.size or 0) < 0 else 4
    return 1 if counter.type in SMC else 3 if PERSONNEL[counter.type].squads == 1 else 2


def _personnel(roll: RollContext) -> list[Infantry]:
    """The Infantry that rolls. A Gun stands for its crew."""
    return [unit for each in roll.actors if isinstance(unit := roll.game.holder_or_self(each), Infantry)]


def size(roll: RollContext) -> Iterator[Modifier]:
    yield Modifier(unit_size(roll.actors[0]), "its size", "A12.122 A1.6")


def _best_leadership(game: Game, leaders: Sequence[Infantry], units: Sequence[Infantry]) -> list[Modifier]:
    pairs = ((leader, unit) for leader in leaders for unit in units if can_reach_to_lead(game, leader, unit))
    drms = filter(None, (leader_drm(leader, unit, game.battle) for leader, unit in pairs))
    return [each for each in min(drms, key=total, default=[]) if each.value]


def leader_in_its_location(roll: RollContext) -> list[Modifier]:
    return _best_leadership(roll.game, roll.game.at(roll.actors[0].location, Infantry), _personnel(roll))


def leader_among_them(roll: RollContext) -> list[Modifier]:
    units = _personnel(roll)
    pairs = ((one, other) for one in units for other in units if one.location == other.location)
    drms = (_best_leadership(roll.game, [leader], [unit]) for leader, unit in pairs)
    return min(filter(None, drms), key=total, default=[])


def stealth(roll: RollContext) -> Iterator[Modifier]:
    for unit in _personnel(roll):
        if is_stealthy(roll.game, unit):
            yield Modifier(-1, "Stealthy", "A11.17")
        if is_lax(roll.game, unit):
            yield Modifier(+1, "Lax", "A11.18")


def japanese(roll: RollContext) -> Iterator[Modifier]:
    if any(map(is_japanese, _personnel(roll))):
        yield Modifier(-2, "Japanese", "A12.122")


def cover(roll: RollContext) -> Iterator[Modifier]:
    """The TEM and the Hindrances of the unit's own Location. The dr is public, so only what all can see counts."""
    game, counter = view(roll.game, BYSTANDER), roll.actors[0]
    ground, vehicle = tem(game, counter, None), wreck_or_afv_tem(game, counter, None)
    if ground.value > 0 and ground != vehicle:
        yield Modifier(-ground.value, ground.why, "A12.122")
    terrain = game.terrain_at(counter.hex)
    stands = terrain.kind != "grain" or game.ground.season.grain_stands
    if terrain.los == "hindrance" and stands and not terrain.bridge:
        yield Modifier(-1, f"the Hindrance of the {terrain}", "A12.122")
    if vehicle.value or any(not each.has(Marker.BURNING) for each in game.at(counter.location, Wreck)):
        yield Modifier(-1, vehicle.why if vehicle.value else "a wreck", "A12.122 D10.3")
    if smoke := smoke_in(game, counter.hex):
        yield Modifier(-smoke, "smoke", "A12.122")


def numbers(roll: RollContext) -> Iterator[Modifier]:
    if (halves := int(2 * sum(PERSONNEL[unit.type].squads for unit in _personnel(roll)))) > 1:
        yield Modifier(1 - halves, "for their numbers", "A12.152")


def exhaustion(roll: RollContext) -> Iterator[Modifier]:
    yield from (Modifier(+1, "CX", "A12.152") for unit in _personnel(roll) if unit.has(Marker.CX))


CONCEALMENT_DRM: DrmTable[RollContext] = (size, leader_in_its_location, stealth, japanese, cover)
SEARCH_DRM: DrmTable[RollContext] = (numbers, leader_among_them, stealth, exhaustion)
SEARCH_CASUALTY_DRM: DrmTable[RollContext] = (numbers, leader_among_them, stealth)
