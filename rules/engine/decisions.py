"""What a game can be waiting for. The decision on top of the stack says who is awaited, and what may be done."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.core.dice import Faces
from rules.core.lines import EVERYONE, Audience, Line
from rules.core.refusal import Refusal, impossible
from rules.core.sides import Seats, Side
from rules.core.text import code
from rules.units.vehicle_type import ask_for


class ShelvedStep(Struct, frozen=True, forbid_unknown_fields=True):
    """A step that is yet to be taken, in a form that can be stored."""

    name: str
    fields: str  # The step's fields are written as JSON.


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    side: Side  # The game waits for this side.

    def choices(self) -> tuple[str, ...]:
        """The commands that the decision waits for."""
        raise NotImplementedError

    def refusals(self, verb: str, seats: Seats) -> Iterator[Refusal]:
        """Why an action must wait until this is decided."""
        return iter(())


class DefendersPhase(Decision, frozen=True, tag="phase"):
    """The phase has stopped for the DEFENDER, and is his to end. This decision holds up no other action."""

    verbs: tuple[str, ...]

    def choices(self) -> tuple[str, ...]:
        return self.verbs


class FirstFire(Decision, frozen=True, tag="step"):
    """A unit has made a step, and goes no further until the DEFENDER passes (A8.1)."""

    def choices(self) -> tuple[str, ...]:
        return ("fire", "cc", "motion", "smoke", "pass")


class Interruption(Decision, frozen=True):
    """An action waits for a side's choice, and nothing else may be done until that is made.

    A case gives its `prompt` and its `choices`, has a default for each field of its own, and is listed in
    `AnyDecision`. Any step may hand one to `wait_for`. The command that makes the choice ends with a `Resume` step.
    """

    audience: Audience = EVERYONE  # Only this audience may know what the action waits for.
    seats: Seats = frozenset()  # These seats gave the order.
    then: tuple[ShelvedStep, ...] = ()  # The action goes on with these steps.

    def refusals(self, verb: str, seats: Seats) -> Iterator[Refusal]:
        if verb not in self.choices() and (prompt := self.prompt.heard_by(seats)):
            yield impossible(prompt.text)

    def as_seen_by(self, seats: Seats) -> Self:
        """The decision without its steps, which may name hidden counters. Others learn only who is awaited."""
        if self.audience.includes(seats):
            return replace(self, then=())
        return type(self)(self.side, audience=self.audience)

    @property
    def prompt(self) -> Line:
        raise NotImplementedError

    @property
    def buttons(self) -> list[str]:
        return []


class FigureWanted(Interruption, frozen=True, tag="figure"):
    """An action needs a figure that nobody has given."""

    type: str = ""
    figures: tuple[str, ...] = ()

    def choices(self) -> tuple[str, ...]:
        return ("define",)

    @property
    def prompt(self) -> Line:
        waits = f"That is not finished yet. The game waits for the {self.side.title()} side"
        ask = ask_for(self.type, self.figures) if self.figures else ""
        return Line(f"{waits}. {ask}", audience=self.audience, otherwise=f"{waits} to give me a figure.")


class DiceWanted(Interruption, frozen=True, tag="dice"):
    """An action needs more table dice than its author could have known, as when it catches something hidden."""

    faces: Faces = ()  # These faces were typed for the step that must be taken again.

    def choices(self) -> tuple[str, ...]:
        return ("resume",)

    @property
    def prompt(self) -> Line:
        ask = code(f"resume dice:{','.join([*map(str, self.faces), '?'])}")
        waits = f"The game waits for the {self.side.title()} side to roll more dice"
        return Line(f"That needs more dice than could be foreseen. {waits}: {ask}")

    @property
    def buttons(self) -> list[str]:
        return [f"resume dice:{','.join(map(str, self.faces))}" if self.faces else "resume"]


AnyDecision = DefendersPhase | FirstFire | FigureWanted | DiceWanted
