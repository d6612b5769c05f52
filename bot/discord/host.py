"""From an interaction to the desk and back. The desk has a thread of its own, and slow files have others."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import discord

from bot.discord.buttons import read_press
from bot.discord.delivery import FAILURES, Delivery, Files, Message
from bot.discord.throttle import PER_MINUTE, Throttle
from bot.discord.tree import as_word
from bot.service.desk import Desk, log_failure
from bot.service.reply import Reply, Visit
from bot.service.uploads import Upload
from rules.core.refusal import Refused
from rules.engine.command import Command
from rules.engine.language import Call
from rules.engine.play import Line
from storage.readers.any_file import read_file
from storage.readers.files import check_size
from storage.schema import StorageFault
from storage.store import Store

T = TypeVar("T")
Outcome = tuple[Reply, Files]
DEFER_AFTER = 1.5  # seconds, of the 3 that Discord allows
FOR_GOOD = (400, 403, 404)  # Discord will never take that message; `log` still has it
REMEMBERED = 2000  # interactions; the database remembers every one that changed something


class Host:
    def __init__(self, db: Path) -> None:
        self._desk_thread = ThreadPoolExecutor(1, "desk")
        self._file_threads = ThreadPoolExecutor(2, "files")
        self._desk = self._desk_thread.submit(Desk, db).result()
        self._throttle = Throttle()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._answering: set[asyncio.Task[Any]] = set()

    async def finish(self) -> None:
        """Lets the commands in hand be answered."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=4)

    def close(self) -> None:
        self._desk_thread.submit(self._desk.close)
        self._desk_thread.shutdown()
        self._file_threads.shutdown(cancel_futures=True)

    async def command(self, interaction: discord.Interaction, command: type[Command], values: dict[str, Any]) -> None:
        async def work() -> Outcome:
            visit = _visit(interaction)
            try:
                call = Call.of(command, {name: as_word(value) for name, value in values.items()})
                for value in values.values():
                    if isinstance(value, discord.Attachment):
                        visit = await self._with_file(visit, value)
                    elif isinstance(value, discord.User | discord.Member) and value.bot:
                        raise Refused("That is a bot, which could never take its turn.")
            except Refused as refused:
                return await self._at_desk(self._desk.refuse, visit, refused), []
            return await self._handle(visit, call)

        await self._answer(interaction, work)

    async def press(self, interaction: discord.Interaction) -> None:
        async def work() -> Outcome:
            if not (press := read_press(interaction.custom_id or "")):
                return Reply.private("That is not one of my buttons, so nothing was done.", ok=False), []
            return await self._handle(replace(_visit(interaction), pressed=press[0]), press[1])

        await self._answer(interaction, work)

    async def complete(
        self, interaction: discord.Interaction, command: type[Command], option: str, words: dict[str, str]
    ) -> list[str]:
        return await self._at_desk(self._desk.complete, _visit(interaction), command, option, words)

    async def post_overdue(self, client: discord.Client) -> None:
        """Sends what Discord would not take earlier, in order."""
        with suppress(StorageFault):
            stuck = set()
            for id, channel, text in await self._in_store(Store.unposted, writes=False):
                if channel in stuck:
                    continue
                try:
                    await Message(text).send(client.get_partial_messageable(int(channel)).send)
                except FAILURES as failure:
                    if getattr(failure, "status", None) not in FOR_GOOD:
                        stuck.add(channel)
                        continue
                await self._in_store(Store.posted, id)

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Outcome]]) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

        delivery = Delivery(interaction)
        reply, files = await self._in_time(delivery, work) if self._admits(interaction) else (_too_fast(), [])
        for message in await delivery.deliver(reply, files):
            text = f"{message.text}\n-# The file was lost; /log has all of it." if message.files else message.text
            with suppress(StorageFault):
                await self._in_store(Store.post_later, str(interaction.channel_id), text)

    def _admits(self, interaction: discord.Interaction) -> bool:
        return self._throttle.admits(interaction.user.id, time.monotonic())

    async def _in_time(self, delivery: Delivery, work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        """Does the work, and tells Discord to wait if it is slow."""
        deferring: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER, lambda: deferring.append(asyncio.create_task(delivery.defer()))
        )
        try:
            return await work()
        except Exception as error:
            log_failure(error)
            return Reply.private("Something went wrong on my side, and nothing was changed.", ok=False), []
        finally:
            timer.cancel()
            for task in deferring:
                await task

    async def _handle(self, visit: Visit, order: Call | str) -> Outcome:
        reply = await self._at_desk(self._desk.handle, visit, order)
        files = []
        for file in reply.files:
            try:
                files.append((file, await self._aside(file.make)))
            except Exception as error:  # what `do` did before it is committed, and must still be told
                log_failure(error)
                reply.lines = [*reply.lines, Line(f"Something went wrong on my side in making {file.name}.")]
        return reply, files

    async def _with_file(self, visit: Visit, attachment: discord.Attachment) -> Visit:
        check_size(attachment.size)
        try:
            blob = await attachment.read()
        except FAILURES:
            raise Refused("Discord would not give me that file. Try again.") from None
        upload = Upload(await self._aside(read_file, attachment.filename, blob))
        if table := await self._at_desk(self._desk.table_to_set_up, visit):
            await self._aside(upload.rehearse, table)
        return replace(visit, fetch=lambda _: upload)

    def _at_desk(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._desk_thread, function, *arguments)

    def _aside(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._file_threads, function, *arguments)

    def _in_store(self, method: Callable[..., T], *arguments: Any, writes: bool = True) -> Awaitable[T]:
        def run() -> T:
            with self._desk.store.transaction(writes=writes):
                return method(self._desk.store, *arguments)

        return self._at_desk(run)


def _visit(interaction: discord.Interaction) -> Visit:
    permissions = interaction.permissions
    manager = permissions.manage_channels or permissions.administrator or interaction.guild_id is None
    return Visit(str(interaction.channel_id), str(interaction.user.id), manager=manager, interaction=interaction.id)


def _too_fast() -> Reply:
    return Reply.private(f"That is over the limit of {PER_MINUTE} commands a minute. Nothing was done.", ok=False)
