"""Getting what is in the outbox to its channel, once."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.http import Route
from msgspec.structs import replace

from bot.discord.messages import FAILURES, PATIENCE, File, Message, describe, for_good
from bot.discord.stories import Stories
from bot.service.failures import log
from storage.faults import StorageFault
from storage.outbox import Post
from storage.store import Store

STRIKE_OFF_WITHIN = 0.05  # A post leaves the outbox with the next commit, or after this many seconds.
FIRST_RETRY, LAST_RETRY = 1, 20  # The seconds between tries double from the one to the other.
_NOT_THE_POST = discord.MessageFlags(ephemeral=True, loading=True).value


class Postman:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.stories = Stories()
        # These interactions' posts are no longer in the hands of whoever is answering them.
        self._overdue = {post.interaction for post in store.outbox.owed()}
        self._wake = asyncio.Event()
        self._striking_off: asyncio.Task[None] | None = None
        self._under_way: dict[str, asyncio.Task[Any]] = {}

    async def send(self, client: discord.Client, post: Post, files: Sequence[File] = ()) -> None:
        """Sends a post to its channel. Discord drops a repeat of its nonce, so trying again is safe."""
        channel = client.get_partial_messageable(int(post.channel))
        message, nonce = Message.of(post, files), f"{post.interaction}-{post.page}"
        if post.held:  # Later news must go beneath the mention.
            self.stories.take(post.channel, post.interaction)
        if post.onto and await self._add_to_its_story(channel, post):
            sent, post_as_sent = post.onto, post
        else:
            made = await self._request(nonce, partial(message.post, channel, nonce), message.patience)
            sent, post_as_sent = made.id, replace(post, onto=0)
        if post.may_grow:
            self.stories.landed(post_as_sent, sent)

    async def _add_to_its_story(self, channel: discord.PartialMessageable, post: Post) -> bool:
        """Returns whether the message took the post. The edit gives the whole text, so trying again is safe."""
        edit = partial(channel.get_partial_message(post.onto).edit, content=post.whole_text)
        try:
            await self._request(f"{post.interaction}-edit", edit, PATIENCE)
        except FAILURES as failure:
            if for_good(failure):  # Someone may have deleted the message.
                return False
            raise
        return True

    async def has_landed(self, client: discord.Client, post: Post) -> bool:
        """Whether the post went out as its interaction's own response, which has no nonce."""
        if not post.token:
            return False
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        route = Route("GET", path, webhook_id=client.application_id, webhook_token=post.token)
        try:
            response = await self._request(post.token, partial(client.http.request, route), PATIENCE)
        except FAILURES as failure:
            if for_good(failure):
                return False
            raise
        return not response.get("flags", 0) & _NOT_THE_POST

    def posted(self, post: Post) -> None:
        self._store.outbox.posted(post)
        self.catch_up_soon()

    def take_over(self, post: Post) -> None:
        """Has this post, and the later ones of its interaction, tried again."""
        self._overdue.add(post.interaction)
        self._wake.set()

    def catch_up_soon(self) -> None:
        if self._store.database.behind and not self._striking_off:
            self._striking_off = asyncio.create_task(self._catch_up())

    async def run(self, client: discord.Client) -> None:
        pause = FIRST_RETRY
        while True:
            self._wake.clear()
            with suppress(StorageFault):
                await self._post_overdue(client)
            if not self._overdue:
                pause = FIRST_RETRY
                await self._wake.wait()
            await asyncio.sleep(pause)
            pause = min(2 * pause, LAST_RETRY)

    async def _request(self, key: str, make: Callable[[], Coroutine[Any, Any, Any]], patience: float) -> Any:
        """Waits for a request, but never cancels it; the next try waits for the same one.

        discord.py holds back all requests while one sleeps through a global rate limit, and for good if that one is
        cancelled.
        """

        def forget(request: asyncio.Task[Any]) -> None:
            del self._under_way[key]
            if not request.cancelled():
                request.exception()  # If nobody is waiting, the next try will meet the failure again.

        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(make())
            self._under_way[key].add_done_callback(forget)
        request = self._under_way[key]
        await asyncio.wait([request], timeout=patience)
        if not request.done():
            raise TimeoutError
        return request.result()

    async def _catch_up(self) -> None:
        pause = STRIKE_OFF_WITHIN
        while self._store.database.behind:
            await asyncio.sleep(pause)
            try:
                caught_up = await asyncio.to_thread(self._store.database.catch_up)
            except StorageFault:
                caught_up = False
            pause = STRIKE_OFF_WITHIN if caught_up else FIRST_RETRY
        self._striking_off = None

    async def _post_overdue(self, client: discord.Client) -> None:
        """Sends each channel's posts in order, and the channels side by side."""
        due = set(self._overdue)
        await asyncio.to_thread(self._store.database.catch_up)  # Whatever has gone out must be struck off first.
        by_channel: dict[str, list[Post]] = {}
        for post in await asyncio.to_thread(self._store.outbox.owed):
            if post.interaction in due:
                by_channel.setdefault(post.channel, []).append(post)
        left = await asyncio.gather(*(self._post_in_order(client, posts) for posts in by_channel.values()))
        self._overdue -= due - {post.interaction for posts in left for post in posts}

    async def _post_in_order(self, client: discord.Client, posts: list[Post]) -> list[Post]:
        """Sends one channel's posts, and returns those that must be tried again."""
        for index, post in enumerate(posts):
            try:
                if not await self.has_landed(client, post):
                    await self.send(client, post)
            except FAILURES as failure:
                if not for_good(failure):
                    return posts[index:]
                log.warning("Discord refused a message for channel %s: %s", post.channel, describe(failure))
                self._store.outbox.refused(post)
                self.catch_up_soon()
            else:
                self.posted(post)
        return []
