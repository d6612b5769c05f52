"""A scenario's condition, read from its words. docs/scenarios.md has the forms."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile
from typing import Literal

from rules.core.refusal import Refused, read_number
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import quoted, series
from rules.units.markers import Marker, read_marker

Form = Literal["in", "control", "alive", "fit", "gone", "has", "cover", "faces", "fired", "hold"]
Group = Literal["units", "afv", "infantry", "squads", "guns", "supplies"]
GROUPS: tuple[Group, ...] = ("units", "afv", "infantry", "squads", "guns", "supplies")
FORMS = (
    "<who> in <hexes>",
    "<who> control <hexes>",
    "<who> alive [<n>]",
    "<who> fit [<n>] [in <hexes>]",
    "<who> gone",
    "<who> has <marker>",
    "<who> cover <n> from <hex>",
    "<who> faces <hex>",
    "<who> fired <n>",
    "<who> hold <n>",
)


@dataclass(frozen=True)
class CounterSet:
    """Either the counters with these ids, or a side's counters of one group."""

    ids: tuple[str, ...] = ()
    side: Side | None = None
    group: Group = "units"

    @property
    def rivals(self) -> "CounterSet":
        """The enemy's counters of the same group. Only a side's group has rivals."""
        assert self.side
        return replace(self, side=enemy_of(self.side))


@dataclass(frozen=True)
class Condition:
    who: CounterSet
    form: Form
    hexes: tuple[str, ...] = ()  # The hexes are as written, for a map to read.
    # The condition takes at least this many, more than the enemy has, or any.
    number: float | Literal["more"] | None = None
    marker: Marker | None = None
    negated: bool = False

    @property
    def compares(self) -> bool:
        """Whether the condition sets one side against the other."""
        return self.form == "control" or self.number == "more"


@lru_cache(maxsize=1024)
def read_condition(text: str) -> Condition:
    words = text.lower().replace(", ", ",").split()
    rest = list(dropwhile("not".__eq__, words))
    who, form = _who(rest)
    if not (condition := _form(who, form)):
        sides = f"<who> is ids, or a side and one of {series(GROUPS, 'or')}"
        raise Refused(f"{quoted(text)} is no condition. The forms are: {'; '.join(FORMS)}. {sides}.")
    if not who.side and condition.compares:
        raise Refused(f"{quoted(text)} compares the two sides, so it begins with one, like “axis units”.")
    return replace(condition, negated=(len(words) - len(rest)) % 2 == 1)


def _who(words: list[str]) -> tuple[CounterSet, list[str]]:
    """Reads which counters a condition is about, and returns the words that are left.

    A side takes two words, so a counter may still be called `axis`.
    """
    for side in SIDES:
        for group in GROUPS:
            if words[:2] == [side, group]:
                return CounterSet(side=side, group=group), words[2:]
    return CounterSet(tuple(words[0].split(",")) if words else ()), words[1:]


def _form(who: CounterSet, words: list[str]) -> Condition | None:
    match words:
        case ["in", hexes]:
            return Condition(who, "in", _listed(hexes))
        case ["control" | "controls", hexes]:
            return Condition(who, "control", _listed(hexes))
        case ["alive", *least] if len(least) < 2:
            return Condition(who, "alive", number=_number("alive", *least))
        case ["fit", *least, "in", hexes] if len(least) < 2:
            return Condition(who, "fit", _listed(hexes), _number("fit", *least))
        case ["fit", *least] if len(least) < 2:
            return Condition(who, "fit", number=_number("fit", *least))
        case ["gone"]:
            return Condition(who, "gone")
        case ["has" | "have", word]:
            return Condition(who, "has", marker=read_marker(word))
        case ["cover", least, "from", hex]:
            return Condition(who, "cover", (hex,), read_number(least, "cover"))
        case ["faces" | "face", hex]:
            return Condition(who, "faces", (hex,))
        case ["fired", least]:
            return Condition(who, "fired", number=_number("fired", least))
        case ["hold" | "holds", least]:
            return Condition(who, "hold", number=_number("hold", least))
    return None


def _listed(hexes: str) -> tuple[str, ...]:
    return tuple(hexes.split(","))


def _number(form: Form, word: str | None = None) -> float | Literal["more"] | None:
    if word is None:
        return None
    return "more" if word == "more" else read_number(word, form)
