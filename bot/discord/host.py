"""From an interaction to the desk and back. Each channel's commands run in turn, and the channels side by side."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache

from bot.discord.alarm import keep_reminding
from bot.discord.buttons import read_press
from bot.discord.clock import DiscordClock
from bot.discord.delivery import Delivery
from bot.discord.messages import FAILURES, File
from bot.discord.postman import Postman
from bot.discord.throttle import PER_MINUTE, Throttle
from bot.discord.tree import as_words
from bot.service.desk import Desk
from bot.service.failures import WENT_WRONG, log_failure
from bot.service.reply import Reply, Visitor
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.engine.command import Command
from rules.engine.language import Call
from storage.export import named_for
from storage.files import check_size
from storage.outbox import Post
from storage.readers.any_file import read_file

T = TypeVar("T")
Reading = Callable[[Visitor], Awaitable[tuple[Visitor, Call | str]]]
DEFER_AFTER = 1.5  # Discord allows 3 seconds.
THREADS = 32
REMEMBERED = 2000  # The database remembers every interaction that changed something, and this the latest of any kind.


class Host:
    def __init__(self, db: Path) -> None:
        self._desk = Desk(db)
        self.postman, self.clock = Postman(self._desk.store), DiscordClock()
        self._threads = ThreadPoolExecutor(THREADS, "desk")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # They are by channel.
        self._throttle = Throttle()
        self._seen: FIFOCache[int, None] = FIFOCache(REMEMBERED)
        self._answering: set[asyncio.Task[Any]] = set()

    async def remind(self) -> None:
        await keep_reminding(self._desk.store, self.postman, self.clock)

    async def finish(self) -> None:
        """Lets the commands in hand be answered."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=4)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self._desk.close()

    async def command(self, interaction: discord.Interaction, command: type[Command], values: dict[str, Any]) -> None:
        async def read(visitor: Visitor) -> tuple[Visitor, Call]:
            call = Call.of(command, as_words(command, values))
            for value in values.values():
                if isinstance(value, discord.Attachment):
                    visitor = replace(visitor, fetch=partial(read_file, blob=await _download(value)))
                elif isinstance(value, discord.User | discord.Member) and value.bot:
                    raise Refused("That is a bot, which could never take its turn.")
            return visitor, call

        await self._answer(interaction, read)

    async def press(self, interaction: discord.Interaction) -> None:
        async def read(visitor: Visitor) -> tuple[Visitor, str]:
            if not (press := read_press(interaction)):
                raise Refused("That is not one of my buttons, so nothing was done.")
            return replace(visitor, pressed=press[0]), press[1]

        await self._answer(interaction, read)

    async def complete(
        self, interaction: discord.Interaction, command: type[Command], option: str, words: dict[str, str]
    ) -> list[str]:
        return await self._aside(self._desk.complete, _visitor(interaction), command, option, words)

    async def _answer(self, interaction: discord.Interaction, read: Reading) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

        delivery = Delivery(interaction, self.postman)
        if not self._throttle.admits(interaction.user.id, time.monotonic()):
            limit = f"That is over the limit of {PER_MINUTE} commands a minute. Nothing was done."
            await delivery.deliver(Reply.private(limit, ok=False))
        elif reply := await self._work_in_time(delivery, read):
            self.postman.catch_up_soon()
            await delivery.deliver(reply, *await self._make_files(delivery, reply))

    async def _work_in_time(self, delivery: Delivery, read: Reading) -> Reply | None:
        """Does the work, and tells Discord to wait if it is slow. A command too old to be answered does nothing."""
        visitor, arrived = _visitor(delivery.interaction, delivery.posts_for), time.monotonic()
        sent_at = visitor.sent_at or 0
        if (age := self.clock.age(sent_at)) >= DEFER_AFTER:  # It seems late, and only Discord can say for certain.
            if not await delivery.defer():
                return None
            self.clock.was_fresh(sent_at, arrived)
        timer = asyncio.get_running_loop().call_later(max(DEFER_AFTER - age, 0), delivery.defer)
        try:
            return await self._work(delivery, visitor, read)
        except Exception as error:
            log_failure(error)
            return Reply.private(WENT_WRONG, ok=False)
        finally:
            timer.cancel()

    async def _work(self, delivery: Delivery, visitor: Visitor, read: Reading) -> Reply | None:
        try:
            visitor, order = await read(visitor)
        except Refused as refused:
            return await self._aside(self._desk.refuse, visitor, refused)
        async with self._turns.setdefault(visitor.channel, asyncio.Lock()):
            return await self._aside(self._desk.handle, visitor, order) if await delivery.in_time() else None

    async def _make_files(self, delivery: Delivery, reply: Reply) -> tuple[list[File], list[File]]:
        """The private files and the public ones. Together they keep under Discord's limit for one message."""
        private, public, room = list[File](), list[File](), delivery.interaction.filesize_limit
        for file in reply.files:
            delivery.defer(in_public=file.public and not reply.discreet)
            try:
                blob = await self._aside(file.make, room)
                if len(blob) > room:
                    raise Refused(f"{file.name} is too large for Discord to take here.")
            except Refused as refused:
                reply.lines = [*reply.lines, Line(str(refused))]
            except Exception as error:  # What `do` did before it is committed, and must still be told.
                log_failure(error)
                reply.lines = [*reply.lines, Line(f"Something went wrong on my side in making {file.name}.")]
            else:
                (public if file.public else private).append((named_for(file.name, blob), blob))
                room -= len(blob)
        return private, public

    def _aside(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)


async def _download(attachment: discord.Attachment) -> bytes:
    check_size(attachment.size)
    try:
        return await attachment.read()
    except FAILURES:
        raise Refused("Discord would not give me that file. Try again.") from None


def _visitor(interaction: discord.Interaction, posts_for: Callable[[Reply], list[Post]] | None = None) -> Visitor:
    permissions = interaction.permissions
    in_own_dm = interaction.guild_id is None and interaction.context.dm_channel
    manages = interaction.guild_id is not None and (permissions.manage_channels or permissions.administrator)
    return Visitor(
        str(interaction.channel_id),
        str(interaction.user.id),
        server=str(interaction.guild_id or ""),
        manager=manages or in_own_dm,
        interaction=interaction.id,
        sent_at=interaction.created_at.timestamp(),
        posts_for=posts_for,
    )
