"""Mentions that wait a little, for a player who is at his panel and may not need one."""

import asyncio

from bot.discord.postman import Postman
from storage.outbox import Post

GRACE = 30  # A player has this many seconds to answer at his panel before he is mentioned.


class HeldMentions:
    """Each is in the outbox meanwhile, so after a restart it goes out at once."""

    def __init__(self, postman: Postman, grace: float = GRACE) -> None:
        self._postman, self._grace = postman, grace
        self._held: dict[tuple[str, str], tuple[Post, asyncio.TimerHandle]] = {}  # They are by channel and user.

    def hold(self, post: Post) -> None:
        key = post.channel, post.pings[0]
        self.drop(*key)
        self._held[key] = post, asyncio.get_running_loop().call_later(self._grace, self.release, *key)

    def release(self, channel: str, user: str) -> None:
        """Sends the user's mention, if one is held."""
        if post := self._take(channel, user):
            self._postman.take_over(post)

    def drop(self, channel: str, user: str) -> None:
        """Strikes off the user's mention, if one is held, for he has seen that the game waits for him."""
        if post := self._take(channel, user):
            self._postman.posted(post)

    def _take(self, channel: str, user: str) -> Post | None:
        if not (held := self._held.pop((channel, user), None)):
            return None
        post, timer = held
        timer.cancel()
        return post
