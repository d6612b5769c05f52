"""The database's tables. Add a migration for every change; never edit one that has been released."""

import sqlite3

from sqlite_utils import Database, Migrations

from storage.faults import StorageFault
from storage.version1 import database as version1
from storage.version2 import database as version2

migrations = Migrations("scrounger")
VERSION = 3  # The version is the number of migrations.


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


@migrations()
def seals_and_typed_counters(db: Database) -> None:
    # The journal's table gets a new name, so that a release 1 process that is still running cannot write to it.
    db.executescript(
        """
        ALTER TABLE entries RENAME TO journal;
        ALTER TABLE games ADD COLUMN seal TEXT NOT NULL DEFAULT '';
        ALTER TABLE games ADD COLUMN consent TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN touched INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE games ADD COLUMN server TEXT;
        ALTER TABLE games ADD COLUMN reminder_due INTEGER;
        CREATE INDEX games_by_reminder ON games (reminder_due) WHERE reminder_due IS NOT NULL;
        CREATE INDEX seats_by_user ON seats (user);
        ALTER TABLE games ADD COLUMN voices TEXT NOT NULL DEFAULT '{}';
        ALTER TABLE receipts DROP COLUMN game;
        ALTER TABLE receipts DROP COLUMN first;
        ALTER TABLE receipts DROP COLUMN last;
        ALTER TABLE outbox RENAME TO old_outbox;
        CREATE TABLE outbox (
            interaction INTEGER NOT NULL, page INTEGER NOT NULL, channel TEXT NOT NULL, post TEXT,
            PRIMARY KEY (interaction, page)
        ) STRICT, WITHOUT ROWID;
        CREATE TABLE boards (digest TEXT PRIMARY KEY, packed BLOB NOT NULL) STRICT;
        CREATE TABLE installed_boards (name TEXT PRIMARY KEY, digest TEXT NOT NULL) STRICT;
        CREATE TABLE game_boards (
            digest TEXT NOT NULL, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, PRIMARY KEY (game, digest)
        ) STRICT;
        """
    )
    version1.convert_database(db)
    db.executescript("DROP TABLE requests; DROP TABLE old_outbox;")


@migrations()
def serials_and_secret_orders(db: Database) -> None:
    version2.convert_database(db)


def stored_version(connection: sqlite3.Connection) -> int:
    """How many migrations the database has had. One from a newer release, or another program, is refused."""
    db = Database(connection, execute_plugins=False)
    applied = len(migrations.applied(db))
    if db.table_names() and not applied:
        raise StorageFault("it is not a Scrounger database. It has been left untouched")
    if max(applied, db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
        raise StorageFault("a newer release of Scrounger wrote it. Upgrade to that release. It has been left untouched")
    return applied


def migrate(connection: sqlite3.Connection) -> None:
    """Brings the database up to date in one transaction, so that a failure or a kill leaves it as it was."""
    for begin in ("BEGIN", "BEGIN IMMEDIATE"):  # Another process may migrate it between the two.
        with connection:
            connection.execute(begin)
            if stored_version(connection) == VERSION:
                return
            if begin == "BEGIN IMMEDIATE":
                migrations.apply(Database(connection, execute_plugins=False))
                connection.execute(f"PRAGMA user_version={VERSION}")
