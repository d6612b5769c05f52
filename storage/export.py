"""A game as one JSON file: the position, every roll with its proof, and the log."""

import gzip
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS, SIDES, Seats, sides_of
from rules.core.text import plain
from rules.engine.game import Game
from storage.changes import digest_of
from storage.dice_chain import SealedRoll, numbered
from storage.files import GZIP, MAX_FILE, MAX_UNPACKED
from storage.journal import Entry, Record, in_hindsight
from storage.side_position import one_sides_position

FORMAT, VERSION = "scrounger-export", 3
FIRST_SEALED = 2  # An export of an earlier version has no seals.
MAX_ROLLS = 50_000  # With no more rolls than this in a game, its export always fits the limits on a file.


class ExportedDraw(Struct, frozen=True, omit_defaults=True, gc=False):
    """One command's rolls. Table dice have no secret, and that of a secret roll is withheld with its faces."""

    rolls: tuple[SealedRoll, ...]
    secret: str = ""
    interaction: str = ""
    next_hash: str = ""
    seal: str = ""
    unshown: bool = False


class ExportedChain(Struct):
    code: str
    first_hash: str
    draws: list[ExportedDraw]
    last_hash: str


class LogEntry(Struct, frozen=True, omit_defaults=True, gc=False):
    clock: str
    seat: str
    text: str
    command: str = ""


class Export(Struct, frozen=True):
    format: str
    version: int
    game: str
    whole: bool  # One side's view is not whole.
    position: Game
    roll_count: int
    chains: list[ExportedChain]
    log: list[LogEntry]
    boards: dict[str, bytes] = {}  # The boards are packed, and go by digest.


def make_export(record: Record, newest_first: Iterable[Entry], seats: Seats) -> Export:
    whole = sides_of(seats) == SIDES
    chains: list[ExportedChain] = []
    log = []
    for entry, _ in reversed(list(in_hindsight(newest_first))):
        if entry.chain or not chains:
            code, first = (entry.chain.code, entry.chain.first_hash) if entry.chain else ("", "")
            chains.append(ExportedChain(code, first, [], first))
        if entry.draw:
            chains[-1].draws.append(exported_draw(entry, seats))
            chains[-1].last_hash = entry.draw.next_hash
        if lines := entry.told_to(seats):
            command = entry.command if seats == ALL_SEATS else ""  # It may name what is hidden.
            log.append(LogEntry(entry.clock, entry.seat, plain(" ".join(line.text for line in lines)), command))
    position = record.game if whole else one_sides_position(record.game, seats)
    boards = {sheet.digest: sheet.packed for sheet in position.every_sheet}
    return Export(FORMAT, VERSION, record.code, whole, position, record.tally.rolled, chains, log, boards)


def exported_draw(entry: Entry, seats: Seats) -> ExportedDraw:
    draw = entry.draw
    assert draw
    rolls = tuple(
        sealed if roll.audience.includes(seats) else sealed.veiled()
        for roll, sealed in zip(entry.rolls, numbered(entry.rolls, entry.first_roll, draw.salts), strict=True)
    )
    secret = "" if entry.secret_from(seats) else draw.secret  # The secret would give the faces away.
    return ExportedDraw(rolls, secret, draw.interaction, draw.next_hash, draw.seal, draw.unshown)


class TooLarge(Refused):
    """No one file can hold the export."""


def write_export(export: Struct, limit: int = MAX_FILE) -> bytes:
    """The file of an export or of a part of one: JSON, or gzipped JSON if that is too large."""
    limit = min(limit, MAX_FILE)
    text = msgspec.json.encode(msgspec.to_builtins(export, enc_hook=digest_of, order="deterministic", str_keys=True))
    if len(text) <= limit and len(laid_out := msgspec.json.format(text, indent=1)) <= limit:
        return laid_out
    if len(text) <= MAX_UNPACKED and len(packed := gzip.compress(text, 6, mtime=0)) <= limit:
        return packed
    raise TooLarge(f"Even in parts, that export is over the {limit:,} bytes that a file may have here.")


def named_for(name: str, blob: bytes) -> str:
    """The name for a file of ours, which says so if it is gzipped."""
    return f"{name}.gz" if blob.startswith(GZIP) and not name.endswith(".gz") else name
