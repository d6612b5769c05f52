"""What a scenario adds to a position: a briefing, goals, standing orders and lessons."""

from typing import Literal

from msgspec import Struct

from rules.core.phases import Phase
from rules.core.sides import Side


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Goal(_Part, frozen=True):
    text: str
    when: tuple[str, ...]
    result: Literal["win", "loss", "note"] = "win"
    at_end: bool = False  # It is judged only when time is up.


class Order(_Part, frozen=True):
    """Commands that the referee carries out as a phase begins."""

    phase: Phase
    commands: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()  # With none, it is given in every turn.
    side: Side | None = None  # It is given in this side's Player Turn, by default the opponent's.
    when: tuple[str, ...] = ()
    say: str = ""
    by: str = ""  # The order lapses if this unit is gone, or is in no state to act.


class Lesson(_Part, frozen=True):
    """One step of a tutorial."""

    say: str
    command: str
    phase: Phase | None = None  # This is a phase of the player's own Player Turn.
    before: tuple[str, ...] = ()
    done: tuple[str, ...] = ()  # With none, any use of the command's verb will do.
    also: tuple[str, ...] = ()


class Scenario(_Part, frozen=True):
    title: str
    briefing: str = ""
    player: Side | None = None  # Only a solitaire scenario has one.
    turns: int | None = None
    goals: tuple[Goal, ...] = ()
    orders: tuple[Order, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    lesson: int = 0
    met: tuple[int, ...] = ()
    outcome: Literal["win", "loss", "time"] | None = None
