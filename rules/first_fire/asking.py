"""The DEFENDER's figure for the shots that are worth being asked about."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from rules.core.refusal import Refusal, impossible
from rules.core.sides import SIDES, Side, own_side
from rules.core.text import code
from rules.engine.command import Action
from rules.engine.options import Choice, Integer, Scope
from rules.engine.play import Play
from rules.fire.commands.targets import is_worth_asking
from rules.fire.ordnance.explaining import percent


class Percent(Integer):
    def read(self, word: str, name: str, scope: Scope) -> int:
        return super().read(word.removesuffix("%"), name, scope)


class Ask(Action, verb="ask", rules="A8.1"):
    """Say how good a shot must be for a battle to stop and ask you.

    The figure is the least chance of any effect, and is 5 at first. `ask 0` stops for any chance at all. It is secret,
    your watches ignore it, and you may still type any shot while the game waits.
    """

    percent: Annotated[int, Percent("The least chance, from 0 to 100", 0, 100)]
    side: Annotated[Side | None, Choice("For the referee: which side; the DEFENDER by default", SIDES)] = None

    secret = True
    can_be_plotted = False

    def orders(self, scope: Scope) -> list[Side]:
        return [self.side or own_side(scope.seats, scope.game.defender)]

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if not scope.game.battle:
            yield impossible("On an own board I cannot tell who has a shot, so I wait at every step.", "A8.1")

    def resolve(self, play: Play) -> None:
        side = self.side or own_side(play.seats, play.game.defender)
        play.change_orders(side, ask=self.percent, knows_of_ask=True)
        chance = f"a chance of at least {self.percent}%" if self.percent else "any chance"
        play.whisper(side, f"The game will stop for you where a shot has {chance} of an effect.", "A8.1")


def is_asked(play: Play, chances: Iterable[Fraction], ask: int) -> bool:
    """Whether any of the DEFENDER's chances comes up to his figure. He is told when a shot is first passed over."""
    best = Fraction()
    for chance in chances:
        if is_worth_asking(chance, ask):
            return True
        best = max(best, chance)
    side = play.game.defender
    if best and not play.game.orders_of(side).knows_of_ask and side not in play.seating.computer:
        play.change_orders(side, knows_of_ask=True)
        passed_over = f"I did not stop for a shot of yours with {percent(best)} for any effect, as that is under {ask}%"
        play.leave_word(side, f"{passed_over}. {code('ask 0')} stops for every shot, and {code('ask 20')} for fewer.")
    return False
