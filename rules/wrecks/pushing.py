"""D10.42: pushing a wreck out of the way."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import halves
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Number, Piece, Scope
from rules.engine.play import Play
from rules.movement.costs import Road
from rules.movement.orders import Drive, held_fast, mp_left, mp_tally, pay, too_dear
from rules.units.counters import Counter
from rules.units.figures import MissingFigure


def tracked_afv(vehicle: Counter) -> bool:
    return vehicle.armored and vehicle.figures.drive in ("tracked", "halftrack")


def tons_to_push(wreck: Counter) -> float:
    return round(0.9 * wreck.figures.weight, 9)  # so that 27.9 is enough for 31


class Push(Action, verb="push", rules="D10.42"):
    """Shove a wreck out of the way with a tracked AFV.

    It takes half the AFV's MP, and 90% of the wreck's weight. From an adjacent hex it first enters, paying as
    `move` does. The wreck goes when the MPh ends, if the AFV is still Mobile.
    """

    afv: Annotated[Counter, Piece("The AFV that pushes", ("vehicle",), own=True, rule="D10.42")]
    wreck: Annotated[Counter, Piece("The wreck", ("wreck",), rule="D10.42")]
    mp: Annotated[float | None, Number("Your own cost for the terrain it enters")] = None
    road: Road = False

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, afv, wreck = scope.game, self.afv, self.wreck
        if not tracked_afv(afv):
            what = f"a {afv.figures.drive.replace('-', ' ')}" if afv.armored else "unarmored"
            yield forbidden(f"{afv} is {what}, and only a tracked AFV can push.{self._instead(game)}", "D10.42")
        if afv.figures.weight < tons_to_push(wreck):
            yield forbidden(
                f"{afv} cannot shift {wreck}: it weighs {afv.figures.weight:g} tons and needs "
                f"{tons_to_push(wreck):g}, 90% of the {wreck.type}'s {wreck.figures.weight:g}." + self._instead(game),
                "D10.42",
            )
        yield from held_fast(game, afv, "D10.42")
        if game.terrain_at(wreck.hex) == "sunken-lane":
            yield forbidden(f"There is nowhere to push {wreck} in a sunken lane.", "D10.42", "B4.43")
        if wreck.id in afv.activity.pushing:
            yield impossible(f"{afv} has pushed {wreck} already; it goes when the MPh ends.", "D10.42")
        if OFF in (afv.hex, wreck.hex) or game.map.range(afv.hex, wreck.hex) > 1:
            yield impossible(f"{afv} must be in or next to the hex of {wreck}, {wreck.hex}.", "D10.42")
            return
        entering = 0.0
        if drive := self._drive:
            yield from drive.refusals(game, to_push=True)
            entering = drive.cost(game)
        yield from too_dear(afv, entering + afv.figures.mp / 2, mp_left(afv), "D10.42")

    def resolve(self, play: Play) -> None:
        afv, wreck, half = self.afv, self.wreck, self.afv.figures.mp / 2
        if drive := self._drive:
            play.say(f"{afv} moves to {wreck.hex}.")
            play.answer["extra"] = drive.go(play)
        afv = play.note(pay(play, afv, half), pushing=(*afv.activity.pushing, play[wreck].id))
        play.say(
            f"{afv} sets its nose against {wreck} and heaves, for {halves(half)} MP ({mp_tally(afv)}). "
            "The wreck goes when the MPh ends, if it is still Mobile.",
            "D10.42",
        )

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.phase == "MPh" and counter.side == game.side and counter.kind == "vehicle" and tracked_afv(counter):
            for hex in (counter.hex, *game.map.around(counter.hex)):
                road = hex != counter.hex and game.terrain_at(hex) == "woods-road"
                yield from (cls(counter, wreck, road=road) for wreck in game.at(hex, "wreck"))

    @property
    def _drive(self) -> Drive | None:
        return None if self.afv.hex == self.wreck.hex else Drive(self.afv, (self.wreck.hex,), self.mp, self.road)

    def _instead(self, game: Game) -> str:
        for other in game.of(self.afv.side, "vehicle"):
            with suppress(MissingFigure):
                strong = tracked_afv(other) and other.figures.weight >= tons_to_push(self.wreck)
                if strong and not other.immobile and other.hex != OFF:
                    return f" {other} in {other.hex} could."
        return ""


def clear_pushed_wrecks(play: Play) -> None:
    """At the end of the MPh."""
    pushers = [afv for afv in play.game.counters.values() if afv.activity.pushing]
    for afv in sorted(pushers, key=lambda afv: bool(afv.immobile)):
        for wreck in [play[id] for id in play[afv].activity.pushing] if afv in play else ():
            if afv.immobile:
                play.say(f"{afv} is {afv.immobile}, so {wreck} stays where it is.", "D10.42", "D.7")
            else:
                play.say(f"{wreck} is shoved clear of {wreck.hex}, and removed.", "D10.42")
                play.remove(wreck)
        if afv in play:
            play.note(afv, pushing=())
