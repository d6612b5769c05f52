"""Keeping track of games that are played over days."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from bot.service.reply import Reply
from bot.service.visit import TableCommand, Visit
from rules.core.refusal import Refusal, Refused
from rules.core.text import ago, channel, code, lasting, quoted
from rules.engine.language import Call
from rules.engine.options import Scope, Text
from rules.scenario.endings import verdict
from storage.consent import MOST_REMINDERS
from storage.journal import Record

MOST_LISTED = 25
_SECONDS = {"m": 60, "h": 3600, "d": 24 * 3600}
_SPAN = re.compile(r"([0-9]{1,6}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?)")
_LONGEST = 365 * _SECONDS["d"]


class _Span(Text):
    def read(self, word: str, name: str, scope: Scope) -> int:
        if word.lower() == "off":
            return 0
        span = _SPAN.fullmatch(word.lower())
        if not span or not 0 < (seconds := int(span[1]) * _SECONDS[span[2][0]]) <= _LONGEST:
            raise Refused(f"{name} must be from 1m to 365d, like 12h or 2d, or else off; not {quoted(word)}.")
        return seconds

    def offers(self, scope: Scope) -> Iterable[str]:
        return ["12h", "1d", "2d", "7d", "off"]


class Remind(TableCommand, verb="remind"):
    """Say how long this game waits before it mentions a player again.

    At first it is 2d. He is reminded three times at most for one wait.
    """

    after: Annotated[int, _Span("Like 30m, 12h or 2d; or off", greedy=True)]

    def refusals(self, visit: Visit) -> Iterator[Refusal]:
        visit.need_play()
        yield from visit.unseated()

    def run(self, visit: Visit, call: Call) -> Reply:
        visit.save_consent(replace(visit.record.consent, remind_after=self.after))
        if not self.after:
            return Reply.open("I will remind nobody in this game.")
        often = f"after {lasting(self.after)}, {MOST_REMINDERS} times at most"
        return Reply.open(
            f"In Discord I will remind a player whom this game waits for {often}.", *visit.visitor.cannot_remind
        )


class Games(TableCommand, verb="games"):
    """List your games in this server, those that wait for you first."""

    needs_game = writes = False

    def run(self, visit: Visit, call: Call) -> Reply:
        visitor = visit.visitor
        records = [each for each in visit.draft.store.games_of(visitor.user, visitor.server) if not each.game.ended]
        records.sort(key=lambda record: not _waits_for(record, visitor.user))
        texts = [_listed(record, visitor.user, visitor.now) for record in records[:MOST_LISTED]]
        if records[MOST_LISTED:]:
            texts.append(f"And {len(records) - MOST_LISTED} more.")
        games = [{"channel": each.channel, "yours": _waits_for(each, visitor.user)} for each in records[:MOST_LISTED]]
        return Reply.private(
            *texts or [f"You have no game on here. {code('new')} starts one."], answer={"games": games}
        )


def _waits_for(record: Record, user: str) -> bool:
    return not record.game.winner and any(record.seats.get(side) == user for side in record.consent.waiting_since)


def _listed(record: Record, user: str, now: int) -> str:
    game, since = record.game, record.consent.waiting_since
    title = f"{game.scenario.title}, " if game.scenario else ""
    if game.winner:
        return f"• {channel(record.channel)}: {title}decided. {verdict(game.winner)}"
    whom = "you" if _waits_for(record, user) else "the other player"
    waits = f"; waiting for {whom} since {ago(now - min(since.values()))}" if since else ""
    return f"• {channel(record.channel)}: {title}{game.clock}{waits}."
