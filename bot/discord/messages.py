"""A reply as Discord messages."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.discord.buttons import Buttons, button_ids
from bot.discord.markdown import MAX_MESSAGE, markdown, pages
from bot.service.reply import Reply, narrate
from bot.service.screen import PANEL
from rules.core.lines import Line
from rules.core.text import plain
from storage.outbox import Post

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)  # TimeoutError is an OSError.
MOST_PAGES, MOST_FILES = 3, 10
MOST_ATTACHED = 1 << 20  # A long reply is attached as a file of at most this many characters.
PATIENCE, PATIENCE_WITH_A_FILE = 10, 60  # These are in seconds.

Send = Callable[..., Awaitable[object]]
File = tuple[str, bytes]


@dataclass
class Message:
    text: str
    buttons: Sequence[str] = ()  # These are the buttons' ids.
    pings: Sequence[str] = ()
    files: Sequence[File] = ()

    @classmethod
    def of(cls, post: Post, files: Sequence[File] = ()) -> "Message":
        attached = [("reply.txt", post.attached.encode())] if post.attached else []
        return cls(post.text, post.buttons, post.pings, [*files, *attached][-MOST_FILES:])

    async def send(self, method: Send, **options: Any) -> None:
        """Sends the message by an interaction's token. Such a request is safe to cancel, and then cannot land late."""
        async with asyncio.timeout(self.patience):
            await self._call(method, "files", suppress_embeds=True, **options)

    async def post(self, channel: discord.PartialMessageable, nonce: str) -> Any:
        return await self._call(channel.send, "files", suppress_embeds=True, nonce=nonce)

    async def fill(self, interaction: discord.Interaction) -> None:
        """Puts the message in the place of a deferred response."""
        async with asyncio.timeout(self.patience):
            await self._call(interaction.edit_original_response, "attachments")

    @property
    def patience(self) -> float:
        return PATIENCE_WITH_A_FILE if self.files else PATIENCE

    async def _call(self, method: Send, files_as: str, **options: Any) -> Any:
        if self.files:
            options[files_as] = [discord.File(io.BytesIO(blob), name) for name, blob in self.files]
        if self.buttons:
            options["view"] = Buttons(self.buttons)
        if self.pings:
            users = [discord.Object(int(user)) for user in self.pings]
            options["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return await method(content=self.text, **options)


def mention_of(users: Sequence[str]) -> str:
    return f"{' '.join(f'<@{user}>' for user in users)}, the game is waiting for you."


def public_posts(reply: Reply, channel: str, interaction: int, token: str) -> list[Post]:
    """What the channel is owed. Unless the command is discreet, the first page goes out as its own response."""
    footer = [mention_of(reply.pings)] if reply.pings else []
    seals = [f"-# {seal}" for seal in reply.seals[-MOST_PAGES:]]
    texts, attached = _paged(reply.public, [*footer, *seals])
    if footer and (attached or reply.files):  # A response with a file is an edit, which would notify nobody.
        texts, attached = _paged(reply.public, seals)
        texts += footer
    commands = [PANEL, *reply.buttons] if reply.offers_the_panel or reply.pings else reply.buttons
    buttons = tuple(button_ids(commands, reply.moment._replace(plotted=0)))
    return [
        Post(
            channel,
            interaction,
            page,
            text,
            buttons if page == len(texts) - 1 else (),
            tuple(reply.pings) if footer and footer[0] in text else (),
            attached if page == 0 else "",
            token if page == 0 and not reply.discreet else "",
        )
        for page, text in enumerate(texts)
    ]


def private_messages(reply: Reply, lines: list[Line], files: Sequence[File] = ()) -> list[Message]:
    texts, attached = _paged(lines, [])
    messages = [Message(text) for text in texts]
    messages[-1].files = [*files, *([("reply.txt", attached.encode())] if attached else [])][-MOST_FILES:]
    messages[-1].buttons = button_ids(_own_choices(reply), reply.moment)
    return messages


def _own_choices(reply: Reply) -> list[str]:
    return reply.own_buttons if reply.public else [*reply.buttons, *reply.menu]


def _paged(lines: list[Line], footer: list[str]) -> tuple[list[str], str]:
    """A reply's pages, and any text to attach.

    A long reply is paged. A very long one is attached whole, under its opening.
    """
    story = narrate(lines)
    if len(story) <= MOST_PAGES * MAX_MESSAGE:  # Escaping a vast one would hold up every channel.
        texts = pages("\n".join([markdown(story), *footer]))
        if texts and len(texts) <= MOST_PAGES:
            return texts, ""
    whole, story = len(story) <= MOST_ATTACHED, plain(story[:MOST_ATTACHED])
    opening = markdown(story[:700].rpartition("\n")[0])
    rest = "All of it is attached" if whole else "Its start is attached, and /log has the rest"
    return ["\n".join([opening, f"… That is too long for a message. {rest}.", *footer]).strip()], story


def describe(failure: BaseException) -> str:
    """A failure without its own message, which can hold a URL with an interaction's token."""
    if isinstance(failure, discord.HTTPException):
        return f"HTTP {failure.status}, code {failure.code}"
    return type(failure).__name__


def for_good(failure: BaseException) -> bool:
    """Whether Discord has said that it will not take this, so that it certainly has not."""
    return isinstance(failure, discord.HTTPException) and failure.status in (400, 401, 403, 404, 413)
