"""The rows of a version 2 database, rewritten in today's format."""

import re
from contextlib import suppress

import msgspec
from sqlite_utils import Database

from rules.core.text import plain
from storage.changes import apply_to_data, differences
from storage.database import to_json
from storage.old_journal import DAMAGE, Data, changes_of, starting_points
from storage.version2.counters import shift
from storage.version2.position import Converter

_PHASE_BEGINS = re.compile(r"Turn [0-9]+, (Axis|Allied) \w+Ph: [\w ]+\.")


def convert_database(db: Database) -> None:
    for id, text in db.execute("SELECT id, voices FROM games").fetchall():
        _convert_game(db, id)
        with suppress(*DAMAGE):
            voices = msgspec.json.decode(text)
            for voice in voices.values():
                shift(voice, "subject")
            db.execute("UPDATE games SET voices = ? WHERE id = ?", [to_json(voices), id])


def _convert_game(db: Database, id: int) -> None:
    """Converts one game. A game that is too damaged to open is left as it is, for it must not hold the others back."""
    texts = dict(db.execute("SELECT seq, entry FROM journal WHERE game = ?", [id]).fetchall())
    for start, position in starting_points(db, id, texts):
        with suppress(*DAMAGE):
            entries, last = _converted(texts, start, position)
            rows = [(to_json(entry), id, seq) for seq, entry in entries.items()]
            db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", [id, max(entries), to_json(last)])
            db.conn.executemany("UPDATE journal SET entry = ? WHERE game = ? AND seq = ?", rows)
            return


def _converted(texts: dict[int, str], start: int, old: Data) -> tuple[dict[int, Data], Data]:
    """The entries after `start`, by number, and the position that they lead to."""
    converter, entries = Converter(), {}
    position = converter.position(old, set(old.get("counters", ())))
    for seq in range(start + 1, max(texts) + 1):
        entry = entries[seq] = msgspec.json.decode(texts[seq])
        shift(entry, "revealed")
        for each in (*entry.get("lines", ()), *entry.get("rolls", ())):
            shift(each.get("audience", {}), "until_revealed")
        for line in entry.get("lines", ()):
            if line.get("rules") == ["A3"] and _PHASE_BEGINS.fullmatch(plain(line["text"])):
                line["kind"] = "phase"
        if changes := changes_of(entry):
            apply_to_data(old, changes)
            changed = {change.path[1] for change in changes if change.path[0] == "counters"}
            before, position = position, converter.position(old, changed)
            entry["changes"] = list(differences(before, position))
    return entries, position
