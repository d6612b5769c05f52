"""What a unit can do to a weapon in place of firing it: spike, dismantle or assemble it (A9.73, A9.8)."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import enemy_of
from rules.core.text import code
from rules.crews.harm import disable
from rules.crews.readiness import busy
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Flag, Piece, Scope
from rules.engine.play import Play
from rules.engine.telling import became, lost
from rules.fire.firer.limits import cannot_fire, mark_fired, mounted
from rules.fire.firer.usage import cannot_use, put_fire_marker, record_infantry_shot
from rules.movement.entry import arriving_with
from rules.sight.concealment import lose_concealment
from rules.units.activity import InfantryShotRecord, ShotRecord
from rules.units.counters import Counter, Crewed, Gun, Infantry, Vehicle, Weapon
from rules.units.markers import FIRE_MARKERS, MALFUNCTIONED, MOUNTS, Marker, Mount
from rules.units.weapons import has_only_an_x, is_mg, never_dismantled, portage_of


def _not_now(game: Game, counter: Counter, verb: str, rule: str) -> Iterator[Refusal]:
    """Refuses the order outside a battle, and outside the PFPh or DFPh in which the counter's side fires."""
    if not game.battle:
        yield impossible(f"On an own board, report that with {code('mark')} or {code('remove')}.", rule)
    elif counter.side == game.side:
        yield from game.wrong_phase(f"The ATTACKER may {verb} a weapon", None, ("PFPh",), rule)
    else:
        yield from game.wrong_phase(f"The DEFENDER may {verb} a weapon", None, ("DFPh",), rule)


def _cannot_handle(game: Game, weapon: Weapon | Gun, rule: str, *, repeat: bool = False) -> Iterator[Refusal]:
    """Refuses a weapon whose holder could not fire it now."""
    if not (user := game.user_of(weapon)):
        yield impossible(f"Nobody holds {weapon}.", rule, "A4.43")
        return
    yield from busy(game, weapon, rule)
    for refusal in cannot_use(game, user, [weapon.serial], repeat=repeat):
        yield forbidden(f"That counts as firing {weapon}. {refusal.text}", rule, *refusal.rules)


def _use_up(play: Play, weapon: Weapon) -> Infantry:
    """Counts the order as the weapon's fire, with all its ROF. Returns the weapon's holder."""
    user = play.game.user_of(weapon)
    assert user
    put_fire_marker(play, weapon)
    work = InfantryShotRecord(play.game.phase, (weapon.serial,), bars_smoke=False)
    record_infantry_shot(play, lose_concealment(play, user), work)
    return play[user]


def _yet_to_start(game: Game, weapon: Weapon) -> bool:
    """Whether the weapon is being set up, or has yet to enter, and so may start in either state (A2.52)."""
    return game.battle and (game.phase == "setup" or bool(arriving_with(game, weapon)))


class _Conversion(Action):
    id: Annotated[Weapon, Piece("The MG or mortar", own=True, rule="A9.8")]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, weapon = scope.game, self.id
        if _yet_to_start(game, weapon):
            return
        yield from _not_now(game, weapon, self.verb, "A9.8")
        yield from _cannot_handle(game, weapon, "A9.8")
        volleys = (volley for unit in game.every(Infantry, weapon.side) for volley in unit.activity.volleys)
        if weapon.has(*FIRE_MARKERS) or any(weapon.serial in volley.used for volley in volleys):
            yield forbidden(f"{weapon} has been used in this Player Turn, so it stays as it is.", "A9.8")


class Dismantle(_Conversion, verb="dismantle", rules="A9.8"):
    """Take a MMG, HMG or mortar apart, which halves its PP.

    In a battle it takes the weapon's fire in its side's PFPh or DFPh. `mark mmg dm` is the same order.
    """

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if self.id.has(Marker.DISMANTLED):
            yield impossible(f"{self.id} is dismantled already.", "A9.8")
        elif never_dismantled(self.id):
            yield forbidden(f"The {self.id.type} cannot be dismantled.", "A9.8")
        yield from super().refusals(scope)

    def resolve(self, play: Play) -> None:
        if _yet_to_start(play.game, self.id):
            weapon = play.mark(self.id, Marker.DISMANTLED)
            play.say(weapon, f"{weapon} starts dismantled, at {portage_of(weapon)} PP.", "A2.52")
            return
        user, weapon = _use_up(play, self.id), play.mark(self.id, Marker.DISMANTLED)
        play.say(weapon, f"{user} dismantles {weapon}, which is now {portage_of(weapon)} PP.", "A9.8")


