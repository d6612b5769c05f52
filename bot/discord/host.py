"""From an interaction or a DM to the desk and back. A channel's commands run in turn, and channels side by side."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache

from bot.discord.alarm import keep_reminding
from bot.discord.buttons import read_press
from bot.discord.clock import DiscordClock
from bot.discord.delivery import Delivery
from bot.discord.direct import DirectDelivery
from bot.discord.layout import read_tap
from bot.discord.messages import FAILURES, File
from bot.discord.panel_delivery import PanelDelivery
from bot.discord.panels import Panels
from bot.discord.postman import Postman
from bot.discord.throttle import PER_MINUTE, Throttle
from bot.discord.tree import as_words
from bot.discord.workers import Crowded, Workers
from bot.service.desk import Desk
from bot.service.failures import WENT_WRONG, log_failure
from bot.service.reply import Reply, Visitor, in_parts
from bot.service.screen import PANEL
from rules.core.lines import Line
from rules.core.refusal import Refused
from rules.core.text import code
from rules.engine.command import Command
from rules.engine.language import Call
from storage.export import named_for
from storage.files import check_size
from storage.outbox import Post
from storage.readers.any_file import read_file

ReadCall = Callable[[Visitor], Awaitable[tuple[Visitor, Call | str]]]
AnyDelivery = Delivery | DirectDelivery
DEFER_AFTER = 1.5  # Discord allows 3 seconds.
TOO_BUSY = "I have too much slow work in hand"
# The database remembers every interaction that changed something, and the host this many of the latest of any kind.
REMEMBERED = 2000


class Host:
    def __init__(self, db: Path) -> None:
        self._desk = Desk(db)
        self.postman, self.clock = Postman(self._desk.store), DiscordClock()
        self._desk.store.database.take_over_checkpoints()
        self._workers = Workers()
        self._panels = Panels(self._desk, self._workers, self.postman)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # They are by channel.
        self._throttle = Throttle()
        self._seen: FIFOCache[int | None, None] = FIFOCache(REMEMBERED)
        self._answering: set[asyncio.Task[Any]] = set()

    async def remind(self) -> None:
        await keep_reminding(self._desk.store, self.postman, self.clock)

    async def finish(self) -> None:
        """Lets the commands in hand be answered."""
        if self._answering:
            await asyncio.wait(self._answering, timeout=4)

    def close(self) -> None:
        self._workers.close()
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

        await self._answer_interaction(self._delivery(interaction, command.verb), read)

    async def press(self, interaction: discord.Interaction) -> None:
        async def read(visitor: Visitor) -> tuple[Visitor, str]:
            if not press:
                raise Refused("That is not one of my buttons, so nothing was done.")
            return replace(visitor, pressed=press[0]), press[1]

        if tap := read_tap(interaction):
            at_hand = self._panels.at_hand(str(interaction.channel_id))
            delivery = PanelDelivery(interaction, self.postman, in_place=True, at_hand=at_hand)
            await self._answer_interaction(delivery, partial(self._panels.read, tap))
        else:
            press = read_press(interaction)
            await self._answer_interaction(self._delivery(interaction, press[1] if press else ""), read)

    async def complete(
        self, interaction: discord.Interaction, command: type[Command], option: str, words: dict[str, str]
    ) -> list[str]:
        return await self._workers.run(self._desk.complete, _visitor(interaction), command, option, words)

    async def message(self, client: discord.Client, message: discord.Message) -> None:
        """Takes what a player has typed in the bot's own DM as a command."""

        async def read(visitor: Visitor) -> tuple[Visitor, str]:
            if not message.content.strip():
                raise Refused(f"I read only words here. To bring a file in, use {code('/setup import')}.")
            return visitor, message.content

        delivery = DirectDelivery(client, message, self.postman)
        await self._answer(delivery, delivery.visitor, read)

    def _delivery(self, interaction: discord.Interaction, verb: str) -> Delivery:
        if verb == PANEL:
            return PanelDelivery(interaction, self.postman, in_place=False)
        return Delivery(interaction, self.postman)

    async def _answer_interaction(self, delivery: Delivery, read: ReadCall) -> None:
        await self._answer(delivery, _visitor(delivery.interaction, delivery.posts_for), read)

    async def _answer(self, delivery: AnyDelivery, visitor: Visitor, read: ReadCall) -> None:
        if visitor.interaction in self._seen:
            return
        self._seen[visitor.interaction] = None
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

        if isinstance(delivery, PanelDelivery):  # His panel is about to show how things stand.
            self._panels.mentions.drop(visitor.channel, visitor.user)
        if not self._throttle.admits(int(visitor.user), time.monotonic()):
            limit = f"That is over the limit of {PER_MINUTE} commands a minute. Nothing was done."
            await delivery.deliver(Reply.private(limit, ok=False))
        elif reply := await self._work_in_time(delivery, visitor, read):
            self.postman.catch_up_soon()
            if reply.public:
                self._panels.mentions.drop(visitor.channel, visitor.user)
            private, public, further_parts = await self._make_files(delivery, reply)
            if isinstance(delivery, PanelDelivery):
                await self._panels.answer(delivery, visitor, reply, private)
            else:
                await delivery.deliver(reply, private, public)
            delivery.post_elsewhere(reply)
            await self._panels.hand_over(visitor.channel, reply.pings)
            await delivery.send_parts(further_parts)

    async def _work_in_time(self, delivery: AnyDelivery, visitor: Visitor, read: ReadCall) -> Reply | None:
        """Does the work, and tells Discord to wait if it is slow. A command too old to be answered does nothing."""
        sent_at, arrived = visitor.sent_at or 0, time.monotonic()
        age = self.clock.age(sent_at)
        if age >= DEFER_AFTER and isinstance(delivery, Delivery):  # Only Discord can say for certain that it is late.
            if not await delivery.defer():
                return None
            self.clock.was_fresh(sent_at, arrived)
        timer = asyncio.get_running_loop().call_later(max(DEFER_AFTER - age, 0), delivery.defer)
        try:
            return await self._work(delivery, replace(visitor, give_way=self._workers.give_way), read)
        except Crowded:
            return Reply.private(f"{TOO_BUSY}, so nothing was done. Try again in a minute.", ok=False)
        except Exception as error:
            log_failure(error)
            return Reply.private(WENT_WRONG, ok=False)
        finally:
            timer.cancel()

    async def _work(self, delivery: AnyDelivery, visitor: Visitor, read: ReadCall) -> Reply | None:
        try:
            visitor, order = await read(visitor)
        except Refused as refused:
            return await self._workers.run(self._desk.refuse, visitor, refused)
        async with self._turns.setdefault(visitor.channel, asyncio.Lock()):
            run = self._workers.run_on_a_file if visitor.fetch else self._workers.run
            return await run(self._desk.handle, visitor, order) if await delivery.in_time() else None

    async def _make_files(self, delivery: AnyDelivery, reply: Reply) -> tuple[list[File], list[File], list[File]]:
        """The private files and the public ones, which together fit one message, and then any further parts."""
        further_parts = list[File]()
        private, public, room = list[File](), list[File](), delivery.filesize_limit
        for file in reply.files:
            delivery.defer(in_public=file.public and not reply.discreet)
            try:
                made = await self._workers.run_on_a_file(file.files, room)
                first, *rest = [(named_for(name, blob), blob) for name, blob in made]
                if len(first[1]) > room:
                    raise Refused(f"{file.name} is too large for Discord to take here.")
            except Refused as refused:
                reply.lines = [*reply.lines, Line(str(refused))]
            except Crowded:
                reply.lines = [*reply.lines, Line(f"{TOO_BUSY} to make {file.name}. Ask again in a minute.")]
            except Exception as error:  # What `do` did before it is committed, and must still be told.
                log_failure(error)
                reply.lines = [*reply.lines, Line(f"Something went wrong on my side in making {file.name}.")]
            else:
                (public if file.public else private).append(first)
                room -= len(first[1])
                if rest:
                    further_parts += rest
                    reply.lines = [*reply.lines, in_parts(len(made))]
        return private, public, further_parts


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
        to_let_me_post=_to_let_me_post(interaction),
    )


def _to_let_me_post(interaction: discord.Interaction) -> str:
    """What the players must do before the bot can post there unasked, if anything."""
    mine, channel = interaction.app_permissions, interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    may_send = mine.send_messages_in_threads if in_thread else mine.send_messages
    if interaction.guild_id is None or mine.administrator or (mine.view_channel and may_send):
        return ""
    permissions = f"give me the permissions View Channel and Send Messages{' in Threads' if in_thread else ''}"
    if channel and channel.type is discord.ChannelType.private_thread:
        return f"Mention me in a message here, which adds me to this private thread. If that fails, {permissions}."
    return f"Have a moderator {permissions}."
