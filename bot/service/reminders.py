"""Mentioning a player again, when a game has waited long for him."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.service.reply import ButtonMoment, Reply
from rules.core.text import ago, bold, code, series
from storage.draft import Draft
from storage.faults import DamagedGame, Overtaken
from storage.journal import Record
from storage.outbox import Post
from storage.store import Store

PostsFor = Callable[[Reply, Record], list[Post]]
AT_A_TIME = 50


def remind(store: Store, now: int, posts_for: PostsFor) -> list[Post]:
    """Puts each reminder that is due in the outbox, in one commit with the note that it has been given."""
    posts = []
    for id, channel in store.due_for_a_reminder(now, AT_A_TIME):
        try:
            draft = Draft(store, channel)
            record = draft.find()
        except DamagedGame:
            record = None
        if not record or record.id != id or record.reminder_due is None:
            store.call_off_reminder(id)
        elif record.reminder_due <= now:
            consent = replace(record.consent, reminders=record.consent.reminders + 1, reminded_at=now)
            draft.save(record, replace(record, consent=consent))
            draft.posts = posts_for(_reminder(record, now), record)
            with suppress(Overtaken):
                draft.commit(None)
                posts += draft.posts
    return posts


def _reminder(record: Record, now: int) -> Reply:
    since = record.consent.waiting_since
    sides = series(f"the {side.title()} side" for side in record.awaited)
    began = ago(now - min(since[side] for side in record.awaited))
    return Reply.open(
        f"{bold(record.game.clock)} has been waiting for {sides} since {began}.",
        f"{code('look')} tells you what has happened meanwhile, and what is yours to do.",
        pings=[record.seats[side] for side in record.awaited],
        buttons=["look", "hint", "map"],
        moment=ButtonMoment.of(record),
    )
