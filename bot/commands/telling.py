"""How the game is told: its voice, and the sums behind its last result."""

from collections.abc import Iterator
from typing import Annotated, get_args

from bot.service.catching_up import visible_entries
from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.lines import Line
from rules.core.outcomes import CheckOutcome, ShotOutcome
from rules.core.refusal import Refusal
from rules.core.text import bold, code, marked_up
from rules.engine.game import GameVoice
from rules.engine.language import Call
from rules.engine.options import Choice
from rules.engine.play import Play

_VOICES = {
    "plain": "I tell what happens in ordinary words. A bare `why` gives the sums and rules of the last result.",
    "full": "I give every sum, with its rule number.",
}


class SetVoice(TableCommand, verb="voice"):
    """Choose how I tell this game: in plain words, or in full with every sum and rule number.

    It is plain to begin with against me and in the tutorial, and full elsewhere. It changes no result, and `log` is
    the same in both. With no option, it says which is in use.
    """

    voice: Annotated[GameVoice | None, Choice("plain, or full", get_args(GameVoice))] = None

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        if self.voice:
            yield from visit.unseated()

    def run(self, visit: Visit, call: Call) -> Reply:
        voice = self.voice or visit.game.voice
        if voice == visit.game.voice:
            other = code(f"voice {'full' if voice == 'plain' else 'plain'}")
            text = f"The voice is {voice}: {marked_up(_VOICES[voice])} {other} changes it."
            return Reply.private(text, answer={"voice": voice})

        def change(play: Play) -> None:
            play.set(voice=voice)
            play.announce(f"The voice is now {voice}: {marked_up(_VOICES[voice])}")
            play.answer["voice"] = voice

        return enact(visit, call, change, "note")  # No undo takes it back.


def last_result(visit: Visit) -> Reply:
    """The latest entry that has a result, in full. Dice count for more than a move that came after them.

    It looks back no further than the visitor's own last order, which is the result if nothing was rolled since.
    """
    visit.need_play()
    chosen = None
    for entry, lines, undone in visible_entries(visit):
        news = [line for line in lines if line.kind in ("result", "sum", "ledger") and not line.routine]
        if undone or entry.kind != "action" or not news:
            continue
        rolled = any(line.kind == "sum" or isinstance(line.outcome, ShotOutcome | CheckOutcome) for line in news)
        if rolled or not chosen or entry.seat == visit.seat_name:
            chosen = entry.clock, lines
        if rolled or entry.seat == visit.seat_name:
            break
    if not chosen:
        return Reply.private(f"Nothing has happened yet. {code('why <command>')} says whether one would be allowed.")
    clock, lines = chosen
    heading = Line(f"{bold('The last result')}, from {clock}. {code('log')} has the earlier ones.")
    return Reply([heading, *(line for line in lines if line.kind == "idle" or not line.routine)])
