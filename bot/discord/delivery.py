"""Answering one interaction, whatever Discord does."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.discord.messages import FAILURES, PATIENCE, File, Message, describe, for_good, private_messages, public_posts
from bot.discord.postman import Postman
from bot.service.failures import log
from bot.service.reply import Reply
from rules.core.lines import Line
from storage.outbox import Post

ALREADY_ANSWERED = 40060


class Delivery:
    def __init__(self, interaction: discord.Interaction, postman: Postman) -> None:
        self.interaction, self.postman = interaction, postman
        self._deferring: asyncio.Task[bool] | None = None
        self._in_public = False  # This is how it was deferred.

    @property
    def filesize_limit(self) -> int:
        return self.interaction.filesize_limit

    def posts_for(self, reply: Reply) -> list[Post]:
        interaction = self.interaction
        self.postman.stories.take(str(interaction.channel_id), interaction.id)  # Later news must go beneath this.
        return public_posts(reply, str(interaction.channel_id), interaction.id, interaction.token)

    def defer(self, *, in_public: bool = False) -> asyncio.Task[bool]:
        """Tells Discord to wait, once. The task gives whether Discord accepted that."""
        if not self._deferring:
            self._in_public, self._deferring = in_public, asyncio.create_task(self._defer())
        return self._deferring

    async def in_time(self) -> bool:
        """Whether there is still time to answer.

        There is none once Discord has given up, and the player has seen the command fail.
        """
        return await self._deferring if self._deferring else True

    async def deliver(self, reply: Reply, files: Sequence[File] = (), public_files: Sequence[File] = ()) -> None:
        """Sends a reply.

        A public response shows the command itself to everyone, so a discreet reply is posted apart.
        """
        posts = reply.posts or (self.posts_for(reply) if reply.public else [])
        if not posts:
            await self._tell(private_messages(reply, reply.lines, files))
            return
        if reply.discreet or (self._deferring and not self._in_public):
            await self._post_apart(reply, posts, files, public_files)
            return
        first = Message.of(posts[0], public_files)
        try:
            responded = await self._respond(first, in_public=True) or await self._landed(posts[0])
        except FAILURES:
            self.postman.take_over(posts[0])
            return
        if responded:
            self.postman.posted(posts[0])
        await self._post(posts[1:] if responded else posts, () if responded else public_files)
        if responded and (asides := reply.asides):
            await self._follow_up(private_messages(reply, asides, files))

    def post_elsewhere(self, reply: Reply) -> None:
        """Has the postman deliver what the command owes to other channels."""
        for post in reply.posts_elsewhere:
            self.postman.take_over(post)

    async def send_parts(self, parts: Sequence[File]) -> None:
        """Sends the further parts of a file. Each part of a large file takes a private message of its own."""
        await self._follow_up([Message(f"Part {number}:", files=[part]) for number, part in enumerate(parts, 2)])

    async def _post_apart(
        self, reply: Reply, posts: list[Post], files: Sequence[File], public_files: Sequence[File]
    ) -> None:
        """Posts a reply's public part apart from the response.

        The response is private, since it is discreet or was deferred so. It keeps only what the channel does not get.
        """
        await self._tell(private_messages(reply, reply.asides or [Line("Done.")], files))
        if not await self._post(posts, public_files):
            await self._follow_up(private_messages(reply, reply.public))
        elif not (reply.asides or files):
            with suppress(*FAILURES):
                async with asyncio.timeout(PATIENCE):
                    await self.interaction.delete_original_response()

    async def _defer(self, *, again: bool = True) -> bool:
        try:
            async with asyncio.timeout(PATIENCE):
                await self._ask_to_wait()
        except FAILURES as failure:
            if again and not for_good(failure):  # Only another try can tell whether it landed.
                return await self._defer(again=False)
            return taken_after_all(failure)
        return True

    async def _ask_to_wait(self) -> None:
        await self.interaction.response.defer(ephemeral=not self._in_public, thinking=True)

    async def _respond(self, message: Message, *, in_public: bool) -> bool:
        """Sends the response, and returns whether Discord said that it took it.

        A response with a file is too slow to go undeferred.
        """
        try:
            if not (message.files or self._deferring):
                await message.send(self.interaction.response.send_message, ephemeral=not in_public)
            elif await self.defer(in_public=in_public):
                await message.fill(self.interaction)
            else:
                return False
        except FAILURES as failure:
            return taken_after_all(failure)
        return True

    async def _landed(self, post: Post) -> bool:
        return await self.postman.has_landed(self.interaction.client, post)

    async def _tell(self, messages: list[Message]) -> None:
        if any(message.files for message in messages):
            self.defer()
        if await self._respond(messages[0], in_public=False):
            await self._follow_up(messages[1:])

    async def _follow_up(self, messages: list[Message]) -> None:
        try:
            for message in messages:
                await message.send(self.interaction.followup.send, ephemeral=True)
        except FAILURES as failure:
            log.warning("Discord did not take a follow-up: %s", describe(failure))

    async def _post(self, posts: list[Post], files: Sequence[File]) -> bool:
        """Sends the posts, and returns whether all of them went out now."""
        for post in posts:
            try:
                await self._post_or_follow_up(post, files if post is posts[0] else ())
            except FAILURES as failure:
                log.warning("Discord did not take a message: %s", describe(failure))
                self.postman.take_over(post)
                return False
            self.postman.posted(post)
        return True

    async def _post_or_follow_up(self, post: Post, files: Sequence[File]) -> None:
        """Sends one post. Where the bot may not post, it may still follow its own response up."""
        try:
            await self.postman.send(self.interaction.client, post, files)
        except FAILURES as failure:
            if not (for_good(failure) and self.interaction.response.is_done()):
                raise
            await Message.of(post, files).send(self.interaction.followup.send)


def taken_after_all(failure: BaseException) -> bool:
    """Whether a response that seemed to fail was taken. discord.py tries again when a response seems to fail, and
    so finds out if the first try landed.
    """
    if getattr(failure, "code", None) == ALREADY_ANSWERED:
        return True
    log.warning("Discord did not take a response: %s", describe(failure))
    return False
