"""D10.41: terrain Blazes, and the players' reports of fires."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.blazes.caught import burn_loose_weapons, warn_those_caught
from rules.blazes.flames import clear_flames, put_out_flame, set_flame
from rules.blazes.fuel import fuel
from rules.board.buildings import locations_of
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.events import CounterEvent, GroundChanged, Marked
from rules.engine.fires import MOST_FLAMES
from rules.engine.game import Game
from rules.engine.options import Flag, LocationName, Scope
from rules.engine.play import Play
from rules.units.counters import Wreck
from rules.units.markers import Marker


class Blaze(Action, verb="blaze", rules="D10.41 B25.4 B25.15"):
    """Report a terrain Blaze, which removes every wreck in its Location, or a Flame.

    In a battle I roll for both as each AFPh ends, from the next Player Turn on.
    """

    location: Annotated[Location, LocationName("The hex; K5h1 is upstairs", name="hex")]
    out: Annotated[bool, Flag("The Blaze is gone, or one Flame is")] = False
    flame: Annotated[bool, Flag("It is only a Flame")] = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, name = scope.game, str(self.location)
        if self.flame:
            yield from self._flame_refusals(game)
        elif self.out and name in game.fires.flames:
            yield impossible(f"{name} is not ablaze. To put out a Flame there, use {code(f'blaze {name} flame out')}.")
        elif self.out != (name in game.blazes):
            yield impossible(f"{name} is {'not ablaze' if self.out else 'ablaze already'}.")

    def _flame_refusals(self, game: Game) -> Iterator[Refusal]:
        name = str(self.location)
        flames = game.fires.flames.get(name, 0)
        if self.out:
            if not flames:
                yield impossible(f"There is no Flame in {name}.")
        elif name in game.blazes:
            yield impossible(f"{name} is ablaze already.")
        elif game.battle and not fuel(game, self.location.hex):
            yield impossible(f"Nothing in {name} can burn.", "B25.15")
        elif flames >= MOST_FLAMES:
            yield impossible(f"{name} is at the limit of {MOST_FLAMES} Flames.")

    def resolve(self, play: Play) -> None:
        if self.flame and self.out:
            put_out_flame(play, self.location)
            play.announce(f"A Flame in {self.location} is put out.")
        elif self.flame:
            set_flame(play, self.location)
            play.announce(
                f"A Flame springs up in {self.location}. It does no harm until it grows to a Blaze.", "B25.15"
            )
        elif self.out:
            _put_out(play, self.location)
        else:
            set_ablaze(play, self.location)


def set_ablaze(play: Play, location: Location) -> None:
    name = str(location)
    clear_flames(play, location)
    game = play.game
    play.set(blazes=game.blazes | {name})
    if game.battle and game.phase != "setup":
        play.set(fires=replace(game.fires, new_blazes=game.fires.new_blazes | {name: game.phase}))
    play.emit(GroundChanged(location.hex))
    play.announce(f"{name} is ablaze. Nothing may enter it, and no wreck lasts there.", "D10.41", "B25.4")
    warn_those_caught(play, location)
    if game.battle:
        burn_loose_weapons(play)


def _put_out(play: Play, location: Location) -> None:
    _remove_blaze(play, location)
    play.emit(GroundChanged(location.hex))
    play.announce(f"The Blaze in {location} is out.")


def _remove_blaze(play: Play, location: Location) -> None:
    name = str(location)
    fires = play.game.fires
    play.set(blazes=play.game.blazes - {name})
    if name in fires.new_blazes:
        play.set(fires=replace(fires, new_blazes={at: phase for at, phase in fires.new_blazes.items() if at != name}))


def bring_fires_down(play: Play, event: GroundChanged) -> None:
    """Takes the fires off floors that are gone. A Blaze falls to the highest floor that is left (B24.6)."""
    game = play.game
    fires = game.in_map_order(map(Location.named, (*game.blazes, *game.fires.flames)))
    for location in (each for each in fires if each.hex == event.hex and each.floor):
        top = locations_of(game.ground, event.hex)[-1]
        if location.floor <= top.floor:
            continue
        clear_flames(play, location)
        if str(location) in game.blazes:
            _remove_blaze(play, location)
            if str(top) not in play.game.blazes and fuel(game, top.hex):
                set_ablaze(play, top)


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
