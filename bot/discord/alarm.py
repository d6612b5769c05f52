"""Waking up for reminders, and for what other processes have erased."""

import asyncio
from datetime import UTC, datetime
from functools import partial

import discord

from bot.discord.clock import DiscordClock
from bot.discord.messages import public_posts
from bot.discord.postman import Postman
from bot.service.failures import log_failure
from bot.service.reminders import remind
from bot.service.reply import Reply
from storage.journal import Record
from storage.outbox import Post
from storage.store import Store

EVERY = 5  # The alarm looks this many seconds apart. An index answers that, however many games are stored.
_SERIAL_BITS = 22  # In one of Discord's ids, this many bits are below the time.


async def keep_reminding(store: Store, postman: Postman, clock: DiscordClock) -> None:
    while True:
        now = int(clock.now())
        try:
            for post in await asyncio.to_thread(remind, store, now, partial(_posts, now)):
                postman.take_over(post)
            await asyncio.to_thread(store.database.notice_other_writers)
            postman.catch_up_soon()
        except Exception as error:  # The next look may fare better, and the other games must not go without.
            log_failure(error)
        await asyncio.sleep(EVERY)


def _posts(now: int, reply: Reply, record: Record) -> list[Post]:
    """The posts for a reminder.

    A reminder answers no interaction. It takes an id of the same form, for its place in the outbox and its nonce.
    """
    id = discord.utils.time_snowflake(datetime.fromtimestamp(now, UTC)) + record.id % (1 << _SERIAL_BITS)
    return public_posts(reply, record.channel, id, "")
