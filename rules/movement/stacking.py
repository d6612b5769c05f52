"""How many units a side may have in a Location (A5)."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.board.location import Location
from rules.core.modifiers import Modifier
from rules.core.sides import SIDES, Side
from rules.engine.game import Game
from rules.units.counters import Counter, Infantry, Vehicle
from rules.units.personnel import PERSONNEL, SMC, SMC_IN_A_HS

MOST_SQUADS = 3  # A5.1


def excess_squads(game: Game, location: Location, side: Side) -> int:
    """The squads, rounded up, by which a side overstacks a Location."""
    return _excess(game, on_foot(game, location, side), ())


def overstacked_target_drm(game: Game, unit: Infantry) -> tuple[Modifier, ...]:
    """The DRM of an attack on Infantry in an overstacked Location, if it is (A5.131)."""
    excess = excess_squads(game, unit.location, unit.side)
    return (Modifier(-excess, "the target is overstacked", "A5.131"),) if excess else ()


def attack_penalty(game: Game, attacker: Counter) -> int:
    """The squads and vehicles by which the attacker's side overstacks its Location (A5.12).

    On an own board a vehicle counts only vehicles, and any other attacker only squads.
    """
    location, side, driven = attacker.location, attacker.side, isinstance(attacker, Vehicle)
    others = sum(each.side == side and each.serial != attacker.serial for each in game.at(location, Vehicle))
    vehicles, squads = max(others + driven - 1, 0), excess_squads(game, location, side)
    if game.battle:
        return vehicles + squads
    return vehicles if driven else squads


def excess_on_the_map(game: Game, location: Location, side: Side) -> int:
    """The squads by which a side overstacks a Location, counting all but those that use HIP."""
    there = [unit for unit in on_foot(game, location, side) if not unit.uses_hip]
    return _excess(game, there, ()) if there else 0


def excess_on_entering(game: Game, location: Location, stack: Sequence[Infantry]) -> int:
    """The squads by which a hex is overstacked once a stack has come in.

    Friends that use HIP count only for a stack that does too, or the cost would show them.
    """
    serials, first = {unit.serial for unit in stack}, stack[0]
    there = [each for each in on_foot(game, location, first.side) if first.uses_hip or not each.uses_hip]
    return _excess(game, [each for each in there if each.serial not in serials], stack)


def overstacked(game: Game, location: Location) -> bool:
    """Whether the hex is overstacked. A5.1, A5.2. Wrecks do not count (D10.2)."""
    vehicles = game.at(location, Vehicle)
    return any(excess_squads(game, location, side) or sum(each.side == side for each in vehicles) > 1 for side in SIDES)


def on_foot(game: Game, location: Location, side: Side) -> list[Infantry]:
    """The side's Infantry that counts for stacking in the hex.

    Passengers and Riders do not count (A5.3), and nor do vehicles (A5.4).
    """
    return [unit for unit in game.at(location, Infantry) if unit.side == side and not unit.holder]


def _excess(game: Game, there: Sequence[Infantry], coming: Iterable[Infantry]) -> int:
    """The squads by which these units exceed the stacking limit (A5.5). A MMC that mans a Gun stacks as a squad."""
    units = [*there, *coming]
    squads = sum(PERSONNEL[unit.type].squads for unit in units)
    squads += sum(1 - PERSONNEL[unit.type].squads for unit in there if unit.type not in SMC and game.gun_of(unit))
    squads += sum(unit.type in SMC for unit in units) // SMC_IN_A_HS / 2
    return max(ceil(squads - MOST_SQUADS), 0)
