"""A consistent copy of the database, also while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.database import connect, opening
from storage.faults import StorageFault
from storage.saving import create_file
from storage.schema import stored_version

_JOURNAL_MODE = slice(18, 20)  # These bytes of SQLite's header are 2 for WAL, and 1 for a file that stands alone.


def back_up(source: Path, target: Path) -> int:
    """Copies the database, and returns the number of games copied.

    The source is not migrated, so the copy suits the release that wrote it. The copy holds no pending dice secret: the
    live game will publish that one, so a restored game must not use it. The copy is made in memory, so that the secret
    never reaches the disk.
    """
    if not source.is_file():
        raise StorageFault(f"There is no database at {source}.")
    if target.exists():
        raise StorageFault(f"{target} exists already, and a backup never replaces a file.")
    with opening(source), closing(connect(source)) as live, closing(sqlite3.connect(":memory:")) as copy:
        if not stored_version(live):
            raise StorageFault("it is empty")
        live.backup(copy)
        with copy:
            copy.execute("PRAGMA secure_delete=ON")
            games = copy.execute("UPDATE games SET secret = NULL").rowcount
            copy.execute("DELETE FROM outbox")  # The live bot will post these.
        if copy.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise StorageFault("it is corrupt, so no backup was made")
        image = bytearray(copy.serialize())
    image[_JOURNAL_MODE] = b"\1\1"
    try:
        create_file(target, image)
    except OSError as error:
        raise StorageFault(f"Cannot write {target}: {error.strerror}.") from error
    return games
