"""The sequence of play (A3), and where it stops for the DEFENDER."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from rules.ammo.replenishment import Replenish
from rules.core.phases import PHASE_NAMES, PHASES, Phase, phase_after
from rules.core.refusal import Refusal, impossible
from rules.core.sides import BYSTANDER, SIDES, Side, sides_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.events import Reviewed
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Choice, Integer, Scope
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.views import view
from rules.fires import upkeep as fires
from rules.firing.repair import Repair
from rules.gunnery.panzerfausts import count_squads
from rules.infantry import upkeep as infantry
from rules.shooting.orders import Fire, is_a_drill
from rules.shooting.targets import has_a_shot
from rules.sight.smoke import drift, thin_out
from rules.turn.campaign import NextBattle
from rules.turn.director import call_time, decided, orders_due
from rules.turn.lessons import introduction
from rules.turn.upkeep import Upkeep, clear_markers
from rules.units.counters import Counter, Crewed, Vehicle
from rules.units.figures import MissingFigure
from rules.units.markers import Marker

_DEFENDERS_VERBS: dict[Phase, tuple[str, ...]] = {"DFPh": (Fire.verb,), "RPh": (Repair.verb, Replenish.verb)}


def defenders_business(game: Game) -> str | None:
    """Something that the DEFENDER could do in this phase. It goes only by what everyone knows."""
    if game.phase not in _DEFENDERS_VERBS or (game.scenario and game.scenario.player == game.side):
        return None
    scope = Scope(view(game, BYSTANDER), BYSTANDER)
    for counter in scope.game.every(Counter, game.defender):
        with suppress(MissingFigure):
            if what := _could_do(scope, counter):
                return f"{counter} could {what}"
    if game.phase == "DFPh" and game.defender in game.has_hidden:
        return "anything that it has hidden could fire"
    return None


def _could_do(scope: Scope, counter: Counter) -> str | None:
    game = scope.game
    if game.phase == "DFPh":
        return (
            "fire"
            if _could_fire_blind(scope, counter) or (not is_a_drill(game) and has_a_shot(scope, counter))
            else None
        )
    if any(allowed(repair, scope) for repair in Repair.ideas(game, counter)):
        return "try a repair"
    low = isinstance(counter, Vehicle) and counter.has(Marker.LOW_AMMO)
    return "begin to Replenish" if isinstance(counter, Vehicle) and low and allowed(Replenish(counter), scope) else None


def _could_fire_blind(scope: Scope, counter: Counter) -> bool:
    """On an own board, its target may be one that the players have not entered."""
    game = scope.game
    if game.battle or not isinstance(counter, Crewed) or not counter.figures.gun:
        return False
    if is_a_drill(game) and not counter.circled_b:
        return False
    return allowed(Fire.next_shot(counter), scope)


def _announce_phase(play: Play) -> None:
    play.announce(f"{bold(play.game.clock)}: {PHASE_NAMES[play.game.phase]}.", "A3", routine=True)


def _wait_for_defender(play: Play) -> bool:
    game = play.game
    if business := defenders_business(game):
        play.set(decisions=(DefendersPhase(game.defender, _DEFENDERS_VERBS[game.phase]),))
        text = f"Over to the {game.defender.title()} side: {business}, then end the {game.phase}."
        play.announce(text, "A3", routine=True)
    return bool(business)


class Start(Action, verb="start", rules="A3"):
    """End set-up, and begin play.

    By default play begins at turn 1, in the first side's RPh. The options take up a game that is under way.
    """

    turn: Annotated[int, Integer("The Game Turn", 1)] = 1
    side: Annotated[Side | None, Choice("Whose Player Turn it is", SIDES)] = None
    phase: Annotated[Phase, Choice("The phase", PHASES)] = "RPh"

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase != "setup":
            yield impossible(f"Play has begun already: this is {scope.game.clock}.", "A3")

    def resolve(self, play: Play) -> None:
        play.set(turn=self.turn, side=self.side or play.game.first, phase=self.phase)
        _announce_phase(play)
        drift(play)
        count_squads(play)
        if self.phase != "MPh":  # A game that is taken up there keeps its CX markers.
            infantry.as_phase_begins(play)
        play.events += (Reviewed(counter) for counter in play.game.counters.values() if counter.markers)
        play.then(*orders_due(play.game), *introduction(play.game))


class Next(Action, verb="next", rules="A3", rolls=True):
    """End the phase, or every phase until the one you name.

    It is the ATTACKER's to call. With `to`, it stops wherever the other side has something to do, and the
    DEFENDER may then end that phase. Rolls: Close Combat and Ammunition DRs; in a battle also rallies, shock,
    fires, routs and the wind.
    """

    to: Annotated[Phase | None, Choice("The phase to go on to", PHASES)] = None

    def orders(self, scope: Scope) -> list[Side]:
        game = scope.game
        if game.between_battles:
            return []
        if game.phase == "setup" or (isinstance(game.decision, DefendersPhase) and game.defender in scope.seats):
            return []
        return [game.side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase == "setup":
            yield impossible(f"This is still set-up: {code('start')} ends it.", "A3")

    def resolve(self, play: Play) -> None:
        game = play.game
        if game.between_battles:
            play.then(NextBattle(), Start())
            return
        if self.to and game.defender not in sides_of(play.seats) and not game.decision and _wait_for_defender(play):
            return
        play.then(Upkeep(), BeginPhase(self.to, decided(game)))


class BeginPhase(Step, frozen=True):
    name = "begin-phase"
    to: Phase | None
    was_decided: bool

    def resolve(self, play: Play) -> None:
        phase = play.game.phase
        clear_markers(play, phase)
        if phase == "CCPh":
            if play.game.side != play.game.first:
                call_time(play)
                play.set(turn=play.game.turn + 1)
            play.set(side=play.game.defender)
        play.set(phase=phase_after(phase), decisions=())
        if orders := orders_due(play.game):
            _announce_phase(play)
        if play.game.phase == "PFPh":
            thin_out(play)
        elif play.game.phase == "AFPh":
            drift(play)
        infantry.as_phase_begins(play)
        play.then(*fires.as_phase_begins(play), *orders, StopOrGoOn(self.to, self.was_decided, announced=bool(orders)))


class StopOrGoOn(Step, frozen=True):
    name = "stop-or-go-on"
    to: Phase | None
    was_decided: bool
    announced: bool

    def resolve(self, play: Play) -> None:
        game, sides = play.game, sides_of(play.seats)
        arrived = self.to in (None, game.phase) or decided(game) != self.was_decided
        if not (arrived or game.side not in sides or (game.defender not in sides and defenders_business(game))):
            play.then(Upkeep(), BeginPhase(self.to, self.was_decided))
            return
        if not self.announced:
            _announce_phase(play)
        if game.phase != "RPh":  # In the RPh the new ATTACKER comes first.
            _wait_for_defender(play)
