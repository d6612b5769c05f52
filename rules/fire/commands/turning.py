"""Turning instead of firing (C3.22)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.fire.firer.limits import cannot_fire, mark_fired
from rules.fire.line.acquisition import after_turning
from rules.fire.line.arcs import Traverse, Turn
from rules.setup.facing import Tca, Vca, facing_refusals, facings
from rules.sight.discovery import step_into_view
from rules.units.counters import Crewed, Vehicle


class Face(Action, verb="face", rules="C3.22", rolls=True):
    """Turn a vehicle, its turret or a Gun in a fire phase, without firing.

    It must still have a shot that is not Intensive Fire, and fires no more afterwards. In the PFPh that forfeits
    its move. In its own MPh a vehicle turns with `spend`. Rolls: a Bog Check, to turn a hull in woods or a building.
    """

    id: Annotated[Crewed, Piece("The vehicle or Gun", own=True, rule="C3.22")]
    vca: Vca = None
    tca: Tca = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, firer = scope.game, self.id
        if wrong := list(facing_refusals(game, firer, firer.hex, self.vca, self.tca)):
            yield from wrong
            return
        if not (self.vca or self.tca) or (self.tca and isinstance(firer, Vehicle) and firer.figures.turret == "NT"):
            yield impossible(f"Give its new facing as {code('vca:')}, or that of a turret as {code('tca:')}.", "C3.22")
            return
        if game.phase == "MPh":
            yield forbidden(f"In the MPh it turns only to fire, or with {code('spend')}.", "C3.22")
            return
        each_weapon = [list(cannot_fire(game, firer, weapon, intensive=False)) for weapon in firer.figures.weapons]
        if all(each_weapon):
            yield from (
                each_weapon[0]
                if each_weapon
                else [forbidden(f"{firer} is unarmed, and turns only in its MPh.", "C3.22")]
            )
        if not self._traverse(game).turns:
            yield impossible(f"{firer} faces that way already.", "C3.22")
        yield from self._traverse(game).refusals()

    def resolve(self, play: Play) -> None:
        firer, traverse = self.id, self._traverse(play.game)
        if traverse.gets_round(play):
            traverse.make(play)
            after_turning(play, firer)
        mark_fired(play, play.record(firer, turned_instead=True))
        play.say(firer, f"{firer} fires no more in this Player Turn.", "C3.22")
        step_into_view(play, firer)

    def _traverse(self, game: Game) -> Traverse:
        firer = self.id
        new = replace(firer, **facings(game, firer, firer.hex, self.vca, self.tca))
        return Traverse(game, firer, (), Turn(new.vca, new.tca, int(new.vca != firer.vca), int(new.tca != firer.tca)))
