"""Keeping each player's one panel up to date."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.discord.layout import Tap, digest_of
from bot.discord.mentions import HeldMentions
from bot.discord.messages import File
from bot.discord.panel_delivery import PanelDelivery, redraw, take_down
from bot.discord.postman import Postman
from bot.discord.workers import Crowded, Workers
from bot.service.desk import STALE, Desk
from bot.service.failures import log_failure
from bot.service.reply import Reply, Visitor
from rules.core.refusal import Refused

TOKEN_LASTS = 15 * 60  # Discord lets an interaction's response be deleted for this many seconds.
AT_HAND_FOR = 120  # A player counts as at his panel for this many seconds after a tap.
MOST_CHANNELS = 1000


class _Shown(NamedTuple):
    """A player's panel, as he last used it."""

    interaction: discord.Interaction
    visitor: Visitor
    when: float


class Panels:
    def __init__(self, desk: Desk, workers: Workers, postman: Postman) -> None:
        self._desk, self._workers, self.mentions = desk, workers, HeldMentions(postman)
        self._shown: TTLCache[str, dict[str, _Shown]] = TTLCache(MOST_CHANNELS, TOKEN_LASTS)  # Each is by user.

    def at_hand(self, channel: str) -> list[str]:
        """The users who have lately used their panels in the channel."""
        return [user for user, shown in self._standing(channel).items() if time.monotonic() - shown.when < AT_HAND_FOR]

    def _standing(self, channel: str) -> dict[str, _Shown]:
        """The channel's panels that can still be changed, by user."""
        panels = self._shown.get(channel, {}).items()
        return {user: shown for user, shown in panels if time.monotonic() - shown.when < TOKEN_LASTS}

    async def read(self, tap: Tap, visitor: Visitor) -> tuple[Visitor, str]:
        """The command that a tap stands for."""
        tapper = replace(visitor, pressed=tap.stamp, at_the_panel=True)
        if not tap.digest:
            return tapper, tap.command
        screen = (await self._workers.run(self._desk.handle, tapper, tap.command)).screen
        if screen:
            for choice in screen.choices:
                if digest_of(choice.command) == tap.digest:
                    return tapper, choice.command
        raise Refused(STALE)

    async def answer(self, delivery: PanelDelivery, visitor: Visitor, reply: Reply, files: Sequence[File]) -> None:
        """Tells the channel what has happened, and then shows the panel as things now stand."""
        if not reply.screen or reply.screen.picture:
            delivery.defer()
        standing, held = self._standing(visitor.channel), [post for post in reply.posts if post.held]
        self._shown[visitor.channel] = standing | {
            visitor.user: _Shown(delivery.interaction, visitor, time.monotonic())
        }
        for mention in held:
            self.mentions.hold(mention)
        reply = await delivery.post(reply)
        panel = reply if reply.screen else await self._workers.run(self._desk.panel, visitor)
        await delivery.show(reply, panel, await self._map(panel), files)
        if (earlier := standing.get(visitor.user)) and not delivery.in_place:
            await take_down(earlier.interaction)

    async def hand_over(self, channel: str, users: Sequence[str]) -> None:
        """Redraws the panels of the users whom the game has come to wait for. Failing that, each is mentioned now."""
        for user in users:
            if not ((shown := self._standing(channel).get(user)) and await self._redraw(shown)):
                self.mentions.release(channel, user)

    async def _redraw(self, shown: _Shown) -> bool:
        try:
            panel = await self._workers.run(self._desk.panel, shown.visitor)
        except Crowded:
            return False
        return await redraw(shown.interaction, panel, await self._map(panel))

    async def _map(self, panel: Reply) -> bytes | None:
        """A panel whose map cannot be drawn goes without."""
        try:
            if panel.screen and panel.screen.picture:
                return await self._workers.run_on_a_file(panel.screen.picture)
        except Crowded:
            pass
        except Exception as error:
            log_failure(error)
        return None
