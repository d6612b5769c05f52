"""Rolls that the players make for rules that the bot leaves to them."""

from typing import Annotated

from bot.service.dice_sources import ChainCup
from bot.service.reply import Reply
from bot.service.visit import Sitting, TableCommand
from rules.core.dice import MAX_DICE, Cup, Roll
from rules.core.sides import REFEREE, SIDES, Seats, sides_of
from rules.engine.language import Call
from rules.engine.options import Choice, Flag, Integer, Text
from rules.engine.play import Line, Play
from storage.dice_chain import new_secret

PURPOSES = ("IFT", "TH", "TK", "MC", "Rally", "CC", "TC", "other")


class FreeRoll(TableCommand, verb="roll", rolls=True):
    """Roll a DR in public, or any number of dice.

    It needs no game. A secret roll shows only to your side and the referee until the game ends.
    """

    for_: Annotated[str, Choice("What it is for", PURPOSES)] = "other"
    count: Annotated[int, Integer("How many dice; 2 by default", 1, MAX_DICE)] = 2
    drm: Annotated[int, Integer("A modifier to add", -99, 99)] = 0
    note: Annotated[str, Text("A few words to go with it")] = ""
    secret: Annotated[bool, Flag("Keep it from the other side")] = False
    needs_game = False

    def run(self, sitting: Sitting, call: Call) -> Reply:
        if not sitting.playing:
            roll = self._roll(ChainCup(new_secret(), "", "", 0), frozenset())
            line = Line(self._words(roll))
            return Reply([line], [] if self.secret else [line], rolls=[roll], answer=self._answer(roll))

        def throw(play: Play) -> None:
            play.rolls.append(roll := self._roll(play.cup, sitting.seats))
            play.tell(Line(self._words(roll), secret=roll.secret))
            play.answer = self._answer(roll)

        reply = sitting.enact(call, throw, "note")
        if self.secret and not sitting.seats:  # a bystander has no seat to keep it for
            reply.lines, reply.rolls = list(sitting.entries[-1].lines), list(sitting.entries[-1].rolls)
        return reply

    def _roll(self, cup: Cup, seats: Seats) -> Roll:
        sides = sides_of(seats)
        secret = (seats if seats <= set(SIDES) and seats else frozenset({REFEREE})) if self.secret else frozenset()
        faces = cup(self.for_, self.count, frozenset())
        return Roll(self.for_, faces, sides[0] if len(sides) == 1 else None, secret, self.secret)

    def _words(self, roll: Roll) -> str:
        what = " ".join(["Secret"] * self.secret + [self.for_] * (self.for_ != "other"))
        return f"{what} {roll.modified(self.drm)}{f' “{self.note}”' if self.note else ''}".lstrip()

    def _answer(self, roll: Roll) -> dict[str, int]:
        return {"total": roll.total + self.drm}
