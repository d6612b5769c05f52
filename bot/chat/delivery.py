"""Getting a reply to the player and the channel, whatever Discord does."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord

from bot.chat.buttons import Buttons
from bot.chat.markdown import markdown, pages
from bot.reply import Reply, narrate
from rules.play import Line
from rules.text import plain

log = logging.getLogger("scrounger")
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError is an OSError
ALREADY_ANSWERED = 40060
Send = Callable[..., Awaitable[object]]
MOST_PAGES = 3
PATIENCE = 10  # seconds for one message; a minute with a file


@dataclass
class Message:
    text: str
    files: list[tuple[str, bytes]] = field(default_factory=list)
    view: discord.ui.View | None = None
    ping: str | None = None

    async def send(self, method: Send, **options: Any) -> None:
        if self.files:
            options["files"] = [discord.File(io.BytesIO(blob), name) for name, blob in self.files]
        if self.view:
            options["view"] = self.view
        if self.ping:
            options["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(int(self.ping))]
            )
        async with asyncio.timeout(60 if self.files else PATIENCE):
            await method(self.text, suppress_embeds=True, **options)


def compose(lines: list[Line], reply: Reply, files: list[tuple[str, bytes]], *, public: bool) -> list[Message]:
    """A long reply is paged; a very long one is attached whole, under its first page."""
    story = narrate(lines)
    ping = reply.ping if public else None
    footer = [f"<@{ping}>, the game is waiting for you."] * bool(ping) + [f"-# {p}" for p in reply.proofs if public]
    texts = pages("\n".join([markdown(story), *footer]))
    if texts is None or len(texts) > MOST_PAGES:
        opening = markdown(plain(story)[:700].rpartition("\n")[0])
        texts = [
            "\n".join([opening, "… That is too long for a message, so all of it is attached.", *footer[:2]]).strip()
        ]
        files = [*files, ("reply.txt", "\n".join([plain(story), *reply.proofs]).encode())]
    messages = [Message(text, ping=ping if f"<@{ping}>, the game" in text else None) for text in texts]
    messages[-1].files = files[-10:]
    if public or not reply.public:
        messages[-1].view = Buttons(reply.buttons, reply.moment)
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

    async def deliver(self, reply: Reply, files: list[tuple[str, bytes]]) -> list[Message]:
        """Gives back any public messages that Discord would not take."""
        same = reply.public == reply.lines
        public = compose(reply.public, reply, files if same else [], public=True) if reply.public else []
        # A public response shows the command itself to everyone, so it is used only when there is nothing to keep.
        if same and not (reply.discreet or self.deferred):
            unsent = await self._respond(public, ephemeral=False)
        else:
            answered = await self._respond(compose(reply.lines, reply, files, public=False), ephemeral=True)
            unsent = [] if answered is None and reply.repeated else public
        return [message for message in unsent or [] if not await self._post(message)]

    async def _respond(self, messages: list[Message], *, ephemeral: bool) -> list[Message] | None:
        """Gives the messages left unsent, or None if the interaction had been answered before."""
        interaction = self.interaction
        for index, message in enumerate(messages):
            method = interaction.followup.send if index or self.deferred else interaction.response.send_message
            try:
                await message.send(method, ephemeral=ephemeral)
            except FAILURES as failure:
                if getattr(failure, "code", None) == ALREADY_ANSWERED:
                    return None
                log.warning("Discord did not take a reply: %s", describe(failure))
                return messages[index:]
        return []

    async def _post(self, message: Message) -> bool:
        """To the channel, or as a follow-up where the bot may not post."""
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        methods: list[Send] = [channel.send, self.interaction.followup.send]
        for method in methods[: 1 + self.interaction.response.is_done()]:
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
