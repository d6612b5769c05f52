"""A consistent copy of the database, also while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.schema import StorageFault, cause_of, open_database


def back_up(source: Path, target: Path) -> int:
    """Gives the number of games copied. The copy appears whole or not at all.

    It holds no pending dice secret: the live game will publish that one, so a restored game must not use it.
    """
    if not source.is_file():
        raise StorageFault(f"There is no database at {source}.")
    if target.exists():
        raise StorageFault(f"{target} exists already, and a backup never replaces a file.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder, closing(open_database(source)) as db:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                db.conn.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                copy.execute("PRAGMA secure_delete=ON")
                games = copy.execute("UPDATE games SET secret = NULL").rowcount
                if copy.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                    raise StorageFault(f"{source} is corrupt, so no backup was made.")
            draft.rename(target)
    except OSError as error:
        raise StorageFault(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageFault(f"No backup was made, because {cause_of(error)}.") from error
    return games
