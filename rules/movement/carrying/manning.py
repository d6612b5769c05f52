"""Who holds a weapon, or mans a Gun (A4.43, A4.44)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Self, cast

from rules.board.layout import OFF, Hex
from rules.core.modifiers import in_brackets, total
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import code, series
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.drm import RollContext, gather
from rules.engine.events import LoadLeft, Walked
from rules.engine.game import Game
from rules.engine.options import Piece, Scope
from rules.engine.play import Play
from rules.fortifications.occupancy import shelter_of
from rules.morale.rally_phase import note_action, other_action
from rules.movement.carrying.guarding import Guard
from rules.movement.drm import RECOVERY_DRM
from rules.movement.entry import arriving_with
from rules.movement.one_at_a_time import no_time_to_stop
from rules.movement.passengers import no_room
from rules.movement.portage import mf_left
from rules.units.counters import Counter, Gun, Infantry, Prisoner, Unit, Vehicle, Weapon
from rules.units.markers import PINNED_OR_NOT_IN_GOOD_ORDER, Marker
from rules.units.personnel import SMC
from rules.units.weapons import captured_in_friendly_hands

HIGHEST_RECOVERY = 5
_SWALLOWS_A_SW = ("marsh", "stream", "water")  # B16.1


class Give(Action, verb="give", rules="A4.43 A4.431 A4.44", rolls=True):
    """Hand a weapon, a Gun or prisoners to Infantry in its hex, or with no unit drop it.

    It changes hands in a RPh, or before either unit advances. One that nobody holds is picked up in a RPh, or for
    1 MF, on a dr of 5 or less; so does a SMC take one from a broken friend. In a battle a SMC may try in any phase
    for one whose holder has just been lost or has routed, and a weapon is dropped in its own MPh or APh, or in a CCPh.
    In set-up all this is free. Rolls: that dr.
    """

    weapon: Annotated[Weapon | Gun, Piece("The weapon or Gun", rule="A4.43")]
    unit: Annotated[Infantry | None, Piece("Who takes it", own=True, rule="A4.43", positional=True)] = None

    suggested_in = ("RPh",)

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        """Prisoners change hands by a command of their own."""
        if any(isinstance(each, Prisoner) for each in scope.game.called(words.get("weapon", ""))):
            renamed = {"prisoner" if name == "weapon" else name: word for name, word in words.items()}
            return cast(Self, Guard.read(renamed, scope))
        return super().read(words, scope)

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Suggests picking up each weapon or Gun that lies in the unit's hex."""
        if isinstance(counter, Infantry):
            loose = (each for each in game.stack(counter.location) if isinstance(each, Weapon | Gun))
            yield from (cls(weapon, counter) for weapon in loose if not weapon.holder)

    def orders(self, scope: Scope) -> list[Side]:
        return [(self.unit or self.weapon).side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, weapon, unit = scope.game, self.weapon, self.unit
        if isinstance(weapon, Weapon) and weapon.placement:
            yield impossible(f"{weapon} is Placed, and lies there until it goes off.", "A23.3")
        if isinstance(weapon, Gun) and weapon.tow:
            yield impossible(f"{weapon} is in tow. Whoever unhooks it will man it.", "C10.12")
            return
        if not unit:
            if not weapon.holder:
                yield impossible(f"Nobody holds {weapon}. Name the unit that picks it up.", "A4.44")
            elif game.battle and not self._is_free(game) and (holder := game.user_of(weapon)):
                yield from self._cannot_drop(game, holder)
            return
        if unit.location != weapon.location or (unit.hex == OFF and not self._is_free(game)):
            yield impossible(f"{unit} is in {unit.location}, and must be with {weapon} in {weapon.location}.", "A4.43")
        elif not self._is_free(game) and shelter_of(game, unit) != shelter_of(game, weapon):
            yield forbidden(f"A foxhole, a trench or wire parts {unit} from {weapon}.", "B26.4", "B27.13")
        if weapon.holder == unit.serial:
            yield impossible(f"{unit} has {weapon} already.")
        elif weapon.holder and weapon.side != unit.side:
            yield impossible(f"The enemy still holds {weapon}.", "A4.44")
        if weapon.uses_hip != unit.uses_hip or (weapon.hidden and weapon.side != unit.side):
            yield impossible(f"Of {unit} and {weapon}, only one is hidden. Hide or reveal both first.")
        if isinstance(weapon, Gun) and (unit.holder or game.gun_of(unit)):
            yield impossible(f"{unit} is {'aboard a vehicle' if unit.holder else 'manning a Gun'}.", "C2.1")
        giver = game.user_of(weapon)
        stays_aboard = giver and (giver.holder, giver.rider) == (unit.holder, unit.rider)
        if game.battle and isinstance(weapon, Weapon) and unit.holder and not stays_aboard:
            yield from no_room(game, game.vehicle(unit.holder), (), rider=unit.rider, besides=weapon)
        if not self._is_free(game):
            yield from busy(game, unit, "A4.44")
            yield from self._cannot_recover(game, unit) if self._recovers(game) else self._cannot_transfer(game, unit)

    def gives_away(self) -> Sequence[Counter]:
        """A weapon shares its holder's "?", so it stands for the giver. To drop one costs nothing (A12.141)."""
        return [self.unit, *([self.weapon] if self.weapon.holder else [])] if self.unit else []

    def movers(self, game: Game) -> Sequence[Infantry]:
        return (
            _stack_of(game, self.unit)
            if self.unit and game.battle and not (self.weapon.holder or self._is_free(game) or self._at_once)
            else []
        )

    def resolve(self, play: Play) -> None:
        weapon, unit = self.weapon, self.unit
        if unit and self._recovers(play.game) and not self._is_free(play.game) and not self._finds_it(play, unit):
            return
        hands_over = not (self._recovers(play.game) or self._shares_out(play.game))
        if unit and play.game.battle and unit.hex != OFF and hands_over:
            for each in filter(None, [play.game.user_of(weapon), unit]):
                note_action(play, each, "transfer")
        if weapon.holder:
            play.emit(LoadLeft(play.game.counters[weapon.holder]))
        play.change(weapon, holder=unit and unit.serial, inside=unit.inside if unit else weapon.inside)
        play.change(weapon, acquired=None)  # Acquisition goes with the crew that gained it (C6.5).
        if unit and unit.side != weapon.side:  # A21.11: it is captured, unless it is coming home.
            (play.unmark if weapon.has(Marker.CAPTURED) else play.mark)(weapon, Marker.CAPTURED)
            play.change(weapon, side=unit.side)
        if unit and isinstance(weapon, Weapon) and play.game.battle:
            _take_from_an_ally(play, weapon, unit)
        if unit and isinstance(weapon, Weapon) and weapon.portage:
            play.change(weapon, portage="set-down")
        if not unit and isinstance(weapon, Weapon) and _sinks(play.game, weapon.hex):
            play.say(weapon, f"{weapon} is dropped in the {play.game.terrain_at(weapon.hex)}, and is lost.", "A4.43")
            play.remove(weapon)
        else:
            play.say(
                [weapon, unit or weapon],
                f"{unit} has {weapon}." if unit else f"{weapon} is left in {weapon.location}.",
                "A4.43",
            )

    def _is_free(self, game: Game) -> bool:
        """Whether the order is a part of setting up, on board or off (A2.51)."""
        return game.phase == "setup" or all(arriving_with(game, each) for each in self.counters())

    @property
    def _at_once(self) -> bool:
        """Whether a SMC goes for a weapon that has just been left, which takes neither MF nor his RPh (A4.44)."""
        offered = self.unit.activity.may_recover if self.unit else ()
        return not self.weapon.holder and any(self.weapon.serial in each for each in offered)

    def _shares_out(self, game: Game) -> bool:
        """Whether the weapon passes between the halves of a squad that has just Deployed, which is free (A1.31)."""
        giver, unit = game.user_of(self.weapon), self.unit
        if not (giver and unit and game.phase == "RPh"):
            return False
        return giver.activity.other_half == unit.serial or unit.activity.other_half == giver.serial

    def _recovers(self, game: Game) -> bool:
        """Whether the order is for Recovery, which takes a dr, and not for a transfer (A4.44)."""
        holder = game.user_of(self.weapon)
        return not holder or bool(game.battle and holder.has(Marker.BROKEN) and self.unit and self.unit.type in SMC)

    def _cannot_drop(self, game: Game, holder: Infantry) -> Iterator[Refusal]:
        if holder.holder:
            yield not_built(
                "a weapon left in a vehicle",
                f"{code('give')} it to another unit, or {code('unload')} first.",
                "A4.431",
                waivable=True,
            )
        elif holder.has(Marker.BROKEN):
            if game.phase != "RtPh":
                yield forbidden(f"{holder} is broken, and drops a weapon only to rout.", "A4.43", "A10.4")
        elif game.phase != "CCPh":
            yield from game.wrong_phase(f"Outside a CCPh, {holder} drops it", holder.side, ("MPh", "APh"), "A4.43")

    def _cannot_transfer(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        weapon, giver = self.weapon, game.user_of(self.weapon)
        yield from game.wrong_phase("A weapon changes hands", None, ("RPh", "APh"), "A4.43", "A4.431")
        if not (game.battle and giver):
            if state := unit.has(Marker.BROKEN, Marker.MELEE):
                yield forbidden(f"{unit} is marked {state}.", "A4.431")
            return
        if game.phase == "APh" and (unit.side != game.side or unit.activity.advanced or giver.activity.advanced):
            yield forbidden("In an APh a weapon changes hands only between units that are yet to advance.", "A4.431")
        if bool(giver.crest) != bool(unit.crest):
            yield forbidden("No weapon passes between a Crest and the bottom of its hex.", "A4.431")
        for each in (giver, unit):
            yield from () if self._shares_out(game) else other_action(game, each, "transfer")
            if state := each.has(*PINNED_OR_NOT_IN_GOOD_ORDER):
                but = f" Only a SMC could take {weapon} from it." if each is giver and state is Marker.BROKEN else ""
                yield forbidden(f"{each} is marked {state}.{but}", "A4.431")
            if each.holder and giver.holder != unit.holder and game.vehicle(each.holder).in_motion:
                yield forbidden(f"{each} is aboard {game.counters[each.holder]}, which is in Motion.", "A4.431")
        if giver.activity.recovered_in == game.phase and weapon.serial in giver.activity.tried:
            yield forbidden(f"{giver} has picked {weapon} up in this phase, and must keep it for now.", "A4.44")

    def _no_time_to_recover(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        if game.phase != "RPh":
            late = list(game.wrong_phase(f"Outside a RPh, {unit} picks a weapon up", unit.side, ("MPh",), "A4.44"))
            yield from late
            if late and unit.type in SMC and not (self.weapon.holder or game.battle):
                text = f"If its holder has just been lost, or has routed without it, {unit} may try at once:"
                yield forbidden(f"{text} give this by {code('ruling')}.", "A4.44")
        yield from other_action(game, unit, "recover")
        if self.weapon.serial in self._tried(game, unit):
            yield forbidden(f"{unit} has tried for {self.weapon} in this phase.", "A4.44")

    def _cannot_recover(self, game: Game, unit: Infantry) -> Iterator[Refusal]:
        did, holder = unit.activity, game.user_of(self.weapon)
        yield from () if self._at_once else self._no_time_to_recover(game, unit)
        if state := unit.has(*(PINNED_OR_NOT_IN_GOOD_ORDER if game.battle else (Marker.BROKEN, Marker.MELEE))):
            yield forbidden(f"{unit} is marked {state}.", "A4.44")
        if not game.battle:
            return
        if unit.activity.bypass or unit.crest != (holder and holder.crest):
            yield forbidden(f"{unit} is not in the part of {unit.hex} where {self.weapon} lies.", "A4.44")
        if unit.holder != (holder and holder.holder):
            yield forbidden(f"{unit} must be {'on foot' if unit.holder else 'aboard'} to get {self.weapon}.", "D6.31")
        if enemies := [
            each for each in game.stack(unit.location) if isinstance(each, Unit) and _is_known_armed_enemy(each, unit)
        ]:
            yield forbidden(f"With {series(enemies)} in its hex, {unit} can pick nothing up.", "A4.44")
        if game.phase == "MPh" and not (holder or self._at_once):
            yield from no_time_to_stop(game, unit)
            left = min(mf_left(game, _stack_of(game, unit)).values())
            if left < 1 or did.move_over or unit.has(Marker.PREP_FIRE, Marker.OPPORTUNITY):
                yield forbidden(f"It takes 1 MF, and {unit} has none to spend.", "A4.44")
            elif did.assault and left < 2:
                yield forbidden(f"{unit} is Assault Moving, so it may not spend its last MF.", "A4.61")

    def _tried(self, game: Game, unit: Infantry) -> tuple[int, ...]:
        """The serials of the weapons that the unit has already tried to Recover.

        A try in the RPh does not use up that of the MPh.
        """
        return unit.activity.tried if game.phase in ("RPh", unit.activity.recovered_in) else ()

    def _finds_it(self, play: Play, unit: Infantry) -> bool:
        game = play.game
        if game.phase == "MPh" and game.battle and not (self.weapon.holder or self._at_once):
            _spend_one_mf(play, unit)
        modifiers = gather(RECOVERY_DRM, RollContext(RollKind.RECOVERY, game, [unit]))
        roll, drm = play.dice(unit)(RollKind.RECOVERY, 1), total(modifiers)
        found = roll.total + drm <= HIGHEST_RECOVERY
        luck = "" if found else " No luck."
        play.say(unit, f"{unit} goes for {self.weapon}: {roll.modified(drm)}{in_brackets(modifiers)}.{luck}", "A4.44")
        if self._at_once:
            others = (each for each in unit.activity.may_recover if self.weapon.serial not in each)
            play.record(unit, may_recover=tuple(others))
        else:
            play.record(unit, tried=(*self._tried(game, unit), self.weapon.serial), recovered_in=game.phase)
            note_action(play, unit, "recover")
        return found


def _sinks(game: Game, hex: Hex) -> bool:
    return game.battle and game.phase != "setup" and game.terrain_at(hex).name in _SWALLOWS_A_SW


def _is_known_armed_enemy(other: Unit, unit: Infantry) -> bool:
    """Whether `other` is an armed, Known enemy of the unit."""
    if other.side == unit.side or other.hidden or other.has(Marker.UNARMED, Marker.ABANDONED):
        return False
    return not isinstance(other, Vehicle) or other.figures.known.cs_kind != "passengers"


def _stack_of(game: Game, unit: Infantry) -> list[Infantry]:
    """The unit and those who are moving with it. They wait for it, and so spend the MF too."""
    together = (each for each in game.at(unit.location, Infantry) if each.activity.moving and not each.holder)
    return [each for each in together if unit.activity.moving] or [unit]


def _spend_one_mf(play: Play, unit: Infantry) -> None:
    for each in _stack_of(play.game, unit):
        did = each.activity
        play.emit(Walked(play.record(each, mf_spent=did.mf_spent + 1, mf_here=did.mf_here + 1, moving=True)))


def _take_from_an_ally(play: Play, weapon: Weapon, unit: Infantry) -> None:
    """Marks or unmarks a weapon that some of its maker's allies use as captured (A25.35, A25.56)."""
    captured = captured_in_friendly_hands(weapon, unit.nation)
    if captured:
        text = f"{unit} is not trained on {weapon}, and uses it as captured."
        play.say([play.mark(weapon, Marker.CAPTURED), unit], text, "A25.56" if weapon.nation == "french" else "A25.35")
    elif captured is not None:
        play.unmark(weapon, Marker.CAPTURED)
