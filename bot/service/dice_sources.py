"""Where faces come from: the players' own dice, or the bot's chain."""

from dataclasses import dataclass, field

from rules.core.dice import DiceOwed, Faces, MoreDice, Throw
from rules.core.lines import Audience
from rules.core.sides import ALL_SEATS, Seats
from storage.dice_chain import faces_of


@dataclass(frozen=True)
class BotsDice:
    secret: str
    chain: str = ""
    interaction: str = ""
    rolled_before: int = 0

    def faces(self, roll: int, number: int) -> Faces:
        """The faces for that roll of this command, counted from 1."""
        return faces_of(self.secret, self.chain, self.rolled_before + roll, self.interaction, number)


@dataclass
class CommandsDice:
    """One command's dice. It takes any faces that were typed first, and then the bot's, if the game has those."""

    typed: Faces
    bots: BotsDice | None
    seats: Seats
    rehearsed: bool = False  # The faces have been found to be enough for all that these seats can see.
    used: int = field(default=0, init=False)
    rolls: int = field(default=0, init=False)
    bot_has_rolled: bool = field(default=False, init=False)

    def __call__(self, purpose: str, number: int, audience: Audience) -> Throw:
        faces = self.spare[:number]
        self.rolls += 1
        if self.bots and not faces:
            self.bot_has_rolled = True
            return Throw(self.bots.faces(self.rolls, number))
        if len(faces) < number and self.rehearsed:
            raise DiceOwed
        if len(faces) < number:
            raise MoreDice(self.typed, purpose if audience.includes(self.seats) else None, number, number - len(faces))
        self.used += number
        return Throw(faces, typed=bool(self.bots))

    def swap(self, faces: Faces) -> Faces:
        """Goes on with a plotted order's faces.

        Its author is not here to be asked for more, so the game waits for any.
        """
        spare = self.spare
        self.typed, self.used, self.seats, self.rehearsed = faces, 0, ALL_SEATS, True
        return spare

    @property
    def spare(self) -> Faces:
        return self.typed[self.used :]
