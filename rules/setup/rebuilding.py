"""Changing what a building is made of or how high it is, as a special rule may, while it keeps its shape."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.board.buildings import building_hexes
from rules.board.ground import PLAIN_HOUSE
from rules.board.layout import Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import some
from rules.engine.command import Action
from rules.engine.events import GroundChanged
from rules.engine.options import Choice, HexName, Scope
from rules.engine.play import Play
from rules.setup.buildings import make_a_factory

REBUILT_AS = ("wooden-building", "stone-building", "single-story", "factory")


class Rebuild(Action, verb="rebuild", rules="B23.2 B23.3"):
    """Make a battle's building wooden, stone, single-story or a factory.

    The whole building changes, and keeps its shape. Its picture on the map stays as it is.
    """

    hex: Annotated[Hex, HexName("One of its hexes")]
    kind: Annotated[str, Choice("What it becomes", REBUILT_AS, noun="kind of building")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not (scope.game.battle and scope.game.terrain_at(self.hex).roofed):
            yield impossible(f"There is no building of a battle's in {self.hex}.", "B23.1")

    def resolve(self, play: Play) -> None:
        if self.kind == "factory":
            make_a_factory(play, self.hex, stairwell=False)
            return
        game, hexes = play.game, building_hexes(play.game.ground, self.hex)
        typed = {hex: game.buildings.get(hex, PLAIN_HOUSE) for hex in hexes}
        if self.kind == "single-story":
            typed = {hex: replace(each, floors=0, single_story=True) for hex, each in typed.items()}
        else:
            typed = {hex: replace(each, material=self.kind) for hex, each in typed.items()}
        play.set(buildings=game.buildings | typed)
        for hex in hexes:
            play.emit(GroundChanged(hex))
        play.announce(f"The building in {some(hexes)} is {self.kind.removesuffix('-building')}.", "B23.2")
