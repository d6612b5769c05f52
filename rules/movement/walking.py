"""Infantry on foot. The players count its MF, but in a battle it goes nowhere that the ground forbids."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.board.geometry import Point
from rules.board.layout import Hex
from rules.board.terrain import BORDERS, OPEN_GROUND, Cost, Terrain
from rules.core.modifiers import total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.costs import ablaze, extras_on_foot
from rules.movement.driving import sets_out
from rules.setup.discovery import enter, step_into_view
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL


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
        return self.game.map.point(self.origin), self.game.map.point(self.hex)

    @property
    def by_road(self) -> bool:
        return self.road is not False and self.game.ground.road(*self._ends)

    @property
    def terrains(self) -> list[Terrain]:
        return [OPEN_GROUND] if self.by_road else self.game.ground.underfoot(self._ends[1])

    @property
    def border(self) -> Terrain | None:
        return None if self.by_road else BORDERS.get(self.game.ground.hexside(*self._ends).border)

    @property
    def climb(self) -> int:
        return self.game.ground.level(self._ends[1]) - self.game.ground.level(self._ends[0])

    @property
    def mf(self) -> float:
        """B.2: uphill doubles the hex and its smoke, but not a wall."""
        costs = [self._cost(terrain) for terrain in self.terrains]
        if "all" in costs:
            return PERSONNEL[self.unit.type].mf
        hex = sum(map(float, costs)) + total(extras_on_foot(self.game, self.hex))
        between = max(abs(self.climb) - 1, 0) * (2 if self.climb > 0 else 1)  # B10.51
        return hex * (2 if self.climb > 0 else 1) + between + (float(self._cost(self.border)) if self.border else 0)

    @property
    def reasons(self) -> list[tuple[str, str]]:
        named = [each for each in (*self.terrains, self.border) if each and each.name not in ("open", "road")]
        return [(str(each), each.rule) for each in named] + ([("uphill", "B10.4")] if self.climb > 0 else [])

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


def cannot_walk(game: Game, unit: Infantry, path: tuple[Hex, ...]) -> Iterator[Refusal]:
    if game.phase != "RtPh":
        yield from game.wrong_phase(f"Unless it routs, {unit} may move", unit.side, ("MPh", "APh"), "D10.2")
    yield from busy(game, unit, "D10.5")
    if game.phase == "MPh" and unit.has(Marker.PREP_FIRE) and unit.activity.weapons_used:
        yield forbidden(f"{unit} is marked Prep Fire, so it does not move.", "A3")
    if unit.holder:
        yield impossible(f"{unit} is aboard {game.counters[unit.holder]}. It must {code('unload')}.", "D6.1")
    if path == (unit.hex,):
        yield impossible(f"{unit} is in {unit.hex} already.")
    for origin, hex in zip((unit.hex, *path), path, strict=False):
        yield from ablaze(game, hex)
        if (
            game.battle
            and game.map.adjacent(origin, hex)
            and (barred := [*Footstep(game, unit, origin, hex).refusals()])
        ):
            yield from barred
        elif game.phase == "APh" and game.barred(origin, hex):
            yield forbidden(f"Infantry cannot advance across the barrier from {origin} to {hex}.", "A3")


def walk(play: Play, unit: Infantry, path: tuple[Hex, ...]) -> None:
    play.say(unit, sets_out(unit, path))
    if play.game.phase == "MPh":
        play.record(unit, path=tuple(dict.fromkeys((*unit.activity.path, unit.hex, *path))))
    play.answer["extra"] = 0
    for hex in path:
        enter(play, play.shift(unit, hex), hex)
        step_into_view(play, unit)
        for extra in extras_on_foot(play.game, hex):
            play.say(unit, f"{hex} costs {extra.value} more MF for {extra.why}.", *extra.rules)
            play.answer["extra"] += extra.value
