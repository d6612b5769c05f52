"""The line of fire that an order's options call for, and the line of Spraying Fire (A9.5)."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.damage.fire_attack import Victim
from rules.engine.game import Game
from rules.fire.line.fire_options import FireOptions
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.snap_shots import SnapLine
from rules.units.counters import Counter
from rules.units.places import Locatable


class SprayedLine(LineOfFire):
    """The line to either Location of Spraying Fire. `second` is the one that the order names with `spray`."""

    area_fire = ("Spraying Fire",)

    def __init__(self, game: Game, firer: Counter, target: Locatable, second: Location) -> None:
        super().__init__(game, firer, target)
        self.second = second

    @property
    def hexes(self) -> list[Hex]:
        return list(dict.fromkeys([self.hex, self.second.hex]))

    def is_unseen(self, victim: Victim | None) -> bool:
        """First Fire at a hex in which nobody moves is halved again (A9.52)."""
        return (self.first_fire and not victim) or super().is_unseen(victim)

    def refusals(self) -> Iterator[Refusal]:
        yield from super().refusals()
        if self.location == self.firer.location:
            yield forbidden(f"{self.firer} cannot spray its own Location.", "A9.5")

    def _nobody_moves(self) -> Iterator[Refusal]:
        return iter(()) if self.location == self.second else super()._nobody_moves()


def line_for(game: Game, firer: Counter, target: Locatable, order: FireOptions) -> LineOfFire:
    """The line along which the order fires on the IFT."""
    if order.spray:
        return SprayedLine(game, firer, target, order.spray)
    return (SnapLine if order.snap else LineOfFire)(game, firer, target)
