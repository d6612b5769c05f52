"""The orders to move, and to spend MP in place."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from rules.board.layout import Hex
from rules.core.refusal import Refusal, read_number
from rules.core.text import halves
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.limits import hex_is_full
from rules.engine.options import Flag, Number, Path, Piece, Scope, Text
from rules.engine.play import Play
from rules.movement.allotment import held_fast, mp_left, mp_tally, pay, too_dear
from rules.movement.costs import Reverse, Road
from rules.movement.driving import Drive, OwnMp
from rules.movement.walking import cannot_walk, walk
from rules.setup.facing import Bypass, Tca, Vca, facing_refusals, facings
from rules.units.counters import Counter, Infantry, Unit, Vehicle, whereabouts


class TerrainMp(Text):
    def read(self, word: str, name: str, scope: Scope) -> OwnMp:
        return "all" if word.lower() == "all" else read_number(word, name, whole=False)


class Move(Action, verb="move", rules="D10.2 D2.1 D2.14"):
    """Move a vehicle or Infantry.

    A vehicle moves in its own MPh, and pays Start, the Open Ground or road rate, and the extra for wrecks,
    vehicles and smoke. For other terrain, or a hex that is not adjacent, give your own terrain total as `mp`;
    `mp:all` takes all it has and stops it. When the MPh ends it pays 1 to stop, or is marked in Motion.
    Infantry moves on trust in its own MPh and APh and in either RtPh.
    """

    id: Annotated[Unit, Piece("Who moves", own=True, rule="D10.2")]
    hex: Annotated[tuple[Hex, ...], Path("The hex, or a path: K5,K6,L6", off=True)]
    mp: Annotated[OwnMp, TerrainMp("Your own total for the terrain, or all")] = None
    road: Road = False
    bypass: Bypass = None
    reverse: Reverse = False
    motion: Annotated[bool, Flag("It will not stop when the MPh ends")] = False
    esb: Annotated[float, Number("Extra MP from an Excessive Speed Breakdown DR that it passed")] = 0
    vca: Vca = None
    tca: Tca = None

    suggested_in = ("MPh", "APh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, mover = scope.game, self.id
        yield from facing_refusals(game, mover, self.hex[-1], self.vca, self.tca)
        yield from hex_is_full(game, self.hex[-1])
        if isinstance(mover, Infantry):
            yield from cannot_walk(game, mover, self.hex)
            return
        drive = self._drive(mover)
        yield from held_fast(game, mover, "D10.2")
        yield from drive.refusals(game)
        cost = drive.cost(game)
        if self.mp == "all":  # The last hex takes whatever is left, so long as something is.
            cost = (replace(drive, path=self.hex[:-1], bypass=None).cost(game) if self.hex[1:] else 0) + 0.5
        yield from too_dear(mover, cost, mp_left(mover) + max(self.esb - mover.activity.esb, 0), "D10.2")

    def resolve(self, play: Play) -> None:
        mover = self.id
        if isinstance(mover, Infantry):
            walk(play, mover, self.hex)
            return
        play.record(mover, esb=max(self.esb, mover.activity.esb))
        if self._drive(mover).go(play):
            play.change(mover, **facings(play.game, mover, self.hex[-1], self.vca, self.tca))
            play.record(mover, stays_in_motion=self.motion, under_way=self.motion or self.mp != "all")
        play.say(mover, f"It is {whereabouts(play[mover])}, with {mp_tally(play[mover])}.", "D10.2")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Unit) and could_move(game, counter):
            for hex in game.map.around(counter.hex):
                yield cls(counter, (hex,), road=isinstance(counter, Vehicle) and game.terrain_at(hex) == "woods-road")

    def _drive(self, vehicle: Vehicle) -> Drive:
        return Drive(vehicle, self.hex, self.mp, self.road, self.bypass, self.reverse)


def could_move(game: Game, counter: Counter) -> bool:
    """Whether it is this counter's turn to move, without trying any hex."""
    if counter.side != game.side:
        return False
    if isinstance(counter, Infantry):
        return game.phase in ("MPh", "APh") and not counter.holder
    return isinstance(counter, Vehicle) and game.phase == "MPh" and not counter.immobile


class Spend(Action, verb="spend", rules="D2.1"):
    """Spend a vehicle's MP without leaving its hex.

    It is for turning, loading and the like. No Start is added.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D2.1")]
    mp: Annotated[float, Number("How many MP")]
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        yield from facing_refusals(scope.game, self.id, self.id.hex, self.vca, self.tca)
        yield from held_fast(scope.game, self.id, "D2.1")
        yield from too_dear(self.id, self.mp, mp_left(self.id))

    def resolve(self, play: Play) -> None:
        play.change(self.id, **facings(play.game, self.id, self.id.hex, self.vca, self.tca))
        vehicle = pay(play, self.id, self.mp)
        text = f"{vehicle} spends {halves(self.mp)} MP {whereabouts(vehicle)}: {mp_tally(vehicle)}."
        play.say(vehicle, text, "D2.1")
