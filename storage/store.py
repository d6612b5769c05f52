"""Reading and writing games. One thread owns a Store."""

import sqlite3
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from rules.engine.game import Game
from rules.units.figures import VehicleType
from storage.changes import applied
from storage.journal import Entry, Record, Request
from storage.schema import StorageFault, cause_of, open_database

SNAPSHOT_EVERY = 50
GAMES_IN_MEMORY = 100

_read_entry = msgspec.json.Decoder(Entry).decode


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class DamagedGame(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "This game's record is damaged, so I cannot open it. No other game is affected. "
            "The host can restore it from a backup; or start a new game here."
        )


class Store:
    def __init__(self, path: Path) -> None:
        self.db = open_database(path)
        self._sql = self.db.conn.execute
        self._records: OrderedDict[str, Record] = OrderedDict()  # committed, the last used last
        self._written: dict[str, Record | None] = {}  # in this transaction
        self._types: tuple[VehicleType, ...] | None = None
        self._data_version = 0
        self._erased = False

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[None]:
        """Everything else is called inside one. What is kept in memory changes only after the commit."""
        try:
            self._sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            if (version := self._sql("PRAGMA data_version").fetchone()[0]) != self._data_version:
                self._data_version, self._types = version, None  # another process wrote
                self._records.clear()
            yield
            self._sql("COMMIT")
            for table, record in self._written.items():
                self._remember(table, record)
        except Exception as error:
            self._records.clear()
            if isinstance(error, sqlite3.Error):
                raise StorageFault(
                    f"Nothing was done, because {cause_of(error)}. Tell the host, and try again."
                ) from error
            raise
        finally:
            self._written.clear()
            self.db.rollback()
        if self._erased:
            self._erased = False
            with suppress(sqlite3.Error):  # a later checkpoint will do it
                self._sql("PRAGMA wal_checkpoint(TRUNCATE)")

    # Games

    def load(self, table: str) -> Record | None:
        """The table's latest game, whether or not it has ended."""
        if table in self._written:
            return self._written[table]
        record = self._records.get(table) or self.find(table)
        self._remember(table, record)
        return record

    def find(self, table: str, code: str | None = None) -> Record | None:
        row = self._sql(
            "SELECT id, code, chain, secret FROM games WHERE channel = ? AND code = coalesce(?, code) "
            "ORDER BY id DESC LIMIT 1",
            (table, code),
        ).fetchone()
        if not row:
            return None
        id, code, chain, secret = row
        snapshot = self._sql("SELECT seq, position FROM snapshots WHERE game = ?", (id,)).fetchone()
        seats = dict(self._sql("SELECT seat, user FROM seats WHERE game = ?", (id,)))
        for seq, position in filter(None, [snapshot, (0, "{}")]):  # the journal can stand in for a bad snapshot
            with suppress(msgspec.MsgspecError, ValueError, TypeError, AttributeError, DamagedGame):
                entries = list(self.entries(id, since=max(seq, 1)))
                if entries and [e.tally.seq for e in entries] == list(range(max(seq, 1), entries[-1].tally.seq + 1)):
                    changes = (change for entry in entries if entry.tally.seq > seq for change in entry.changes)
                    game = applied(msgspec.json.decode(position), changes)
                    return Record(table, str(code), game, entries[-1].tally, seats, chain, secret, id)
        raise DamagedGame

    def append(self, before: Record, after: Record, entry: Entry) -> Record:
        """Adds the entry that leads from one state of a game to the next."""
        if not after.id:
            row = {"channel": after.table, "code": after.code, "chain": after.chain, "secret": after.secret}
            after = replace(after, id=self.db.table("games").insert(row).last_rowid or 0)
        elif after.secret != before.secret:
            self._sql("UPDATE games SET chain = ?, secret = ? WHERE id = ?", (after.chain, after.secret, after.id))
        self._sql("INSERT INTO entries VALUES (?, ?, ?)", (after.id, entry.tally.seq, _json(entry)))
        if after.seats != before.seats or not before.id:
            self._sql("DELETE FROM seats WHERE game = ?", (after.id,))
            for seat, user in after.seats.items():
                self._sql("INSERT INTO seats VALUES (?, ?, ?)", (after.id, seat, user))
        if entry.tally.seq % SNAPSHOT_EVERY == 0:
            self._snapshot(after.id, entry.tally.seq, after.game)
        self._written[after.table] = after
        return after

    def entries(self, game: int, since: int = 1, until: int = 2**62, *, backwards: bool = False) -> Iterator[Entry]:
        query = "SELECT entry FROM entries WHERE game = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        for (text,) in self._sql(f"{query} DESC" if backwards else query, (game, since, until)):
            try:
                yield _read_entry(text)
            except msgspec.MsgspecError:
                raise DamagedGame from None

    def entry(self, game: int, seq: int) -> Entry:
        for entry in self.entries(game, seq, seq):
            return entry
        raise DamagedGame

    def erase(self, record: Record) -> None:
        self._sql("DELETE FROM games WHERE id = ?", (record.id,))
        if not self._sql("SELECT 1 FROM games WHERE channel = ? AND id > ?", (record.table, record.id)).fetchone():
            self._sql("DELETE FROM outbox WHERE channel = ?", (record.table,))
        self._sql("UPDATE receipts SET game = NULL WHERE game = ?", (record.id,))
        self._written[record.table], self._erased = self.find(record.table), True

    def forget(self, user: str) -> None:
        """Erases a user's id from every game."""
        self._sql("DELETE FROM seats WHERE user = ?", (user,))
        self._sql("DELETE FROM requests WHERE instr(request, ?)", (user,))
        self._sql("DELETE FROM outbox WHERE instr(text, ?)", (user,))
        self._records.clear()
        self._written.clear()
        self._erased = True

    # Requests for consent

    def requests(self, record: Record) -> list[Request]:
        rows = self._sql("SELECT id, request FROM requests WHERE game = ? ORDER BY id", (record.id,))
        every = (replace(msgspec.json.decode(text, type=Request), number=id) for id, text in rows)
        return [request for request in every if request.version in (None, record.tally.version)]

    def ask(self, record: Record, request: Request) -> Request:
        cursor = self._sql("INSERT INTO requests (game, request) VALUES (?, ?)", (record.id, _json(request)))
        return replace(request, number=cursor.lastrowid or 0)

    def withdraw(self, requests: Iterable[Request]) -> None:
        for request in requests:
            self._sql("DELETE FROM requests WHERE id = ?", (request.number,))

    # Interactions, and replies that Discord would not take

    def receipt(self, interaction: int) -> list[Entry] | None:
        """What an interaction did, if it has been here before."""
        row = self._sql("SELECT game, first, last FROM receipts WHERE interaction = ?", (interaction,)).fetchone()
        return row and list(self.entries(*row))

    def give_receipt(self, interaction: int, game: int, seqs: list[int]) -> None:
        row = interaction, game, min(seqs, default=0), max(seqs, default=0)
        self._sql("INSERT INTO receipts VALUES (?, ?, ?, ?)", row)

    def post_later(self, channel: str, text: str) -> None:
        self.db.table("outbox").insert({"channel": channel, "text": text})

    def unposted(self) -> list[tuple[int, str, str]]:
        return self._sql("SELECT id, channel, text FROM outbox ORDER BY id").fetchall()

    def posted(self, id: int) -> None:
        self._sql("DELETE FROM outbox WHERE id = ?", (id,))

    # The host's vehicle types

    @property
    def types(self) -> tuple[VehicleType, ...]:
        if self._types is None:
            rows = self._sql("SELECT name, figures FROM types ORDER BY rowid")
            self._types = tuple(VehicleType(name, msgspec.json.decode(figures)) for name, figures in rows)
        return self._types

    def install(self, types: Iterable[VehicleType]) -> None:
        self.db.table("types").insert_all({"name": type.name, "figures": _json(type.given)} for type in types)
        self._types = None

    def _snapshot(self, id: int, seq: int, game: Game) -> None:
        self._sql("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (id, seq, _json(game)))

    def _remember(self, table: str, record: Record | None) -> None:
        self._records.pop(table, None)
        if record:
            self._records[table] = record
        if len(self._records) > GAMES_IN_MEMORY:
            self._records.popitem(last=False)
