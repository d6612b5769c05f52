"""Erasing users and games for good."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from storage.boards import drop_unused_boards
from storage.consent import Consent
from storage.database import Database, to_json
from storage.outbox import Post
from storage.store import read_entry

NOBODY = "someone"


class Forgetting:
    """Erases a user's id from every game. The slow search of the journal comes first, and holds up no writer."""

    def __init__(self, database: Database, user: str) -> None:
        self._user = user
        self._mention = re.compile(rf"(<@\u200b?!?)?(?<![0-9]){re.escape(user)}(?![0-9])(?(1)>?)")
        self._rows: list[int] = []
        self._searched = 0
        self._could_be_typed = bool(re.fullmatch("[0-9]{10,}", user))  # A shorter one could be any number in a log.
        if self._could_be_typed:
            ((self._searched,),) = database.read("SELECT coalesce(max(rowid), 0) FROM journal")
            self._rows = [row for (row,) in database.read("SELECT rowid FROM journal WHERE instr(entry, ?)", (user,))]

    def write(self, db: sqlite3.Connection) -> None:
        user = self._user
        db.execute(
            "UPDATE games SET revision = revision + 1 WHERE id IN (SELECT game FROM seats WHERE user = ?)", (user,)
        )
        db.execute("DELETE FROM seats WHERE user = ?", (user,))
        for id, text in db.execute("SELECT id, consent FROM games WHERE instr(consent, ?)", (user,)).fetchall():
            consent = msgspec.json.decode(text, type=Consent).without(
                lambda request: request.user == user or self._mention.search(f"{request.command} {request.text}")
            )
            db.execute("UPDATE games SET consent = ?, revision = revision + 1 WHERE id = ?", (to_json(consent), id))
        if self._could_be_typed:
            self._scrub_journal(db)
            self._scrub_outbox(db)

    def _scrub_journal(self, db: sqlite3.Connection) -> None:
        rows = db.execute(
            "SELECT rowid, entry FROM journal WHERE rowid IN (SELECT value FROM json_each(?)) "
            "UNION ALL SELECT rowid, entry FROM journal WHERE rowid > ? AND instr(entry, ?)",
            (to_json(self._rows), self._searched, self._user),
        )
        for row, text in rows.fetchall():
            with suppress(msgspec.MsgspecError):  # A damaged entry is left as it is.
                entry = read_entry(text)
                lines = tuple(replace(line, text=self._scrubbed(line.text)) for line in entry.lines)
                entry = replace(entry, command=self._scrubbed(entry.command), lines=lines)
                db.execute("UPDATE journal SET entry = ? WHERE rowid = ?", (to_json(entry), row))

    def _scrub_outbox(self, db: sqlite3.Connection) -> None:
        """Takes the user's id out of the outbox. The messages stay, for they may hold dice."""
        for (text,) in db.execute("SELECT post FROM outbox WHERE instr(post, ?)", (self._user,)).fetchall():
            post = msgspec.json.decode(text, type=Post)
            post = replace(
                post,
                text=self._scrubbed(post.text),
                attached=self._scrubbed(post.attached),
                pings=tuple(user for user in post.pings if user != self._user),
                buttons=tuple(button for button in post.buttons if self._user not in button),
            )
            db.execute("REPLACE INTO outbox VALUES (?, ?, ?, ?)", post.row)

    def _scrubbed(self, text: str) -> str:
        return self._mention.sub(NOBODY, text)


def forget_user(database: Database, user: str) -> None:
    database.write(Forgetting(database, user).write)
    database.overwrite_erased_data()


def games_to_erase(database: Database, *, channel: str | None = None, idle_since: int | None = None) -> list[int]:
    """The games that meet every condition that is given."""
    query = "SELECT id FROM games WHERE channel = coalesce(?, channel) AND touched < coalesce(?, touched + 1)"
    return [id for (id,) in database.read(query, (channel, idle_since))]


def erase_games(database: Database, ids: Sequence[int]) -> None:
    """Erases these games. Each game has a transaction of its own, so that a running bot is never kept waiting."""

    def erase(db: sqlite3.Connection, id: int) -> None:
        for (channel,) in db.execute("DELETE FROM games WHERE id = ? RETURNING channel", (id,)).fetchall():
            if not db.execute("SELECT 1 FROM games WHERE channel = ?", (channel,)).fetchone():
                db.execute("DELETE FROM outbox WHERE channel = ?", (channel,))

    for id in ids:
        database.write(partial(erase, id=id))
    database.write(drop_unused_boards)
    database.overwrite_erased_data()
