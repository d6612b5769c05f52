"""All that one command would write. It is committed whole, or not at all."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.board.sheet import Sheet
from storage.boards import drop_unused_boards, keep_for_game
from storage.database import to_json
from storage.erasing import Forgetting
from storage.faults import Overtaken
from storage.journal import Entry, Record
from storage.outbox import Post
from storage.store import LATEST_GAME, Store

SNAPSHOT_EVERY = 50


@dataclass
class _GameDraft:
    stored: Record | None  # A new game has no stored record.
    now: Record | None  # An erased game has no present record.
    entries: list[Entry] = field(default_factory=list)
    new_sheets: set[Sheet] = field(default_factory=set)


class Draft:
    def __init__(self, store: Store, channel: str, interaction: int | None = None) -> None:
        self.store, self.channel = store, channel
        self.head = store.head(channel, interaction)
        self.receipt: int | None = None  # With this, the interaction is never acted on again.
        self.posts: list[Post] = []
        self.told_of_refused_posts = False
        self._games: dict[str, _GameDraft] = {}  # They are by code.
        self._forgetting: Forgetting | None = None

    # Reading, with what has been drafted so far

    def find(self, code: str | None = None) -> Record | None:
        """The channel's game with that code, or its latest."""
        if code is None and not self._games:
            return self.store.latest(self.channel, self.head)
        ids = self.store.games_in(self.channel)
        codes = [each for each in {**ids, **self._games} if each not in self._games or self._games[each].now]
        if code is None and codes:
            code = codes[-1]
        if code is None or code not in codes:
            return None
        return self._games[code].now if code in self._games else self.store.load(ids[code])

    def newest_first(self, record: Record, before: int | None = None) -> Iterator[Entry]:
        """The game's entries, or only those before the one with that number."""
        before = before or record.tally.seq + 1
        drafted = self._games[record.code].entries if record.code in self._games else []
        yield from (entry for entry in reversed(drafted) if entry.tally.seq < before)
        yield from self.store.entries_before(record.id, min(before, drafted[0].tally.seq) if drafted else before)

    def entry(self, record: Record, seq: int) -> Entry:
        return next(self.newest_first(record, seq + 1))

    @property
    def entries(self) -> list[Entry]:
        return [entry for game in self._games.values() for entry in game.entries]

    # Writing

    def save(self, before: Record, after: Record, entry: Entry | None = None) -> None:
        game = self._games.setdefault(before.code, _GameDraft(before if before.id else None, None))
        game.now = after
        game.new_sheets.update(after.game.every_sheet - before.game.every_sheet)
        if entry:
            game.entries.append(entry)

    def erase(self, record: Record) -> None:
        self._games.setdefault(record.code, _GameDraft(record, None)).now = None

    def forget(self, user: str) -> None:
        self._forgetting = Forgetting(self.store.database, user)

    def commit(self, now: int | None) -> None:
        """Commits the draft, or raises Overtaken if the channel's game has changed since it was read.

        With no time given, the game stays as idle as it was.
        """
        if not (self._games or self.receipt or self.posts or self._forgetting):
            return
        written: list[Record | None] = []
        self.store.database.write(lambda db: written.extend(self._write(db, now)))
        for record in written:
            self.store.remember(record)
        if self._forgetting or None in written:
            self.store.database.overwrite_erased_data()

    def _write(self, db: sqlite3.Connection, now: int | None) -> list[Record | None]:
        if (db.execute(LATEST_GAME, (self.channel,)).fetchone() or (None, None)) != self.head[:2]:
            raise Overtaken
        written = [_write_game(db, game, now) for game in self._games.values()]
        if None in written and not db.execute(LATEST_GAME, (self.channel,)).fetchone():
            db.execute("DELETE FROM outbox WHERE channel = ?", (self.channel,))
        if self.told_of_refused_posts:
            db.execute("DELETE FROM outbox WHERE channel = ? AND post IS NULL", (self.channel,))
        if self.receipt:
            db.execute("INSERT OR IGNORE INTO receipts VALUES (?)", (self.receipt,))
        for post in self.posts:
            db.execute("INSERT OR IGNORE INTO outbox VALUES (?, ?, ?, ?)", post.row)
        if self._forgetting:
            self._forgetting.write(db)
        return written


def _write_game(db: sqlite3.Connection, game: _GameDraft, now: int | None) -> Record | None:
    stored, record = game.stored, game.now
    if not record:
        db.execute("DELETE FROM games WHERE id = ?", (stored.id if stored else 0,))
        drop_unused_boards(db)
        return None
    if not stored:
        new = db.execute("INSERT INTO games (channel, code, chain) VALUES (?, ?, '')", (record.channel, record.code))
        record = replace(record, id=new.lastrowid)
    record = replace(record, revision=record.revision + 1)
    db.execute(
        "UPDATE games SET chain = ?, secret = ?, seal = ?, consent = ?, revision = ?, "
        "touched = coalesce(?, touched) WHERE id = ?",
        (record.chain, record.secret, record.seal, to_json(record.consent), record.revision, now, record.id),
    )
    if not stored or (record.server, record.reminder_due) != (stored.server, stored.reminder_due):
        db.execute(
            "UPDATE games SET server = ?, reminder_due = ? WHERE id = ?",
            (record.server, record.reminder_due, record.id),
        )
    keep_for_game(db, record.id, game.new_sheets)
    for entry in game.entries:
        db.execute("INSERT INTO journal VALUES (?, ?, ?)", (record.id, entry.tally.seq, to_json(entry)))
    if not stored or record.seats != stored.seats:
        db.execute("DELETE FROM seats WHERE game = ?", (record.id,))
        db.executemany("INSERT INTO seats VALUES (?, ?, ?)", [(record.id, *seat) for seat in record.seats.items()])
    if record.voices != (stored.voices if stored else {}):
        db.execute("UPDATE games SET voices = ? WHERE id = ?", (to_json(record.voices), record.id))
    if any(entry.tally.seq % SNAPSHOT_EVERY == 0 for entry in game.entries):
        snapshot = record.id, record.tally.seq, to_json(record.game)
        db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", snapshot)
    return record
