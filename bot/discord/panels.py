"""Keeping each player's one panel up to date."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.discord.layout import Tap, digest_of
from bot.discord.messages import File
from bot.discord.panel_delivery import PanelDelivery, take_down
from bot.discord.workers import Crowded, Workers
from bot.service.desk import STALE, Desk
from bot.service.failures import log_failure
from bot.service.reply import Reply, Visitor
from rules.core.refusal import Refused

TOKEN_LASTS = 15 * 60  # Discord lets an interaction's response be deleted for this many seconds.
MOST_PANELS = 2000


class Panels:
    def __init__(self, desk: Desk, workers: Workers) -> None:
        self._desk, self._workers = desk, workers
        self._shown_by: TTLCache[tuple[str, str], discord.Interaction] = TTLCache(MOST_PANELS, TOKEN_LASTS)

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
        reply = await delivery.post(reply)
        panel = reply if reply.screen else await self._workers.run(self._desk.panel, visitor)
        await delivery.show(reply, panel, await self._map(panel), files)
        key = visitor.channel, visitor.user
        earlier, self._shown_by[key] = self._shown_by.get(key), delivery.interaction
        if earlier and not delivery.in_place:
            await take_down(earlier)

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
