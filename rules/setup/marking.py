"""Markers: how players report what other rules did."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from rules.concealment.by_hand import appears, cannot_be_marked_concealed
from rules.core.refusal import Refusal, forbidden, impossible, not_built
from rules.core.sides import Side
from rules.core.text import code, fold
from rules.crews.harm import disable, immobilize, need_stun_figures, recall, stun
from rules.crews.hatches import Button, Expose
from rules.engine.command import COMMANDS, Action, Command
from rules.engine.events import SupplyGone
from rules.engine.game import Game
from rules.engine.options import MarkerName, Piece, Scope
from rules.engine.play import Play
from rules.morale.prisoners import cannot_be_marked
from rules.sight.wall_advantage import cannot_claim, cannot_give_up, claim_the_wall, faces_an_enemy
from rules.units.counters import (
    Armed,
    Counter,
    Gun,
    Infantry,
    Prisoner,
    Unit,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    holder_of,
)
from rules.units.figures import TO_BE_WRECKED
from rules.units.markers import DISABLED, FIRE_MARKERS, MALFUNCTIONED, MOUNT_OF, Marker
from rules.units.weapons import never_dismantled

# In play only the bot places these markers. Each has the command that does, and its rules.
_KEPT_BY_THE_BOT = {
    Marker.CE: ("expose or button", "D5.33"),
    Marker.ABANDONED: ("abandon", "D5.4"),
    Marker.PREP_FIRE: ("fire", "D.3 A3"),
    Marker.FIRST_FIRE: ("fire", "A3"),
    Marker.FINAL_FIRE: ("fire", "A3"),
    Marker.BOUNDING_FIRE: ("fire", "A3"),
    Marker.BURNING: ("eliminate with burn", "D10.1"),
    Marker.SCROUNGED: ("scrounge", "D10.5"),
    Marker.GREEN: ("scrounge", "D10.5 A20.552"),
    Marker.DISMANTLED: ("scrounge", "D10.52 A9.8"),
    Marker.CAPTURED: ("scrounge", "D10.52 A21.11"),
}


def _means_bu(words: dict[str, str]) -> bool:
    return fold(words.get("marker", "")) in ("bu", "buttonedup")


class _Marking(Action):
    id: Annotated[Counter, Piece("The counter")]
    marker: Annotated[Marker, MarkerName("The marker")]

    with_dm: ClassVar[str]  # In a battle, the command stands for the order with this verb if it says a weapon's `dm`.

    suggested_in = ("RPh", "MPh", "APh")

    def orders(self, scope: Scope) -> list[Side]:
        his_choice = self.marker in (Marker.HIDDEN, Marker.CONCEALED, Marker.QUIET, Marker.WALL_ADVANTAGE)
        return [self.id.side] if his_choice or self._as_an_order(scope) else []

    def _as_an_order(self, scope: Scope) -> Action | None:
        """The order to dismantle or assemble a weapon, if that is what the command means (A9.8)."""
        game = scope.game
        if not (
            game.battle and game.phase != "setup" and self.id.kind == "weapon" and self._marker is Marker.DISMANTLED
        ):
            return None
        order = COMMANDS[self.with_dm].read({"id": game.label(self.id)}, scope)
        assert isinstance(order, Action)
        return order

    @property
    def _marker(self) -> Marker:
        """The marker that is meant. Where a MG is the MA, the marker goes by the MG's name."""
        if self.marker is Marker.MALFUNCTIONED and isinstance(self.id, Gun):
            return Marker.MA_MALFUNCTIONED
        for faults in (MALFUNCTIONED, DISABLED):
            if self.marker is faults["ma"] and isinstance(self.id, VehicleOrWreck):
                return faults[self.id.figures.ma]
        return self.marker.meant_for(self.id.kind)

    def _not_by_hand(self, game: Game) -> Iterator[Refusal]:
        marker = self._marker
        the_players = (marker is Marker.CAPTURED and isinstance(self.id, Armed)) or (
            marker in FIRE_MARKERS and isinstance(self.id, Infantry)
        )
        if marker not in _KEPT_BY_THE_BOT or game.phase == "setup" or the_players:
            return
        command, rules = _KEPT_BY_THE_BOT[marker]
        if marker is Marker.DISMANTLED:
            instead = f"It takes the weapon's fire in a PFPh or DFPh. Give this order by {code('ruling')}."
            yield not_built(
                "dismantling or assembling a weapon on an own board", instead, *rules.split(), waivable=True
            )
        else:
            yield forbidden(f"In play I keep the {marker} marker myself; use {command}.", *rules.split())


