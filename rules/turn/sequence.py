"""The sequence of play (A3), and what happens as each phase ends."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules.ammo.clock import tick
from rules.ammo.replenishment import Replenish, finish_replenishing
from rules.ammo.transfer import finish_moving
from rules.core.phases import PHASE_NAMES, PHASES, Phase, phase_after
from rules.core.refusal import Refusal, impossible
from rules.core.sides import BYSTANDER, SIDES, Side, sides_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.game import Game
from rules.engine.options import Choice, Integer, Scope
from rules.engine.play import Play
from rules.engine.views import view
from rules.firing.repair import Repair
from rules.firing.shot import Fire
from rules.movement.orders import come_to_rest
from rules.turn import director
from rules.turn.reactions import settle
from rules.turn.referee import legal
from rules.units.counters import IDLE
from rules.wrecks.blazes import remind_of_spreading
from rules.wrecks.pushing import clear_pushed_wrecks

_REMOVED_AFTER: dict[Phase, frozenset[str]] = {
    "DFPh": frozenset({"first-fire", "final-fire"}),
    "AFPh": frozenset({"prep-fire", "bounding-fire"}),
    "CCPh": frozenset({"ti", "pinned", "stunned", "prep-fire", "bounding-fire", "first-fire", "final-fire"}),
}
_DEFENDERS_BUSINESS: dict[Phase, dict[type[Action], str]] = {
    "DFPh": {Fire: "fire"},
    "RPh": {Repair: "try a repair", Replenish: "begin to Replenish"},
}


def defenders_business(game: Game) -> str | None:
    """Something that the DEFENDER could do in this phase. Hidden counters must not show by being waited for."""
    if game.phase not in _DEFENDERS_BUSINESS or (game.scenario and game.scenario.player == game.side):
        return None
    scope = Scope(view(game, BYSTANDER), BYSTANDER)
    for vehicle in scope.game.of(game.defender, "vehicle"):
        for action, what in _DEFENDERS_BUSINESS[game.phase].items():
            if any(legal(scope, [action], vehicle)):
                return f"{vehicle} could {what}"
    return None


def announce(play: Play) -> None:
    game = play.game
    play.say(f"{bold(game.clock)}: {PHASE_NAMES[game.phase]}.", "A3")


class Start(Action, verb="start", rules="A3"):
    """End set-up, and begin play.

    By default at turn 1, in the first side's RPh. The options take up a game that is under way.
    """

    turn: Annotated[int, Integer("The Game Turn", 1)] = 1
    side: Annotated[Side | None, Choice("Whose Player Turn it is", SIDES)] = None
    phase: Annotated[Phase, Choice("The phase", PHASES)] = "RPh"

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase != "setup":
            yield impossible(f"Play has begun already: this is {scope.game.clock}.", "A3")

    def resolve(self, play: Play) -> None:
        play.set(turn=self.turn, side=self.side or play.game.first, phase=self.phase)
        announce(play)
        director.give_orders(play)
        director.introduce(play)


class Next(Action, verb="next", rules="A3", rolls=True):
    """End the phase, or every phase until the one you name.

    It is the ATTACKER's to call. With `to`, it stops wherever the other side has something to do, and the
    DEFENDER may then end that phase. Rolls: Ammunition DRs.
    """

    to: Annotated[Phase | None, Choice("The phase to go on to", PHASES)] = None

    def orders(self, scope: Scope) -> list[Side]:
        game = scope.game
        if game.phase == "setup" or (game.paused and game.defender in scope.seats):
            return []
        return [game.side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase == "setup":
            yield impossible(f"This is still set-up: {code('start')} ends it.", "A3")

    def resolve(self, play: Play) -> None:
        sides, was_decided = sides_of(play.seats), director.decided(play.game)
        if self.to and play.game.defender not in sides and not play.game.paused and self._pause(play):
            return
        while True:
            _end_phase(play)
            if eventful := director.orders_due(play.game):
                announce(play)
                director.give_orders(play)
            game = play.game
            waits = game.defender not in sides and defenders_business(game)
            just_decided = director.decided(game) != was_decided
            if self.to in (None, game.phase) or game.side not in sides or waits or just_decided:
                break
        if not eventful:
            announce(play)
        if game.phase != "RPh":  # there the new ATTACKER comes first
            self._pause(play)

    def _pause(self, play: Play) -> bool:
        game = play.game
        if business := defenders_business(game):
            play.set(paused=True)
            play.say(f"Over to the {game.defender.title()} side: {business}, then end the {game.phase}.", "A3")
        return bool(business)


def _end_phase(play: Play) -> None:
    phase = play.game.phase
    if phase == "MPh":
        clear_pushed_wrecks(play)
        for vehicle in play.game.of(play.game.side, "vehicle"):
            come_to_rest(play, vehicle)
        for vehicle in [counter for counter in play.game.counters.values() if counter.has("motion")]:
            play.note(vehicle, was_in_motion=True)
    elif phase == "AFPh":
        remind_of_spreading(play)
    elif phase == "CCPh":
        finished = tick(play)
        finish_replenishing(play, [work for work in finished if work.job == "replenish"])
        for work in finished:
            if work.job != "replenish":
                finish_moving(play, work)
    settle(play)
    _clear_markers(play, phase)
    if phase == "CCPh":
        if play.game.side != play.game.first:
            director.call_time(play)
            play.set(turn=play.game.turn + 1)
        play.set(side=play.game.defender)
    play.set(phase=phase_after(phase), paused=False)
    play.settled = play.game


def _clear_markers(play: Play, phase: Phase) -> None:
    if not (removed := _REMOVED_AFTER.get(phase)):
        return
    at_work = {id for work in play.game.work for id in work.parties}
    counters = dict(play.game.counters)
    for id, counter in play.game.counters.items():
        if gone := counter.markers & (removed - {"ti"} if id in at_work else removed):
            counter = counters[id] = replace(counter, markers=counter.markers - gone)
        if phase == "CCPh" and counter.activity != IDLE:
            counters[id] = replace(counter, activity=IDLE)
    play.set(counters=counters)
