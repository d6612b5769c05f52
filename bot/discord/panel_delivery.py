"""Answering with a player's panel. What has happened goes to the channel, and the panel shows what is next."""

import asyncio
import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from msgspec import structs

from bot.discord.buttons import button_ids
from bot.discord.delivery import Delivery, taken_after_all
from bot.discord.layout import MAP, Layout
from bot.discord.markdown import length
from bot.discord.messages import (
    FAILURES,
    PATIENCE,
    PATIENCE_WITH_A_FILE,
    File,
    mention_of,
    private_messages,
    public_posts,
)
from bot.discord.postman import Postman
from bot.discord.stories import STORY_LENGTH
from bot.panel.screens import choices_after
from bot.service.reply import Reply, narrate
from bot.service.screen import PANEL
from storage.outbox import Post

MOST_NEWS = 1500  # Private news of more characters than this gets a message of its own.


class PanelDelivery(Delivery):
    """A tap on a panel updates that panel. Anything else that is answered with one opens a new one."""

    def __init__(
        self, interaction: discord.Interaction, postman: Postman, *, in_place: bool, at_hand: Collection[str] = ()
    ) -> None:
        """The users who are `at_hand` have just used their panels in this channel."""
        super().__init__(interaction, postman)
        self.in_place, self._at_hand = in_place, at_hand

    def posts_for(self, reply: Reply) -> list[Post]:
        """The posts go apart from the response. The mention of a player who is at hand is a post that is held back."""
        if len(reply.pings) != 1 or reply.pings[0] not in self._at_hand or reply.puts_choices:
            return self._news(reply)
        *news, last = self._news(replace(reply, pings=[]))
        text, pings = mention_of(reply.pings), tuple(reply.pings)
        mention = Post(last.channel, last.interaction, last.page + 1, text, last.buttons, pings, held=True)
        return [*news, last, mention]

    def _news(self, reply: Reply) -> list[Post]:
        """An edit notifies nobody, so a mention always has a new message."""
        channel, interaction = str(self.interaction.channel_id), self.interaction.id
        story = self.postman.stories.take(channel, interaction)
        answers = reply.buttons if reply.puts_choices else []
        news = replace(reply, discreet=True, buttons=answers, offers_the_panel=True)
        posts = public_posts(news, channel, interaction, "")
        (first, *rest), only_the_panel = posts, tuple(button_ids([PANEL], reply.moment._replace(plotted=0)))
        if rest or first.pings or first.attached or first.buttons != only_the_panel:
            return posts
        if story and length(story.text) + length(first.text) < STORY_LENGTH:
            return [structs.replace(first, may_grow=True, onto=story.message, above=story.text)]
        return [structs.replace(first, may_grow=True)]

    async def _ask_to_wait(self) -> None:
        if self.in_place:
            await self.interaction.response.defer()
        else:
            await super()._ask_to_wait()

    async def post(self, reply: Reply) -> Reply:
        """Sends what the channel is owed, and gives the reply with only what is left for its author to read."""
        if not reply.posts:
            return reply
        await self.defer()
        if not await self._post([post for post in reply.posts if not post.held], ()):
            return reply
        return replace(reply, lines=reply.asides, puts_choices=reply.puts_choices and bool(reply.own_buttons))

    async def show(self, reply: Reply, panel: Reply, picture: bytes | None, files: Sequence[File]) -> None:
        """Shows `panel`, the answer to a `panel` command, with whatever else the `reply` has to say."""
        if not (screen := panel.screen):
            await self._follow_up_or_tell(private_messages(panel, [*reply.lines, *panel.lines], files))
            return
        news = "" if reply is panel else narrate(reply.lines)
        is_long = len(news) > MOST_NEWS
        if not reply.ok and not reply.public:
            screen = replace(screen, choices=choices_after(reply, screen))
        view = Layout(screen, panel.moment, "" if is_long else news, has_a_map=bool(picture))
        try:
            async with asyncio.timeout(PATIENCE_WITH_A_FILE if picture else PATIENCE):
                await self._send(view, [discord.File(io.BytesIO(picture), MAP)] if picture else [])
        except FAILURES as failure:
            taken_after_all(failure)
        if is_long or files:
            await self._follow_up(private_messages(Reply(), reply.lines if is_long else panel.lines[:1], files))

    async def _send(self, view: Layout, files: list[discord.File]) -> None:
        response: Any = self.interaction.response
        if files or self._deferring:
            if await self.defer():
                await self.interaction.edit_original_response(view=view, attachments=files)
        elif self.in_place:
            await response.edit_message(view=view, attachments=[])
        else:
            await response.send_message(view=view, ephemeral=True)

    async def _follow_up_or_tell(self, messages: list[Any]) -> None:
        if not self.in_place:
            await self._tell(messages)
        elif await self.defer():  # A panel can never take plain content again.
            await self._follow_up(messages)


async def redraw(interaction: discord.Interaction, panel: Reply, picture: bytes | None) -> bool:
    """Updates the panel that this interaction showed, as Discord allows for 15 minutes. Gives whether it did."""
    if not panel.screen:
        return False
    view = Layout(panel.screen, panel.moment, "", has_a_map=bool(picture))
    files = [discord.File(io.BytesIO(picture), MAP)] if picture else []
    try:
        async with asyncio.timeout(PATIENCE_WITH_A_FILE):
            await interaction.edit_original_response(view=view, attachments=files)
    except FAILURES:
        return False
    return True


async def take_down(interaction: discord.Interaction) -> None:
    """Deletes the panel that this interaction showed. Discord allows that for 15 minutes."""
    with suppress(*FAILURES):
        async with asyncio.timeout(PATIENCE):
            await interaction.delete_original_response()
