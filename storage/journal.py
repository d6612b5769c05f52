"""What is kept of a game: a list of entries, only ever added to."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.dice import Roll
from rules.core.lines import Line
from rules.core.outcomes import Outcome
from rules.core.sides import Seats
from rules.engine.game import Game
from storage.changes import Change
from storage.consent import MOST_REMINDERS, Consent
from storage.dice_chain import UNDISCLOSED, Chain, Draw
from storage.voice import Voice

COMPUTER = "the computer"  # A seat that the computer holds has this in the place of a user's id.

# An action can be undone. The beginning and the end cannot, and a note leaves the counters alone.
# A secret entry changes only a plot or a watch. It says nothing, and to others it is as if it were not there.
EntryKind = Literal["new", "action", "undo", "note", "secret", "end"]


class Tally(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where the journal stands after an entry."""

    seq: int = 0
    version: int = 0  # The version goes up with each entry that is neither a note nor secret.
    undoable: int = 0  # This is the entry that `undo` would take back.
    rolled: int = 0
    onlookers_rolled: int = 0
    untold: bool = False  # The mover has made steps that the channel has not been told of.


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that was done. An entry does not say by which user."""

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
    revealed: frozenset[int] = frozenset()  # These are the serials of the counters that the entry revealed.
    undoes: int = 0
    binding: bool = False  # The entry holds a step or a pass between two players.
    untold: tuple[Line, ...] = ()  # These moves, its own and earlier ones, are kept for the next news.

    @property
    def first_roll(self) -> int:
        return self.tally.rolled - len(self.rolls) + 1

    def lines_for(self, seats: Seats) -> list[Line]:
        return [heard for line in self.lines if (heard := line.heard_by(seats))]

    def outcomes_for(self, seats: Seats) -> list[Outcome]:
        """What happened, as far as these seats may know it. An entry from an earlier release has none."""
        return [line.outcome for line in self.lines_for(seats) if line.outcome]

    def rolls_for(self, seats: Seats) -> list[Roll]:
        """The entry's rolls as these seats may see them.

        Of a roll for a hidden counter, others get only the faces; of a secret one, nothing.
        """
        return [
            roll if roll.audience.includes(seats) else Roll(UNDISCLOSED, roll.faces, typed=roll.typed)
            for roll in self.rolls
            if not roll.secret or roll.audience.includes(seats)
        ]

    def secret_from(self, seats: Seats) -> bool:
        return any(roll.secret and not roll.audience.includes(seats) for roll in self.rolls)

    def told_to(self, seats: Seats) -> list[Line]:
        """The entry's lines as these seats may read them, with any dice that the other lines held."""
        lines = self.lines_for(seats)
        if unexplained := [str(roll) for roll in self.rolls if not roll.secret and not roll.audience.includes(seats)]:
            lines.append(Line(f"Rolled for something hidden: {', '.join(unexplained)}."))
        return lines

    def after_revealing(self, serials: set[int]) -> "Entry":
        lines = tuple(replace(line, audience=line.audience.after_revealing(serials)) for line in self.lines)
        rolls = tuple(replace(roll, audience=roll.audience.after_revealing(serials)) for roll in self.rolls)
        return replace(self, lines=lines, rolls=rolls)


def in_hindsight(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether it was undone. What was done to a counter that has since been revealed is public."""
    undone, revealed = set[int](), set[int]()
    for entry in newest_first:
        undone.add(entry.undoes)
        yield entry.after_revealing(revealed) if revealed else entry, entry.tally.seq in undone
        if entry.tally.seq not in undone:
            revealed |= entry.revealed
        if revealed:
            for change in entry.changes:
                if change.path == (
                    "placed",
                ):  # Before this entry, these serials belonged to counters that were undone.
                    revealed.difference_update(range((change.before or 0) + 1, (change.after or 0) + 1))


class Record(Struct, frozen=True):
    """A game as it stands."""

    channel: str
    code: str
    game: Game = field(default_factory=Game)
    tally: Tally = Tally()
    seats: dict[str, str] = {}  # Each seat maps to the user who holds it.
    consent: Consent = field(default_factory=Consent)
    chain: str = ""
    secret: str | None = None  # This secret serves the next roll. A backup has none.
    seal: str = ""
    id: int = 0  # The id is 0 until the game is stored.
    revision: int = 0  # The revision goes up whenever the game is written.
    voices: dict[str, Voice] = {}  # The voices are by seat, as an entry names it.
    server: str | None = None  # This is the Discord server, or "" outside one. A game from release 1 may not know it.

    @property
    def awaited(self) -> list[str]:
        """The sides that the game waits for, if they have a player who is not alone at the table."""
        alone = len(set(self.seats.values()) - {COMPUTER}) < 2
        return (
            []
            if alone or self.game.ended or self.game.winner
            else [side for side in self.consent.waiting_since if side in self.seats]
        )

    @property
    def reminder_due(self) -> int | None:
        consent, in_discord = self.consent, self.channel.isdigit()
        if not (in_discord and self.awaited and consent.remind_after and consent.reminders < MOST_REMINDERS):
            return None
        began = min(consent.waiting_since[side] for side in self.awaited)
        return max(began, consent.reminded_at) + consent.remind_after
