"""What is kept of a game: a list of entries, only ever added to."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from rules.core.dice import Roll
from rules.core.sides import Seats, may_know
from rules.engine.game import Game
from rules.engine.play import Line
from storage.changes import Change
from storage.dice_chain import Chain, Draw

# An action can be undone. The beginning and the end cannot, and a note leaves the position alone.
EntryKind = Literal["new", "action", "undo", "note", "end"]


class Tally(Struct, frozen=True, omit_defaults=True):
    """Where the journal stands after an entry."""

    seq: int = 0
    version: int = 0  # the last entry that was not a note
    undoable: int = 0  # the entry that `undo` would take back
    rolled: int = 0  # how many rolls there have been


class Entry(Struct, frozen=True, omit_defaults=True):
    """Holds no user id."""

    kind: EntryKind
    tally: Tally
    seat: str
    command: str
    clock: str
    lines: tuple[Line, ...] = ()
    rolls: tuple[Roll, ...] = ()
    changes: tuple[Change, ...] = ()
    chain: Chain | None = None
    draw: Draw | None = None
    revealed: bool = False
    undoes: int = 0

    @property
    def first_roll(self) -> int:
        return self.tally.rolled - len(self.rolls) + 1

    def lines_for(self, seats: Seats) -> list[Line]:
        return [line for line in self.lines if may_know(seats, line.secret)]

    def rolls_for(self, seats: Seats) -> list[Roll]:
        """Of a roll for a hidden counter, others get only the faces; of a secret one, nothing."""
        return [
            roll if may_know(seats, roll.secret) else Roll("undisclosed", roll.faces)
            for roll in self.rolls
            if not roll.sealed or may_know(seats, roll.secret)
        ]

    def sealed_from(self, seats: Seats) -> bool:
        return any(roll.sealed and not may_know(seats, roll.secret) for roll in self.rolls)

    def told_to(self, seats: Seats) -> list[Line]:
        """Its lines as these seats may read them, with any dice that the other lines held."""
        lines = self.lines_for(seats)
        if unexplained := [str(r) for r in self.rolls if not r.sealed and not may_know(seats, r.secret)]:
            lines.append(Line(f"Rolled for something hidden: {', '.join(unexplained)}."))
        return lines


@dataclass(frozen=True)
class Record:
    """A game as it stands."""

    table: str
    code: str
    game: Game = field(default_factory=Game)
    tally: Tally = field(default_factory=Tally)
    seats: dict[str, str] = field(default_factory=dict)  # seat to user
    chain: str = ""
    secret: str | None = None  # for the next roll; a backup has none
    id: int = 0  # until it is stored


@dataclass(frozen=True)
class Request:
    """A command that waits for someone's consent."""

    command: str
    user: str
    seats: Seats  # the asker's
    awaiting: Seats  # any of these can answer
    agreed: Seats
    version: int | None  # it lapses when the game moves on from this
    text: str
    number: int = 0
