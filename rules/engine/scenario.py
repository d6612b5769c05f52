"""What a scenario adds to a position: a briefing, goals, standing orders and lessons."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.board.layout import Hex
from rules.core.phases import Phase
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side, enemy_of
from rules.units.categories import Category
from rules.units.markers import Marker

Winner = Literal["axis", "allied", "draw"]
WINNERS: tuple[Winner, ...] = ("axis", "allied", "draw")


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Goal(_Part, frozen=True):
    text: str
    when: tuple[str, ...]
    result: Literal["win", "loss", "note"] = "win"
    at_end: bool = False  # The goal is judged only when time is up.
    winner: Winner | None = None  # In a battle between two sides, the winner takes the place of `result`.

    def won_by(self, player: Side | None) -> Winner | None:
        return self.winner or _winner(player, self.result)


def _winner(player: Side | None, result: str | None) -> Side | None:
    return {"win": player, "loss": player and enemy_of(player)}.get(result or "")


def _as_scripted(command: str) -> str:
    """In a scenario's script `kill` reports a kill. From a player it is an order to shoot."""
    return re.sub(r"(?i)^\s*/?kill(?=\s)", "eliminate", command)


class ScriptedOrder(_Part, frozen=True):
    """Commands that the referee carries out as a phase begins."""

    phase: Phase
    commands: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()  # With no turns listed, the order is given in every turn.
    side: Side | None = None  # The order is given in this side's Player Turn, by default the opponent's.
    when: tuple[str, ...] = ()
    say: str = ""
    by: str = ""  # The order lapses if this unit is gone, or is in no state to act.
    result: Literal["win", "loss", "note"] = (
        "note"  # In a solitaire scenario it may decide it, with `say` as the reason.
    )

    def __post_init__(self) -> None:
        force_setattr(self, "commands", tuple(map(_as_scripted, self.commands)))


class Lesson(_Part, frozen=True):
    """One step of a tutorial."""

    say: str
    command: str
    phase: Phase | None = None  # The lesson is in this phase.
    before: tuple[str, ...] = ()
    done: tuple[str, ...] = ()  # With no condition, any use of the command's verb completes the lesson.
    also: tuple[str, ...] = ()
    words: str = ""  # The player is asked for these plain words, in place of the command.
    side: Side | None = None  # The lesson is in this side's Player Turn, by default the player's.
    enemy_move: str = ""  # The enemy makes this move as the lesson begins, and it waits for the player's First Fire.

    def __post_init__(self) -> None:
        force_setattr(self, "command", _as_scripted(self.command))
        force_setattr(self, "before", tuple(map(_as_scripted, self.before)))
        force_setattr(self, "also", tuple(map(_as_scripted, self.also)))


class SpecialRule(_Part, frozen=True):
    """One of a scenario's special rules. With nothing but its text, it is the players' to apply."""

    text: str
    # The next five narrow the rule. Each that is empty holds for all.
    side: Side | None = None
    category: Category | None = None
    names: tuple[str, ...] = ()  # These are groups of the card, or ids.
    area: frozenset[Hex] = frozenset()
    turns: tuple[int, ...] = ()

    drm: int = 0
    rolls: tuple[RollKind, ...] = ()
    range: int = 0  # The modifier applies only to fire at this range or more.
    gives: tuple[str, ...] = ()
    crew_morale: int | None = None
    forbid: tuple[str, ...] = ()  # Each is the words that an order must not have all of.
    fail: Marker | None = None  # Infantry takes a task check as play begins, and failure gives this marker.
    swapped: bool = False  # The rule changed the terrain as the scenario was set out.

    @property
    def applied_by_the_bot(self) -> bool:
        return any((self.rolls, self.gives, self.crew_morale, self.forbid, self.fail, self.swapped))


class Strength(_Part, frozen=True):
    vehicles: int = 0
    guns: int = 0
    squads: float = 0
    leaders: int = 0


class Scenario(_Part, frozen=True):
    title: str
    briefing: str = ""
    player: Side | None = None  # Only a solitaire scenario names the player's side.
    turns: int | None = None
    half_turn: bool = False  # Only the first side has the last turn (A3.9).
    victory: str = ""  # These are the Victory Conditions in words.
    goals: tuple[Goal, ...] = ()
    orders: tuple[ScriptedOrder, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    lesson: int = 0
    brisk: bool = False  # The clock runs on by itself to each lesson's phase.
    met: tuple[int, ...] = ()
    outcome: Literal["win", "loss", "time"] | None = None
    missions: dict[Side, str] = {}  # Each mission is a briefing that only that side hears.
    otherwise: Winner | None = None  # This side wins if time is up and no goal has decided it.
    # A battle between two sides has a winner besides its outcome, which does not say whose it is.
    winner: Winner | None = None
    began: dict[Side, Strength] = {}  # Losses are counted from these strengths.
    veterans: frozenset[str] = frozenset()  # The counters with these roles come from a campaign's earlier battles.
    seed: int | None = None  # A skirmish, or a company's first battle, was drawn from this number.

    @property
    def length(self) -> float | None:
        """The turns as the card gives them."""
        return self.turns - 0.5 if self.turns and self.half_turn else self.turns

    @property
    def judged_by_players(self) -> bool:
        return bool(self.victory) and not self.goals

    @property
    def two_sided(self) -> bool:
        return bool(self.otherwise) or any(goal.winner for goal in self.goals)

    @property
    def teaches_first_fire(self) -> bool:
        """Whether the present lesson is in the enemy's MPh."""
        present = self.lessons[self.lesson : self.lesson + 1] if not self.outcome else ()
        return any(lesson.phase == "MPh" and lesson.side not in (None, self.player) for lesson in present)

    @property
    def won_by(self) -> Winner | None:
        if self.judged_by_players:
            return self.winner
        return self.winner or ("draw" if self.outcome == "time" else _winner(self.player, self.outcome))
