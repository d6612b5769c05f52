"""A scenario's condition, read from its words. docs/scenarios.md has the forms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile
from typing import Literal

from rules.core.refusal import Refused, read_number
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import quoted, series
from rules.engine.comparison import PLAIN_SIGNS, SIGN, Comparison, read_comparison
from rules.units.categories import CATEGORIES, Category
from rules.units.markers import Marker, read_marker

Form = Literal["in", "control", "alive", "fit", "gone", "has", "cover", "faces", "fired", "hold"]
OR = re.compile(r"(?<!not)\s+or\s+", re.IGNORECASE)  # After `not`, the word could only be an id.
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
    "<sum> >= <sum>",
)


@dataclass(frozen=True)
class CounterSet:
    """Either the counters with these ids, or a side's counters of one category."""

    ids: tuple[str, ...] = ()
    side: Side | None = None
    category: Category = "units"

    @property
    def rivals(self) -> "CounterSet":
        """The enemy's counters of the same category. Only a side's counters have rivals."""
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
def alternatives(text: str) -> tuple[Condition | Comparison, ...]:
    """The conditions that `or` joins in a text. Most texts have one."""
    return tuple(map(read_condition, OR.split(text)))


def conditions_in(texts: Iterable[str]) -> list[Condition | Comparison]:
    return [condition for text in texts for condition in alternatives(text)]


def ids_in(texts: Iterable[str]) -> list[str]:
    """The counters that these conditions name."""
    return [id for each in conditions_in(texts) if isinstance(each, Condition) for id in each.who.ids]


def read_condition(text: str) -> Condition | Comparison:
    words = text.lower().translate(PLAIN_SIGNS).replace(", ", ",").split()
    rest = list(dropwhile("not".__eq__, words))
    negated = (len(words) - len(rest)) % 2 == 1
    if SIGN.search(" ".join(rest)):
        return read_comparison(" ".join(rest), negated=negated)
    who, form = _who(rest)
    if not (condition := _form(who, form)):
        sides = f"<who> is ids, or a side and one of {series(CATEGORIES, 'or')}"
        raise Refused(f"{quoted(text)} is no condition. The forms are: {'; '.join(FORMS)}. {sides}.")
    if not who.side and condition.compares:
        raise Refused(f"{quoted(text)} compares the two sides, so it begins with one, like “axis units”.")
    return replace(condition, negated=negated)


def _who(words: list[str]) -> tuple[CounterSet, list[str]]:
    """Reads which counters a condition is about, and returns the words that are left.

    A side takes two words, so a counter may still be called `axis`.
    """
    for side in SIDES:
        for category in CATEGORIES:
            if words[:2] == [side, category]:
                return CounterSet(side=side, category=category), words[2:]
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
