"""Reading the journal of an earlier format as plain JSON data, for the migrations."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from sqlite_utils import Database

from rules.core.refusal import Refused
from storage.changes import Change, apply_to_data

Data = dict[str, Any]
DAMAGE = (msgspec.MsgspecError, Refused, LookupError, ValueError, TypeError, AttributeError)


def changes_of(entry: Data) -> list[Change]:
    return msgspec.convert(entry.get("changes", ()), list[Change])


def starting_points(db: Database, game: int, texts: dict[int, str]) -> Iterator[tuple[int, Data]]:
    """Entry numbers and positions to replay from: the beginning, and then the earliest that the snapshot leads to."""
    yield 0, {}
    for seq, snapshot in db.execute("SELECT seq, position FROM snapshots WHERE game = ?", [game]).fetchall():
        with suppress(*DAMAGE):
            position = msgspec.json.decode(snapshot)
            with suppress(*DAMAGE):
                while seq:
                    changes = changes_of(msgspec.json.decode(texts[seq]))
                    apply_to_data(position, [change.reversed() for change in changes])
                    seq -= 1
            yield seq, position
