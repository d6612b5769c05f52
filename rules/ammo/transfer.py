"""E10.4: moving a supply to another vehicle, or onto the ground."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.ammo.benefit import out_of_reach
from rules.ammo.clock import begin, cannot_begin
from rules.ammo.supply import Ssr, cannot_carry, run_out
from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.engine.work import Work
from rules.movement.passengers import get_out
from rules.units.counters import Counter, Dump, Supply, Vehicle
from rules.units.markers import Marker
from rules.units.records import AmmoSupply
from rules.wrecks.creation import write_off


def _is_immobile(supply: Supply) -> bool:
    return isinstance(supply, Dump) or bool(supply.immobile)


class Transfer(Action, verb="transfer", rules="E10.4 E10.11"):
    """Begin to move an Immobile Ammo Vehicle's load, or a dump, onto another vehicle.

    It takes four Game Turns, and is broken off as Replenishment is. An Immobilized source then becomes a wreck.
    """

    from_: Annotated[Supply, Piece("The Immobile Ammo Vehicle or dump", own=True, rule="E10.4")]
    to: Annotated[Vehicle, Piece("The vehicle that takes it", own=True, rule="E10.4")]
    ssr: Ssr = False

    suggested_in = ("RPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, source, to = scope.game, self.from_, self.to
        if not source.supply:
            yield impossible(f"{source} carries no Ammo Supply.", "E10.4", "E10.12")
            return
        if not _is_immobile(source):
            text = f"{source} is Mobile, so its load stays aboard, unless you {code('offload')} it as a dump."
            yield forbidden(text, "E10.4", "E10.12")
        if to.side != source.side:
            yield impossible(f"{to} is an enemy vehicle.", "E10.4")
        yield from cannot_carry(game, to, source.supply.gun, self.ssr, "E10.4")
        yield from out_of_reach(game, to, source, "E10.4")
        yield from cannot_begin(game, "transfer", source, to)

    def resolve(self, play: Play) -> None:
        begin(play, "transfer", self.from_, self.to)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Supply) and counter.supply and _is_immobile(counter):
            for hex in (counter.hex, *game.map.around(counter.hex)):
                yield from (cls(counter, other) for other in game.in_hex(hex, Vehicle) if other.figures.known.pp)


class Offload(Action, verb="offload", rules="E10.4 E10.6"):
    """Begin to unload an Ammo Vehicle into a dump in its hex.

    It takes four Game Turns, and is broken off as Replenishment is. The dump is `<id>-dump`.
    """

    vehicle: Annotated[Vehicle, Piece("The Ammo Vehicle", own=True, rule="E10.4")]

    suggested_in = ("RPh",)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not self.vehicle.supply:
            yield impossible(f"{self.vehicle} carries no Ammo Supply.", "E10.4", "E10.12")
        if self.vehicle.hex == OFF:
            yield forbidden(f"{self.vehicle} is off board.", "E10.4")
        yield from cannot_begin(scope.game, "offload", self.vehicle)

    def resolve(self, play: Play) -> None:
        begin(play, "offload", self.vehicle)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Vehicle) and counter.supply and counter.has(Marker.IMMOBILIZED):
            yield cls(counter)


def finish_moving(play: Play, work: Work) -> None:
    source = play.game.supply(work.supply)
    assert source.supply, "work stops when its supply is gone"
    load = AmmoSupply(source.supply.gun)
    if work.vehicle:
        heir = play.change(play.game.vehicle(work.vehicle), supply=load)
        for passenger in play.game.passengers(heir):
            get_out(play, passenger, heir)
        play.say(heir, f"The last crate is across: {heir} is the Ammo Vehicle now, with 0 PP.", "E10.4", "E10.12")
    else:
        name = "dump#" if play[source].concealed else f"{source.name}-dump"  # A dump is never concealed.
        dump = play.spawn(source, Dump, name, type="Ammo Dump", supply=load)
        play.say(dump, f"The last crate is down: {dump} is an Ammo Dump in {dump.hex}.", "E10.4", "E10.6")
    run_out(play, source)
    play.say(source, f"{source} is empty, and gone." if isinstance(source, Dump) else f"{source} is empty.", "E10.4")
    if isinstance(source, Vehicle) and source.has(Marker.IMMOBILIZED):
        write_off(play, source, "E10.4")
