"""The lie of the land: what the opponent remembers of a map from one order to the next. It holds no counter."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from rules.board.geometry import around
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.search import cheapest_ways
from rules.board.sightline import Sightline
from rules.core.modifiers import total
from rules.engine.game import Game
from rules.movement.infantry.footstep import Footstep
from rules.movement.vehicles.crossing import Crossing, DriveOptions
from rules.movement.vehicles.wayfinding import is_safe
from rules.sight.line import BLOCKING_HINDRANCE
from rules.units.counters import Infantry, Unit, Vehicle
from rules.units.places import Locatable, location_of

MOST_REMEMBERED = 20_000  # This limit is for each of sights and ways in, on each of a few maps.
MOST_DISTANCES = 64
_lands: LRUCache[object, "Land"] = LRUCache(4)
_lock = Lock()
K = TypeVar("K")
V = TypeVar("V")


class Land:
    def __init__(self, game: Game) -> None:
        self._bare = Game(
            date=game.date,
            boards=game.boards,
            playable=game.playable,
            sheets=game.sheets,
            terrain=game.terrain,
            levels=game.levels,
            hexsides=game.hexsides,
            buildings=game.buildings,
        )
        self._sights: dict[tuple[Location, ...], int | None] = {}
        self._steps: dict[Location, list[tuple[Location, float]]] = {}
        self._distances: dict[object, dict[Hex, float]] = {}
        self._ways_in: dict[tuple[object, Hex], list[tuple[Hex, float]]] = {}

    @cached_property
    def edge(self) -> list[Hex]:
        map = self._bare.map
        hexes = dict.fromkeys(
            map.name(point) for board in map.boards for rim in board.rim for point in (rim, *around(rim))
        )
        return [hex for hex in hexes if hex and map.on_the_edge(hex)]

    def hindrance(self, one: Locatable, other: Locatable) -> int | None:
        """The Hindrance of the terrain between two Locations, or None if there is no line of sight."""
        start, end = location_of(one), location_of(other)
        ends = start, end = (start, end) if start < end else (end, start)
        if (known := self._sights.get(ends, False)) is False:
            point = self._bare.map.point
            line = Sightline(self._bare.ground, point(start.hex), point(end.hex), start.floor, end.floor)
            hindrance = BLOCKING_HINDRANCE if line.block else total(line.hindrances.values())
            known = _remember(self._sights, ends, hindrance if hindrance < BLOCKING_HINDRANCE else None)
        return known

    def distances(self, unit: Unit, goals: Sequence[Hex], tolls: Mapping[Hex, float]) -> dict[Hex, float]:
        """The MP or MF from each hex to the nearest goal. `tolls` are what some hexes cost besides."""

        def onward(way: tuple[Hex, float]) -> list[tuple[Hex, float]]:
            hex, cost = way
            return [(origin, cost + step + tolls.get(hex, 0)) for origin, step in self._into(unit, hex)]

        if (known := self._distances.get(key := (_gait(unit), tuple(goals), *tolls.items()))) is None:
            starts = [(goal, 0.0) for goal in goals]
            starts += [(hex, 3.0) for goal in goals for hex in self._bare.map.around(goal)]  # It may be a house.
            found = dict(cheapest_ways(starts, onward, cost=itemgetter(1), end=itemgetter(0)))
            known = _remember(self._distances, key, found, MOST_DISTANCES)
        return known

    def steps_on_foot(self, unit: Infantry, start: Location) -> list[tuple[Location, float]]:
        """The Locations that Infantry can step into from this one, each with its MF."""
        if (known := self._steps.get(start)) is None:
            steps = (Footstep(self._bare, _walker(unit), start, end) for end in self._bare.locations_around(start))
            found = [(step.end, step.mf) for step in steps if not (any(step.refusals()) or step.takes_all)]
            known = _remember(self._steps, start, found)
        return known

    def _into(self, unit: Unit, hex: Hex) -> list[tuple[Hex, float]]:
        gait = _gait(unit)
        if (known := self._ways_in.get((gait, hex))) is None:
            costs = ((origin, self._cost(unit, origin, hex)) for origin in self._bare.map.around(hex))
            known = _remember(self._ways_in, (gait, hex), [(origin, cost) for origin, cost in costs if cost])
        return known

    def _cost(self, unit: Unit, origin: Hex, hex: Hex) -> float | None:
        game = self._bare
        if isinstance(unit, Infantry):
            return dict(self.steps_on_foot(unit, Location(origin))).get(Location(hex))
        there = replace(unit, hex=origin, bypass=None, off_road=False)
        crossing = Crossing(game, there, game.map.point(origin), game.map.point(hex), DriveOptions())
        return crossing.mp if is_safe(crossing) else None


def _gait(unit: Unit) -> object:
    return (unit.figures.drive, unit.armored and not unit.exposed) if isinstance(unit, Vehicle) else "foot"


def _walker(unit: Infantry) -> Infantry:
    """The unit as a squad on foot, since what is remembered of its steps must do for any Infantry."""
    return replace(unit, type="squad", markers=frozenset())


def land_of(game: Game) -> Land:
    typed = (tuple(each.items()) for each in (game.terrain, game.levels, game.hexsides, game.buildings))
    key = game.boards, game.playable, game.month, tuple(sheet.digest for sheet in game.sheets.values()), *typed
    with _lock:
        if key not in _lands:
            _lands[key] = Land(game)
        return _lands[key]


def _remember(memory: dict[K, V], key: K, value: V, most: int = MOST_REMEMBERED) -> V:
    if len(memory) >= most:
        memory.clear()
    memory[key] = value
    return value
