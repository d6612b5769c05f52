"""What happened, as data. A line of the journal carries the outcome that it tells, so the two share an audience."""

from typing import Literal

from msgspec import Struct

from rules.core.sides import Side
from rules.core.text import bold

Gait = Literal["drive", "walk", "assault", "double", "advance", "rout", "crawl"]
MoveEnding = Literal["halted", "moving", "motion", "stuck", "left"]


class Named(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A counter as it was at the time. It may since have been renamed, or have left the table."""

    serial: int
    name: str
    side: Side
    kind: str
    type: str

    def __str__(self) -> str:
        return bold(self.name)


class _Outcome(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="is"):
    pass


class Moved(_Outcome, frozen=True, tag="move"):
    """A move, or as much of one as was made before the game paused."""

    who: tuple[Named, ...]
    path: tuple[str, ...]  # It begins with the hex that they set out from, which is all of it if they stayed there.
    gait: Gait
    ending: MoveEnding = "halted"
    spent: float = 0  # These are the MP or MF of the whole MPh so far.
    allotment: float = 0  # It is 0 where none are counted.
    points: Literal["MP", "MF"] = "MP"
    facing: str = ""


Outcome = Moved
