"""Rolls. The rules never make a face: they ask whatever dice they are handed."""

from collections.abc import Callable

from msgspec import Struct

from rules.core.sides import Seats, Side
from rules.core.text import bold

MAX_DICE = 100
Faces = tuple[int, ...]


class Roll(Struct, frozen=True, omit_defaults=True):
    purpose: str
    faces: Faces  # the coloured die first
    side: Side | None = None
    secret: Seats = frozenset()  # only these seats may know what it was for
    sealed: bool = False  # nor may others see its faces

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def hits_turret(self) -> bool:
        """C3.9"""
        return self.faces[0] < self.faces[1]

    def __str__(self) -> str:
        if len(self.faces) == 1:
            return f"dr {bold(self.total)}"
        name = "DR" if len(self.faces) == 2 else f"{len(self.faces)} dice"
        return f"{name} {'+'.join(map(str, self.faces))} = {bold(self.total)}"

    def modified(self, drm: int) -> str:
        return f"{self}, {drm:+} makes {bold(self.total + drm)}" if drm else str(self)


Cup = Callable[[str, int, Seats], Faces]  # purpose, how many dice, and who may know the purpose
Dice = Callable[[str, int], Roll]
