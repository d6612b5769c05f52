"""D10.41: terrain Blazes, and the players' reports of fires."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.blazes.caught import burn_loose_weapons, warn_those_caught
from rules.blazes.flames import clear_flames, put_out_flame, set_flame
from rules.blazes.fuel import fuel
from rules.board.layout import Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.events import CounterEvent, GroundChanged, Marked
from rules.engine.fires import MOST_FLAMES
from rules.engine.game import Game
from rules.engine.options import Flag, HexName, Scope
from rules.engine.play import Play
from rules.units.counters import Wreck
from rules.units.markers import Marker


class Blaze(Action, verb="blaze", rules="D10.41 B25.4 B25.15"):
    """Report a terrain Blaze, which removes every wreck in its hex, or a Flame.

    In a battle I roll for both as each AFPh ends, from the next Player Turn on.
    """

    hex: Annotated[Hex, HexName("The hex")]
    out: Annotated[bool, Flag("The Blaze is gone, or one Flame is")] = False
    flame: Annotated[bool, Flag("It is only a Flame")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, hex = scope.game, self.hex
        if self.flame:
            yield from self._flame_refusals(game)
        elif self.out and hex in game.fires.flames:
            yield impossible(f"{hex} is not ablaze. To put out a Flame there, use {code(f'blaze {hex} flame out')}.")
        elif self.out != (hex in game.blazes):
            yield impossible(f"{hex} is {'not ablaze' if self.out else 'ablaze already'}.")

    def _flame_refusals(self, game: Game) -> Iterator[Refusal]:
        hex, flames = self.hex, game.fires.flames.get(self.hex, 0)
        if self.out:
            if not flames:
                yield impossible(f"There is no Flame in {hex}.")
        elif hex in game.blazes:
            yield impossible(f"{hex} is ablaze already.")
        elif game.battle and not fuel(game, hex):
            yield impossible(f"Nothing in {hex} can burn.", "B25.15")
        elif flames >= MOST_FLAMES:
            yield impossible(f"{hex} is at the limit of {MOST_FLAMES} Flames.")

    def resolve(self, play: Play) -> None:
        if self.flame and self.out:
            put_out_flame(play, self.hex)
            play.announce(f"A Flame in {self.hex} is put out.")
        elif self.flame:
            set_flame(play, self.hex)
            play.announce(f"A Flame springs up in {self.hex}. It does no harm until it grows to a Blaze.", "B25.15")
        elif self.out:
            _put_out(play, self.hex)
        else:
            set_ablaze(play, self.hex)


def set_ablaze(play: Play, hex: Hex) -> None:
    clear_flames(play, hex)
    game = play.game
    play.set(blazes=game.blazes | {hex})
    if game.battle and game.phase != "setup":
        play.set(fires=replace(game.fires, new_blazes=game.fires.new_blazes | {hex: game.phase}))
    play.emit(GroundChanged(hex))
    play.announce(f"{hex} is ablaze. Nothing may enter it, and no wreck lasts there.", "D10.41", "B25.4")
    warn_those_caught(play, hex)
    if game.battle:
        burn_loose_weapons(play)


def _put_out(play: Play, hex: Hex) -> None:
    fires = play.game.fires
    play.set(blazes=play.game.blazes - {hex})
    if hex in fires.new_blazes:
        play.set(fires=replace(fires, new_blazes={at: phase for at, phase in fires.new_blazes.items() if at != hex}))
    play.emit(GroundChanged(hex))
    play.announce(f"The Blaze in {hex} is out.")


def consume_wrecks(play: Play, event: CounterEvent | GroundChanged) -> None:
    hex = event.hex if isinstance(event, GroundChanged) else event.counter.hex
    if hex in play.game.blazes:
        for wreck in play.game.in_hex(hex, Wreck):
            play.remove(wreck)
            play.say(wreck, f"The Blaze in {hex} consumes the wreck of {wreck}.", "D10.41")


def note_new_fire(play: Play, event: Marked) -> None:
    """Records a wreck's fire as new, so that it rolls only from the next Player Turn (B25.6).

    A fire from set-up is not new.
    """
    wreck = play.get(event.counter)
    if event.marker is Marker.BURNING and isinstance(wreck, Wreck) and play.game.battle:
        play.record(wreck, set_alight=play.game.phase != "setup")
