"""Refusals: how a command says no, and why."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.core.text import fold, quoted, series

Word = TypeVar("Word", bound=str)


@dataclass(frozen=True)
class Refusal:
    text: str
    rules: tuple[str, ...] = ()
    waivable: bool = False


def forbidden(text: str, *rules: str) -> Refusal:
    """A refusal of something that is against the rules. A ruling can waive it."""
    return Refusal(text, rules, waivable=True)


def impossible(text: str, *rules: str) -> Refusal:
    """A refusal that no ruling can waive."""
    return Refusal(text, rules)


def not_built(what: str, instead: str, *rules: str, waivable: bool = False) -> Refusal:
    """Refuses something that the rules allow and the bot cannot do, and says what to type instead.

    It is `waivable` if the bot can still carry the order out by a ruling, and leave the rest to the players.
    """
    return Refusal(f"I do not handle {what} yet. {instead}", rules, waivable)


class Refused(Exception):
    """Stops a command, which then changes nothing. Bare text is an impossibility."""

    def __init__(self, *reasons: Refusal | str) -> None:
        self.refusals = [impossible(reason) if isinstance(reason, str) else reason for reason in reasons]
        super().__init__(" ".join(refusal.text for refusal in self.refusals))


def nearest(word: str, choices: Iterable[str], limit: int = 4) -> list[str]:
    found = process.extract(word, list(choices), scorer=fuzz.WRatio, processor=fold, score_cutoff=65)
    return [choice for choice, score, _ in found[:limit] if score >= found[0][1] - 10]


def unknown(what: str, word: str, choices: Iterable[str], otherwise: str = "") -> Refused:
    """A refusal of a word, with the nearest ones that would do."""
    choices = list(dict.fromkeys(choices))
    if near := nearest(word, choices):
        otherwise = f"Did you mean {series(near, 'or')}?"
    elif 0 < len(choices) <= 15:
        otherwise = f"Choose from {series(choices, 'or')}."
    return Refused(f"I know no {what} {quoted(word)}. {otherwise}".strip())


def read_number(word: str, what: str, low: float = 0, high: float = 999, *, whole: bool = True) -> float:
    text = word.replace("½", ".5").replace("−", "-")
    if re.fullmatch(r"[+-]?([0-9]{1,9}(\.[0-9]{1,9})?|\.[0-9]{1,9})", text):
        number = float(text)
        if low <= number <= high and (number.is_integer() or not whole):
            return int(number) if number.is_integer() else number
    kind = "a whole number" if whole else "a number"
    raise Refused(f"{what} must be {kind} from {low:g} to {high:g}, not {quoted(word)}.")


def read_choice(word: str, what: str, choices: Iterable[Word]) -> Word:
    choices = list(choices)
    if word in choices:
        return choices[choices.index(word)]
    folded = fold(word)
    for choice in choices:
        if fold(choice) == folded:
            return choice
    raise unknown(what, word, choices)


def read_yes(word: str, what: str) -> bool:
    if word.lower() not in ("yes", "true", "no", "false"):
        raise Refused(f"{what} must be yes or no, not {quoted(word)}.")
    return word.lower() in ("yes", "true")
