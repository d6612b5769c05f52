"""Rolls. The rules never make a face: they ask whatever dice they are handed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from rules.core.lines import EVERYONE, Audience
from rules.core.refusal import Refused
from rules.core.roll_kinds import RollKind
from rules.core.sides import Side
from rules.core.text import bold, code, plural

MAX_DICE = 100
Faces = tuple[int, ...]


class Roll(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    purpose: str  # These words are for players. The rules go by the `RollKind`.
    faces: Faces  # The coloured die comes first.
    side: Side | None = None
    audience: Audience = EVERYONE  # Those outside the audience see the roll's faces, but not what it was for.
    secret: bool = False  # Those outside the audience do not see the faces of a secret roll either.
    typed: bool = False  # A ruling gave these faces, in a game where the bot rolls.

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def hits_turret(self) -> bool:
        """Whether a hit with this To Hit DR lands on the turret (C3.9)."""
        return self.faces[0] < self.faces[1]

    def __str__(self) -> str:
        label = " (typed)" if self.typed else ""
        if len(self.faces) == 1:
            return f"dr {bold(self.total)}{label}"
        name = "DR" if len(self.faces) == 2 else f"{len(self.faces)} dice"
        return f"{name} {'+'.join(map(str, self.faces))} = {bold(self.total)}{label}"

    def modified(self, drm: int) -> str:
        return f"{self}, {drm:+} makes {bold(self.total + drm)}" if drm else str(self)

    def again(self, drm: int) -> str:
        """The words for a DR that has been told once, and now counts against another target."""
        return f"the same {bold(self.total)}" + (f", {drm:+} makes {bold(self.total + drm)}" if drm else "")


class Throw(NamedTuple):
    faces: Faces
    typed: bool = False


class DiceOwed(Exception):
    """The typed faces have run out, but only because of something hidden. A refusal would give that away."""


class MoreDice(Refused):
    """Too few faces were typed. With no purpose, the roll is for something hidden."""

    def __init__(self, typed: Faces, purpose: str | None, number: int, missing: int) -> None:
        roll = {1: "dr", 2: "DR"}.get(number, "roll")
        what = f"the {purpose} {roll}".replace("the other", "your") if purpose else f"a {roll} for something hidden"
        example = ",".join([*map(str, typed), *"?" * min(missing, 6)])
        more = plural(missing, "more face" if typed else "face")
        order = ", the coloured die first" if number == 2 else ""
        super().__init__(f"I need {what}: {more}{order}. Add {code(f'dice:{example}')}")
        self.typed = typed


class DiceSource(Protocol):
    def __call__(self, purpose: str, number: int, audience: Audience) -> Throw:
        """Rolls that many dice. Only `audience` may know the purpose."""

    def swap(self, faces: Faces) -> Faces:
        """Goes on with these typed faces, and gives back those that were left over."""


class TypedDice:
    """Faces that a player has typed, and no others."""

    def __init__(self, faces: Faces) -> None:
        self._typed = self._faces = faces
        self.shortfall: MoreDice | None = None

    def __call__(self, purpose: str, number: int, audience: Audience) -> Throw:
        if len(self._faces) < number:
            self.shortfall = MoreDice(self._typed, purpose, number, number - len(self._faces))
            raise DiceOwed
        return Throw(self.swap(self._faces[number:])[:number])

    def swap(self, faces: Faces) -> Faces:
        spare, self._faces = self._faces, faces
        return spare


Dice = Callable[[RollKind, int], Roll]  # Dice are called with the kind of roll and a number of dice.
T = TypeVar("T", bound=Hashable)
Candidate = TypeVar("Candidate")


@dataclass(frozen=True)
class Selection(Generic[Candidate]):
    """The outcome of a Random Selection. Nothing is rolled if all the candidates must be chosen."""

    rolled: list[tuple[Candidate, Roll]]
    chosen: list[Candidate]

    def drs(self, name: Callable[[Candidate], str] = str) -> str:
        """Each candidate with its dr, in words."""
        return ", ".join(f"{name(each)} {roll}" for each, roll in self.rolled)


def select_at_random(
    candidates: Sequence[Candidate], dice: Callable[[Candidate], Dice], number: int = 1
) -> Selection[Candidate]:
    """Makes a Random Selection (A.9).

    Each candidate gets a dr, and the highest are chosen, with all that tie for the last place.
    """
    if len(candidates) <= number:
        return Selection([], list(candidates))
    rolled = [(each, dice(each)(RollKind.RANDOM_SELECTION, 1)) for each in candidates]
    lowest = sorted(roll.total for _, roll in rolled)[-number]
    return Selection(rolled, [each for each, roll in rolled if roll.total >= lowest])


class _ScriptEnded(Exception):
    pass


def chances_of(trial: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The exact chance of each outcome, by trying every face of every roll that it asks for."""
    ways: Counter[tuple[T, int]] = Counter()  # The count is by outcome, and by how many dice that took.
    scripts: list[tuple[Faces, ...]] = [()]
    for script in scripts:
        try:
            ways[trial(partial(_scripted, iter(script))), sum(map(len, script))] += 1
        except _ScriptEnded as more:
            scripts += [(*script, faces) for faces in product(range(1, 7), repeat=more.args[0])]
    return merged((outcome, Fraction(count, 6**dice)) for (outcome, dice), count in ways.items())


def chance_of_at_most(dr: int) -> Fraction:
    """The chance that a DR comes to this total or less."""
    return Fraction(sum(coloured + white <= dr for coloured, white in product(range(1, 7), repeat=2)), 36)


def merged(chances: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    sums: dict[T, Fraction] = {}
    for outcome, chance in chances:
        if chance:
            sums[outcome] = sums[outcome] + chance if outcome in sums else chance
    return sums


def _scripted(script: Iterator[Faces], kind: RollKind, number: int) -> Roll:
    if faces := next(script, None):
        return Roll(kind.value, faces)
    raise _ScriptEnded(number)
