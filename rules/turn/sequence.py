"""The sequence of play (A3), and where it stops for the DEFENDER."""

from collections.abc import Iterator
from typing import Annotated

from rules.artillery.standing import tell_of_batteries
from rules.artillery.uncalled import calls_for_the_absent
from rules.card.arrivals import must_come_on
from rules.card.opening import open_play
from rules.card.ready import cannot_start
from rules.concealment.at_the_start import conceal_at_the_start
from rules.core.lines import Line
from rules.core.phases import PHASE_NAMES, PHASES, Phase, phase_after
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import SIDES, Side, sides_of
from rules.core.text import bold, code
from rules.engine.command import Action
from rules.engine.decisions import DefendersPhase
from rules.engine.events import Reviewed
from rules.engine.game import Game
from rules.engine.options import Choice, Integer, Scope
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.first_fire.chores import see_to_chores
from rules.first_fire.holding import drop_plot
from rules.first_fire.waiting import faces_a_defender, hand_over, offer_the_rph, reason_to_hand_over
from rules.first_fire.watch_fire import sightings, watches_fire
from rules.rally_rout.rout_phase import attackers_routs
from rules.scenario.campaign import NextBattle
from rules.scenario.director import decided, end_if_time_is_up, orders_due
from rules.scenario.lessons import introduction
from rules.snipers.counter import place_missing_snipers
from rules.turn.upkeep import AS_IT_BEGINS, AS_PLAY_STARTS, AS_PLAY_STARTS_IN, Upkeep, clear_markers, do_upkeep


def _announce_phase(play: Play) -> None:
    play.tell(Line(f"{bold(play.game.clock)}: {PHASE_NAMES[play.game.phase]}.", ("A3",), routine=True, kind="phase"))


class Start(Action, verb="start", rules="A3", rolls=True):
    """End set-up, and begin play.

    By default play begins at turn 1, in the first side's RPh, or where an imported VASL save left off. The options
    take up a game that is under way. A new battle gets every "?" that A12.12 allows,
    and a Sniper counter for each side that has a sniper number.
    Rolls: a card's dr for the first move, and its task checks.
    """

    turn: Annotated[int | None, Integer("The Game Turn", 1)] = None
    side: Annotated[Side | None, Choice("Whose Player Turn it is", SIDES)] = None
    phase: Annotated[Phase | None, Choice("The phase", PHASES)] = None

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if scope.game.phase != "setup":
            yield impossible(f"Play has begun already: this is {scope.game.clock}.", "A3")
        elif not self.takes_up(scope.game):
            yield from cannot_start(scope)

    def takes_up(self, game: Game) -> bool:
        """Whether the game is under way already, so that nothing is gained or rolled as it starts."""
        return bool(self.turn or self.side or self.phase or game.saved_at)

    def resolve(self, play: Play) -> None:
        if not self.takes_up(play.game):
            open_play(play)
            conceal_at_the_start(play)
            place_missing_snipers(play)
        turn, side, phase = self.turn or 1, self.side or play.game.first, self.phase or "RPh"
        if play.game.saved_at and not (self.turn or self.side or self.phase):
            turn, side, phase = play.game.saved_at
        play.set(turn=turn, side=side, phase=phase, saved_at=None)
        _announce_phase(play)
        upkeep = do_upkeep(play, (*AS_PLAY_STARTS, *AS_PLAY_STARTS_IN.get(phase, ())))
        play.events += (Reviewed(counter) for counter in play.game.counters.values() if counter.markers)
        play.then(*upkeep, *orders_due(play.game), *introduction(play.game))
        tell_of_batteries(play)
        if phase == "DFPh" and (reason := reason_to_hand_over(play)):
            hand_over(play, reason)


