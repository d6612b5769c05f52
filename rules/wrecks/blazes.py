"""D10.41: terrain Blazes."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.layout import Hex
from rules.board.terrain import TERRAIN
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.options import Flag, HexName, Scope
from rules.engine.play import Play


class Blaze(Action, verb="blaze", rules="D10.41 B25.4"):
    """Report a terrain Blaze, which removes every wreck in its hex."""

    hex: Annotated[Hex, HexName("The hex")]
    out: Annotated[bool, Flag("The Blaze is gone")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.out != (self.hex in scope.game.blazes):
            yield impossible(f"{self.hex} is {'not ablaze' if self.out else 'ablaze already'}.")

    def resolve(self, play: Play) -> None:
        play.set(blazes=play.game.blazes ^ {self.hex})
        if self.out:
            play.say(f"The Blaze in {self.hex} is out.")
            return
        play.say(f"{self.hex} is ablaze. Nothing may enter it, and no wreck lasts there.", "D10.41", "B25.4")
        for counter in play.game.at(self.hex, "vehicle", "infantry", "dump"):
            if not counter.holder:
                play.say(f"{counter} is caught in it. If it cannot get out, report that with eliminate.", "B25.4")


def consume_wrecks(play: Play) -> None:
    for hex in sorted(play.game.blazes):
        for wreck in play.game.at(hex, "wreck"):
            play.remove(wreck)
            play.say(f"The Blaze in {hex} consumes the wreck of {wreck}.", "D10.41")


def remind_of_spreading(play: Play) -> None:
    """At the end of the AFPh."""
    for wreck in play.game.counters.values():
        terrain = play.game.terrain_at(wreck.hex)
        if wreck.has("burning") and not wreck.activity.set_alight and TERRAIN[terrain].burnable:
            report = code(f"blaze {wreck.hex}")
            play.say(
                f"Roll for the fire of {wreck} to spread to the {terrain}; report a Blaze with {report}.",
                "B25.14",
            )
