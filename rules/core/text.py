"""Emphasis and small phrases for replies.

Emphasis travels as control characters, which `tidy` takes out of everything a user supplies. So a front can
escape a whole reply and only then add its own markup, and users' text can never pass for ours.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

BOLD, END_BOLD, CODE, END_CODE = "\x02", "\x03", "\x0e", "\x0f"
USER, CHANNEL, END_NAME = "\x10", "\x12", "\x11"
HIDDEN_BY = {"axis": "\x13", "allied": "\x14"}  # One of these goes before the name of a hidden counter.
UNSEEN_MARKS = str.maketrans(dict.fromkeys(HIDDEN_BY.values(), ""))
_NO_EMPHASIS = UNSEEN_MARKS | str.maketrans(
    {BOLD: "", END_BOLD: "", CODE: "`", END_CODE: "`", USER: "", CHANNEL: "", END_NAME: ""}
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def bold(text: object) -> str:
    return f"{BOLD}{text}{END_BOLD}"


def code(text: str) -> str:
    """Marks the text as something to type."""
    return f"{CODE}{text}{END_CODE}"


def mention(user: str) -> str:
    """A person's name, which does not ping them."""
    return f"{USER}{user}{END_NAME}"


def channel(id: str) -> str:
    return f"{CHANNEL}{id}{END_NAME}"


def marked_up(text: str) -> str:
    """Our own prose on one line, with what it has between backticks marked as something to type."""
    parts = " ".join(text.split()).split("`")
    return "".join(code(part) if index % 2 else part for index, part in enumerate(parts))


def plain(text: str) -> str:
    return text.translate(_NO_EMPHASIS)


def tidy(text: str) -> str:
    """A user's text as one line, without control characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.strip().splitlines()))


def fold(name: str) -> str:
    """A name without case, accents, spaces or punctuation, for matching."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def quoted(word: str) -> str:
    """A user's word as a refusal repeats it."""
    return f"“{word if len(word) <= 60 else word[:59] + '…'}”"


def series(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def some(items: Sequence[object], most: int = 8) -> str:
    """A series that stays short."""
    rest = len(items) - most
    return series([*items[:most], f"{rest} more"] if rest > 1 else items)


def one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def halves(number: float) -> str:
    """6.5 as players write it: 6½."""
    return f"{int(number) or ''}½" if number % 1 == 0.5 else f"{number:g}"


def lasting(seconds: int) -> str:
    """A length of time in words, in the largest unit that loses no more than a third."""
    for unit, length in (("day", 86_400), ("hour", 3600)):
        if seconds >= 2 * length or (seconds and not seconds % length):
            return plural(seconds // length, unit)
    return plural(seconds // 60, "minute")


def ago(seconds: int) -> str:
    return f"{lasting(seconds)} ago" if seconds >= 60 else "a moment ago"
