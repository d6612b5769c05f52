"""What a battle keeps count of, for its goals: Control, and what has been lost or has left the map (A26)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from rules.board.layout import Hex
from rules.core.sides import Side

Viewer = Literal["axis", "allied", "public"]
Fate = Literal["eliminated", "captured", "exited"]


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Control(_Part, frozen=True):
    """The Control that has been gained in play. Whatever is not listed is as the set-up areas left it (A26.11)."""

    hexes: dict[Hex, Side] = {}
    locations: dict[str, Side] = {}
    buildings: dict[Hex, Side] = {}  # Every hex of a building is listed.
    by_vehicle: dict[Hex, Side] = {}  # This Control lasts only while the vehicle stays (A26.12).

    def in_order(self) -> "Control":
        """The same Control, with no trace of the order in which it was gained."""
        return Control(*(dict(sorted(held.items())) for held in astuple(self)))


class Counted(_Part, frozen=True):
    """A unit or a Gun as the goals count it."""

    side: Side
    hex: Hex
    vp: int
    counts_as: dict[str, float]  # It adds this much to each category, and to its group of the card.
    fate: Fate | None = None
    secret: bool = False  # It was hidden or concealed.


class ScoreSheet(_Part, frozen=True):
    control: Control = Control()
    # A viewer has a Control of his own once something that he cannot see has made a difference (A26.15).
    shown: dict[Viewer, Control] = {}
    gone: dict[str, Counted] = {}  # These are numbered as they go, so that the journal stores each only once.
    final: bool = False  # Time is up, so whatever has been captured counts double (A26.222).

    def as_seen_by(self, sides: Sequence[Side]) -> "ScoreSheet":
        """The sheet as it would be if the hidden and concealed enemies of these sides were not there."""
        known = (each for each in self.gone.values() if each.side in sides or not each.secret)
        gone = {str(number): each for number, each in enumerate(known)}
        return ScoreSheet(self.shown.get(sides[0] if sides else "public", self.control), {}, gone, self.final)
