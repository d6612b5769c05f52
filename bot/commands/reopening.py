"""Taking back an `end`."""

from collections.abc import Iterator

from bot.service.recording import enact
from bot.service.reply import Reply
from bot.service.requests import BOTH_SIDES, needs_both_or_referee
from bot.service.visit import Visit
from rules.core.refusal import Refusal
from rules.core.sides import SIDES
from rules.core.text import bold
from rules.engine.language import Call
from rules.engine.play import Play
from rules.engine.views import hides_from
from storage.journal import Entry


def the_end(visit: Visit) -> Entry | None:
    """The entry that ended the channel's latest game, if that has ended."""
    if not visit.current or visit.playing:
        return None
    return next((entry for entry in visit.draft.newest_first(visit.record) if entry.kind == "end"), None)


def cannot_reopen(visit: Visit) -> Iterator[Refusal]:
    """Refuses without the consent that `end` takes, for the secrets have been open. The last player left needs none."""
    if not (visit.seats and visit.occupied <= visit.seats):
        warning = ", though its secrets have been open" if visit.game.opened else ""
        yield from needs_both_or_referee(visit, f"take the game up again{warning}")


def reopen(visit: Visit, call: Call, end: Entry) -> Reply:
    def deed(play: Play) -> None:
        was_open = play.game.opened
        play.set(ended=False, opened=False)
        play.announce(f"The game goes on. {bold(play.game.clock)}.")
        if was_open:
            _own_up(play, visit)

    reply = enact(visit, call, deed, "undo", end.tally.seq)
    visit.save_consent(visit.record.consent.without(lambda request: True))  # They were about an ended game.
    return reply


def _own_up(play: Play, visit: Visit) -> None:
    """Says that the secrets have been open, where a player could have gained by that."""
    game = play.game
    if not visit.computer_plays:
        if any(hides_from(game, frozenset({side})) for side in SIDES):
            play.announce("Its secrets were open meanwhile, so each side may have seen the other's.")
    elif hides_from(game, BOTH_SIDES.difference(visit.computer_plays)) and not game.practice:
        play.set(practice=True)
        play.announce("My secrets were open meanwhile, so from now on it counts as practice.")
