"""Losing a "?", by the Concealment Table (A12.121, A12.14). A hidden unit is found wherever a concealed one is."""

import math
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, TypeVar

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import sides_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.sight.lookouts import NEAR, strips_concealment, those_who_see, unbroken_enemies
from rules.units.counters import Counter, Gun, Infantry, Unit, holder_of
from rules.units.markers import Marker

C = TypeVar("C", bound=Counter)
ANY_RANGE = math.inf
_CONCEALING = ("brush", "woods", "orchard", "marsh", "building", "rubble")


class _Reach(NamedTuple):
    """How far off a Good Order enemy may be, and still see each of the table's kinds of unit give itself away."""

    infantry: float
    emplaced_gun: float
    vehicle: float  # A Gun that is not Emplaced goes with the vehicles.


class Case(Enum):
    """The causes of losing a "?" that need an enemy's LOS. For Case F, which needs none, call `play.reveal`."""

    A = _Reach(NEAR, ANY_RANGE, ANY_RANGE)  # It uses Non-Assault Movement, attacks in CC, or is found.
    B = _Reach(NEAR, NEAR, ANY_RANGE)  # It fires or directs fire, enters Open Ground, or spends MP.
    C = _Reach(NEAR, NEAR, NEAR)  # It takes any other action. Case D, turning or Opportunity Fire, is the same.
    E = _Reach(ANY_RANGE, ANY_RANGE, ANY_RANGE)  # It suffers a PTC or worse, or is berserk or overstacked.


def is_concealment_terrain(game: Game, location: Location) -> bool:
    """Whether the Location is Concealment Terrain (A12.12)."""
    if location.hex == OFF or location.pillbox:
        return location.pillbox  # B30.7
    terrains = game.ground.terrains(game.map.point(location.hex))
    in_season = game.ground.season.grain_stands
    return any(each.kind in _CONCEALING or (each.kind == "grain" and in_season) for each in terrains)


def leading_counter(game: Game, counter: Counter) -> Counter:
    """The vehicle, Gun or unit whose row of the table the counter goes by (A12.2)."""
    while holder := holder_of(counter):
        counter = game.counters[holder]
    return game.gun_or_self(counter)


def is_emplaced(counter: Counter) -> bool:
    return isinstance(counter, Gun) and bool(counter.has(Marker.EMPLACED))


def lose_concealment(play: Play, counter: C, case: Case = Case.C, seen_by: Callable[[Unit], bool] | None = None) -> C:
    """Reveals a concealed or hidden counter if a Good Order enemy sees that cause, and gives it as it then is.

    `seen_by` may rule some enemies out. On an own board the bot knows no LOS, so the counter is always revealed.
    """
    counter = play[counter]
    if not counter.hidden or play.game.phase == "setup":
        return counter
    if not play.game.battle:
        return play.reveal(counter)
    leading, reach = leading_counter(play.game, counter), case.value
    within = reach.infantry if isinstance(leading, Infantry) else reach.vehicle
    within = reach.emplaced_gun if is_emplaced(leading) else within if isinstance(leading, Gun | Unit) else NEAR
    return play.reveal(counter) if nearest_lookout(play, counter, within, seen_by) else counter


def reveal_casualty(play: Play, counter: C) -> C:
    """Takes the "?" off a counter that is about to be wounded or eliminated, whoever can see it (Case F)."""
    return play.reveal(counter) if play[counter].concealed else counter


def nearest_lookout(
    play: Play, counter: Counter, within: float = ANY_RANGE, seen_by: Callable[[Unit], bool] | None = None
) -> Unit | None:
    """The nearest enemy whose LOS can cost the counter its "?"."""
    game, found, only_a_bluff = play.game, None, False
    for enemy in filter(seen_by, those_who_see(game, unbroken_enemies(game, counter.side), counter, within)):
        found = found or (enemy if strips_concealment(game, enemy) else None)
        if not enemy.concealed and strips_concealment(game, enemy):
            return found
        only_a_bluff |= enemy.concealed and enemy.side not in sides_of(play.seats)
    play.tested_a_secret |= only_a_bluff  # The outcome tells whether a "?" is real.
    return found
