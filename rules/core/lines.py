"""What is said, and who may hear it."""

from typing import Literal

from msgspec import Struct

from rules.core.outcomes import Moved, Outcome
from rules.core.sides import Seats, may_know


class Audience(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Who may know of something. By default everyone may."""

    seats: Seats = frozenset()  # To be in the audience takes all of these seats, or the referee's.
    # The secret becomes public once all the counters with these serials are revealed.
    until_revealed: frozenset[int] = frozenset()

    def includes(self, seats: Seats) -> bool:
        return may_know(seats, self.seats)

    @property
    def public(self) -> bool:
        return not self.seats

    def after_revealing(self, serials: set[int]) -> "Audience":
        return EVERYONE if self.until_revealed and self.until_revealed <= serials else self


EVERYONE = Audience()
LineKind = Literal[
    "result",  # Something has happened. A line is of this kind unless it says otherwise.
    "sum",  # It works out a number that another line's outcome gives.
    "ledger",  # It keeps an account, as of MP or a rate of fire.
    "idle",  # A routine roll has come to nothing, or has only picked among several.
    "notice",  # A rule is left to the players.
    "phase",  # A phase begins.
    "step",  # The turn to speak passes between the sides, within a phase.
    "hand-over",  # The game comes back to the ATTACKER.
    "phase-end",  # A side is given a phase to end, or is done with it.
    "order",  # It tells a side what has become of its secret orders.
    "prompt",  # It says what is to be done next, as the panel does too.
    "choices",  # It is a prompt that holds only until the next such line, or the end of the phase.
    "answer",  # It answers a question, and so is the same in either voice.
    "toll",  # It says what wrecks, vehicles or smoke add to the cost of a hex.
]


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    rules: tuple[str, ...] = ()
    audience: Audience = EVERYONE
    otherwise: str = ""  # Those outside the audience hear this in place of the line.
    routine: bool = False  # A routine line is no news, so `look` leaves it out of what happened lately.
    kind: LineKind = "result"
    outcome: Outcome | None = None
    seen_as: Moved | None = None  # Those outside the audience see a move under a "?" as this.

    def heard_by(self, seats: Seats) -> "Line | None":
        if self.audience.includes(seats):
            return self
        told = Line(self.otherwise, self.rules, routine=self.routine, kind=self.kind, outcome=self.seen_as)
        return told if self.otherwise else None


LEFT_TO_YOU = "Left to you:"


def left_out(text: str, *rules: str) -> Line:
    """The notice that a rule which the bot does not apply could change this result."""
    return Line(f"{LEFT_TO_YOU} {text}", rules, kind="notice")