class Next(Action, verb="next", rules="A3", rolls=True):
    """End the phase, or every phase until the one you name.

    It is the ATTACKER's to call. Where the DEFENDER has something to do, it hands the phase over, and he ends it.
    With `to` it stops there, and as the other side's Player Turn begins; in a battle it goes on after each wait.
    Rolls: Close Combat and Ammunition DRs; in
    a battle also rallies, shock, fires, routs and the wind.
    """

    to: Annotated[Phase | None, Choice("The phase to go on to", PHASES)] = None

    def orders(self, scope: Scope) -> list[Side]:
        game = scope.game
        if game.between_battles:
            return []
        his_to_end = isinstance(game.decision, DefendersPhase) or game.phase == "DFPh"
        return [] if game.phase == "setup" or (his_to_end and game.defender in scope.seats) else [game.side]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        game = scope.game
        if game.phase == "setup":
            yield impossible(f"This is still set-up: {code('start')} ends it.", "A3")
        yield from must_come_on(scope)
        handed_over = isinstance(game.decision, DefendersPhase) and faces_a_defender(game, scope.seating)
        if handed_over and game.defender not in sides_of(scope.seats):
            yield forbidden(f"This {game.phase} is now for the {game.defender.title()} side to end.", "A3")

    def resolve(self, play: Play) -> None:
        game = play.game
        if game.between_battles:
            play.then(NextBattle(), Start())
        elif game.phase == "RtPh" and game.battle and not game.decision and faces_a_defender(game, play.seating):
            play.then(*attackers_routs(game), EndPhase(self.to))
        else:
            play.then(EndPhase(self.to))


class EndPhase(Step, frozen=True):
    name = "end-phase"
    follows_an_order = True
    to: Phase | None

    def resolve(self, play: Play) -> None:
        game = play.game
        if not game.decision and game.defender not in play.seats and (reason := reason_to_hand_over(play)):
            hand_over(play, reason, self.to)
        else:
            drop_plot(play)
            play.then(*_calls_due(play), Upkeep(), BeginPhase(self.to, decided(game)))


class BeginPhase(Step, frozen=True):
    name = "begin-phase"
    follows_an_order = True
    to: Phase | None
    was_decided: bool

    def resolve(self, play: Play) -> None:
        phase = play.game.phase
        drop_plot(play)  # Upkeep can upset it afresh.
        clear_markers(play, phase)
        if phase == "CCPh":
            end_if_time_is_up(play)
            scenario = play.game.scenario
            if not self.was_decided and scenario and scenario.outcome and (scenario.winner or scenario.victory):
                play.set(decisions=())  # The ending is the last word, so no new turn begins.
                return
            if play.game.side != play.game.first:
                play.set(turn=play.game.turn + 1)
            play.set(side=play.game.defender)
        play.set(phase=phase_after(phase), decisions=(), passed=False)
        if orders := [*orders_due(play.game), *_watches_due(play)]:
            _announce_phase(play)
        upkeep = do_upkeep(play, AS_IT_BEGINS[play.game.phase])
        play.then(*upkeep, *orders, StopOrGoOn(self.to, self.was_decided, announced=bool(orders)))


class StopOrGoOn(Step, frozen=True):
    name = "stop-or-go-on"
    follows_an_order = True
    to: Phase | None
    was_decided: bool
    announced: bool

    def resolve(self, play: Play) -> None:
        game, sides = play.game, sides_of(play.seats)
        arrived = self.to in (None, game.phase) or decided(game) != self.was_decided
        # The referee ends the phases of one Player Turn at a time, and a side only those of its own.
        changed_sides = game.phase == "RPh" and not play.seating.one_player and game.side not in play.seats
        reason = reason_to_hand_over(play) if game.phase == "DFPh" else None
        held_by = None if arrived or not game.card.groups else next(must_come_on(play.scope_of(game.side)), None)
        if not (arrived or changed_sides or reason or held_by or game.side not in sides):
            play.then(Next(self.to))
            return
        if not self.announced:
            _announce_phase(play)
        if held_by:
            play.whisper(game.side, held_by.text, *held_by.rules)
        tell_of_batteries(play)
        if reason:
            hand_over(play, reason, None if arrived else self.to)
        if game.phase == "RPh":
            offer_the_rph(play)
            see_to_chores(play)


def _watches_due(play: Play) -> list[Step]:
    """The steps for the watches that fire in this phase.

    In the DFPh, the watches of a side that is not waited for fire in its stead.
    """
    game = play.game
    absent = game.defender in game.away or game.defender not in play.seating.present
    due = game.phase == "DFPh" and absent and any(seen.fire for seen in sightings(play))
    return [*_calls_due(play), *watches_fire(game, again=True)] if due else []


def _calls_due(play: Play) -> list[Step]:
    """The steps that call the batteries of a DEFENDER who is a second player, and is not waited for."""
    game = play.game
    has_a_say = game.decision or game.passed or game.defender in sides_of(play.seats) or play.seating.one_player
    return [] if has_a_say else calls_for_the_absent(game)
