"""Taking back an `end`."""

from collections.abc import Iterator

from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import BOTH_SIDES, needs_both_or_referee
from bot.service.visit import Visit
from rules.core.refusal import Refusal
from rules.core.text import bold
from rules.engine.language import Call
from rules.engine.play import Play
from rules.engine.views import view
from storage.journal import Entry


def the_end(visit: Visit) -> Entry | None:
    """The entry that ended the channel's latest game, if that has ended."""
    if not visit.current or visit.playing:
        return None
    return next((entry for entry in visit.draft.newest_first(visit.record) if entry.kind == "end"), None)


def cannot_reopen(visit: Visit) -> Iterator[Refusal]:
    """Refuses without the consent that `end` takes, for the secrets have been open. The last player left needs none."""
    if not (visit.seats and visit.occupied <= visit.seats):
        yield from needs_both_or_referee(visit, "take the game up again", lapses=False)


def reopen(visit: Visit, call: Call, end: Entry) -> Reply:
    def deed(play: Play) -> None:
        was_open = play.game.opened
        play.set(ended=False, opened=False)
        play.announce(f"The game goes on. {bold(play.game.clock)}.")
        game = play.game
        seen = view(game, BOTH_SIDES.difference(visit.computer_plays))
        could_peek = was_open and (seen.counters != game.counters or seen.secret_orders != game.secret_orders)
        if could_peek and not game.practice:
            play.set(practice=True)
            play.announce("My secrets were open meanwhile, so from now on it counts as practice.")

    return enact(visit, call, deed, "undo", end.tally.seq)
