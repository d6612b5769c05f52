"""A question that fits no line of the grammar, read by its key words. No such reading changes the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from bot.views.glossary import term_called
from bot.words.grammar import Match, matches
from bot.words.meaning import meanings
from bot.words.nouns import Setting
from bot.words.vocabulary import KnownWord, cut, in_known_words, listed, without_opener
from rules.core.refusal import Refused
from rules.core.text import fold
from seeds import document

_DATA = document("words/questions.toml")
_BEGINS, _ANYWHERE, _REQUESTS = (listed(_DATA[name]) for name in ("begins", "anywhere", "requests"))
_ENTRIES = [([set(listed(each)) for each in entry["has"]], entry["means"]) for entry in _DATA["question"]]
_VAGUE = ("me", "it", "unit", "everyone", "friend", "weapon")
LONGEST_TERM = 3


def is_a_request(words: Sequence[KnownWord]) -> bool:
    """Whether the words are an order that is put as a question, such as "could you fire?"."""
    texts = [word.text for word in words]
    return " ".join(texts[:2]) in _REQUESTS and not set(texts[2:3]) & set(_BEGINS)


def _is_a_question(text: str, words: Sequence[KnownWord]) -> bool:
    if is_a_request(words):
        return False
    if text.rstrip().endswith("?") or words[0].text in _BEGINS or any(word.text in _ANYWHERE for word in words):
        return True
    return bool((shorter := without_opener(words)) and _is_a_question(text, shorter))


def by_key_words(setting: Setting, text: str, words: Sequence[KnownWord]) -> list[Match]:
    """The reading of the first entry of questions.toml that fits, if the words are a question."""
    if not words or not _is_a_question(text, words):
        return []
    said = {each for word in words for each in (word.text, fold(word.typed))}
    fillers = {"thing": list(_things(setting, words)), "term": list(_terms(words))}
    for means in (means for lists, means in _ENTRIES if all(each & said for each in lists)):
        before, _, rest = means.partition("{")
        slot, _, after = rest.partition("}")
        start, end = (in_known_words(cut(part), ()) for part in (before, after))
        for filler in fillers[slot] if slot else [[]]:
            if found := matches(setting, [*start, *filler, *end]):
                with suppress(Refused):
                    return [meanings(setting, found)[0]]
    return []


def _things(setting: Setting, words: Sequence[KnownWord]) -> Iterator[Sequence[KnownWord]]:
    """The nouns for counters and places. Ids, types and hexes come first, and a bare "enemy" names nothing."""
    for word in words:
        if word.text in setting.names or word.text in setting.type_words or setting.is_a_hex(word.text):
            yield [word]
    for is_a_noun, run in groupby(words, lambda word: bool(set(setting.tags(word.text)) & set("AHG"))):
        noun = [word for word in run if word.text not in _VAGUE]
        has_a_head = any(set(setting.tags(word.text)) & set("HG") and word.text != "enemy" for word in noun)
        if is_a_noun and has_a_head:
            yield noun


def _terms(words: Sequence[KnownWord]) -> Iterator[Sequence[KnownWord]]:
    """The terms of the glossary, the longest first."""
    for length in range(LONGEST_TERM, 0, -1):
        for start in range(len(words) - length + 1):
            run = words[start : start + length]
            if term_called(" ".join(word.typed for word in run)):
                yield run
