"""What a campaign remembers from one battle to the next. The battles still to come are in `Game.later`."""

from typing import Literal, get_args

from msgspec import Struct

from rules.core.sides import Side, enemy_of
from rules.engine.scenario import Winner
from rules.units.counters import Gun, Infantry, Vehicle, Weapon

MAX_BATTLES = 8
MOST_DEFEATS = 3  # A company is disbanded once it has lost this many battles.
MOST_JOBS = 2
Job = Literal["scrounge", "recover", "replenish", "rest"]
JOBS: tuple[Job, ...] = get_args(Job)


class BattleResult(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    winner: Winner


class Survivor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A unit between two of its battles. It is off board, and has only what lasts."""

    unit: Vehicle | Infantry | Gun
    weapons: tuple[Weapon, ...] = ()


class ServiceRecord(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    battles: int = 0  # The unit has come through this many before the present one.
    kills: int = 0


class Company(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The one force that fights every battle of a run of skirmishes."""

    side: Side
    jobs: tuple[Job, ...] = ()  # The company has done these since its last battle.
    short: bool = False  # The company went into its present battle without Replenishing.
    records: dict[str, ServiceRecord] = {}  # The records are by role.


class Campaign(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    results: tuple[BattleResult, ...] = ()
    resting: tuple[Survivor, ...] = ()  # These survivors sit out the present battle, and have a place in a later one.
    replacements: bool = False  # The side that loses a battle has its lost veterans replaced for the next.
    company: Company | None = None

    @property
    def defeats(self) -> int:
        """How many battles a company has lost."""
        return self.wins(enemy_of(self.company.side)) if self.company else 0

    def wins(self, side: Side) -> int:
        return sum(result.winner == side for result in self.results)

    @property
    def winner(self) -> Winner:
        """The side that has won more battles, or else the last battle. A company wins by lasting.

        Only a campaign that is over has a winner.
        """
        if self.company:
            return self.company.side if self.defeats < MOST_DEFEATS else enemy_of(self.company.side)
        lead = self.wins("axis") - self.wins("allied")
        return "axis" if lead > 0 else "allied" if lead < 0 else self.results[-1].winner
