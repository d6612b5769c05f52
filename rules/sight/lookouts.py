"""The enemies whose LOS takes a "?" off a unit, or keeps it from gaining one (A12.1)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.board.ground import Ground
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import Side, enemy_of
from rules.engine.game import Game
from rules.sight.corners import is_off_centre
from rules.sight.line import Sight, is_blocked, is_blocked_on
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle
from rules.units.markers import SHAKEN, Marker

NEAR = 16  # Most causes of losing a "?" need an enemy within this many hexes (A12.14).


def in_good_order(game: Game, unit: Unit) -> bool:
    return is_unbroken(game, unit) and not (isinstance(unit, Dummy) or unit.has(*SHAKEN, Marker.BERSERK, Marker.MELEE))


def is_unbroken(game: Game, unit: Unit) -> bool:
    """Whether the unit is unbroken, as a dummy is. A prisoner and a vehicle with no crew are not (A12.1)."""
    if isinstance(unit, Vehicle):
        unarmed = unit.figures.known.cs_kind == "passengers"
        return not (unarmed or unit.has(Marker.ABANDONED, Marker.BROKEN))
    return not unit.has(Marker.BROKEN) and game.holder_or_self(unit).side == unit.side


def unbroken_enemies(game: Game, side: Side) -> list[Unit]:
    """The enemies on the map whose LOS denies that side a "?". Those that use HIP deny none (A12.32)."""
    enemy = enemy_of(side)
    units = (each for each in game.counters.values() if each.side == enemy and isinstance(each, Vehicle | Infantry))
    return [unit for unit in units if unit.hex != OFF and not unit.uses_hip and is_unbroken(game, unit)]


def strips_concealment(game: Game, enemy: Unit) -> bool:
    """Whether the enemy's LOS can cost a unit its "?" (A12.14)."""
    return in_good_order(game, enemy) and not (enemy.concealed and game.holder_or_self(enemy).has(Marker.QUIET))


def those_who_see(game: Game, enemies: Iterable[Unit], unit: Counter, within: float) -> Iterator[Unit]:
    """Those of the enemies that have a LOS to the unit, and are within that range of it, the nearest first."""
    if unit.hex == OFF:
        return
    ranged = [(range, each) for each in enemies if (range := game.map.range(each.hex, unit.hex)) <= within]
    yield from (each for _, each in sorted(ranged, key=lambda pair: pair[0]) if sees(game, each, unit))


class Lookouts:
    """Where a side's enemies stand, so that the many units which none of them sees are quickly ruled out."""

    def __init__(self, game: Game, side: Side) -> None:
        enemies = [each for each in game.every(Counter, enemy_of(side)) if isinstance(each, Unit) and each.hex != OFF]
        self._game = game
        self._off_centre = [each for each in enemies if is_off_centre(game, each)]
        self._locations = frozenset(each.location for each in enemies)

    def might_see(self, unit: Counter) -> bool:
        """Whether any enemy, in whatever state, has a line to the unit that no obstacle blocks."""
        game = self._game
        if is_off_centre(game, unit) or not _is_screened(game.ground, self._locations, unit.location):
            return True
        return any(sees(game, each, unit) for each in self._off_centre)


@lru_cache(maxsize=256)
def _is_screened(ground: Ground, lookouts: frozenset[Location], there: Location) -> bool:
    return all(here != there and is_blocked_on(ground, here, there) for here in lookouts)


def sees(game: Game, lookout: Counter, unit: Counter) -> bool:
    here, there = lookout.location, unit.location
    if here == there:
        return True
    if is_blocked(game, here, there) and not (is_off_centre(game, lookout) or is_off_centre(game, unit)):
        return False
    return Sight(game, lookout, unit).clear
