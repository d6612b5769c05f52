"""The rows of a version 1 database, rewritten as version 2."""

import re
import time
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlite_utils import Database

from rules.core.dice import Roll
from rules.core.lines import Audience, Line
from rules.core.text import bold, plain
from storage.changes import Change, apply_to_data, differences
from storage.consent import Consent, Request
from storage.database import to_json
from storage.dice_chain import draw_after, start_chain
from storage.journal import Entry, Tally
from storage.old_journal import DAMAGE, Data, changes_of, starting_points
from storage.outbox import Post
from storage.version1.position import assemble, convert_counter, convert_position, convert_type

_ROUTINE = ("To go on", "Step ", "Ruling", "Waived", "No rule")
_SOME_COUNTER = frozenset({-1})  # Version 1 recorded that an entry revealed something, but not what.


def convert_database(db: Database) -> None:
    now = int(time.time())
    db.execute("UPDATE games SET touched = ?", [now])
    for (id,) in db.execute("SELECT id FROM games").fetchall():
        _convert_game(db, id, now)
    for name, figures in db.execute("SELECT name, figures FROM types").fetchall():
        type = convert_type({"name": name, "given": msgspec.json.decode(figures)})
        db.execute("UPDATE types SET figures = ? WHERE name = ?", [to_json(type["known"]), name])
    for id, channel, text in db.execute("SELECT id, channel, text FROM old_outbox").fetchall():
        pings = tuple(re.findall(r"^<@([0-9]+)>, the game is waiting for you", text, re.MULTILINE))
        db.execute("INSERT INTO outbox VALUES (?, ?, ?, ?)", Post(channel, id, 0, text, pings=pings).row)


def _convert_game(db: Database, id: int, now: int) -> None:
    """Converts one game. A game that is too damaged to open is left as it is, for it must not hold the others back."""
    texts = dict(db.execute("SELECT seq, entry FROM journal WHERE game = ?", [id]).fetchall())
    for start, position in starting_points(db, id, texts):
        with suppress(*DAMAGE):
            entries, game, seal = _converted(texts, start, position)
            last = entries[-1]
            break
    else:
        return
    rows = [(to_json(entry), id, entry.tally.seq) for entry in entries]
    db.conn.executemany("UPDATE journal SET entry = ? WHERE game = ? AND seq = ?", rows)
    db.execute("REPLACE INTO snapshots VALUES (?, ?, ?)", [id, last.tally.seq, to_json(game)])
    waiting_since = dict.fromkeys(_awaited(game), now)
    consent = replace(_consent(db, id, last.tally), waiting_since=waiting_since)
    db.execute("UPDATE games SET seal = ?, consent = ? WHERE id = ?", [seal, to_json(consent), id])


def _awaited(game: Data) -> list[str]:
    if game.get("ended") or game.get("phase", "setup") == "setup":
        return []
    return [game["decisions"][-1]["side"] if "decisions" in game else game.get("side", "axis")]


def _converted(texts: dict[int, str], start: int, position: Data) -> tuple[list[Entry], Data, str]:
    """The entries after `start`, and the position and the seal that they lead to."""
    entries, hidden, game, seal = [], [], convert_position(position), ""
    for seq in range(start + 1, max(texts) + 1):
        old = msgspec.json.decode(texts[seq])
        apply_to_data(position, changes := changes_of(old))
        before, game = game, _after(game, position, changes)
        entry = _entry(old, tuple(differences(before, game)))
        if "chain" in old:
            chain = start_chain(seal, old["chain"]["code"], old["chain"]["first_hash"])
            entry, seal = replace(entry, chain=chain), chain.seal
        if entry.rolls:
            proof = [old.get("draw", {}).get(name, "") for name in ("secret", "interaction", "next_hash")]
            draw = replace(draw_after(seal, entry.rolls, entry.first_roll, *proof), unshown=True)
            entry, seal = replace(entry, draw=draw), draw.seal
        entries.append(entry)
        hidden.append(set() if before.get("phase", "setup") == "setup" else _hidden_in(game))
    still_hidden = _hidden_in(game)
    return (
        [_until_revealed(e, then & still_hidden) for e, then in zip(entries, hidden, strict=True)],
        game,
        seal,
    )


def _hidden_in(game: Data) -> set[tuple[str, int]]:
    """Each hidden counter's name as a line has it, and its serial."""
    return {(bold(id.partition("/")[2]), each["serial"]) for id, each in game["counters"].items() if "/" in id}


def _until_revealed(entry: Entry, hidden: set[tuple[str, int]]) -> Entry:
    """The entry with audiences that lapse when their counters are revealed.

    What was done in play to counters that are still hidden will open when they are revealed.
    """

    def opening(audience: Audience, text: str) -> Audience:
        serials = frozenset(serial for name, serial in hidden if name in text)
        return audience if audience.public else replace(audience, until_revealed=serials)

    if not hidden:
        return entry
    said = " ".join(line.text for line in entry.lines)
    lines = tuple(replace(line, audience=opening(line.audience, line.text)) for line in entry.lines)
    rolls = tuple(roll if roll.secret else replace(roll, audience=opening(roll.audience, said)) for roll in entry.rolls)
    return replace(entry, lines=lines, rolls=rolls)


def _after(game: Data, position: Data, changes: list[Change]) -> Data:
    """Converts only the counters and types that have changed."""
    if not changes:
        return game
    counters, types = dict(game["counters"]), dict(game["types"])
    parts: dict[str, tuple[dict[str, Any], Any]] = {
        "counters": (counters, convert_counter),
        "types": (types, convert_type),
    }
    for part, key in dict.fromkeys(change.path[:2] for change in changes if change.path[0] in parts):
        converted, convert = parts[part]
        if key in position[part]:
            converted[key] = convert(position[part][key])
        else:
            del converted[key]
    after = assemble(position, counters, types)
    return after | {"has_hidden": sorted({*after["has_hidden"], *game["has_hidden"]})}


def _entry(old: Data, changes: tuple[Change, ...]) -> Entry:
    return Entry(
        old["kind"],
        msgspec.convert(old["tally"], Tally),
        old["seat"],
        old["command"],
        old["clock"],
        tuple(map(_line, old.get("lines", ()))),
        tuple(map(_roll, old.get("rolls", ()))),
        changes,
        revealed=_SOME_COUNTER if old.get("revealed") else frozenset(),
        undoes=old.get("undoes", 0),
    )


def _line(old: Data) -> Line:
    text, rules = old["text"], tuple(old.get("rules", ()))
    return Line(text, rules, _audience(old), routine=rules == ("A3",) or plain(text).startswith(_ROUTINE))


def _roll(old: Data) -> Roll:
    return Roll(old["purpose"], tuple(old["faces"]), old.get("side"), _audience(old), old.get("sealed", False))


def _audience(old: Data) -> Audience:
    return Audience(frozenset(old.get("secret", ())))


def _consent(db: Database, id: int, tally: Tally) -> Consent:
    """A game's requests for consent.

    Requests were numbered across all games, and old buttons still carry those numbers.
    """
    asked = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'requests'").fetchone()[0]
    requests = []
    for number, text in db.execute("SELECT id, request FROM requests WHERE game = ? ORDER BY id", [id]).fetchall():
        with suppress(*DAMAGE):
            requests.append(msgspec.convert(msgspec.json.decode(text) | {"number": number}, Request))
    return Consent(asked, tuple(request for request in requests if request.version in (None, tally.version)))
