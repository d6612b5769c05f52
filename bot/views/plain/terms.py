"""The rulebook's abbreviations, spelled out for the plain voice."""

import re

from bot.views.glossary import TERMS
from rules.core.text import BOLD, CODE, END_BOLD, END_CODE

_IN_WORDS = {
    **{term.name: term.also[0] for term in TERMS if term.name.isupper() and term.also and not term.also[0].isupper()},
    **{"dr": "roll of one die", "DR": "roll of two dice", "drm": "modifier", "KIA": "kill", "MA": "main gun"},
    **{"MF": "of its movement", "MP": "of its movement", "CC": "hand-to-hand fighting", "AFV": "armored vehicle"},
    **{"BMG": "bow machine gun", "CMG": "turret machine gun", "AAMG": "roof machine gun", "HE": "high explosive"},
    **{"Hand-to-Hand CC": "hand-to-hand fighting", "Final KIA": "kill", "task check": "check of nerve"},
}
_VERBATIM = re.compile(f"({CODE}.*?{END_CODE}|{BOLD}.*?{END_BOLD})")
_TERM = re.compile(rf"\b(?:([Aa])n? )?({'|'.join(sorted(map(re.escape, _IN_WORDS), key=len, reverse=True))})\b(?!-)")


def spelled_out(text: str) -> str:
    """The text with words for its abbreviations. Its commands and names stay as they must be typed."""
    parts = _VERBATIM.split(text)
    return "".join(part if index % 2 else _TERM.sub(_in_words, part) for index, part in enumerate(parts))


def _in_words(found: re.Match[str]) -> str:
    article, words = found[1], _IN_WORDS[found[2]]
    return f"{article}{'n' if words[0].lower() in 'aeiou' else ''} {words}" if article else words