class Mark(_Marking, verb="mark"):
    """Report what another rule did to a counter.

    I apply what follows from it under D10 and E10. In play, the markers that I keep myself are refused.
    `mark <id> wall-advantage` claims Wall Advantage, for a unit that has other cover too.
    """

    with_dm = "dismantle"

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if isinstance(counter, Unit) and not counter.has(Marker.WALL_ADVANTAGE) and faces_an_enemy(game, counter):
            yield cls(counter, Marker.WALL_ADVANTAGE)

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        return (Button, {"id": words.get("id", "")}) if _means_bu(words) else (cls, words)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter, marker = self.id, self.marker
        if order := self._as_an_order(scope):
            yield from order.refusals(scope)
            return
        if marker is Marker.AMMO_SUPPLY:
            yield impossible(f"An Ammo Vehicle is made with {code('supply')}.", "E10.12", "E10.1")
            return
        yield from self._not_by_hand(scope.game)
        if counter.kind not in self._marker.bearers:
            rules = _KEPT_BY_THE_BOT[self._marker][1].split() if self._marker in _KEPT_BY_THE_BOT else ()
            yield impossible(f"The {marker} marker does not go on {counter}, which is {counter.noun}.", *rules)
        elif self._marker is Marker.DISMANTLED and isinstance(counter, Weapon):
            if scope.game.battle and never_dismantled(counter):
                yield forbidden(f"The {counter.type} cannot be dismantled.", "A9.8")
        elif isinstance(counter, Prisoner) or marker is Marker.PRISONER:
            yield from cannot_be_marked(scope.game, counter, marker)
        elif marker is Marker.WALL_ADVANTAGE and isinstance(counter, Unit):
            yield from cannot_claim(scope.game, counter)
        elif marker is Marker.HEROIC and counter.type != "leader":
            yield impossible(f"Only a leader turns heroic. For a hero, use {code('place hero')}.", "A15.21")
        elif marker is Marker.CONCEALED:
            yield from cannot_be_marked_concealed(scope.game, counter)
        elif marker is Marker.QUIET and not counter.hidden:
            yield impossible(f'{counter} is Known, and only a unit under a "?" can pose as a dummy.', "A12.14")
        elif marker is Marker.HIDDEN:
            yield from self._cannot_hide(scope.game)
        elif isinstance(counter, VehicleOrWreck) and marker in MOUNT_OF and scope.game.phase != "setup":
            if (weapon := MOUNT_OF[self._marker]) not in counter.figures.weapons:
                yield forbidden(f"{counter} has no {weapon.upper()}.", "D3.7")
        elif isinstance(counter, Vehicle):
            yield from self._not_on(counter)

    def resolve(self, play: Play) -> None:
        counter, marker = self.id, self._marker
        if order := self._as_an_order(play.scope):
            order.resolve(play)
        elif isinstance(counter, Vehicle) and marker is Marker.STUNNED:
            stun(play, counter)
        elif marker in counter.all_markers:
            play.say(counter, f"{counter} is marked {marker} already.")
        elif isinstance(counter, Unit) and marker is Marker.WALL_ADVANTAGE:
            claim_the_wall(play, counter)
        elif isinstance(counter, Vehicle) and marker is Marker.RECALLED:
            recall(play, counter, "is called away")
        else:
            otherwise = appears(play.conceal(play.game.holder_or_self(counter))) if marker is Marker.CONCEALED else ""
            play.say(counter, f"{counter} is marked {marker}.", otherwise=otherwise)
            self._place(play, counter, marker)

    def _cannot_hide(self, game: Game) -> Iterator[Refusal]:
        if (holder := holder_of(self.id)) and not isinstance(self.id, Gun):
            yield impossible(f"{self.id} is hidden only along with {game.counters[holder]}.")
        if game.battle and game.phase != "setup" and not self.id.uses_hip:
            yield forbidden(
                "In a battle a counter is hidden in set-up or as it is placed, and never later.", "A12.31", "A12.14"
            )
        if self.id.has(Marker.BURNING):
            yield impossible(f"{self.id} is burning, and its smoke cannot be hidden.", "D10.3", "B25.2")

    def _not_on(self, vehicle: Vehicle) -> Iterator[Refusal]:
        if self.marker is Marker.MOTION and vehicle.immobile:
            yield impossible(f"{vehicle} is {vehicle.immobile}, so it cannot be in Motion.", "D2.4", "D.7")
        elif self.marker is Marker.LOW_AMMO and not vehicle.circled_b:
            yield forbidden(f"{vehicle} has no circled B#, so it never has Low Ammo.", "D3.71")
        elif self.marker is Marker.IMMOBILIZED:
            vehicle.figures.need(*TO_BE_WRECKED)
        elif self.marker is Marker.STUNNED:
            need_stun_figures(vehicle)

    def _place(self, play: Play, counter: Counter, marker: Marker) -> None:
        if marker is Marker.HIDDEN:
            play.hide(play.game.holder_or_self(counter))  # A Gun hides with its crew.
        elif isinstance(counter, Armed) and marker in DISABLED.values():
            disable(play, counter, MOUNT_OF[marker])
        elif isinstance(counter, Vehicle) and marker is Marker.IMMOBILIZED:
            immobilize(play, counter)
        elif marker is not Marker.CONCEALED:
            play.mark(counter, marker)
        if isinstance(counter, Vehicle) and marker is Marker.MOTION and counter.activity.under_way:
            play.record(counter, stays_in_motion=True)


