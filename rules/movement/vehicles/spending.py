"""The order to spend MP in place."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self, cast

from rules.board.layout import OFF
from rules.core.dice import Dice
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, halves
from rules.engine.command import Action, Command, Halts
from rules.engine.game import Game
from rules.engine.options import Number, Piece, Scope
from rules.engine.play import Play
from rules.movement.allotment import (
    bogged_just_now,
    cannot_spend_mp,
    mp_left,
    mp_tally,
    pay,
    rolling,
    stop_cost,
    too_dear,
)
from rules.movement.vehicles.hd_maneuver import (
    MANEUVER_MP,
    HullDown,
    LowerHexes,
    end_hull_down,
    maneuver_mp,
    no_such_crest,
)
from rules.movement.vehicles.manoeuvre import Manoeuvre
from rules.movement.vehicles.motion import cannot_linger
from rules.movement.vehicles.one_lane import no_room_to_turn
from rules.movement.vehicles.starting import OwnDrm, read_starting_figures
from rules.movement.vehicles.turning import VcaChange, facing, for_the_turret, turns_to, turret_too_slow
from rules.setup.facing import Tca, Vca, facing_refusals, facings
from rules.sight.discovery import step_into_view
from rules.units.counters import Vehicle
from rules.units.markers import STUCK, Marker
from rules.units.places import whereabouts


class Spend(Action, verb="spend", rules="D2.1 D2.11 D3.12", rolls=True):
    """Spend a vehicle's MP without leaving its hex.

    It is for turning and Delay. On an own board no Start is added. In a battle the MP must cover any turn, a stopped
    vehicle pays Start besides to turn its hull, and only a stopped one may Delay. A bogged or immobilized vehicle
    may still turn its turret. `hull-down` adds a HD Maneuver and the Stop.
    Rolls: as for `move`.
    """

    id: Annotated[Vehicle, Piece("The vehicle", own=True, rule="D2.1")]
    mp: Annotated[float, Number("How many MP")]
    vca: Vca = None
    tca: Tca = None
    drm: OwnDrm = 0
    hull_down: LowerHexes = ()

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type[Command], dict[str, str]]:
        """With no turn, a HD Maneuver is all that the order spends on."""
        if words.keys() == {"id", "mp", "hull-down"} and words["mp"] in ("0", str(MANEUVER_MP)):
            return HullDown, {"id": words["id"], "hexes": words["hull-down"]}
        return cls, words

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game, vehicle = scope.game, self.id
        yield from (no_facing := list(facing_refusals(game, vehicle, vehicle.hex, self.vca, self.tca)))
        turns = [] if no_facing else self._turns(game)
        despite = (*STUCK, Marker.DUG_IN) if game.battle and not turns else ()  # D8.5
        yield from cannot_spend_mp(game, vehicle, "D2.1", despite)
        yield from bogged_just_now(game, vehicle) if despite else ()
        yield from too_dear(vehicle, self.mp + self._start(turns), mp_left(vehicle))
        if turns:
            yield from self._cannot_turn(turns)
            yield from no_room_to_turn(game, vehicle, turns[-1].vca)
        if self.hull_down:
            yield from self._no_hd_maneuver(game, turns)
        if self.drm and not no_facing and not any(turn.check for turn in turns):
            yield impossible(f"{code('drm:')} is for Bog Checks, and that calls for none.", "D8.21")
        if not game.battle or no_facing:
            return
        if self.mp > sum(turn.mp for turn in turns):
            yield from self._cannot_delay(game)
        if self.tca and vehicle.hex != OFF:
            turned = facing(vehicle, turns[-1].vca) if turns else vehicle
            hexspines = for_the_turret(game, vehicle, self.mp + self._start(turns))
            yield from turret_too_slow(turned, game.map.read_facing(vehicle.hex, self.tca), hexspines)

    def _no_hd_maneuver(self, game: Game, turns: list[VcaChange]) -> Iterator[Refusal]:
        vehicle = self.id
        yield from no_such_crest(game, vehicle, self.hull_down)
        if game.battle and self.mp != sum(turn.mp for turn in turns):
            text = f"Give only the MP of a turn of its hull, or 0. I add the {maneuver_mp(vehicle)} of a HD Maneuver."
            yield impossible(text, "D4.22")
        yield from too_dear(vehicle, self.mp + self._start(turns) + maneuver_mp(vehicle), mp_left(vehicle), "D4.22")

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        return HullDown(self.id, self.hull_down).outcome(scope, dice) if self.hull_down else None

    def go(self, play: Play, halts: Halts) -> Self | None:
        self.resolve(play)
        return cast(Self, end_hull_down(play, self.id, self.hull_down, halts))

    def _cannot_delay(self, game: Game) -> Iterator[Refusal]:
        yield from (must_go_on := list(cannot_linger(game, self.id)))
        if rolling(self.id) and not must_go_on:
            stop = code(f"stop {game.label(self.id)}")
            text = (
                f"{self.id} has not stopped, so it spends MP in its hex only to turn its hull. To Delay, first {stop}."
            )
            yield forbidden(text, "D2.17")

    def movers(self, game: Game) -> Sequence[Vehicle]:
        return [self.id]

    def sets_in_motion(self, game: Game) -> bool:
        return bool(self._turns(game))

    def resolve(self, play: Play) -> None:
        if turns := self._turns(play.game):
            self._turn(play, turns)
            return
        play.change(self.id, **facings(play.game, self.id, self.id.hex, self.vca, self.tca))
        vehicle = pay(play, self.id, self.mp)
        text = f"{vehicle} spends {halves(self.mp)} MP {whereabouts(vehicle)}: {mp_tally(vehicle)}."
        play.say(vehicle, text, "D2.1")
        step_into_view(play, vehicle)

    def _turns(self, game: Game) -> list[VcaChange]:
        if not (game.battle and self.vca) or self.id.hex == OFF:
            return []
        return turns_to(game, self.id, game.map.read_facing(self.id.hex, self.vca))

    def _start(self, turns: list[VcaChange]) -> int:
        """The MP for any Start (D2.12)."""
        return stop_cost(self.id) if turns and not rolling(self.id) else 0

    def _cannot_turn(self, turns: list[VcaChange]) -> Iterator[Refusal]:
        vehicle, needed = self.id, sum(turn.mp for turn in turns)
        if vehicle.bypass:
            yield forbidden(f"In Bypass {vehicle} turns only to go on along another hexside.", "D2.33")
        elif needed > self.mp:
            yield forbidden(f"That turn takes {needed} MP, and not {halves(self.mp)}.", "D2.11")
        if self._start(turns):
            read_starting_figures(vehicle)
        if any(turn.check for turn in turns):
            vehicle.figures.need("ground_pressure")

    def _turn(self, play: Play, turns: list[VcaChange]) -> None:
        manoeuvre = Manoeuvre(play, self.id, self.drm)
        play.say(self.id, f"{self.id} turns where it stands.")
        if manoeuvre.start(self._start(turns)) and manoeuvre.turn(turns):
            manoeuvre.spend("besides", max(self.mp - sum(turn.mp for turn in turns), 0))
            play.change(self.id, **facings(play.game, play[self.id], self.id.hex, None, self.tca))
        manoeuvre.report("D2.1")
