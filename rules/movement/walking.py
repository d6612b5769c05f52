"""Infantry on foot: what one step costs in a battle, and moving on trust on an own board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from rules.board.geometry import Point, around
from rules.board.layout import OFF, Hex
from rules.board.terrain import BORDERS, OPEN_GROUND, Cost, Terrain
from rules.core.modifiers import total
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Halts, never
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.costs import ablaze, extras_on_foot
from rules.movement.driving import sets_out
from rules.sight.discovery import enter, step_into_view
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL

MOST_BONUS = 5  # A leader, Double Time and a road together give this many MF.


@dataclass(frozen=True)
class Footstep:
    """Infantry or Cavalry entering an adjacent hex in a battle."""

    game: Game
    unit: Infantry
    origin: Hex
    hex: Hex
    road: bool | None = None

    @property
    def _ends(self) -> tuple[Point, Point]:
        """Beyond the edge of the map it takes a point there, on a road if there is one."""
        map, ground = self.game.map, self.game.ground
        if OFF not in (self.origin, self.hex):
            return map.point(self.origin), map.point(self.hex)
        edge = map.point(self.hex if self.origin == OFF else self.origin)
        beyond = max(
            (point for point in around(edge) if not map.name(point)), key=lambda point: ground.road(edge, point)
        )
        return (beyond, edge) if self.origin == OFF else (edge, beyond)

    @property
    def by_road(self) -> bool:
        return self.road is not False and self.game.ground.road(*self._ends)

    @property
    def terrains(self) -> list[Terrain]:
        return [OPEN_GROUND] if self.by_road else self.game.ground.underfoot(self._ends[self.hex != OFF])

    @property
    def border(self) -> Terrain | None:
        return None if self.by_road else BORDERS.get(self.game.ground.hexside(*self._ends).border)

    @property
    def climb(self) -> int:
        if OFF in (self.origin, self.hex):
            return 0
        return self.game.ground.level(self._ends[1]) - self.game.ground.level(self._ends[0])

    @property
    def mf(self) -> float:
        """B.2: uphill doubles the hex and its smoke, but not a wall."""
        costs = [self._cost(terrain) for terrain in self.terrains]
        if self.takes_all:
            return PERSONNEL[self.unit.type].mf
        hex = sum(cost for cost in costs if isinstance(cost, float)) + self.smoke
        between = max(abs(self.climb) - 1, 0) * (2 if self.climb > 0 else 1)  # B10.51
        return (
            hex * (2 if self.climb > 0 else 1)
            + between
            + (border if isinstance(border := self.border and self._cost(self.border), float) else 0)
        )

    @property
    def takes_all(self) -> bool:
        return "all" in map(self._cost, self.terrains)

    @property
    def smoke(self) -> int:
        return total(extras_on_foot(self.game, self.hex))

    @property
    def earns_road_bonus(self) -> bool:
        """B3.4"""
        return self.by_road and not self.smoke and self.unit.type != "cavalry"

    @property
    def reasons(self) -> list[tuple[str, str]]:
        named = [each for each in (*self.terrains, self.border) if each and each.name not in ("open", "road")]
        others = (("uphill", "B10.4", self.climb > 0), ("smoke", "A24.7", self.smoke))
        return [(str(each), each.rule) for each in named] + [(why, rule) for why, rule, applies in others if applies]

    def refusals(self) -> Iterator[Refusal]:
        for terrain in self.terrains:
            if self._cost(terrain) == "no" or (terrain.name, self.game.phase) == ("marsh", "APh"):
                yield forbidden(f"{self.unit} cannot enter the {terrain} in {self.hex} that way.", terrain.rule)
        if self.border and self._cost(self.border) == "no":
            yield forbidden(f"{self.unit} cannot walk across the cliff from {self.origin} to {self.hex}.", "B11")
        if not self.by_road and self.game.terrain_at(self.origin).bridge and not self.game.ground.road(*self._ends):
            yield forbidden(f"{self.unit} can leave the bridge in {self.origin} only by the road.", "B6")

    def _cost(self, terrain: Terrain) -> Cost:
        return terrain.costs["cavalry" if self.unit.type == "cavalry" else "infantry"]


def find_footpath(game: Game, unit: Infantry, origin: Hex, goal: Hex, road: bool | None) -> list[Hex]:
    """The cheapest way, and of those the one most by road. It steers round the enemies that both sides can see."""
    frontier: list[tuple[float, int, list[Hex]]] = [(0, 0, [origin])]
    settled = set()
    while frontier:
        spent, off_road, path = heappop(frontier)
        if path[-1] == goal:
            return path[1:]
        if path[-1] in settled or spent + game.map.range(path[-1], goal) > PERSONNEL[unit.type].mf + MOST_BONUS:
            continue
        settled.add(path[-1])
        for step in (Footstep(game, unit, path[-1], hex, road) for hex in game.map.around(path[-1])):
            held = any(
                isinstance(each, Unit) and each.side != unit.side and not each.hidden for each in game.stack(step.hex)
            )
            if (step.hex == goal or not held) and step.hex not in game.blazes and not any(step.refusals()):
                heappush(frontier, (spent + step.mf, off_road + (not step.by_road), [*path, step.hex]))
    raise Refused(impossible(f"{unit} has no way from {origin} to {goal} in one MPh.", "A4.11"))


def cannot_go(game: Game, unit: Infantry) -> Iterator[Refusal]:
    """What keeps it where it is, in either kind of game."""
    if game.phase != "RtPh" or game.battle:
        but = f"Unless it uses {code('rout')}" if game.battle else "Unless it routs"
        yield from game.wrong_phase(f"{but}, {unit} may move", unit.side, ("MPh", "APh"), "D10.2")
    yield from busy(game, unit, "D10.5")
    if unit.holder:
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}. It must {code('unload')}.", "D6.1")


def cannot_walk(game: Game, unit: Infantry, path: tuple[Hex, ...]) -> Iterator[Refusal]:
    """On an own board."""
    yield from cannot_go(game, unit)
    if game.phase == "MPh" and unit.has(Marker.PREP_FIRE) and unit.activity.volleys:
        yield forbidden(f"{unit} is marked Prep Fire, so it does not move.", "A4.1")
    if path == (unit.hex,):
        yield impossible(f"{unit} is in {unit.hex} already.")
    for origin, hex in zip((unit.hex, *path), path, strict=False):
        yield from ablaze(game, hex)
        if game.phase == "APh" and game.barred(origin, hex):
            yield forbidden(f"Infantry cannot advance across the barrier from {origin} to {hex}.", "A3")


def walk(play: Play, stack: Sequence[Infantry], path: tuple[Hex, ...], halts: Halts = never) -> tuple[Hex, ...]:
    """Gives the hexes that are yet to be entered."""
    opening, done, play.answer["extra"] = play.say_later(stack), 0, 0
    while done < len(path) and not (done and halts()):
        for unit in stack:
            _walk_into(play, play[unit], path[done])
        for extra in extras_on_foot(play.game, path[done]):
            play.say(stack, f"{path[done]} costs {extra.value} more MF for {extra.why}.", *extra.rules)
            play.answer["extra"] += extra.value
        done += 1
    opening(" ".join(sets_out(play[unit], path[:done]) for unit in stack))
    return path[done:]


def _walk_into(play: Play, unit: Infantry, hex: Hex) -> None:
    if play.game.phase == "MPh":
        play.record(unit, path=tuple(dict.fromkeys((*unit.activity.path, unit.hex, hex))), moving=True, residual_met=0)
    enter(play, play.shift(unit, hex), hex)
    step_into_view(play, unit)
    play.emit(Walked(play[unit]))