class Unmark(_Marking, verb="unmark"):
    """Report that a marker has come off a counter.

    `unmark <id> hidden` or `concealed` reveals it, and `unmark <id> abandoned` reports a new crew.
    """

    with_dm = "assemble"

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        if counter.has(Marker.WALL_ADVANTAGE):
            yield cls(counter, Marker.WALL_ADVANTAGE)

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        return (Expose, {"id": words.get("id", "")}) if _means_bu(words) else (cls, words)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        counter = self.id
        if order := self._as_an_order(scope):
            yield from order.refusals(scope)
            return
        if self.marker is not Marker.ABANDONED:
            yield from self._not_by_hand(scope.game)
        if self._marker not in counter.all_markers:
            yield impossible(f"{counter} is not marked {self._marker}.")
        elif self.marker is Marker.WALL_ADVANTAGE and isinstance(counter, Unit):
            yield from cannot_give_up(scope.game, counter)
        elif self.marker is Marker.AMMO_SUPPLY:
            text = f"The Ammo Supply stays with {counter} until it runs out, or is transferred or offloaded."
            yield Refusal(text, ("E10.12", "E10.4"), waivable=isinstance(counter, Vehicle))
        elif self.marker is Marker.ABANDONED and isinstance(counter, Vehicle):
            counter.figures.need("armor")

    def resolve(self, play: Play) -> None:
        counter = self.id
        if order := self._as_an_order(play.scope):
            order.resolve(play)
            return
        if self.marker in (Marker.HIDDEN, Marker.CONCEALED):
            play.reveal(counter)
            return
        play.say(counter, f"{counter} is no longer marked {self._marker}.")
        play.unmark(counter, self._marker)
        if not isinstance(counter, Vehicle):
            return
        if self.marker is Marker.AMMO_SUPPLY:
            play.emit(SupplyGone(play.record(play.change(counter, supply=None), changed_role=True)))
        elif self.marker is Marker.ABANDONED and counter.figures.open_top:
            play.mark(counter, Marker.CE)