class Assemble(_Conversion, verb="assemble", rules="A9.8"):
    """Put a dismantled MG or mortar together.

    In a battle it takes the weapon's fire in its side's PFPh or DFPh. `unmark mmg dm` is the same order.
    """

    suggested_in = ("PFPh", "DFPh")

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not self.id.has(Marker.DISMANTLED):
            yield impossible(f"{self.id} is not dismantled.", "A9.8")
        yield from super().refusals(scope)

    def resolve(self, play: Play) -> None:
        if _yet_to_start(play.game, self.id):
            weapon = play.unmark(self.id, Marker.DISMANTLED)
            play.say(weapon, f"{weapon} starts assembled.", "A2.52")
            return
        user, weapon = _use_up(play, self.id), play.unmark(self.id, Marker.DISMANTLED)
        play.say(weapon, f"{user} assembles {weapon}, which can fire from the next Player Turn.", "A9.8")

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if game.battle and isinstance(counter, Weapon) and counter.hex != OFF and counter.has(Marker.DISMANTLED):
            yield cls(counter)


class Spike(Action, verb="spike", rules="A9.73"):
    """Destroy one of your own weapons, or make it malfunction, in place of firing it.

    In a battle it takes the weapon's fire in its side's PFPh or DFPh. A vehicle that destroys its MA is Recalled.
    """

    id: Annotated[Weapon | Crewed, Piece("The SW, Gun or vehicle", own=True, rule="A9.73")]
    malfunction: Annotated[bool, Flag("It only malfunctions, so it can be repaired")] = False
    weapon: Annotated[Mount, Choice("Which of a vehicle's weapons; the MA by default", MOUNTS)] = "ma"

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, counter = scope.game, self.id
        if refusals := list(_not_now(game, counter, "spike", "A9.73")):
            yield from refusals
        else:
            yield from self._sw_refusals(game, counter) if isinstance(counter, Weapon) else self._mounted(game, counter)

    def _sw_refusals(self, game: Game, weapon: Weapon) -> Iterator[Refusal]:
        if self.weapon != "ma":
            yield impossible(f"{weapon} is a SW, and has no {self.weapon.upper()}.", "A9.73")
        if self.malfunction and weapon.has(Marker.MALFUNCTIONED):
            yield impossible(f"{weapon} has malfunctioned already.", "A9.73")
        if self.malfunction and has_only_an_x(weapon):
            yield impossible(f"{weapon} has no malfunctioned side, so it can only be destroyed.", "A9.73", "A9.7")
        # A MG that has First Fired could fire again only at an enemy in or next to its hex (A8.4).
        repeat = bool(weapon.has(Marker.FIRST_FIRE)) and is_mg(weapon) and _enemy_is_adjacent(game, weapon)
        if (marker := weapon.has(*FIRE_MARKERS)) and not repeat:
            yield forbidden(f"{weapon} is marked {marker}, and only a weapon that could fire is spiked.", "A9.73")
        yield from _cannot_handle(game, weapon, "A9.73", repeat=repeat)

    def _mounted(self, game: Game, firer: Crewed) -> Iterator[Refusal]:
        mount = mounted(firer, self.weapon)
        if (fault := firer.fault(mount)) and (self.malfunction or fault == "disabled"):
            yield impossible(f"The {mount.upper()} of {firer} is {fault} already.", "A9.73")
        elif isinstance(firer, Gun) and not game.user_of(firer):
            yield impossible(f"Nobody mans {firer}.", "A9.73")
        else:
            working = replace(firer, markers=firer.markers - {MALFUNCTIONED[mount]})
            for refusal in cannot_fire(game, working, mount, intensive=False):
                yield forbidden(f"Only a weapon that could fire is spiked. {refusal.text}", "A9.73", *refusal.rules)
        if isinstance(firer, Vehicle):
            firer.figures.need("pp", "cs_kind")

    def resolve(self, play: Play) -> None:
        counter = self.id
        if not isinstance(counter, Weapon):
            self._spike_mounted(play, play[counter])
        elif self.malfunction:
            user, outcome = _use_up(play, counter), became(counter, "malfunctioned")
            play.say(
                play.mark(counter, Marker.MALFUNCTIONED), f"{user} jams {play[counter]}.", "A9.73", outcome=outcome
            )
        else:
            user = _use_up(play, counter)
            play.say(user, f"{user} destroys {play[counter]}.", "A9.73", outcome=lost(counter, "destroyed"))
            play.remove(counter)

    def _spike_mounted(self, play: Play, firer: Crewed) -> None:
        mount = mounted(firer, self.weapon)
        mark_fired(play, firer)
        play.record(firer, shots=(*firer.activity.shots, ShotRecord(mount, play.game.phase)))
        name = "it" if isinstance(firer, Gun) else f"its {mount.upper()}"
        if self.malfunction:
            play.mark(firer, MALFUNCTIONED[mount])
            outcome = became(firer, "malfunctioned", mount)
            play.say(firer, f"The crew of {firer} jams {name}.", "A9.73", outcome=outcome)
        else:
            outcome = became(firer, "disabled", mount)
            play.say(firer, f"The crew of {firer} destroys {name}.", "A9.73", outcome=outcome)
            disable(play, firer, mount)


def _enemy_is_adjacent(game: Game, counter: Counter) -> bool:
    hexes = (counter.hex, *game.map.around(counter.hex))
    return any(hex in game.live_targets[enemy_of(counter.side)] for hex in hexes)
