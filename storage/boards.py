"""Boards in the database. Each is stored once, by its digest, and stays while a game or the host has a use for it."""

import sqlite3
from collections.abc import Iterable

from rules.board.sheet import Sheet
from storage.database import Database


class Boards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, digest: str) -> Sheet:
        """Raises ValueError if it is missing or damaged."""
        if sheet := Sheet.in_memory(digest):
            return sheet
        for (packed,) in self._database.read("SELECT packed FROM boards WHERE digest = ?", (digest,)):
            if (sheet := Sheet.unpack(packed)).digest == digest:
                return sheet
        raise ValueError("a board is missing")

    def installed(self, names: Iterable[str]) -> dict[str, Sheet]:
        """Those of these boards that the host has installed."""
        query = "SELECT digest FROM installed_boards WHERE name = ?"
        return {name: self.find(digest) for name in names for (digest,) in self._database.read(query, (name,))}

    def install(self, sheets: Iterable[Sheet]) -> None:
        """It replaces an installed board of the same name, but only for games that have yet to take it."""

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
    db.execute("INSERT OR IGNORE INTO boards VALUES (?, ?)", (sheet.digest, sheet.packed))
