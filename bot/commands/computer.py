"""Having the computer play for you, or against you."""

from collections.abc import Callable, Iterator
from typing import Annotated, get_args

from msgspec.structs import replace

from bot.service.computer import Computer
from bot.service.dispatch import perform
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import unanswered
from bot.service.visit import TableCommand, Visit
from rules.card.ready import whose_step
from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import SIDES, enemy_of, sides_of
from rules.core.text import code, marked_up
from rules.engine.game import Game, Level
from rules.engine.language import Call, parse
from rules.engine.options import Choice
from rules.engine.play import Play
from rules.first_fire.plotted import in_a_list
from rules.morale.traits import is_japanese
from rules.opponent.refitting import best_job
from rules.scenario.company import company_of
from rules.scenario.director import decided
from rules.turn.referee import carry_out
from rules.turn.sequence import Start
from storage.journal import COMPUTER, EntryKind

PlayAs = Annotated[str | None, Choice("In a battle, your side; I play the other", (*SIDES, "both"))]
AtLevel = Annotated[Level | None, Choice("How well I play; normal by default", get_args(Level))]
_FIRST_STEPS = marked_up("`panel` lets you play by taps, `map` shows the field, and `hint` gives advice.")


def computer_cannot_play(game: Game) -> Iterator[Refusal]:
    if game.scenario and game.scenario.player:
        yield impossible("This scenario is a puzzle for one player, and its own script is the enemy.")
    elif not game.battle:
        yield impossible(f"I play only in a battle, where I know the ground. {code('new crossroads')} is one.")
    if any(is_japanese(each) for battle in (game, *game.later) for each in battle.counters.values()):
        yield impossible("I do not know the rules for Japanese Infantry, so both sides need a player.", "G1")
    if game.table_dice:
        yield impossible(f"I cannot roll table dice. To have me play, leave {code('dice:table')} out.")


def set_up_for(
    visit: Visit,
    call: Call,
    set_up: Callable[[Play], None],
    kind: EntryKind,
    play_as: Callable[[Game], str | None],
    level: Level | None,
) -> Reply:
    """Sets a game up. If the player wants only one side of it, the computer takes the other, and play begins."""

    def deed(play: Play) -> None:
        set_up(play)
        play.set(level=level or play.game.level)
        game, wanted = play.game, play_as(play.game)
        scenario, side = game.scenario, next((side for side in SIDES if side == wanted), None)
        if scenario and scenario.lessons:
            play.set(voice="plain")
        if not side or (scenario and scenario.player == side):
            if scenario and game.phase == "setup" and not game.card.setting_up:
                play.announce(f"It is set up. {code('seat')} your players, and then {code('start')}.")
            return
        if refusals := list(computer_cannot_play(game)):
            raise Refused(*refusals)
        play.set(voice="plain")
        mine = f"{enemy_of(side).title()}{f', at the {game.level} level' if game.level != 'normal' else ''}"
        play.announce(f"You are the {side.title()} side, and I play the {mine}. {_FIRST_STEPS}")
        if scenario and game.phase == "setup" and not game.card.setting_up:
            carry_out(play, Start())
        seats.update({side: visit.visitor.user, enemy_of(side): COMPUTER})

    seats: dict[str, str] = {}
    reply = enact(visit, call, deed, kind)
    if seats:
        visit.save(replace(visit.record, seats=seats))
        reply.lines = visit.draft.entries[-1].told_to(visit.seats)
    return reply


class Auto(TableCommand, verb="auto"):
    """Have me play your side, until the game waits for someone else or the Player Turn ends.

    It works in a battle, and I go only by what your side can see. If you hold both sides, I play whichever is awaited.
    In a card's set-up, I do your step of it.
    """

    level: Annotated[
        Level | None, Choice("How well I play for you; by default, at the game's level", get_args(Level))
    ] = None

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        game = visit.scope.game
        yield from visit.unseated()
        yield from unanswered(visit)
        yield from computer_cannot_play(game)
        if decided(game) and not game.between_battles:
            yield impossible(f"This battle is decided. {code('end')} clears the table.")
        elif game.interrupted and (prompt := game.interrupted.prompt.heard_by(visit.seats)):
            yield impossible(prompt.text)

    def run(self, visit: Visit, call: Call) -> Reply:
        if visit.game.between_battles:
            reply, game = Reply(), visit.game
            while (job := best_job(visit.game)) and (company := company_of(game)) and company.side in visit.seats:
                reply.extend(perform(visit, parse(f"refit {job}")))
            reply.extend(perform(visit, parse("next")))
            return reply
        before = visit.record.tally.seq
        reply = Computer(visit, perform, sides_of(visit.seats), self.level).play(Reply())
        if visit.record.tally.seq == before:
            if visit.game.phase == "setup":
                raise Refused(whose_step(visit.game))
            raise Refused(f"The game is waiting for the {(visit.game.waiting_for or '').title()} side, not for you.")
        if not reply.lines:  # Every order has joined the plot.
            plot = in_a_list(visit.scope.game.plot.orders, visit.scope.game)
            reply.lines = [Line(f"I have plotted for you: {plot}. It runs as the DEFENDER passes.")]
            reply.discreet = True
        return reply


class Practice(TableCommand, verb="practice"):
    """Allow the referee's tools against me, for the rest of this game.

    You may then place, move and mark counters by hand, report results, give your own figures, and undo a roll. The
    game's ending says that it was practice.
    """

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        yield from visit.unseated()
        if visit.game.practice:
            yield impossible("This game is practice already.")
        elif not visit.computer_plays:
            yield impossible("I do not play in this game, so the referee's tools are open already.")

    def run(self, visit: Visit, call: Call) -> Reply:
        def allow(play: Play) -> None:
            play.set(practice=True)
            play.announce("From now on this game is practice, and the referee's tools are yours.")

        return enact(visit, call, allow, "note")  # No undo takes it back.
