"""Playing a battle again, and looking a company over."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from bot.commands.games import begin_anew, still_on
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.visit import NO_POSITION, TableCommand, Visit
from bot.views.company import company_in_words
from rules.card.ready import whose_step
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import SIDES, enemy_of
from rules.core.text import code
from rules.engine.command import Answer, Question
from rules.engine.game import Game
from rules.engine.language import Call
from rules.engine.options import Flag, Scope
from rules.engine.play import Play
from rules.engine.views import hides_from
from rules.scenario.company import company_of
from rules.scenario.director import tell_briefing
from rules.turn.referee import carry_out
from rules.turn.sequence import Start
from storage.changes import applied
from storage.journal import COMPUTER


class Rematch(TableCommand, verb="rematch"):
    """Play the last battle here again, with the same players and new dice.

    It must be decided or ended. With `swap`, each takes the other side.
    """

    swap: Annotated[bool, Flag("Change sides")] = False
    needs_game = False

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        game = visit.record.game
        yield from visit.unseated()
        yield from still_on(visit)
        if self.swap and (company_of(game) or (game.scenario and game.scenario.player)):
            yield impossible("That game is for one side only, so there is nothing to swap.")
        elif self.swap and game.ended and not game.opened and hides_from(_as_it_began(visit), visit.seats):
            yield impossible("That game's secrets stayed shut, and a swap would hand you the other side's set-up.")

    def run(self, visit: Visit, call: Call) -> Reply:
        position, seats = _as_it_began(visit), dict(visit.record.seats)
        if not position.counters:
            raise Refused(f"That game had no counters to begin with. {code('new')} starts another.")
        if self.swap:
            seats = {enemy_of(seat) if seat in SIDES else seat: user for seat, user in seats.items()}

        def set_out(play: Play) -> None:
            play.game = position
            if position.scenario:
                tell_briefing(play)
                if position.scenario.seed is not None:
                    play.answer["seed"] = position.scenario.seed
            computers = [side for side in SIDES if seats.get(side) == COMPUTER]
            sides = "The sides are changed." if self.swap else ""
            if computers:
                sides = f"You are the {enemy_of(computers[0]).title()} side."
            play.announce(f"The battle is set out again. {sides}".strip())
            if position.phase == "setup" and position.card.setting_up:
                play.announce(whose_step(position))
            elif position.phase == "setup":
                carry_out(play, Start())

        return begin_anew(visit, replace(position, counters={}), seats, lambda: enact(visit, call, set_out, "new"))


def _as_it_began(visit: Visit) -> Game:
    """The position before a card's groups were set up, or else the last before play, if it had any counters."""
    record, game = visit.record, NO_POSITION
    for number in range(1, record.tally.seq + 1):
        after = applied(game, list(visit.draft.entry(record, number).changes), visit.draft.store.boards.find)
        if after.phase != "setup" and game.counters:
            break
        game = after
        if game.card.groups or game.phase != "setup":
            break
    return replace(game, ended=False, opened=False, secret_orders={}, voice=record.game.voice)


class ShowCompany(Question, verb="company"):
    """See your company: its battles, and each unit's record."""

    def answer(self, scope: Scope) -> Answer:
        game = scope.game
        if not (game.campaign and (company := company_of(game))):
            raise Refused(f"This game has no company. {code('new company')} raises one.")
        results = [result.winner == company.side for result in game.campaign.results]
        answer = {"battles": len(results), "won": sum(results), "jobs": list(company.jobs)}
        return Answer([Line(text) for text in company_in_words(game, game.campaign, company)], answer)
