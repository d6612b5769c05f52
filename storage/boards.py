"""Boards in the database. Each is stored once, by its digest, and stays while a game or the host has a use for it."""

import sqlite3
from collections.abc import Iterable
from hashlib import sha256

from rules.board.sheet import Sheet
from rules.core.refusal import Refused
from storage.database import Database


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, digest: str) -> Sheet:
        """The board with that digest. Raises ValueError if it is missing or damaged."""
        if sheet := Sheet.in_memory(digest):
            return sheet
        for (packed,) in self._database.read("SELECT packed FROM boards WHERE digest = ?", (digest,)):
            if sha256(packed).hexdigest() == digest:
                return Sheet.unpack(packed)
        raise ValueError("a board is missing")

    def installed(self, name: str) -> Sheet | None:
        for (digest,) in self._database.read("SELECT digest FROM installed_boards WHERE name = ?", (name,)):
            try:
                return self.find(digest)
            except ValueError:
                raise Refused(f"The installed board {name} is damaged. The host must install it again.") from None
        return None

    def install(self, sheets: Iterable[Sheet]) -> None:
        """Installs boards.

        Each replaces an installed board of the same name, but only for games that have yet to take it.
        """

        def write(db: sqlite3.Connection) -> None:
            for sheet in sheets:
                _store(db, sheet)
                db.execute("REPLACE INTO installed_boards VALUES (?, ?)", (sheet.survey.name, sheet.digest))
            drop_unused_boards(db)

        self._database.write(write)


def keep_for_game(db: sqlite3.Connection, game: int, sheets: Iterable[Sheet]) -> None:
    for sheet in sheets:
        _store(db, sheet)
        db.execute("INSERT OR IGNORE INTO game_boards VALUES (?, ?)", (sheet.digest, game))


def drop_unused_boards(db: sqlite3.Connection) -> None:
    db.execute(
        "DELETE FROM boards WHERE digest NOT IN (SELECT digest FROM game_boards) "
        "AND digest NOT IN (SELECT digest FROM installed_boards)"
    )


def _store(db: sqlite3.Connection, sheet: Sheet) -> None:
    """Stores a board, or mends a stored copy that has been damaged."""
    mend = "ON CONFLICT DO UPDATE SET packed = excluded.packed WHERE packed != excluded.packed"
    db.execute(f"INSERT INTO boards VALUES (?, ?) {mend}", (sheet.digest, sheet.packed))
