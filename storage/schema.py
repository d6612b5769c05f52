"""The database's tables. Add a migration for every change; never edit one that has been released."""

import sqlite3
from pathlib import Path

from sqlite_utils import Database, Migrations

migrations = Migrations("scrounger")
VERSION = 1  # how many there are


@migrations()
def first_tables(db: Database) -> None:
    db.executescript(
        """
        CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, channel TEXT NOT NULL, code TEXT NOT NULL,
            chain TEXT NOT NULL, secret TEXT
        ) STRICT;
        CREATE INDEX games_by_channel ON games (channel);
        CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, seq INTEGER NOT NULL, entry TEXT NOT NULL,
            PRIMARY KEY (game, seq)
        ) STRICT;
        CREATE TABLE snapshots (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, seq INTEGER NOT NULL,
            position TEXT NOT NULL
        ) STRICT;
        CREATE TABLE seats (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, seat TEXT NOT NULL, user TEXT NOT NULL,
            PRIMARY KEY (game, seat)
        ) STRICT;
        CREATE TABLE requests (
            id INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            request TEXT NOT NULL
        ) STRICT;
        CREATE INDEX requests_by_game ON requests (game);
        CREATE TABLE receipts (interaction INTEGER PRIMARY KEY, game INTEGER, first INTEGER, last INTEGER) STRICT;
        CREATE TABLE outbox (id INTEGER PRIMARY KEY, channel TEXT NOT NULL, text TEXT NOT NULL) STRICT;
        CREATE TABLE types (name TEXT PRIMARY KEY, figures TEXT NOT NULL) STRICT;
        """
    )


class StorageFault(Exception):
    """The database cannot do what was asked. The message is fit for a player or a host to read."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_LOCKED: "another program has the database locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened",
    sqlite3.SQLITE_CORRUPT: "the database is corrupt, and should be restored from a backup",
    sqlite3.SQLITE_NOTADB: "the file is corrupt, or is no database",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


def cause_of(error: sqlite3.Error) -> str:
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "the database failed")


def open_database(path: Path) -> Database:
    """Makes or migrates it. One from a newer release, or another program, is refused untouched."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds hidden counters and the next dice secret
        db = Database(sqlite3.connect(path, timeout=2, isolation_level=None), execute_plugins=False)
    except OSError as error:
        raise StorageFault(f"Cannot use {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageFault(f"Cannot use {path}: {cause_of(error)}.") from error
    try:
        if problem := _stranger(db):
            raise StorageFault(f"Cannot use {path}: {problem} It has been left untouched.")
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            db.execute(f"PRAGMA {pragma}")
        if migrations.pending(db):
            db.execute("BEGIN IMMEDIATE")
            migrations.apply(db)
            db.execute(f"PRAGMA user_version={VERSION}")
            db.commit()
    except (sqlite3.Error, StorageFault) as error:
        db.close()
        if isinstance(error, StorageFault):
            raise
        raise StorageFault(f"Cannot use {path}: {cause_of(error)}.") from error
    return db


def _stranger(db: Database) -> str | None:
    applied = migrations.applied(db)
    if db.table_names() and not applied:
        return "it is not a Scrounger database."
    if len(applied) > VERSION or db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        return "a newer release of Scrounger wrote it. Upgrade to that release."
    return None
