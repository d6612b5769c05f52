"""The record of one interaction with the bot."""

import asyncio
from dataclasses import dataclass, field

from tests.support.fake_discord.limits import (
    message_text,
)
from tests.support.fake_discord.process import until


@dataclass
class Call:
    """One interaction and everything the bot sent back for it."""

    payload: dict
    sent_at: float = 0.0
    latency: float | None = None
    callback: dict | None = None
    message: dict | None = None  # the original response, edits applied
    deleted: bool = False  # the bot has taken the original response down
    followups: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    edits: int = 0  # The bot has changed the original response this many times.
    rejected: list = field(default_factory=list)  # Discord error codes the fake answered with
    acked: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def updates(self):
        """Whether the response is the message that was tapped, and no new one."""
        return bool(self.callback) and self.callback["type"] in (6, 7)

    @property
    def content(self):
        return self.message["content"]

    @property
    def text(self):
        """All that a reader sees in the reply and its follow-ups."""
        return "\n".join(message_text(m) for m in (self.message, *self.followups) if m)

    async def settled(self):
        """Wait until a deferred reply has been filled in."""
        await until(lambda: not (self.message and self.message["flags"] & 128), 15)
        return self

    @property
    def ephemeral(self):
        return bool(self.message["flags"] & 64)
