"""A condition that compares two sums, read from its words. docs/cards.md has the forms."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from rules.core.refusal import Refused, read_choice, read_number
from rules.core.sides import SIDES, Side
from rules.core.text import quoted

Place = Literal["hexes", "locations", "buildings"]
State = Literal["unbroken", "good-order", "lost", "exited"]
Measure = Place | State | Literal["cvp", "exit-vp"]
PLACES: tuple[Place, ...] = get_args(Place)
MEASURES: tuple[Measure, ...] = (*PLACES, "cvp", "exit-vp", *get_args(State))
SIGNS: dict[str, Callable[[float, float], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
SIGN = re.compile(f"({'|'.join(SIGNS)})")
PLAIN_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "×": " x "})
MOST = 9999
_TIMES = re.compile(r"(\S+?) ?x (.+)")
_EXAMPLES = "“axis hexes K5,K6”, “axis cvp”, “axis exit-vp” or “axis unbroken squads”"


@dataclass(frozen=True)
class Count:
    """A figure of one side's, such as its CVP or the hexes that it Controls in an area."""

    side: Side
    measure: Measure
    who: str = ""  # This is a category, or a group of the card.
    in_vp: bool = False
    area: str = ""  # The area is as written, for a map to read.

    def __str__(self) -> str:
        area = self.area and (self.area if self.measure in PLACES else f"in {self.area}")
        return " ".join(filter(None, [self.side, self.measure, self.who, "vp" if self.in_vp else "", area]))


@dataclass(frozen=True)
class Term:
    number: float
    count: Count | None = None  # The number multiplies any count.


@dataclass(frozen=True)
class Comparison:
    left: tuple[Term, ...]
    sign: str
    right: tuple[Term, ...] | Literal["all"]
    negated: bool = False

    @property
    def counts(self) -> list[Count]:
        return [term.count for term in (*self.left, *(() if self.right == "all" else self.right)) if term.count]

    def rewards(self, count: Count) -> bool:
        """Whether more of that count helps the comparison to hold."""
        on_the_left = any(term.count == count for term in self.left)
        return (on_the_left != self.sign.startswith("<")) != self.negated


def read_comparison(text: str, *, negated: bool) -> Comparison:
    parts = [part.strip() for part in SIGN.split(text)]
    if len(parts) != 3 or not all(parts):
        raise Refused(f"{quoted(text)} must be two sums with one sign between them, like “axis cvp >= 20”.")
    left, sign, right = _sum(parts[0]), parts[1], parts[2]
    if right != "all":
        return Comparison(left, sign, _sum(right), negated)
    if left[1:] or not (count := left[0].count) or count.measure not in PLACES:
        raise Refused("“all” follows one count of hexes, locations or buildings, like “axis hexes hill = all”.")
    return Comparison(left, sign, "all", negated)


def _sum(text: str) -> tuple[Term, ...]:
    return tuple(_term(part.strip()) for part in text.split("+"))


def _term(text: str) -> Term:
    if text[:1].isalpha():
        return Term(1, read_count(text))
    number, count = times.groups() if (times := _TIMES.fullmatch(text)) else (text, "")
    return Term(read_number(number, "A number in a sum", 0, MOST, whole=False), read_count(count) if count else None)


def read_count(text: str) -> Count:
    words = text.lower().split()
    if len(words) < 2 or words[0] not in SIDES:
        raise Refused(f"{quoted(text)} is no count. A count is like {_EXAMPLES}.")
    side, measure = read_choice(words[0], "side", SIDES), read_choice(words[1], "count", MEASURES)
    match measure, words[2:]:
        case "cvp" | "exit-vp", []:
            return Count(side, measure)
        case "hexes" | "locations" | "buildings", ["in", *area] | [*area]:
            return Count(side, measure, area=" ".join(area))
        case "unbroken" | "good-order" | "lost" | "exited", [who, *rest]:
            in_vp = rest[:1] == ["vp"]
            match rest[in_vp:]:
                case []:
                    return Count(side, measure, who, in_vp)
                case ["in", first, *others]:
                    return Count(side, measure, who, in_vp, " ".join([first, *others]))
    raise Refused(f"{quoted(text)} is no count. A count is like {_EXAMPLES}.")
