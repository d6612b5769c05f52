"""The message at the foot of each channel that a panel's next news can be added to."""

from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache

from storage.outbox import Post

STORY_LENGTH = 1500  # A story grows to this many characters, so that it does not push the panel far up the screen.
OPEN_FOR = 300  # After this many seconds, people may have said other things beneath it.
MOST_CHANNELS = 10_000


class Story(NamedTuple):
    message: int
    text: str


class Stories:
    """Nothing here is stored: after a restart, the next news begins a new message."""

    def __init__(self) -> None:
        self._lock = Lock()
        # It gives each channel's latest interaction with a post, and that post once it has landed and may grow.
        self._latest: TTLCache[str, tuple[int, Story | None]] = TTLCache(MOST_CHANNELS, OPEN_FOR)

    def take(self, channel: str, interaction: int) -> Story | None:
        """Closes the channel's story, since this interaction has news, and gives it.

        A story is open only once it has landed, so two edits of one message are never under way together.
        """
        with self._lock:
            _, story = self._latest.get(channel, (0, None))
            self._latest[channel] = interaction, None
        return story

    def landed(self, post: Post, message: int) -> None:
        with self._lock:
            if self._latest.get(post.channel) == (post.interaction, None):
                self._latest[post.channel] = post.interaction, Story(message, post.whole_text)
