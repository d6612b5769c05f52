"""A version 1 export, read as today's. It keeps its version number, so that `verify` knows that it has no seals."""

from typing import Any

import msgspec
from msgspec import Struct, field

from rules.core.refusal import Refused
from rules.core.sides import Side
from rules.engine.game import Game
from storage.dice_chain import UNDISCLOSED, SealedRoll
from storage.export import FORMAT, MAX_ROLLS, Export, ExportedChain, ExportedDraw, LogEntry
from storage.version1.position import convert_position
from storage.version2 import position as version2


class _Roll(Struct):
    number: int
    purpose: str = field(name="for")
    faces: tuple[int, ...]
    side: Side | None = None


class _Draw(Struct):
    rolls: tuple[_Roll, ...] = ()
    sealed: int = 0  # This many secret rolls were withheld.
    secret: str = ""
    interaction: str = ""
    next_hash: str = ""


class _Chain(Struct):
    code: str
    first_hash: str
    draws: list[_Draw]
    last_hash: str


class _Export(Struct):
    game: str
    whole: bool
    position: dict[str, Any]
    roll_count: int
    chains: list[_Chain]
    log: list[LogEntry]


def convert_export(text: str) -> Export:
    old = msgspec.json.decode(text, type=_Export)
    try:
        position = msgspec.convert(version2.convert_position(convert_position(old.position)), Game, str_keys=True)
    except (KeyError, TypeError, AttributeError):
        raise Refused("That export has been altered or damaged: its position is not whole.") from None
    if sum(abs(draw.sealed) for chain in old.chains for draw in chain.draws) > MAX_ROLLS:
        raise Refused("That export has been altered or damaged: it withholds more rolls than any game has.")
    chains, rolled = [], 0
    for chain in old.chains:
        draws = []
        for draw in chain.draws:
            numbers = range(rolled + 1, rolled + 1 + draw.sealed)
            rolls = [SealedRoll(number, UNDISCLOSED, (), secret=True, veil="none") for number in numbers]
            rolls += [SealedRoll(roll.number, roll.purpose, roll.faces, roll.side) for roll in draw.rolls]
            draws.append(ExportedDraw(tuple(rolls), draw.secret, draw.interaction, draw.next_hash, unshown=True))
            rolled += len(rolls)
        chains.append(ExportedChain(chain.code, chain.first_hash, draws, chain.last_hash))
    return Export(FORMAT, 1, old.game, old.whole, position, old.roll_count, chains, old.log)
