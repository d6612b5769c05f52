"""Messages that a channel is owed. Each is written in the same transaction as the action that it tells of."""

import msgspec
from msgspec import Struct

from storage.database import Database, to_json


class Post(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    channel: str
    interaction: int
    page: int
    text: str
    buttons: tuple[str, ...] = ()  # These are the buttons' ids.
    pings: tuple[str, ...] = ()
    attached: str = ""  # This is the whole of a reply that is too long for a message.
    token: str = ""  # If the post may have gone out as the interaction's own response, this can tell.
    may_grow: bool = False  # Later news may be added to the post's message.
    onto: int = 0  # The post is added to the message with this id, which had the text `above`.
    above: str = ""
    held: bool = False  # The post is a mention, which is dropped if its player answers at his panel in time.

    @property
    def whole_text(self) -> str:
        return f"{self.above}\n{self.text}" if self.onto else self.text

    @property
    def row(self) -> tuple[int, int, str, str]:
        return self.interaction, self.page, self.channel, to_json(self)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def owed(self) -> list[Post]:
        rows = self._database.read("SELECT post FROM outbox WHERE post IS NOT NULL ORDER BY interaction, page")
        return [msgspec.json.decode(post, type=Post) for (post,) in rows]

    def posted(self, post: Post) -> None:
        """Strikes a post off with the next commit, so that it costs no flush of its own."""
        self._database.write_later("DELETE FROM outbox WHERE interaction = ? AND page = ?", post.row[:2])

    def refused(self, post: Post) -> None:
        """Records that Discord will never take the post.

        An empty row stays, until a player in that channel has been told.
        """
        self._database.write_later("UPDATE outbox SET post = NULL WHERE interaction = ? AND page = ?", post.row[:2])
