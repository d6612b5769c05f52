"""The words that the parser knows, and how a sentence is cut into them."""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.views.compass import POINTS
from rules.core.text import fold, tidy
from seeds import document

_DATA = document("words/vocabulary.toml")
_PIECE = re.compile(r"[,;:&+]|[.!?]+(?=\s|$)|(?:[^\s,;:&+.!?]|\.(?=\w))+")
_PUNCTUATION = {",": ",", ":": ",", "&": "and", "+": "and", ";": "then", ".": "then", "!": "then", "?": "then"}
_TIMES = re.compile("x([1-9])|([1-9])x")
_HEADINGS = (*POINTS.values(), "forward", "back", "left", "right")
SHORTEST_CORRECTED, MOST_CORRECTIONS = 4, 4


def listed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split(",") if each.strip()]


def _phrases(text: str) -> list[tuple[str, ...]]:
    return [tuple(each.split()) for each in listed(text)]


YES, NO, ORDINALS, PREPOSITIONS, ROUTE_WORDS, KINDS, ADJECTIVES = (
    listed(_DATA[name]) for name in ("yes", "no", "ordinals", "prepositions", "route", "kinds", "adjectives")
)
NUMBERS = {word: number for number, word in enumerate(listed(_DATA["numbers"]), 1)} | {"twice": 2}
GROUND: dict[str, list[str]] = {word: listed(terrains) for word, terrains in _DATA["ground"].items()}
_SMALL: dict[tuple[str, ...], tuple[str, ...]] = dict.fromkeys(_phrases(_DATA["small"]), ())
_SAME = {phrase: tuple(word.split()) for word, phrases in _DATA["same"].items() for phrase in _phrases(phrases)}
_OPENERS = sorted([*_phrases(_DATA["openers"]), (",",)], key=len, reverse=True)
_LONGEST = max(map(len, [*_SMALL, *_SAME]))
KNOWN = frozenset(
    {word for phrase in [*_SMALL, *_SAME, *_SAME.values(), *_OPENERS] for word in phrase}
    | {*PREPOSITIONS, *ROUTE_WORDS, *KINDS, *ADJECTIVES, *NUMBERS, *GROUND}
)


class KnownWord(NamedTuple):
    text: str  # This is the vocabulary's word for it.
    typed: str


def cut(sentence: str) -> list[KnownWord]:
    """The words as they were typed. A full stop is the word "then"."""
    sentence = re.sub(r"(?i)\bready\W+aim\W+(?=fire)", "", sentence)  # The three words are one order.
    pieces = _PIECE.findall(re.sub(r"(?<=\w)['’]s\b", _no_owner, tidy(sentence)))
    words = [KnownWord(_PUNCTUATION.get(piece[0]) or fold(piece), piece) for piece in pieces]
    words = [word for word in words if word.text]
    while words and words[-1].text in ("then", ","):
        words.pop()
    return words


def _no_owner(found: re.Match[str]) -> str:
    """The 's of a contraction stays, and that of an owner goes."""
    before = found.string[: found.start()].rpartition(" ")[2].lower()
    return found[0] if before in ("let", "what", "where", "who", "how", "that") else ""


def in_known_words(words: Sequence[KnownWord], names: Collection[str]) -> list[KnownWord]:
    """Drops the small words, and puts the vocabulary's word for each synonym. A counter's name is left alone."""
    words = _with_multiples_read(_replaced(_replaced(words, _SMALL, names), _SAME, names), names)
    while words and words[-1].text in ("then", ",", "now"):
        if len(words) <= 2 and words[-1].text == "now":
            break
        words.pop()
    return words


def _with_multiples_read(words: Sequence[KnownWord], names: Collection[str]) -> list[KnownWord]:
    """Reads "x2", "2x" and "x 2" straight after a direction as a number of hexes, though X2 is a hex too."""
    read: list[KnownWord] = []
    for word, following in zip_longest(words, words[1:]):
        is_a_count = bool(read) and read[-1].text in _HEADINGS and word.text not in names
        if is_a_count and (times := _TIMES.fullmatch(word.text)):
            read.append(word._replace(text=times[1] or times[2]))
        elif not (is_a_count and word.text == "x" and following and following.text.isdecimal()):
            read.append(word)
    return read


def _replaced(
    words: Sequence[KnownWord], table: dict[tuple[str, ...], tuple[str, ...]], names: Collection[str]
) -> list[KnownWord]:
    result, at = list[KnownWord](), 0
    while at < len(words):
        for length in range(min(_LONGEST, len(words) - at), 0, -1):
            phrase = tuple(word.text for word in words[at : at + length])
            if phrase in table and not (length == 1 and phrase[0] in names):
                typed = " ".join(word.typed for word in words[at : at + length])
                result += [KnownWord(text, "" if index else typed) for index, text in enumerate(table[phrase])]
                break
        else:
            result.append(words[at])
        at += length
    return result


def without_opener(words: Sequence[KnownWord]) -> Sequence[KnownWord] | None:
    """The words after "I want to" or the like, if they begin so."""
    typed = [fold(word.typed) or word.text for word in words]
    for opener in _OPENERS:
        for texts in (typed, [word.text for word in words]):
            if tuple(texts[: len(opener)]) == opener and words[len(opener) :]:
                return words[len(opener) :]
    return None


def corrections(word: str, known: Collection[str]) -> list[str]:
    """The known words that are one keystroke away, the likeliest first."""
    near = [
        each for each, _, _ in process.extract(word, sorted(known), scorer=OSA.distance, score_cutoff=1, limit=None)
    ]
    long_enough = (each for each in near if len(each) >= SHORTEST_CORRECTED - is_a_slip(word, each))
    return sorted(long_enough, key=lambda each: (not is_a_slip(word, each), -len(each)))[:MOST_CORRECTIONS]


def is_a_slip(typed: str, meant: str) -> bool:
    """Whether two letters were swapped or one doubled, which leaves no doubt of the word."""
    return sorted(typed) == sorted(meant) or _undoubled(typed) == _undoubled(meant)


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
