"""From dice to results: the To Kill, Vehicle line and Infantry Fire tables."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.dice import Dice, Roll
from rules.units.counters import Counter

Result = Literal["burn", "eliminated", "immobilized", "shocked", "stunned", "possible-shock", "none"]
BEST_FIRST: tuple[Result, ...] = (
    "burn",
    "eliminated",
    "immobilized",
    "shocked",
    "stunned",
    "possible-shock",
    "none",
)


class Column(NamedTuple):
    firepower: int
    vehicle_line: int  # A7.308
    results: tuple[str, ...]  # from a Final DR of 0 upwards

    @property
    def most_vehicles(self) -> int:
        """Its highest KIA number."""
        return int(self.results[0][0])

    def against_infantry(self, final: int) -> str:
        row = min(max(final, 0), 15)
        return self.results[row] if row < len(self.results) else "none"


IFT = tuple(
    Column(firepower, vehicle_line, tuple(results.split()))
    for firepower, vehicle_line, results in (
        (1, 3, "1KIA K/1 1MC 1MC NMC PTC"),
        (2, 4, "2KIA 1KIA K/1 1MC 1MC NMC PTC"),
        (4, 5, "2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC"),
        (6, 6, "3KIA 2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC"),
        (8, 7, "3KIA 2KIA 1KIA K/2 2MC 2MC 1MC 1MC NMC PTC"),
        (12, 8, "3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC"),
        (16, 9, "4KIA 3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC"),
        (20, 10, "4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC"),
        (24, 11, "5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC"),
        (30, 12, "6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC"),
        (36, 13, "7KIA 6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC"),
    )
)


def column_for(firepower: float) -> Column:
    return next(column for column in reversed(IFT) if column.firepower <= firepower)


def soft_kill(final: int, number: int) -> Result:
    """The Vehicle line, CC, and any hit where there is no armor."""
    if 2 * final <= number:
        return "burn"
    return "eliminated" if final < number else "immobilized" if final == number else "none"


def to_kill(target: Counter, dr: int, number: int, weapon: str, *, turret: bool, soft: bool = False) -> Result:
    """C7.7"""

    def row(dr: int) -> Result:
        if weapon == "ft":
            return "burn" if dr < number else "eliminated" if dr == number else "none"
        if soft or not target.armored or dr < number:
            return soft_kill(dr, number)
        if dr == number and weapon == "mg":
            return "stunned"
        if dr == number or (dr == number + 1 and weapon in ("he", "dc")):
            return "shocked" if turret else "immobilized"
        return "possible-shock" if dr == number + 1 and weapon in ("ap", "heat") else "none"

    if dr == 12:  # C7.35
        return "none"
    red = target.kind != "dump" and target.figures["cs_kind"] == "red"  # D5.7
    return "burn" if red and row(dr) == "eliminated" and row(dr - 1) == "burn" else row(dr)


def unlikely_kill(result: Result, roll: Roll, dice: Dice) -> tuple[Result, Roll | None]:
    """A7.309, A11.501: an Original 2 earns a dr, if that could do better."""
    if roll.total != 2 or result == "burn":
        return result, None
    dr = dice("Unlikely Kill", 1)
    return min(result, BEST_FIRST[dr.total - 1] if dr.total <= 3 else "none", key=BEST_FIRST.index), dr


def effect_on(target: Counter, result: Result) -> Result:
    """A wreck can only be set alight (D10.1), and a dump has nothing to immobilize (E10.6)."""
    felt = {"wreck": BEST_FIRST[:1], "dump": BEST_FIRST[:2]}.get(target.kind, BEST_FIRST)
    return result if result in felt else "none"


def random_selection(targets: Sequence[Counter], most: int, dice: Dice) -> tuple[list[Counter], list[Roll]]:
    """A.9: a dr for each, if they are too many. The highest are chosen, with all that tie with them."""
    if len(targets) <= most:
        return list(targets), []
    rolls = [dice("Random Selection", 1) for _ in targets]
    lowest = sorted(roll.total for roll in rolls)[-most]
    return [target for target, roll in zip(targets, rolls, strict=True) if roll.total >= lowest], rolls
