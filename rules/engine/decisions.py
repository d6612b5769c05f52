"""What a game can be waiting for. The decision on top of the stack says who is awaited, and what may be done."""

from collections.abc import Iterator

from msgspec import Struct

from rules.core.lines import EVERYONE, Audience, Line
from rules.core.refusal import Refusal, impossible
from rules.core.sides import Seats, Side
from rules.units.figures import ask_for


class ShelvedStep(Struct, frozen=True, forbid_unknown_fields=True):
    """A step that is yet to be taken, in a form that can be stored."""

    name: str
    fields: str  # They are written as JSON.


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    side: Side  # The game waits for this side.

    def choices(self) -> tuple[str, ...]:
        """The commands that it waits for."""
        raise NotImplementedError

    def refusals(self, verb: str, seats: Seats) -> Iterator[Refusal]:
        """Why an action must wait until this is decided."""
        return iter(())


class DefendersPhase(Decision, frozen=True, tag="phase"):
    """The phase has stopped for the DEFENDER, who may end it. It holds nobody else up."""

    verbs: tuple[str, ...]

    def choices(self) -> tuple[str, ...]:
        return self.verbs


class FigureWanted(Decision, frozen=True, tag="figure"):
    """An action has begun, and cannot be finished without a figure that nobody has given."""

    type: str = ""
    figures: tuple[str, ...] = ()
    audience: Audience = EVERYONE  # The type of a hidden counter is its owner's secret.
    seats: Seats = frozenset()  # These seats gave the order.
    then: tuple[ShelvedStep, ...] = ()

    def choices(self) -> tuple[str, ...]:
        return ("define",)

    def refusals(self, verb: str, seats: Seats) -> Iterator[Refusal]:
        if verb not in self.choices() and (prompt := self.prompt.heard_by(seats)):
            yield impossible(prompt.text)

    @property
    def prompt(self) -> Line:
        waits = f"The game waits for the {self.side.title()} side"
        ask = ask_for(self.type, self.figures) if self.figures else ""
        return Line(f"{waits}. {ask}", audience=self.audience, otherwise=f"{waits} to give me a figure.")


AnyDecision = DefendersPhase | FigureWanted
