"""Rolls. The rules never make a face: they ask whatever dice they are handed."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from rules.core.lines import EVERYONE, Audience
from rules.core.sides import Side
from rules.core.text import bold

MAX_DICE = 100
Faces = tuple[int, ...]


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    purpose: str
    faces: Faces  # The coloured die comes first.
    side: Side | None = None
    audience: Audience = EVERYONE  # Others see its faces, but not what it was for.
    secret: bool = False  # Others do not see its faces either.
    typed: bool = False  # A ruling gave these faces, in a game where the bot rolls.

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def hits_turret(self) -> bool:
        """C3.9"""
        return self.faces[0] < self.faces[1]

    def __str__(self) -> str:
        label = " (typed)" if self.typed else ""
        if len(self.faces) == 1:
            return f"dr {bold(self.total)}{label}"
        name = "DR" if len(self.faces) == 2 else f"{len(self.faces)} dice"
        return f"{name} {'+'.join(map(str, self.faces))} = {bold(self.total)}{label}"

    def modified(self, drm: int) -> str:
        return f"{self}, {drm:+} makes {bold(self.total + drm)}" if drm else str(self)


class Throw(NamedTuple):
    faces: Faces
    typed: bool = False


class DiceOwed(Exception):
    """The typed faces have run out, but only because of something hidden. A refusal would give that away."""


DiceSource = Callable[[str, int, Audience], Throw]  # It takes the purpose, how many dice, and who may know the purpose.
Dice = Callable[[str, int], Roll]  # It takes the purpose and how many dice.
