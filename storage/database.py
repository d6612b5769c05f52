"""The SQLite file. Any thread may read it at any time, and writers that arrive together share one flush.

Only the running bot checkpoints, for before SQLite 3.51.3 a checkpoint that races another connection's write can damage
the file. Any other process leaves the WAL to SQLite, which empties it under an exclusive lock as the last one closes.
"""

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec

from storage.changes import digest_of
from storage.faults import Overtaken, StorageFault, cause_of, code_of, nothing_done

OLDEST_SQLITE = (3, 37)
PATIENCE = 2  # A command waits this many seconds for another program's lock.
PATIENCE_AT_START = 120  # Another process may be creating or migrating the file.
CHECKPOINT_AT = 1000  # The bot checkpoints once the WAL has this many pages, which is SQLite's default.
LARGE_WAL = 16 << 20  # Any other process tries to have the WAL emptied once it has this many bytes.

Writing = Callable[[sqlite3.Connection], object]


def to_json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=digest_of).decode()


def connect(path: Path, patience: float = PATIENCE) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StorageFault(f"this Python has SQLite {sqlite3.sqlite_version}, and Scrounger needs {oldest} or later")
    return sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Turns any failure to open the file into one line that names the cause."""
    try:
        yield
    except OSError as error:
        raise StorageFault(f"Cannot use {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise StorageFault(f"Cannot use {path}: {cause_of(error)}.") from error
    except StorageFault as fault:
        raise StorageFault(f"Cannot use {path}: {fault}.") from None


def _nothing_more(connection: sqlite3.Connection) -> None:
    """A job that only waits its turn, and commits whatever was left for later."""


@dataclass
class _Job:
    writing: Writing
    done: bool = False
    fault: Exception | None = None


class Database:
    def __init__(self, path: Path, migrate: Callable[[sqlite3.Connection], None]) -> None:
        self.path = path
        self._readers: deque[sqlite3.Connection] = deque()  # These are idle.
        self._jobs: deque[_Job] = deque()
        self._later: deque[tuple[str, Sequence[object]]] = deque()
        self._turn_to_write = Lock()
        self._wal_holds_erased_data = False
        self._checkpoints = False
        self._data_version = 0  # SQLite changes this number whenever another process has written.
        with opening(path):
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)  # It holds hidden counters and the next dice secret.
            self.writer = self._open_writer(migrate)
            self._wal = Path(f"{path.resolve()}-wal")  # SQLite keeps it beside the file that a link leads to.

    def close(self) -> None:
        with suppress(StorageFault):
            self.catch_up()
        self._disconnect()

    def take_over_checkpoints(self) -> None:
        """Makes this process the one that checkpoints. The running bot calls this, and no other process may."""
        self._checkpoints = True
        self.writer.execute(f"PRAGMA wal_autocheckpoint={CHECKPOINT_AT}")
        self.notice_other_writers()  # It also sees to what an earlier process left, if that was stopped.
        with suppress(StorageFault):
            self.catch_up()

    def notice_other_writers(self) -> None:
        """Has `catch_up` empty the WAL if another process has written, for that one may have erased something."""
        with self._turn_to_write:
            (version,) = self.writer.execute("PRAGMA data_version").fetchone()
            self._wal_holds_erased_data |= version != self._data_version
            self._data_version = version

    # Reading

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self.reader() as connection:
            return connection.execute(query, parameters).fetchall()

    @contextmanager
    def reader(self) -> Iterator[sqlite3.Connection]:
        try:
            try:
                connection = self._readers.pop()
            except IndexError:
                connection = connect(self.path)
            try:
                yield connection
            finally:
                connection.rollback()
                self._readers.append(connection)
        except sqlite3.Error as error:
            raise nothing_done(error) from error

    # Writing

    def write(self, writing: Writing) -> None:
        """Runs a write, and returns once it is on disk.

        It may raise Overtaken, but only before it has written anything.
        """
        self._jobs.append(job := _Job(writing))
        with self._turn_to_write:
            if not job.done:
                self._commit([self._jobs.popleft() for _ in range(len(self._jobs))])
                if not self._checkpoints and self._wal_size() > LARGE_WAL:
                    self._reconnect()
        if job.fault:
            raise job.fault

    def write_later(self, statement: str, parameters: Sequence[object]) -> None:
        """Leaves a statement for the next commit, or for `catch_up`."""
        self._later.append((statement, parameters))

    def overwrite_erased_data(self) -> None:
        """Has erased data overwritten.

        Erased rows linger in the WAL until it is emptied, which has to wait for any backup that is reading.
        """
        self._wal_holds_erased_data = True
        self.catch_up()

    @property
    def behind(self) -> bool:
        return bool(self._later) or self._wal_holds_erased_data

    def catch_up(self) -> bool:
        """Does what was left for later, and gives whether it could empty the WAL."""
        self.write(_nothing_more)
        if self._wal_holds_erased_data:
            with self._turn_to_write:
                self._wal_holds_erased_data = not self._empty_wal()
        return not self._wal_holds_erased_data

    def _empty_wal(self) -> bool:
        """Tries once to empty the WAL, without waiting, and returns whether that worked."""
        if self._wal_size():
            if self._checkpoints:
                return _checkpoint(self.writer)
            self._reconnect()
        return not self._wal_size()

    def _wal_size(self) -> int:
        try:
            return self._wal.stat().st_size
        except OSError:
            return 0

    def _commit(self, jobs: list[_Job]) -> None:
        later = [self._later.popleft() for _ in range(len(self._later))]
        try:
            if not later and all(job.writing is _nothing_more for job in jobs):
                return
            with self.writer:
                self.writer.execute("BEGIN IMMEDIATE")
                for statement, parameters in later:
                    self.writer.execute(statement, parameters)
                for job in jobs:
                    try:
                        job.writing(self.writer)
                    except Overtaken as overtaken:
                        job.fault = overtaken
        except Exception as error:
            self._later.extend(later)
            for job in jobs:
                job.fault = nothing_done(error) if isinstance(error, sqlite3.Error) else error
            if isinstance(error, sqlite3.Error) and code_of(error) == sqlite3.SQLITE_READONLY:
                self._reconnect()
        finally:
            for job in jobs:
                job.done = True

    # Connections

    def _open_writer(self, migrate: Callable[[sqlite3.Connection], None] | None = None) -> sqlite3.Connection:
        _unprotect_side_files(self.path)
        connection = connect(self.path, PATIENCE_AT_START)
        try:
            checkpoints = f"wal_autocheckpoint={CHECKPOINT_AT if self._checkpoints else 0}"
            for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", checkpoints):
                connection.execute(f"PRAGMA {pragma}")
            if migrate:
                migrate(connection)
            _use_wal(connection)
            connection.execute(f"PRAGMA busy_timeout={PATIENCE * 1000}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _reconnect(self) -> None:
        """Closes the connection and opens it again.

        SQLite then empties the WAL, unless the file is in use. That also ends a spell of read-only, once mended.
        """
        self._disconnect()
        with suppress(OSError, sqlite3.Error):
            self.writer = self._open_writer()

    def _disconnect(self) -> None:
        with suppress(IndexError):
            while True:
                self._readers.pop().close()
        self.writer.close()


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Empties the WAL if it can without waiting, and gives whether it could.

    It first adds a page to the WAL. No other writer can reset a WAL that has a page still to be copied, and so none
    can race the start of the checkpoint.
    """
    connection.execute("PRAGMA busy_timeout=0")
    connection.execute("PRAGMA wal_autocheckpoint=0")
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        connection.execute(f"PRAGMA user_version={version}")
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.Error:
        return False
    finally:
        connection.execute(f"PRAGMA busy_timeout={PATIENCE * 1000}")
        connection.execute(f"PRAGMA wal_autocheckpoint={CHECKPOINT_AT}")


def _use_wal(connection: sqlite3.Connection) -> None:
    """Puts the database in WAL mode.

    SQLite does not wait for a lock when it changes the mode, so this function does.
    """
    deadline = time.monotonic() + PATIENCE_AT_START
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _unprotect_side_files(path: Path) -> None:
    """Makes SQLite's side files writable again.

    SQLite makes its side files with the database's permissions, and they outlast a spell of read-only.
    """
    mode = path.stat().st_mode & 0o777
    if os.access(path, os.W_OK):
        for suffix in ("-wal", "-shm"):
            with suppress(OSError):
                path.with_name(path.name + suffix).chmod(mode)
