"""From dice to results: the To Kill, Vehicle line and Infantry Fire tables."""

from typing import Literal, NamedTuple, get_args

from rules.core.dice import Dice, Roll
from rules.units.counters import Dump, Hulk, Target, Wreck, is_armored
from seeds import chart

Result = Literal["burn", "eliminated", "immobilized", "shocked", "stunned", "possible-shock", "none"]
BEST_FIRST: tuple[Result, ...] = get_args(Result)
Projectile = Literal["ap", "heat", "he", "dc", "mg", "ft"]
DUD = 12  # C7.35


class Column(NamedTuple):
    firepower: int
    vehicle_line: int  # A7.308
    results: tuple[str, ...]  # These are for a Final DR from 0 to 15.

    @property
    def most_vehicles(self) -> int:
        """Its highest KIA number."""
        return int(self.results[0][0])

    def against_infantry(self, final: int) -> str:
        return self.results[min(max(final, 0), 15)]


IFT = tuple(
    Column(int(row["firepower"]), int(row["vehicle_line"]), tuple(row[str(dr)] or "none" for dr in range(16)))
    for row in chart("ift")
)


def column_for(firepower: float) -> Column:
    return next(column for column in reversed(IFT) if column.firepower <= firepower)


def soft_kill(final: int, number: int) -> Result:
    """The result on the Vehicle line, in CC, and of any hit where there is no armor."""
    if 2 * final <= number:
        return "burn"
    return "eliminated" if final < number else "immobilized" if final == number else "none"


def to_kill(target: Target, dr: int, number: int, weapon: Projectile, *, turret: bool, soft: bool = False) -> Result:
    """C7.7"""

    def row(dr: int) -> Result:
        if weapon == "ft":
            return "burn" if dr < number else "eliminated" if dr == number else "none"
        if soft or not is_armored(target) or dr < number:
            return soft_kill(dr, number)
        if dr == number and weapon == "mg":
            return "stunned"
        if dr == number or (dr == number + 1 and weapon in ("he", "dc")):
            return "shocked" if turret else "immobilized"
        return "possible-shock" if dr == number + 1 and weapon in ("ap", "heat") else "none"

    if dr == DUD:
        return "none"
    red = isinstance(target, Hulk) and target.figures.cs_kind == "red"  # D5.7
    return "burn" if red and row(dr) == "eliminated" and row(dr - 1) == "burn" else row(dr)


def unlikely_kill(result: Result, roll: Roll, dice: Dice) -> tuple[Result, Roll | None]:
    """A7.309, A11.501: an Original 2 earns a dr, if that could do better."""
    if roll.total != 2 or result == "burn":
        return result, None
    dr = dice("Unlikely Kill", 1)
    return min(result, BEST_FIRST[dr.total - 1] if dr.total <= 3 else "none", key=BEST_FIRST.index), dr


def effect_on(target: Target, result: Result) -> Result:
    """A wreck can only be set alight (D10.1), and a dump has nothing to immobilize (E10.6)."""
    if isinstance(target, Wreck) and result != "burn":
        return "none"
    if isinstance(target, Dump) and result not in ("burn", "eliminated"):
        return "none"
    return result
