"""A game as one JSON file: the position, every roll with its proof, and the log."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.refusal import Refused
from rules.core.sides import ALL_SEATS, SIDES, Seats, Side, sides_of
from rules.core.text import plain, tidy
from rules.engine.game import Game
from rules.engine.views import view
from storage.changes import in_order
from storage.journal import Entry, Record
from storage.readers.files import MAX_FILE, decode_text

FORMAT, VERSION = "scrounger-export", 1


class ExportedRoll(Struct, frozen=True):
    number: int
    purpose: str = field(name="for")
    faces: tuple[int, ...]
    side: Side | None = None


class ExportedDraw(Struct, frozen=True, omit_defaults=True):
    """One command's rolls. Table dice have no proof, and a secret roll is only counted until the game ends."""

    rolls: tuple[ExportedRoll, ...] = ()
    sealed: int = 0
    secret: str = ""
    interaction: str = ""
    next_hash: str = ""


class ExportedChain(Struct):
    code: str
    first_hash: str
    draws: list[ExportedDraw]
    last_hash: str


class LogEntry(Struct, frozen=True, omit_defaults=True):
    clock: str
    seat: str
    text: str
    command: str = ""


class Header(Struct, frozen=True):
    format: str = ""
    version: int = 0


class Export(Struct, frozen=True):
    format: str
    version: int
    game: str
    whole: bool  # false for one side's view
    position: Game
    roll_count: int
    chains: list[ExportedChain]
    log: list[LogEntry]


def write_export(record: Record, entries: Iterable[Entry], seats: Seats) -> bytes:
    whole = sides_of(seats) == SIDES
    chains: list[ExportedChain] = []
    log = []
    for entry in entries:
        if entry.chain or not chains:
            code, first = (entry.chain.code, entry.chain.first_hash) if entry.chain else ("", "")
            chains.append(ExportedChain(code, first, [], first))
        if entry.rolls:
            chains[-1].draws.append(draw := _draw(entry, seats))
            chains[-1].last_hash = draw.next_hash
        if lines := entry.told_to(seats):
            command = entry.command if seats == ALL_SEATS else ""  # it may name what is hidden
            log.append(LogEntry(entry.clock, entry.seat, plain(" ".join(line.text for line in lines)), command))
    position = _position(record.game, seats, whole)
    while True:
        export = Export(FORMAT, VERSION, record.code, whole, position, record.tally.rolled, chains, log)
        text = msgspec.json.format(msgspec.json.encode(export, order="deterministic"), indent=1)
        if len(text) <= MAX_FILE or not log:
            return text
        log = log[len(log) // 2 + 1 :]  # the file must stay small enough to upload and import


def read_export(blob: bytes) -> Export:
    text = decode_text(blob)
    try:
        header = msgspec.json.decode(text, type=Header)
        if header.format != FORMAT:
            raise Refused("That JSON file is not a Scrounger export.")
        if header.version > VERSION:
            raise Refused("A newer release of Scrounger wrote that export. The host must upgrade to read it.")
        export = msgspec.json.decode(text, type=Export)
    except RecursionError:
        raise Refused("That file is nested too deeply to be an export.") from None
    except msgspec.MsgspecError as error:
        raise Refused(f"That is not a whole Scrounger export: {tidy(str(error))[:200]}.") from None
    return replace(export, position=in_order(export.position))


def _draw(entry: Entry, seats: Seats) -> ExportedDraw:
    proof = entry.draw
    if entry.sealed_from(seats):
        return ExportedDraw(sealed=len(entry.rolls), next_hash=proof.next_hash if proof else "")
    numbered = enumerate(entry.rolls_for(seats), entry.first_roll)
    rolls = tuple(ExportedRoll(number, roll.purpose, roll.faces, roll.side) for number, roll in numbered)
    return ExportedDraw(rolls, 0, proof.secret, proof.interaction, proof.next_hash) if proof else ExportedDraw(rolls)


def _position(game: Game, seats: Seats, whole: bool) -> Game:
    game = view(game, seats)
    # Gaps in the order of placing would show where hidden counters were.
    counters = {id: replace(counter, order=order) for order, (id, counter) in enumerate(game.counters.items())}
    scenario = game.scenario
    if scenario and not whole:  # its script may name hidden counters
        scenario = replace(scenario, orders=(), goals=(), met=(), lessons=())
    return replace(game, counters=counters, scenario=scenario)
