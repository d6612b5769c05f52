"""Where faces come from: the players' own dice, or the bot's chain."""

from dataclasses import dataclass, field

from rules.core.dice import Faces
from rules.core.refusal import Refused
from rules.core.sides import Seats, may_know
from rules.core.text import code, plural
from storage.dice_chain import faces_of


class MoreDice(Refused):
    """Too few table dice were typed."""

    def __init__(self, text: str, typed: Faces) -> None:
        super().__init__(text)
        self.typed = typed


@dataclass
class TableCup:
    typed: Faces
    seats: Seats
    used: int = field(default=0, init=False)

    def __call__(self, purpose: str, number: int, secret: Seats) -> Faces:
        faces = self.typed[self.used : self.used + number]
        if len(faces) < number:
            roll = {1: "dr", 2: "DR"}.get(number, "roll")
            what = (
                f"the {purpose} {roll}".replace("the other", "your")
                if may_know(self.seats, secret)
                else f"a {roll} for something hidden"
            )
            example = ",".join([*map(str, self.typed), *"?" * min(number - len(faces), 6)])
            more = plural(number - len(faces), "more face" if self.typed else "face")
            order = ", the coloured die first" * (number == 2)
            raise MoreDice(f"I need {what}: {more}{order}. Add {code(f'dice:{example}')}", self.typed)
        self.used += number
        return faces

    @property
    def spare(self) -> Faces:
        return self.typed[self.used :]


@dataclass
class ChainCup:
    secret: str
    chain: str
    interaction: str
    rolled: int

    def __call__(self, purpose: str, number: int, secret: Seats) -> Faces:
        self.rolled += 1
        return faces_of(self.secret, self.chain, self.rolled, self.interaction, number)
