"""What a campaign remembers from one battle to the next. The battles still to come are in `Game.later`."""

from msgspec import Struct

from rules.core.sides import Side
from rules.engine.scenario import Winner
from rules.units.counters import Gun, Infantry, Vehicle, Weapon

MAX_BATTLES = 8


class BattleResult(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    winner: Winner


class Survivor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit between two of its battles. It is off board, and has only what lasts."""

    unit: Vehicle | Infantry | Gun
    weapons: tuple[Weapon, ...] = ()


class Campaign(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    results: tuple[BattleResult, ...] = ()
    resting: tuple[Survivor, ...] = ()  # These survivors sit out the present battle, and have a place in a later one.

    def wins(self, side: Side) -> int:
        return sum(result.winner == side for result in self.results)

    @property
    def winner(self) -> Winner:
        """The side that has won more battles, or else the last battle. Only a campaign that is over has a winner."""
        lead = self.wins("axis") - self.wins("allied")
        return "axis" if lead > 0 else "allied" if lead < 0 else self.results[-1].winner
