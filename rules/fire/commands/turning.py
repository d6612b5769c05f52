"""Turning instead of firing (C3.22)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.crews.readiness import busy
from rules.engine.command import Action, Command
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.fire.firer.limits import cannot_fire, mark_fired
from rules.fire.line.acquisition import after_turning
from rules.fire.line.arcs import in_turret
from rules.fire.line.traverse import ArcChange, Traverse
from rules.movement.vehicles.hd_maneuver import HullDown, LowerHexes
from rules.movement.vehicles.turning import hexspines_between
from rules.setup.facing import Tca, Vca, facing_refusals, facings
from rules.sight.discovery import step_into_view
from rules.units.counters import Crewed, Gun, Vehicle
from rules.units.markers import Marker


class Face(Action, verb="face", rules="C3.22", rolls=True):
    """Turn a vehicle, its turret or a Gun in a fire phase, without firing.

    It must still have a shot that is not Intensive Fire, and fires no more in that phase. In the PFPh it forfeits
    its move, but may still fire in the AFPh if it has not fired. In its own MPh a vehicle turns with `spend`. In
    set-up, `hull-down` is a HD Maneuver.
    Rolls: a Bog Check for each hexspine, to turn a hull in woods or a building.
    """

    id: Annotated[Crewed, Piece("The vehicle or Gun", own=True, rule="C3.22")]
    vca: Vca = None
    tca: Tca = None
    hull_down: LowerHexes = ()

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        if "hull-down" not in words:
            return cls, words
        return HullDown, {"hexes" if name == "hull-down" else name: word for name, word in words.items()}

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, firer = scope.game, self.id
        if wrong := list(facing_refusals(game, firer, firer.hex, self.vca, self.tca)):
            yield from wrong
            return
        if not (self.vca or self.tca) or (self.tca and isinstance(firer, Vehicle) and firer.figures.turret == "NT"):
            yield impossible(f"Give its new facing as {code('vca:')}, or that of a turret as {code('tca:')}.", "C3.22")
            return
        if isinstance(firer, Gun) and self.vca and self.tca:
            yield impossible(f"{firer} has one facing. Give it as {code('vca:')} alone.", "C3.2")
            return
        if game.phase == "setup":
            yield forbidden(f"In set-up it is turned with {code(f'put {game.label(firer)} {firer.hex} vca:')}.", "A3")
            return
        if game.phase == "MPh":
            yield forbidden(f"In the MPh it turns only to fire, or with {code('spend')}.", "C3.22")
            return
        yield from busy(game, firer, "C3.22") if game.work_of(firer) else ()
        turret_alone = isinstance(firer, Vehicle) and not self._traverse(game).turn.hull
        weapons = [each for each in firer.figures.weapons if in_turret(firer, each) or not turret_alone]
        each_weapon = [
            list(cannot_fire(game, firer, each, intensive=False)) for each in weapons or firer.figures.weapons
        ]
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
            traverse.make(play, "result")
            after_turning(play, firer)
        mark_fired(play, play.record(firer, turned_instead=True))
        if play.game.phase == "PFPh" and not firer.activity.shots:
            play.say(firer, f"{firer} may not move in this Player Turn, and next fires in the AFPh.", "C3.22")
        else:
            play.say(firer, f"{firer} fires no more in this Player Turn.", "C3.22")
        step_into_view(play, firer)

    def _traverse(self, game: Game) -> Traverse:
        firer = self.id
        new = replace(firer, **facings(game, firer, firer.hex, self.vca, self.tca))
        hull = int(new.vca != firer.vca)
        if firer.vca is not None and new.vca is not None:
            hull = hexspines_between(firer.vca, new.vca)
        return Traverse(game, firer, (), ArcChange(new.vca, new.tca, hull, int(new.tca != firer.tca)))


def ready_for_the_afph(play: Play) -> None:
    """Takes Prep Fire, as the MPh ends, off whatever only turned in the PFPh, for it has yet to fire (C3.22)."""
    game = play.game
    for firer in (*game.every(Vehicle, game.side), *game.every(Gun, game.side)):
        if not firer.activity.turned_instead or firer.activity.shots:
            continue
        play.unmark(play.record(firer, turned_instead=False), Marker.PREP_FIRE)
        crew = game.user_of(firer) if isinstance(firer, Gun) else None
        if crew and all(volley.used == (firer.serial,) for volley in crew.activity.volleys):
            play.unmark(play.record(crew, volleys=()), Marker.PREP_FIRE)
