"""The order to limber or unlimber a Gun (C10.2)."""

from collections.abc import Iterator
from typing import Annotated, Self

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.options import Flag, Piece, Scope
from rules.engine.play import Play
from rules.movement.carrying.gun_crews import cannot_serve, has_fired, only_in_a_battle
from rules.setup.facing import Vca, facing_refusals, facings
from rules.units.counters import Counter, Gun, Vehicle
from rules.units.markers import Marker


class Limber(Action, verb="limber", rules="C10.2 C10.21 C10.22 C10.23"):
    """Limber a Gun that is not QSU, so that it can be hooked up or pushed; or with `off` unlimber it.

    Its crew does that in a fire phase in which it could have fired the Gun, and may turn it too. Neither fires in
    that Player Turn, and after unlimbering both are TI. It is free in set-up.
    """

    gun: Annotated[Gun, Piece("The Gun", own=True, rule="C10.21")]
    off: Annotated[bool, Flag("Unlimber it")] = False
    vca: Vca = None

    suggested_in = ("PFPh", "DFPh", "AFPh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, gun = scope.game, self.gun
        yield from facing_refusals(game, gun, gun.hex, self.vca)
        if not game.battle:
            yield from only_in_a_battle(game, "limbering")
        elif self.off != bool(gun.has(Marker.LIMBERED)):
            yield impossible(f"{gun} is {'not limbered' if self.off else 'limbered already'}.", "C10.21")
        elif not self.off and gun.figures.qsu:
            yield impossible(f"{gun} is QSU, so it is hooked up or pushed as it is.", "C10.23")
        elif gun.tow:
            yield impossible(f"{gun} is in tow: {code(f'unhook {game.label(gun)}')} first.", "C10.21")
        elif not self._is_free(game):
            yield from self._not_now(game)

    def _is_free(self, game: Game) -> bool:
        return game.phase == "setup" or self.gun.hex == OFF

    def _not_now(self, game: Game) -> Iterator[Refusal]:
        gun, crew = self.gun, game.user_of(self.gun)
        what = f"{gun} is limbered or unlimbered"
        yield from game.wrong_phase(what, None, ("PFPh", "AFPh") if gun.side == game.side else ("DFPh",), "C10.21")
        yield from cannot_serve(gun, crew)
        yield from busy(game, crew or gun, "C10.21")
        if gun.figures.known.no_movement:
            yield forbidden(f"{gun} is NM or RFNM, so it stays as it began.", "C10.25", "C10.26")
        if has_fired(gun) or (crew and has_fired(crew)):
            yield forbidden(f"{gun} or its crew has fired in this Player Turn.", "C10.21")
        elif gun.activity.departures or (crew and crew.activity.limbered):
            yield forbidden(f"{gun} has been moved or limbered in this Player Turn.", "C10.21", "C2.8")

    def resolve(self, play: Play) -> None:
        game, gun, crew = play.game, self.gun, play.game.user_of(self.gun)
        (play.unmark if self.off else play.mark)(gun, Marker.LIMBERED)
        play.change(gun, acquired=None, sighted=None, **facings(game, gun, gun.hex, self.vca, None))
        text = f"{gun} is {'unlimbered' if self.off else 'limbered'}."
        if crew and not self._is_free(game):
            play.record(crew, limbered=True)
            for each in (gun, crew) if self.off else ():
                play.mark(each, Marker.TI)
            text += f" It and {crew} {'are TI' if self.off else 'do not fire'} for the rest of this Player Turn."
        play.say(gun, text, "C10.22" if self.off else "C10.21")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests unlimbering, and limbering where a vehicle that could tow is at hand."""
        if isinstance(counter, Gun) and game.battle and counter.hex != OFF:
            near = (each for each in game.at(counter.location, Vehicle) if each.side == counter.side)
            if counter.has(Marker.LIMBERED) or any(each.figures.known.tow for each in near):
                yield cls(counter, off=bool(counter.has(Marker.LIMBERED)))


class Unlimber(Command, verb="unlimber", rules="C10.21 C10.22"):
    """Unlimber a Gun, so that it can fire from the next Player Turn. It is `limber <gun> off`."""

    gun: Annotated[Gun, Piece("The Gun", own=True, rule="C10.21")]
    vca: Vca = None

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        return Limber, words | {"off": "yes"}
