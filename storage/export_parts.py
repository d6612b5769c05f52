"""An export that is too large for one file. Part 1 has the position and every roll, and the others have the log."""

from msgspec import Struct
from msgspec.structs import replace

from storage.export import Export, LogEntry, TooLarge, write_export

LOG_FORMAT = "scrounger-log"


class LogPart(Struct, frozen=True):
    format: str
    game: str
    first_entry: int  # The log's entries count from 1.
    log: list[LogEntry]


def write_parts(export: Export, limit: int) -> list[bytes]:
    return [write_export(replace(export, log=[]), limit), *_log_parts(export.game, export.log, 1, limit)]


def _log_parts(game: str, log: list[LogEntry], first_entry: int, limit: int) -> list[bytes]:
    try:
        return [write_export(LogPart(LOG_FORMAT, game, first_entry, log), limit)]
    except TooLarge:
        if not (half := len(log) // 2):
            raise
    return _log_parts(game, log[:half], first_entry, limit) + _log_parts(game, log[half:], first_entry + half, limit)
