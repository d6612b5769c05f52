"""Getting a reply to the player and the channel, whatever Discord does."""

import asyncio
import io
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord

from bot.discord.buttons import Buttons
from bot.discord.markdown import markdown, pages
from bot.service.reply import Attachment, Reply, narrate
from rules.core.text import plain

log = logging.getLogger("scrounger")
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError is an OSError
ALREADY_ANSWERED = 40060
Send = Callable[..., Awaitable[object]]
MOST_PAGES, MOST_FILES = 3, 10
PATIENCE = 10  # seconds for one message; a minute with a file


Files = list[tuple[Attachment, bytes]]
_PING = re.compile(r"^<@([0-9]+)>, the game is waiting for you", re.MULTILINE)  # users' text cannot hold a mention


class AnsweredBefore(Exception):
    """Discord has a response to this interaction already."""


@dataclass
class Message:
    text: str
    files: list[tuple[str, bytes]] = field(default_factory=list)
    view: discord.ui.View | None = None

    async def send(self, method: Send, **options: Any) -> None:
        if self.files:
            options["files"] = [discord.File(io.BytesIO(blob), name) for name, blob in self.files]
        if self.view:
            options["view"] = self.view
        if ping := _PING.search(self.text):
            options["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(int(ping[1]))]
            )
        async with asyncio.timeout(60 if self.files else PATIENCE):
            await method(self.text, suppress_embeds=True, **options)


def compose(reply: Reply, made: Files, *, public: bool) -> list[Message]:
    """A long reply is paged; a very long one is attached whole, under its opening."""
    story = narrate(reply.public if public else reply.lines)
    files = [(file.name, blob) for file, blob in made if file.public == public]
    footer = [f"<@{reply.ping}>, the game is waiting for you."] if public and reply.ping else []
    footer += [f"-# {proof}" for proof in reply.proofs if public]
    texts = pages("\n".join([markdown(story), *footer]))
    if texts is None or len(texts) > MOST_PAGES:
        opening = markdown(plain(story)[:700].rpartition("\n")[0])
        texts = ["\n".join([opening, "… That is too long for a message. All of it is attached.", *footer[:2]]).strip()]
        files.append(("reply.txt", "\n".join([plain(story), *reply.proofs]).encode()))
    messages = [Message(text) for text in texts]
    messages[-1].files = files[-MOST_FILES:]
    messages[-1].view = Buttons(reply.own_buttons if reply.public and not public else reply.buttons, reply.moment)
    return messages


class Delivery:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.deferred = False

    async def defer(self) -> None:
        """Privately: after a public defer, a private answer would show."""
        self.deferred = True
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=True)
        except FAILURES as failure:
            log.warning("Could not defer a reply: %s", describe(failure))

    async def deliver(self, reply: Reply, files: Files) -> list[Message]:
        """Gives back any public messages that Discord would not take."""
        unsent = compose(reply, files, public=True) if reply.public else []
        try:
            # A public response shows the command itself to everyone, so it is used only with nothing to keep.
            if reply.public == reply.lines and not (reply.discreet or self.deferred):
                unsent = await self._respond(unsent, ephemeral=False)
            else:
                await self._respond(compose(reply, files, public=False), ephemeral=True)
        except AnsweredBefore:
            if reply.repeated:
                return []
        return [message for message in unsent if not await self._post(message)]

    async def _respond(self, messages: list[Message], *, ephemeral: bool) -> list[Message]:
        """Gives the messages left unsent."""
        interaction = self.interaction
        for index, message in enumerate(messages):
            method = interaction.followup.send if index or self.deferred else interaction.response.send_message
            try:
                await message.send(method, ephemeral=ephemeral)
            except FAILURES as failure:
                if getattr(failure, "code", None) == ALREADY_ANSWERED:
                    raise AnsweredBefore from None
                log.warning("Discord did not take a reply: %s", describe(failure))
                return messages[index:]
        return []

    async def _post(self, message: Message) -> bool:
        """To the channel, or as a follow-up where the bot may not post."""
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        methods: list[Send] = [channel.send]
        if self.interaction.response.is_done():
            methods.append(self.interaction.followup.send)
        for method in methods:
            try:
                await message.send(method)
            except FAILURES as failure:
                log.warning("Discord did not take a message: %s", describe(failure))
            else:
                return True
        return False


def describe(failure: BaseException) -> str:
    """Without its own message, which can hold a URL with an interaction's token."""
    return (
        f"HTTP {failure.status}, code {failure.code}"
        if isinstance(failure, discord.HTTPException)
        else type(failure).__name__
    )
