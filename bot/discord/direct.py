"""Answering one message that was typed in the bot's own DM. Its author is the only reader, so nothing is set apart."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.discord.messages import FAILURES, File, Message, describe, private_messages, public_posts
from bot.discord.postman import Postman
from bot.service.failures import log
from bot.service.reply import Reply, Visitor
from storage.outbox import Post


class DirectDelivery:
    filesize_limit = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES

    def __init__(self, client: discord.Client, message: discord.Message, postman: Postman) -> None:
        self.client, self.message, self.postman = client, message, postman
        self._pages = 0  # So many messages have been sent. Each has its number in its nonce.

    @property
    def visitor(self) -> Visitor:
        """A message's id serves as an interaction's does: a command that it gave is never carried out twice."""
        message = self.message
        return Visitor(
            str(message.channel.id),
            str(message.author.id),
            manager=True,
            interaction=message.id,
            sent_at=message.created_at.timestamp(),
            posts_for=self.posts_for,
        )

    def posts_for(self, reply: Reply) -> list[Post]:
        self.postman.stories.take(str(self.message.channel.id), self.message.id)  # Later news must go beneath this.
        whole = replace(reply, public=reply.lines, buttons=reply.own_buttons or reply.buttons)
        return public_posts(whole, str(self.message.channel.id), self.message.id, token="")

    def defer(self, *, in_public: bool = False) -> None:
        """A message has no deadline for its answer."""

    async def in_time(self) -> bool:
        return True

    async def deliver(self, reply: Reply, files: Sequence[File] = (), public_files: Sequence[File] = ()) -> None:
        """What changed the game is in the outbox, and is tried again if Discord fails it."""
        files = [*files, *public_files]
        if not reply.posts:
            await self._send(private_messages(reply, reply.lines, files))
            return
        self._pages = len(reply.posts)
        for post in reply.posts:
            try:
                await self.postman.send(self.client, post, files if post is reply.posts[0] else ())
            except FAILURES as failure:
                log.warning("Discord did not take a message: %s", describe(failure))
                self.postman.take_over(post)
                return
            self.postman.posted(post)

    def post_elsewhere(self, reply: Reply) -> None:
        for post in reply.posts_elsewhere:
            self.postman.take_over(post)

    async def send_parts(self, parts: Sequence[File]) -> None:
        await self._send([Message(f"Part {number}:", files=[part]) for number, part in enumerate(parts, 2)])

    async def _send(self, messages: list[Message]) -> None:
        try:
            for each in messages:
                post = Post(str(self.message.channel.id), self.message.id, self._pages, each.text, tuple(each.buttons))
                self._pages += 1
                await self.postman.send(self.client, post, each.files)
        except FAILURES as failure:
            log.warning("Discord did not take a message: %s", describe(failure))
