"""From dice to results: the To Kill, Vehicle line and Infantry Fire tables."""

from typing import Literal, NamedTuple, get_args

from rules.core.dice import Dice, Roll
from rules.core.roll_kinds import RollKind
from rules.morale.ift_result import IftResult
from rules.units.counters import Dump, Target, VehicleOrWreck, Wreck, is_armored
from seeds import chart

VehicleResult = Literal["burn", "eliminated", "immobilized", "shocked", "stunned", "possible-shock", "none"]
BEST_FIRST: tuple[VehicleResult, ...] = get_args(VehicleResult)
Projectile = Literal["ap", "heat", "he", "dc", "mg", "ft"]
DUD = 12  # C7.35
_AERIAL_AF = ((8, 4), (4, 3), (3, 2), (2, 1), (0, 0))  # From each AF up, the Aerial AF is the second figure.
VERDICTS: dict[VehicleResult, str] = {
    "burn": "It burns",
    "eliminated": "Eliminated",
    "immobilized": "Immobilized",
    "shocked": "Shocked",
    "stunned": "Stunned",
    "possible-shock": "Possible shock",
    "none": "No effect",
}


class IftColumn(NamedTuple):
    firepower: int
    vehicle_line: int  # This is the column's Kill Number on the Vehicle line (A7.308).
    results: tuple[IftResult, ...]  # The results are for a Final DR from 0 to 15.

    @property
    def most_vehicles(self) -> int:
        """How many vehicles one attack can affect, which is the column's highest KIA number."""
        return self.results[0].number

    def against_infantry(self, final: int) -> IftResult:
        return self.results[min(max(final, 0), 15)]


IFT = tuple(
    IftColumn(
        int(row["firepower"]), int(row["vehicle_line"]), tuple(IftResult(row[str(dr)] or "none") for dr in range(16))
    )
    for row in chart("ift")
)


def column_for(firepower: float) -> IftColumn:
    return next(column for column in reversed(IFT) if column.firepower <= firepower)


def soft_kill(final: int, number: int) -> VehicleResult:
    """The result on the Vehicle line, in CC, and of any hit where there is no armor."""
    if 2 * final <= number:
        return "burn"
    return "eliminated" if final < number else "immobilized" if final == number else "none"


def flame_kill(final: int, number: int) -> VehicleResult:
    """The result of a FT against any vehicle, which it never immobilizes (C7.5, C7.6)."""
    return "burn" if final < number else "eliminated" if final == number else "none"


class ToKillNumber(NamedTuple):
    """The Final TK# of one hit, with all else that its To Kill DR is read by."""

    weapon: Projectile
    number: int | None  # With no TK#, the hit cannot harm that armor at this range.
    turret: bool
    soft: bool  # The hit meets no armor.
    red: bool  # The target has a red CS# (D5.7).

    @classmethod
    def on(
        cls, target: Target, weapon: Projectile, number: int | None, *, turret: bool, soft: bool = False
    ) -> "ToKillNumber":
        red = isinstance(target, VehicleOrWreck) and target.figures.cs_kind == "red"
        return cls(weapon, number, turret, soft or not is_armored(target), red)

    def result(self, dr: int) -> VehicleResult:
        """The row of the AFV Destruction Table for this DR (C7.343, C7.41, C7.5, C7.6, C7.7)."""
        if dr == DUD:
            return "none"
        return "burn" if self.red and self._row(dr) == "eliminated" and self._row(dr - 1) == "burn" else self._row(dr)

    def _row(self, dr: int) -> VehicleResult:
        weapon, number = self.weapon, self.number
        if number is None:
            return "none"
        if weapon == "ft":
            return flame_kill(dr, number)
        if self.soft or dr < number:  # Without armor there is no Shock, and no result at 1 more (D6.71).
            return soft_kill(dr, number)
        if dr == number and weapon == "mg":
            return "stunned"
        if dr == number or (dr == number + 1 and weapon in ("he", "dc")):
            return "shocked" if self.turret else "immobilized"
        return "possible-shock" if dr == number + 1 and weapon in ("ap", "heat") else "none"

    def verdict(self, dr: int, table: str = "C7.7") -> tuple[str, str]:
        """The result in words, and its rule. An ordinary result cites `table`."""
        if dr == DUD:
            return "A dud.", "C7.35"
        if self.result(dr) != self._row(dr):
            return "Its red CS# makes it burn.", "D5.7"
        return verdict(self.result(dr)), table


def verdict(result: VehicleResult, unlikely: Roll | None = None) -> str:
    return f"Unlikely Kill {unlikely}. {VERDICTS[result]}." if unlikely else f"{VERDICTS[result]}."


def unlikely_kill(
    result: VehicleResult, roll: Roll, dice: Dice, *, hull_down: bool = False
) -> tuple[VehicleResult, Roll | None]:
    """The result after any Unlikely Kill dr, and that dr.

    An Original 2 earns one, if that could do better (A7.309, A11.501).
    """
    if roll.total != 2 or result == "burn":
        return result, None
    dr = dice(RollKind.UNLIKELY_KILL, 1)
    return min(result, BEST_FIRST[dr.total - 1] if dr.total <= 3 - hull_down else "none", key=BEST_FIRST.index), dr


def effect_on(target: Target, result: VehicleResult) -> VehicleResult:
    """What a result comes to for this kind of target.

    A wreck can only be set alight (D10.1), and a dump has nothing to immobilize (E10.6).
    """
    if isinstance(target, Wreck) and result != "burn":
        return "none"
    if isinstance(target, Dump) and result not in ("burn", "eliminated"):
        return "none"
    return result


def aerial_af(af: int) -> int:
    """The Aerial AF that goes with an Armor Factor (C7.12)."""
    return next(aerial for least, aerial in _AERIAL_AF if af >= least)
