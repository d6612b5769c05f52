"""Reports on the ground and the weather."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.layout import Hex, hexside
from rules.board.terrain import TERRAIN
from rules.core.dates import Month, month_name
from rules.core.lines import Line
from rules.core.refusal import Refusal, impossible
from rules.core.text import bold
from rules.engine.command import Action, Answer, Question
from rules.engine.events import GroundChanged
from rules.engine.options import Choice, Date, Flag, HexName, Scope
from rules.engine.play import Play


class SetTerrain(Action, verb="terrain"):
    """Say what terrain a hex holds.

    A hex is Open Ground until you do.
    """

    hex: Annotated[Hex, HexName("The hex")]
    kind: Annotated[str, Choice("Its terrain", tuple(TERRAIN))]

    def resolve(self, play: Play) -> None:
        terrain = play.game.terrain | {self.hex: self.kind}
        play.set(terrain={hex: kind for hex, kind in terrain.items() if kind != "open"})
        play.announce(f"{self.hex} is {self.kind}.")


class SetHexside(Action, verb="hexside", rules="B6.31"):
    """Say that a road crosses a hexside.

    A bridge gives no TEM against fire that comes along its road.
    """

    hex: Annotated[Hex, HexName("One hex")]
    other: Annotated[Hex, HexName("The hex across the hexside")]
    kind: Annotated[str, Choice("What is there", ("road", "none"))]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.map.adjacent(self.hex, self.other):
            yield impossible(f"{self.hex} and {self.other} share no hexside.")

    def resolve(self, play: Play) -> None:
        side, roads = {hexside(self.hex, self.other)}, play.game.roads
        play.set(roads=roads | side if self.kind == "road" else roads - side)
        play.announce(f"{'A' if self.kind == 'road' else 'No'} road runs between {self.hex} and {self.other}.")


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
        elif self.out and not scope.game.barred(self.hex, self.other):
            yield impossible(f"There is no barrier between {self.hex} and {self.other}.")

    def resolve(self, play: Play) -> None:
        side, barriers = {hexside(self.hex, self.other)}, play.game.barriers
        play.set(barriers=barriers - side if self.out else barriers | side)
        play.emit(GroundChanged(self.hex))
        play.announce(f"{self.hex} and {self.other} are {'' if self.out else 'not '}Accessible to each other.", "E10.2")


class Wind(Action, verb="wind", rules="B25.63"):
    """Set the wind force.

    Heavy Winds blow a burning wreck's smoke away.
    """

    force: Annotated[str, Choice("How hard it blows", ("none", "breeze", "heavy"))]

    def resolve(self, play: Play) -> None:
        play.set(wind=self.force)
        if self.force == "heavy":
            play.announce(
                "Heavy Winds: smoke has no effect, and a burning wreck hinders like any other.",
                "D10.3",
                "B25.63",
            )
        else:
            play.announce("A Mild Breeze blows." if self.force == "breeze" else "The air is still.")


class SetDate(Action, verb="date"):
    """Set the scenario's month and year.

    Special ammunition and some carried weapons depend on it.
    """

    when: Annotated[Month, Date("Like 7/1943")]

    def resolve(self, play: Play) -> None:
        play.set(date=self.when)
        play.announce(f"It is {month_name(self.when)}.")


class Range(Question, verb="range"):
    """Count the hexes between two hexes."""

    hex: Annotated[Hex, HexName("One hex")]
    other: Annotated[Hex, HexName("The other")]
    needs_game = False

    def answer(self, scope: Scope) -> Answer:
        hexes = scope.game.map.range(self.hex, self.other)
        return Answer([Line(f"From {self.hex} to {self.other} the range is {bold(hexes)}.")], {"range": hexes})
