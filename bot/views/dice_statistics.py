"""A game's rolls beside what chance would give."""

from collections import defaultdict
from math import sqrt
from statistics import NormalDist
from typing import Any

from rules.core.dice import Roll
from rules.core.text import bold, plural

DIE_MEAN, DIE_VARIANCE = 3.5, 35 / 12
ENOUGH = 30  # The normal approximation holds from this many rolls.
FALSE_ALARM = 0.01  # This chance is for all the rows together.
_BANDS = {
    "2-4": (2, 4, 6),
    "5-6": (5, 6, 9),
    "7": (7, 7, 6),
    "8-9": (8, 9, 9),
    "10-12": (10, 12, 6),
}  # Each has its lowest and highest DR, and its ways in 36.


def compare_with_chance(rolls: list[Roll]) -> tuple[list[str], dict[str, Any]]:
    """The lines for players, and the same figures by side and kind."""
    if not rolls:
        return ["No dice have been rolled yet."], {}
    rows: dict[str, dict[tuple[str, int], list[int]]] = defaultdict(lambda: defaultdict(list))
    for roll in rolls:
        dice, totals = (2, [roll.total]) if len(roll.faces) == 2 else (1, list(roll.faces))
        for kind in ("all", roll.purpose):
            rows[roll.side or "neither side"][kind, dice] += totals
    limit = NormalDist().inv_cdf(1 - FALSE_ALARM / 2 / sum(map(len, rows.values())))
    texts, table, odd = [], dict[str, Any](), False
    for side in sorted(rows, key=("axis", "allied", "neither side").index):
        texts.append(bold(side.capitalize()))
        for (kind, dice), totals in sorted(rows[side].items(), key=lambda row: (-row[0][1], row[0][0] != "all")):
            count, mean, expected = len(totals), sum(totals) / len(totals), dice * DIE_MEAN
            error = sqrt(dice * DIE_VARIANCE / count)
            unusual = count >= ENOUGH and abs(mean - expected) > limit * error
            way = "higher" if mean > expected else "lower"
            verdict = f" That is {way} than chance readily explains." if unusual else ""
            name = f"{kind} {'DR' if dice == 2 else 'dr'}"
            texts.append(f"• {name}: {count}, mean {mean:.2f}; chance gives {expected:g} ± {2 * error:.2f}.{verdict}")
            if (kind, dice) == ("all", 2):
                texts.append(f"• spread (and expected): {_spread(totals)}")
            table.setdefault(side, {})[name] = {
                "count": count,
                "mean": mean,
                "expected": expected,
                "unusual": unusual,
            }
            odd |= unusual
    closing = "" if odd else " None of this can be told from chance."
    return [f"{plural(len(rolls), 'roll')}. The ± holds for about 19 games in 20.{closing}", *texts], table


def _spread(totals: list[int]) -> str:
    return ", ".join(
        f"{name}: {sum(low <= total <= high for total in totals)} ({len(totals) * ways / 36:.1f})"
        for name, (low, high, ways) in _BANDS.items()
    )
