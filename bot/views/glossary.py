"""The game's terms and abbreviations in plain words, from seeds/words/glossary.csv."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from rules.core.lines import Line
from rules.core.text import bold, fold, marked_up
from rules.engine.command import COMMANDS
from seeds import rows

MOST_FOOTNOTES = 2
_JARGON = re.compile(r"\b(?:Good Order|[A-Z]{2,5})\b")


@dataclass(frozen=True)
class Term:
    name: str
    also: tuple[str, ...]  # These are its other names, and the terms that its text explains as well.
    rule: str
    text: str

    @property
    def line(self) -> Line:
        also = f" ({', '.join(self.also)})" if self.also else ""
        return Line(f"{bold(self.name)}{also}: {marked_up(self.text)}", (self.rule,) if self.rule else ())


TERMS = [
    Term(row["term"], tuple(filter(None, row["also"].split(";"))), row["rule"], row["text"])
    for row in rows("words/glossary.csv")
]
_BY_NAME = {fold(name): term for term in TERMS for name in (*term.also, term.name)}


def term_called(name: str) -> Term | None:
    """The term with that name, in the singular or the plural."""
    key = fold(name)
    stems = (key, key.removesuffix("s"), key.removesuffix("es")) if len(key) > 2 else (key,)
    return next((_BY_NAME[stem] for stem in stems if stem in _BY_NAME), None)


def footnotes(lines: Iterable[Line]) -> list[Line]:
    """What the first few abbreviations in these lines mean."""
    found = (_BY_NAME.get(fold(word)) for line in lines for word in _JARGON.findall(line.text))
    terms = list(dict.fromkeys(filter(None, found)))[:MOST_FOOTNOTES]
    return [replace(term.line, rules=(), kind="answer") for term in terms]


def topic_called(name: str) -> str | None:
    """What `help` takes to explain the command or the term with that name."""
    term = term_called(name)
    if name.lower() in COMMANDS and not (term and term.name == name):
        return name.lower()
    return term.name if term else None


@cache
def glossary_words() -> frozenset[str]:
    return frozenset(fold(word) for term in TERMS for name in (term.name, *term.also) for word in name.split())
