"""D10.41: terrain Blazes."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.layout import Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.events import Event, GroundChanged
from rules.engine.options import Flag, HexName, Scope
from rules.engine.play import Play
from rules.setup.weather import FIRE_DRM
from rules.units.counters import Dump, Unit, Wreck, holder_of
from rules.units.markers import Marker


class Blaze(Action, verb="blaze", rules="D10.41 B25.4"):
    """Report a terrain Blaze, which removes every wreck in its hex."""

    hex: Annotated[Hex, HexName("The hex")]
    out: Annotated[bool, Flag("The Blaze is gone")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.out != (self.hex in scope.game.blazes):
            yield impossible(f"{self.hex} is {'not ablaze' if self.out else 'ablaze already'}.")

    def resolve(self, play: Play) -> None:
        play.set(blazes=play.game.blazes ^ {self.hex})
        play.emit(GroundChanged(self.hex))
        if self.out:
            play.announce(f"The Blaze in {self.hex} is out.")
            return
        play.announce(f"{self.hex} is ablaze. Nothing may enter it, and no wreck lasts there.", "D10.41", "B25.4")
        for each in play.game.stack(self.hex):
            if isinstance(each, Unit | Dump) and not holder_of(each):
                play.say(each, f"{each} is caught in it. If it cannot get out, report that with eliminate.", "B25.4")


def consume_wrecks(play: Play, event: Event) -> None:
    hex = event.hex if isinstance(event, GroundChanged) else event.counter.hex
    for wreck in play.game.at(hex, Wreck) if hex in play.game.blazes else ():
        play.remove(wreck)
        play.say(wreck, f"The Blaze in {hex} consumes the wreck of {wreck}.", "D10.41")


def remind_of_spreading(play: Play) -> None:
    """B25.14: at the end of the AFPh a burning wreck may set a Flame, which may later grow to a Blaze."""
    for wreck in play.game.every(Wreck):
        terrain = play.game.terrain_at(wreck.hex)
        bare_field = play.game.battle and terrain.name == "grain" and not play.game.ground.season.grain_stands
        burnable = terrain.spread and not bare_field
        if not wreck.has(Marker.BURNING) or wreck.activity.set_alight or not burnable:
            continue
        if play.game.wind == "heavy":
            flame = f"In Heavy Winds the fire of {wreck} sets a Flame in the {terrain}, with no roll."
        else:
            needs = (terrain.spread or 0) - (0 if terrain.building else FIRE_DRM[play.game.conditions])  # B25.5
            flame = f"Roll for the fire of {wreck} to set a Flame in the {terrain}, on a DR of {needs} or more."
        later = f"If a Flame there grows to a Blaze in a later AFPh, report {code(f'blaze {wreck.hex}')}."
        play.say(wreck, f"{flame} {later}", "B25.14")
