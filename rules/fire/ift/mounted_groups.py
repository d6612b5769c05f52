"""Who may fire together, and who may direct them, when some of them are aboard a vehicle (D6.64, D6.65)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden
from rules.crews.hatches import is_carrier
from rules.engine.game import Game
from rules.fire.firer.mounted import is_armored_halftrack, transport_of
from rules.fire.line.line_of_fire import is_moving_target
from rules.units.counters import Infantry, Unit, Vehicle

Party = tuple[int, bool] | None  # This is a vehicle's serial, and whether it is the Riders. With None anyone may join.


def party_of(game: Game, unit: Unit) -> Party:
    """Those with whom the unit may form a fire group. A vehicle stands for its MG."""
    vehicle = unit if isinstance(unit, Vehicle) else transport_of(game, unit)
    rides = isinstance(unit, Infantry) and unit.rider
    if not vehicle or (is_armored_halftrack(vehicle) and (not rides or is_carrier(vehicle))):
        return None
    return vehicle.serial, rides


def cannot_group(game: Game, units: Sequence[Infantry]) -> Iterator[Refusal]:
    """Refuses a group that Riders, or the passengers of any but an armored halftrack, would share with others."""
    apart = next((unit for unit in units if party_of(game, unit)), None)
    if apart and any(party_of(game, unit) != party_of(game, apart) for unit in units):
        who = "Riders" if apart.rider else "passengers"
        yield forbidden(f"{apart} fires in a group only with the other {who} of {game.vehicle(apart.holder)}.", "D6.64")


def can_direct(game: Game, leader: Infantry, unit: Infantry) -> bool:
    """Whether a leader can direct a unit of his Location. From a halftrack that has moved he directs only its own."""
    if not (leader.holder or unit.holder) or (leader.holder, leader.rider) == (unit.holder, unit.rider):
        return True
    if party_of(game, leader) or party_of(game, unit):
        return False
    return not any(is_moving_target(game.vehicle(each.holder)) for each in (leader, unit) if each.holder)


def out_of_reach(game: Game, directed: Sequence[tuple[Infantry, Infantry]]) -> Iterator[Refusal]:
    for leader, unit in directed:
        if not can_direct(game, leader, unit):
            yield forbidden(f"{leader} is not with {unit} on one vehicle, and cannot direct its fire.", "D6.65")
