"""The commands with which players report terrain, hexsides and ranges."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.ground import HEXSIDE_KINDS
from rules.board.layout import Hex, hexside, hexside_name
from rules.board.location import MOST_FLOORS, Location
from rules.board.terrain import HIGHEST, LOWEST, TERRAIN
from rules.core.lines import Line
from rules.core.refusal import Refusal, impossible
from rules.core.text import bold, code
from rules.engine.command import Action, Answer, Question
from rules.engine.events import GroundChanged
from rules.engine.options import Choice, Flag, HexName, Integer, LocationName, Scope
from rules.engine.play import Play
from rules.setup.buildings import FACTORY_KIND, building_refusals, floors_in_words, make_a_factory, type_building


class SetTerrain(Action, verb="terrain"):
    """Say what terrain a hex holds.

    On an own board a hex is Open Ground until you do. In a battle the terrain fills the whole hex, as an overlay
    would, and the hexsides stay as they were. A building there may have `floors` and a `stairwell`, and hexes that
    are typed as one kind make one building. `factory` converts the whole building that is in the hex.
    """

    hex: Annotated[Hex, HexName("The hex")]
    kind: Annotated[str, Choice("Its terrain", (*TERRAIN, FACTORY_KIND), noun="terrain")]
    level: Annotated[int | None, Integer("The level of a unit in it, if that changes", LOWEST, HIGHEST)] = None
    floors: Annotated[int, Integer("A building's upper floors", 0, MOST_FLOORS)] = 0
    stairwell: Annotated[bool, Flag("A building has a stairwell in this hex")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        yield from building_refusals(scope.game, self.kind, self.floors, self.stairwell)

    def resolve(self, play: Play) -> None:
        if self.kind != FACTORY_KIND:
            self._fill(play, self.kind)
            return
        standing = play.game.terrain_at(self.hex)
        if not standing.roofed or self.level is not None:
            with play.quietly():
                self._fill(play, standing.name if standing.roofed else "stone-building")
        make_a_factory(play, self.hex, self.stairwell)

    def _fill(self, play: Play, kind: str) -> None:
        game, terrain = play.game, TERRAIN[kind]
        typed = game.terrain | {self.hex: kind}
        levels = game.levels if self.level is None else game.levels | {self.hex: self.level - terrain.lies}
        if kind == "open" and self.hex not in levels and not (game.boards or game.sheets):
            del typed[self.hex]  # There is no board's terrain for it to hide.
        play.set(terrain=typed, levels=levels)
        if not terrain.rubble:  # B23.743: a factory's rubble is still a part of it.
            type_building(play, self.hex, self.floors, self.stairwell, factory=self.kind == FACTORY_KIND)
        play.emit(GroundChanged(self.hex))
        ground, point = play.game.ground, game.map.point(self.hex)
        level = (
            f", at level {ground.level(point)}"
            if self.level is not None or (game.battle and ground.level(point))
            else ""
        )
        floors = f", {words}" if (words := floors_in_words(play.game, self.hex)) else ""
        play.announce(f"{self.hex} is {kind}{floors}{level}.")
        if game.battle and (terrain.narrow or "road" in kind) and not ground.roads_from(point):
            play.announce(f"Say where its road runs, with {code(f'hexside {self.hex} <hex> road')}.")


class SetHexside(Action, verb="hexside", rules="B6.31 B9.2"):
    """Say that a wall, hedge, cliff or rowhouse wall is on a hexside, or that a road or path crosses it.

    It replaces whatever was there. A bridge gives no TEM against fire that comes along its road.
    """

    hex: Annotated[Hex, HexName("One hex")]
    other: Annotated[Hex, HexName("The hex across the hexside")]
    kind: Annotated[str, Choice("What is there", tuple(HEXSIDE_KINDS), noun="hexside")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.map.adjacent(self.hex, self.other):
            yield impossible(f"{self.hex} and {self.other} share no hexside.")
        elif self.kind == "rowhouse" and not scope.game.battle:
            yield impossible("Rowhouses are for battles. On an own board their walls are yours to judge.", "B23.71")

    def resolve(self, play: Play) -> None:
        play.set(hexsides=play.game.hexsides | {hexside_name(self.hex, self.other): self.kind})
        play.emit(GroundChanged(self.hex))
        what = "No road, wall, hedge or cliff" if self.kind == "none" else f"A {self.kind.replace('-', ' ')}"
        what = "A rowhouse wall" if self.kind == "rowhouse" else what
        play.announce(f"{what} runs between {self.hex} and {self.other}.")


class Barrier(Action, verb="barrier", rules="E10.2"):
    """Mark a hexside that Infantry cannot advance across, such as a cliff.

    The two hexes are then not Accessible to each other.
    """

    hex: Annotated[Hex, HexName("One hex")]
    other: Annotated[Hex, HexName("The hex across the hexside")]
    out: Annotated[bool, Flag("Take the barrier away")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.map.adjacent(self.hex, self.other):
            yield impossible(f"{self.hex} and {self.other} share no hexside.")
        elif self.out and hexside(self.hex, self.other) not in scope.game.barriers:
            yield impossible(f"There is no barrier between {self.hex} and {self.other}.")

    def resolve(self, play: Play) -> None:
        side, barriers = {hexside(self.hex, self.other)}, play.game.barriers
        play.set(barriers=barriers - side if self.out else barriers | side)
        play.emit(GroundChanged(self.hex))
        play.announce(f"{self.hex} and {self.other} are {'' if self.out else 'not '}Accessible to each other.", "E10.2")


class Range(Question, verb="range"):
    """Count the hexes between two hexes."""

    hex: Annotated[Location, LocationName("One hex")]
    other: Annotated[Location, LocationName("The other")]
    needs_game = False

    def answer(self, scope: Scope) -> Answer:
        hexes = scope.game.map.range(self.hex.hex, self.other.hex)
        return Answer([Line(f"From {self.hex} to {self.other} the range is {bold(hexes)}.")], {"range": hexes})
