"""Letting the computer take its turn. It sits at the table as a person does, and its orders take the same path."""

from collections.abc import Callable, Collection
from dataclasses import replace
from zlib import crc32

from bot.service.failures import log_failure
from bot.service.reply import Reply
from bot.service.visit import Visit
from bot.views.story import Beat, story
from rules.core.lines import Line
from rules.core.sides import BYSTANDER, SIDES, Side
from rules.engine.game import Game, Level
from rules.engine.language import Call
from rules.engine.secret_orders import MOST_PLOTTED
from rules.opponent.player import Opponent, onward
from rules.scenario.director import decided
from rules.turn.foresight import ends_its_phase, is_plotting

Perform = Callable[[Visit, Call], Reply]
MOST_ORDERS = 3000  # A Player Turn of a very large battle takes a few hundred.


class Computer:
    """One sitting of the computer's, which lasts until the game waits for a person."""

    def __init__(
        self, visit: Visit, perform: Perform, stands_in_for: Collection[Side] = (), level: Level | None = None
    ) -> None:
        """Begins a sitting.

        The computer plays its own seat, and the sides in `stands_in_for` until the present Player Turn ends. Those
        sides it plays at `level`, if one is given.
        """
        self.visit, self.perform, self.stands_in_for = visit, perform, stands_in_for
        self._player_turn = _player_turn(visit.game)
        game, whim = visit.game, crc32(visit.record.code.encode())  # The code is public, and tells nothing of the dice.
        self._opponents = {
            side: Opponent(side, level if level and side in stands_in_for else game.level, whim) for side in SIDES
        }
        self._beats: list[Beat] = []
        self._rest = Reply()

    def play(self, reply: Reply, lead: Beat | None = None, *, passed: bool = False) -> Reply:
        """Takes the computer's turn, and returns the reply with the story of what followed.

        `lead` is the player's own action, which begins the story. It may be that he `passed`.
        """
        for _ in range(MOST_ORDERS):
            if not (side := self._whose_go()) or not self._give_an_order(side):
                break
        ran_its_plot = lead and lead.before.waits_on_a_step and passed and reply.public
        return self._told(reply, lead) if self._beats or self._rest.lines or ran_its_plot else reply

    def _whose_go(self) -> Side | None:
        game = self.visit.game
        if not (self.visit.playing and game.battle) or game.table_dice or game.interrupted or decided(game):
            return None
        sides = {*self.visit.computer_plays, *(self.stands_in_for if _player_turn(game) == self._player_turn else ())}
        if game.phase == "setup" and game.card.groups:
            return next((group.side for group in game.card.setting_up if group.side in sides), None)
        if game.phase == "setup":
            return next(iter(self.stands_in_for), None)
        if game.waiting_for in sides:
            return game.waiting_for
        scope = self._seated(game.side).scope if game.side in sides and game.waits_on_a_step else None
        if scope and is_plotting(scope) and not ends_its_phase(scope):
            return game.side if len(game.plot.all_orders) < MOST_PLOTTED else None  # The rest wait until it has run.
        return None

    def _seated(self, side: Side) -> Visit:
        seat = Visit(self.visit.draft, self.visit.visitor, self.visit.current, self.visit.library)
        seat.assumed, seat.is_the_computers = frozenset({side}), True
        return seat

    def _give_an_order(self, side: Side) -> bool:
        """Gives the computer's next order.

        An order that is refused is passed over, and a fault in its thinking costs it only the phase.
        """
        seat, before = self._seated(side), self.visit.game
        try:
            action = self._opponents[side].next_order(seat.scope).action
        except Exception as error:
            log_failure(error)
            action = onward(seat.scope, side).action
        outcome = self.perform(seat, Call(type(action), action.words(seat.scope.game)))
        self.visit.current = seat.current
        if not (outcome.ok or outcome.public):
            self._rest.answer["refused"] = self._rest.answer.get("refused", 0) + 1
            if stuck := action == onward(seat.scope, side).action:
                self._rest.lines.append(Line(f"I cannot go on for the {side.title()} side."))
            return not stuck
        if (entry := self.visit.draft.entries[-1]).kind != "secret":
            self._beats.append(Beat(entry, before, self.visit.game))
            self._rest.extend(Reply(rolls=entry.rolls_for(self.visit.sight), seals=outcome.seals))
        return outcome.ok

    def _told(self, reply: Reply, lead: Beat | None) -> Reply:
        beats = [*filter(None, [lead]), *self._beats]
        if lead:
            reply = replace(reply, lines=[], public=[])
        self._rest.public = [*story(beats, BYSTANDER, self.visit.seats, led=bool(lead)), *self._rest.lines]
        self._rest.lines[:0] = story(beats, self.visit.sight, self.visit.seats, led=bool(lead))
        reply.lines, reply.public = list(reply.lines), list(reply.public)
        reply.extend(self._rest)
        return reply


def _player_turn(game: Game) -> object:
    return game.turn, game.side, len(game.later)
