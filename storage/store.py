"""Reading and writing games. A command reads, works on a draft with no lock held, and then commits the draft."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from rules.engine.game import Game
from rules.units.figures import Figures
from rules.units.vehicle_type import VehicleType
from storage.boards import Boards
from storage.changes import FindSheet, applied, in_order, sharing_types, sheet_hook
from storage.consent import Consent
from storage.database import Database, to_json
from storage.faults import DamagedGame
from storage.journal import Entry, Record
from storage.outbox import Outbox
from storage.schema import migrate
from storage.voice import Voice

GAMES_IN_MEMORY = 100
ENTRIES_AT_A_TIME = 32

read_entry = msgspec.json.Decoder(Entry).decode
LATEST_GAME = "SELECT id, revision FROM games WHERE channel = ?1 ORDER BY id DESC LIMIT 1"


class Head(NamedTuple):
    """What every command must know of its channel. One query gives it."""

    game: int | None
    revision: int | None
    repeated: bool  # This interaction has been here before.
    refused_posts: int
    installed_types: int  # This number grows whenever a type is installed.


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, migrate)
        self.outbox, self.boards = Outbox(self.database), Boards(self.database)
        self._records: LRUCache[str, Record] = LRUCache(GAMES_IN_MEMORY)
        self._records_lock = Lock()
        self._types: tuple[int, tuple[VehicleType, ...]] = 0, ()

    def close(self) -> None:
        self.database.close()

    def head(self, channel: str, interaction: int | None = None) -> Head:
        (row,) = self.database.read(
            "SELECT id, revision, EXISTS (SELECT 1 FROM receipts WHERE interaction = ?2), "
            "(SELECT count(*) FROM outbox WHERE channel = ?1 AND post IS NULL), "
            f"(SELECT coalesce(max(rowid), 0) FROM types) FROM (SELECT 1) LEFT JOIN ({LATEST_GAME})",
            (channel, interaction),
        )
        return Head(*row)

    # Games

    def latest(self, channel: str, head: Head) -> Record | None:
        """The channel's latest game, whether or not it has ended."""
        with self._records_lock:
            record = self._records.get(channel)
        if record and (record.id, record.revision) == (head.game, head.revision):
            return record
        return self.remember(self.load(head.game)) if head.game else None

    def remember(self, record: Record | None) -> Record | None:
        if record:
            with self._records_lock:
                self._records[record.channel] = record
        return record

    def games_in(self, channel: str) -> dict[str, int]:
        """The id of each of the channel's games, by its code, the oldest first."""
        return dict(self.database.read("SELECT code, id FROM games WHERE channel = ? ORDER BY id", (channel,)))

    def games_of(self, user: str, server: str) -> Iterator[Record]:
        """The user's games in that server that are the latest in their channels, the last played first."""
        query = (
            "SELECT DISTINCT id, touched FROM seats JOIN games ON id = game "
            "WHERE user = ?1 AND coalesce(server, ?2) = ?2 "
            "AND id = (SELECT max(id) FROM games AS later WHERE later.channel = games.channel) "
            "ORDER BY touched DESC, id DESC LIMIT ?3"
        )
        for id, _ in self.database.read(query, (user, server, GAMES_IN_MEMORY)):
            with suppress(DamagedGame):
                yield from filter(None, [self.load(id)])

    def due_for_a_reminder(self, now: int, most: int) -> list[tuple[int, str]]:
        """The id and channel of each game that is due a reminder."""
        return self.database.read("SELECT id, channel FROM games WHERE reminder_due <= ? LIMIT ?", (now, most))

    def call_off_reminder(self, id: int) -> None:
        self.database.write(lambda db: db.execute("UPDATE games SET reminder_due = NULL WHERE id = ?", (id,)))

    def load(self, id: int) -> Record | None:
        with self.database.reader() as connection:
            connection.execute("BEGIN")
            query = (
                "SELECT channel, code, chain, secret, seal, consent, revision, voices, server FROM games WHERE id = ?"
            )
            if not (row := connection.execute(query, (id,)).fetchone()):
                return None
            channel, code, chain, secret, seal, consent, revision, voices, server = row
            seats = dict(connection.execute("SELECT seat, user FROM seats WHERE game = ?", (id,)))
            snapshot = connection.execute("SELECT seq, position FROM snapshots WHERE game = ?", (id,)).fetchone()
            for seq, position in filter(None, [snapshot, (0, "{}")]):  # The journal can stand in for a bad snapshot.
                with suppress(msgspec.MsgspecError, ValueError, TypeError, AttributeError):
                    game, last = _replayed(connection, id, seq, position, self.boards.find)
                    consent = msgspec.json.decode(consent, type=Consent)
                    game = sharing_types(game)
                    voices = msgspec.json.decode(voices, type=dict[str, Voice])
                    return Record(
                        channel,
                        code,
                        game,
                        last.tally,
                        seats,
                        consent,
                        chain,
                        secret,
                        seal,
                        id,
                        revision,
                        voices,
                        server,
                    )
        raise DamagedGame

    def entries_before(self, game: int, seq: int) -> Iterator[Entry]:
        """The game's entries, from the one before that back to the first."""
        query = "SELECT seq, entry FROM journal WHERE game = ? AND seq < ? ORDER BY seq DESC LIMIT ?"
        batch = 2
        while seq > 1:
            rows = self.database.read(query, (game, seq, batch))
            for found, text in rows or [(0, "")]:
                seq -= 1
                try:
                    entry = read_entry(text)
                except msgspec.MsgspecError:
                    raise DamagedGame from None
                if found != seq:
                    raise DamagedGame
                yield entry
            batch = ENTRIES_AT_A_TIME

    # The host's types of vehicle and Gun

    def types(self, head: Head) -> Sequence[VehicleType]:
        stamp, types = self._types
        if stamp != head.installed_types:
            rows = self.database.read("SELECT name, figures FROM types ORDER BY rowid")
            types = tuple(VehicleType(name, msgspec.json.decode(text, type=Figures)) for name, text in rows)
            self._types = head.installed_types, types
        return types

    def install(self, types: Iterable[VehicleType]) -> None:
        """Installs types for every game.

        A type takes the place of any with its name, in a new row, so that a running bot sees the change.
        """
        rows = [(type.name, to_json(type.known)) for type in types]
        self.database.write(lambda db: db.executemany("REPLACE INTO types VALUES (?, ?)", rows))


def _replayed(connection: sqlite3.Connection, id: int, seq: int, position: str, find: FindSheet) -> tuple[Game, Entry]:
    """The position now, from the one after entry `seq`; and the last entry."""
    first = max(seq, 1)
    rows = connection.execute("SELECT entry FROM journal WHERE game = ? AND seq >= ? ORDER BY seq", (id, first))
    entries = [read_entry(text) for (text,) in rows.fetchall()]
    if not entries or [entry.tally.seq for entry in entries] != list(range(first, first + len(entries))):
        raise ValueError("entries are missing")
    changes = [change for entry in entries if entry.tally.seq > seq for change in entry.changes]
    snapshot = msgspec.json.decode(position, type=Game, dec_hook=sheet_hook(find))
    return applied(in_order(snapshot), changes, find), entries[-1]
