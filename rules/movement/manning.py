"""Who holds a weapon, or mans a Gun (A4.43, A4.44)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import Side
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.events import LoadLeft, Walked
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.movement.portage import allotments
from rules.units.counters import Gun, Infantry, Weapon
from rules.units.markers import Marker

HIGHEST_RECOVERY = 5


class Give(Action, verb="give", rules="A4.43 A4.44", rolls=True):
    """Hand a weapon or Gun to Infantry in its hex, or with no unit drop it.

    It changes hands in a RPh or APh. One that nobody holds is picked up in a RPh, or for 1 MF, on a dr of 5 or less. In
    set-up all this is free. Rolls: that dr.
    """

    weapon: Annotated[Weapon | Gun, Piece("The weapon or Gun", rule="A4.43")]
    unit: Annotated[Infantry | None, Piece("Who takes it", own=True, rule="A4.43", positional=True)] = None

    def orders(self, scope: Scope) -> list[Side]:
        return [(self.unit or self.weapon).side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, weapon, unit = scope.game, self.weapon, self.unit
        if not unit:
            if not weapon.holder:
                yield impossible(f"Nobody holds {weapon}. Name the unit that picks it up.", "A4.44")
            return
        if unit.hex != weapon.hex or (unit.hex == OFF and game.phase != "setup"):
            yield impossible(f"{unit} is in {unit.hex}, and must be with {weapon} in {weapon.hex}.", "A4.43")
        if weapon.holder == unit.id:
            yield impossible(f"{unit} has {weapon} already.")
        elif weapon.holder and weapon.side != unit.side:
            yield impossible(f"The enemy still holds {weapon}.", "A4.44")
        if weapon.hidden != unit.hidden or (weapon.hidden and weapon.side != unit.side):
            yield impossible(f"Of {unit} and {weapon}, only one is hidden. Hide or reveal both first.")
        if isinstance(weapon, Gun) and (unit.holder or game.gun_of(unit)):
            yield impossible(f"{unit} is {'aboard a vehicle' if unit.holder else 'manning a Gun'}.", "C2.1")
        if game.phase != "setup":
            yield from self._not_now(game, unit)

    def movers(self, game: Game) -> Sequence[Infantry]:
        return _stack_of(game, self.unit) if self.unit and game.battle and not self.weapon.holder else []

    def resolve(self, play: Play) -> None:
        weapon, unit = self.weapon, self.unit
        if unit and not weapon.holder and play.game.phase != "setup" and not self._finds_it(play, unit):
            return
        if weapon.holder:
            play.emit(LoadLeft(play.game.counters[weapon.holder]))
        play.change(weapon, holder=unit and unit.id)
        if unit and unit.side != weapon.side:  # A21.11: it is captured, unless it is coming home.
            (play.unmark if weapon.has(Marker.CAPTURED) else play.mark)(weapon, Marker.CAPTURED)
            play.change(weapon, side=unit.side)
        play.say(weapon, f"{unit} has {weapon}." if unit else f"{weapon} is left in {weapon.hex}.", "A4.43")

    def _not_now(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        if self.weapon.holder:
            yield from game.wrong_phase("A weapon changes hands", None, ("RPh", "APh"), "A4.43")
        elif game.phase != "RPh":
            yield from game.wrong_phase(f"Outside a RPh, {unit} picks a weapon up", unit.side, ("MPh",), "A4.44")
        if not self.weapon.holder:
            yield from self._has_no_time(game, unit)
        if state := unit.has(Marker.BROKEN, Marker.MELEE):
            yield forbidden(f"{unit} is marked {state}.", "A4.44")
        yield from busy(game, unit, "A4.44")
        if self.weapon.serial in unit.activity.tried:
            yield forbidden(f"{unit} has tried for {self.weapon} in this Player Turn.", "A4.44")

    def _has_no_time(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        did = unit.activity
        if game.phase == "RPh" and did.rally == "tried":
            yield forbidden(f"{unit} has rallied, which is its one action in this RPh.", "A3")
        elif game.phase == "MPh" and game.battle:
            left = allotments(game, _stack_of(game, unit))[unit.serial] + did.double_time - did.mf_spent
            if left < 1 or did.move_over or unit.has(Marker.PINNED, Marker.PREP_FIRE):
                yield forbidden(f"It takes 1 MF, and {unit} has none to spend.", "A4.44")

    def _finds_it(self, play: Play, unit: Infantry) -> bool:
        if play.game.phase == "MPh" and play.game.battle:
            _spend_one_mf(play, unit)
        roll, drm = play.dice(unit)("Recovery", 1), int(Marker.CX in unit.markers)
        found = roll.total + drm <= HIGHEST_RECOVERY
        luck = "" if found else " No luck."
        play.say(unit, f"{unit} goes for {self.weapon}: {roll.modified(drm)}{' (+1 CX)' * drm}.{luck}", "A4.44")
        play.record(unit, tried=(*unit.activity.tried, self.weapon.serial))
        return found


def _stack_of(game: Game, unit: Infantry) -> list[Infantry]:
    """Those who are moving with it wait for it, and so spend the MF too."""
    return [each for each in game.at(unit.hex, Infantry) if each.activity.moving and unit.activity.moving] or [unit]


def _spend_one_mf(play: Play, unit: Infantry) -> None:
    for each in _stack_of(play.game, unit):
        did = each.activity
        play.emit(Walked(play.record(each, mf_spent=did.mf_spent + 1, mf_here=did.mf_here + 1, moving=True)))
