"""The categories of counter that a scenario's goals and special rules speak of."""

from typing import Literal, get_args

from rules.board.layout import OFF
from rules.units.counters import Counter, Dummy, Gun, Infantry, Supply, VehicleOrWreck
from rules.units.personnel import MMC

Category = Literal[
    "units", "afv", "infantry", "squads", "guns", "supplies", "mmc", "leaders", "vehicles", "towed-guns"
]  # fmt: skip
CATEGORIES: tuple[Category, ...] = get_args(Category)
_TYPES = {"squads": ("squad", "half-squad"), "mmc": MMC, "leaders": ("leader",)}
_AT_ONE_EACH = ("mmc", "leaders")


def belongs(counter: Counter, category: Category) -> bool:
    if category == "supplies":
        return isinstance(counter, Supply) and bool(counter.supply) and counter.hex != OFF
    if isinstance(counter, Dummy):
        return False
    if isinstance(counter, Infantry):
        return category in ("units", "infantry") or counter.type in _TYPES.get(category, ())
    if not isinstance(counter, VehicleOrWreck):
        return category in ("guns", "towed-guns") and isinstance(counter, Gun)
    known = counter.figures.known  # No goal stops the game to ask for a figure.
    afv = known.armor in ("open", "closed")
    return {
        "vehicles": True,
        "afv": afv,
        "units": afv or bool(known.gun),
        "guns": (known.gun or "")[:1].isdigit(),
    }.get(category, False)


def counts_as(counter: Counter, category: Category = "units") -> float:
    """What a counter adds to its category. Infantry smaller than a squad is a half, but as a MMC or a leader."""
    small = isinstance(counter, Infantry) and counter.type != "squad"
    return 0.5 if small and category not in _AT_ONE_EACH else 1
