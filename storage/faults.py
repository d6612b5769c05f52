"""What can go wrong with the database, in words that a player or a host can read."""

import sqlite3


class StorageFault(Exception):
    """The database cannot do what was asked."""


class DamagedGame(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "This game's record is damaged, so I cannot open it. No other game is affected. "
            "The host can restore it from a backup; or start a new game here."
        )


class Overtaken(StorageFault):
    """Another writer changed the game after it was read."""

    def __init__(self) -> None:
        super().__init__("Nothing was done, because another program keeps changing this game. Try again.")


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


def code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause_of(error: sqlite3.Error) -> str:
    return _CAUSES.get(code_of(error), "the database failed")


def nothing_done(error: sqlite3.Error) -> StorageFault:
    return StorageFault(f"Nothing was done, because {cause_of(error)}. Tell the host, and try again.")
