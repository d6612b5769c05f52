"""A whole sentence: its spelling, its clauses, and the answer to a question back."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

from bot.views.compass import POINTS, exits
from bot.views.glossary import glossary_words, term_called
from bot.words.grammar import Match, grammar_words, matches
from bot.words.nouns import DIRECTIONS, PEOPLES, Setting, counters_called, hexes_called
from bot.words.questions import by_key_words, is_a_request
from bot.words.vocabulary import (
    KNOWN,
    NO,
    ORDINALS,
    PREPOSITIONS,
    YES,
    KnownWord,
    corrections,
    cut,
    in_known_words,
    is_a_slip,
)
from rules.board.layout import OFF
from rules.core.refusal import Refused
from rules.core.text import fold
from rules.engine.command import COMMANDS, Action

MOST_WORDS, MOST_MISSPELT = 40, 2
_OPTION = re.compile(r"(?<!\S)[A-Za-z-]+:[^\s:;]+")
_BREAKS = ("then", "and", ",")


class Sentence(NamedTuple):
    clauses: list[list[Match]]  # There are no clauses if the sentence could not be read.
    options: str = ""  # These were typed as name:value, and go to the last command as they are.
    guessed: bool = False  # A word was taken for one of a similar spelling, or an order ended with a question mark.
    strange: tuple[str, ...] = ()  # These words are in no vocabulary.


def read_sentence(setting: Setting, text: str) -> Sentence:
    def is_an_option(found: re.Match[str]) -> bool:
        return fold(found[0].partition(":")[0]) not in setting.names

    options = " ".join(each[0] for each in _OPTION.finditer(text) if is_an_option(each))
    words = cut(_OPTION.sub(lambda each: "" if is_an_option(each) else each[0], text))
    if len(words) > MOST_WORDS:
        return Sentence([])
    if words[2:] and words[0].text in (*YES, *NO) and words[1].text == ",":  # As in "No, go south."
        words = words[2:]
    as_spelt = in_known_words(words, setting.names)
    in_doubt = text.rstrip().endswith("?") and not is_a_request(as_spelt)
    if clauses := _clauses(setting, as_spelt):
        return Sentence(clauses, options, guessed=in_doubt)
    question = by_key_words(setting, text, as_spelt)
    known = KNOWN | grammar_words() | setting.names | setting.type_words | {*COMMANDS, *PEOPLES}
    strange = [word for word in words if word.text not in known | glossary_words() and word.text.isalpha()]
    for meant in _ways_to_correct(strange, known):
        corrected = [KnownWord(meant[word.text], meant[word.text]) if word.text in meant else word for word in words]
        if clauses := _clauses(setting, in_known_words(corrected, setting.names)):
            is_plain = all(starmap(is_a_slip, meant.items()))
            if is_plain or not question:
                return Sentence(clauses, options, guessed=in_doubt or not is_plain)
    if question:
        return Sentence([question], options)
    is_the_text_form = bool(words) and words[0].text in COMMANDS and not has_small_words(text)
    if strange and not is_the_text_form and (clauses := _without(setting, words, strange)):
        return Sentence(clauses, options, guessed=True)
    return Sentence([], options, strange=tuple(word.typed for word in strange))


def _without(setting: Setting, words: list[KnownWord], strange: list[KnownWord]) -> list[list[Match]]:
    """The order that is left without the unknown words, to be offered. It must still say what to act on, or where."""
    rest = in_known_words([word for word in words if word not in strange], setting.names)
    if len(strange) > MOST_MISSPELT or not any(set(setting.tags(word.text)) & set("HXGD") for word in rest):
        return []
    clauses = _clauses(setting, rest)
    command = clauses[0][0].line.command if len(clauses) == 1 else None
    return clauses if command and (issubclass(command, Action) or command.verb == "shoot") else []


def _ways_to_correct(strange: Sequence[KnownWord], known: frozenset[str]) -> Iterator[dict[str, str]]:
    """Each way to read the first few strange words as known ones, from the word that was typed to the one meant."""
    if misspelt := [word.text for word in strange[:MOST_MISSPELT]]:
        for chosen in product(*(corrections(word, known) or [word] for word in misspelt)):
            yield dict(zip(misspelt, chosen, strict=True))


def _clauses(setting: Setting, words: list[KnownWord]) -> list[list[Match]]:
    """Cuts at "then", "and" and commas, into as few clauses as can all be read."""

    @cache
    def from_word(start: int) -> list[list[Match]]:
        ends = [at for at in range(start + 1, len(words)) if words[at].text in _BREAKS]
        for end in reversed([*ends, len(words)]):
            clause = words[start:end]
            if any(word.text == "then" for word in clause) or clause[-1].text in _BREAKS:
                continue
            found = matches(setting, clause) or (matches(setting, [KnownWord("go", ""), *clause]) if start else [])
            after = next((at for at in range(end, len(words)) if words[at].text not in _BREAKS), None)
            if found and after is None:
                return [found]
            if found and after and (rest := from_word(after)):
                return [found, *rest]
        return []

    while words and words[0].text in _BREAKS:
        words = words[1:]
    if not words:
        return []
    if clauses := from_word(0):
        return clauses
    if len(words) > 1 and words[1].text == "then":  # As in "Anton! Fire!"
        return _clauses(setting, [words[0], KnownWord(",", ","), *words[2:]])
    if all(set(setting.tags(word.text)) & set("AHXG") for word in words):  # A bare noun is looked at.
        verbs = ("select", "look") if words[0].text in setting.names else ("look",)
        found = [each for verb in verbs for each in matches(setting, [KnownWord(verb, ""), *words])]
        return [found] if found else []
    if term_called(" ".join(word.typed for word in words)):  # A bare term is explained.
        return [found] if (found := matches(setting, [KnownWord("help", ""), *words])) else []
    return [found] if (found := matches(setting, [word for word in words if word.text != ","])) else []


def answer(setting: Setting, text: str, choices: Sequence[str]) -> list[str] | None:
    """The choices that an answer leaves: none for "no". It is None if the text is no answer to the question."""
    typed = cut(text)
    if not typed or len(typed) > MOST_WORDS:
        return None
    said = " ".join(word.text for word in typed if word.text not in ("please", "thanks", ","))
    if said in NO:
        return []
    if said in YES:
        return list(choices)
    words = [word.text for word in in_known_words(typed, setting.names) if word.text != ","]
    while words[1:] and words[0] in (*PREPOSITIONS, "i", "mean", "meant", "number"):
        words = words[1:]
    for number, choice in enumerate(choices):
        if words in (
            [str(number + 1)],
            *([each, *one] for each in ORDINALS[number : number + 1] for one in ([], ["one"])),
        ):
            return [choice]
    if not words or not all(setting.tags(word) or word in PREPOSITIONS for word in words):
        return None
    return _picked(setting, words, choices) or None


def _picked(setting: Setting, words: list[str], choices: Sequence[str]) -> list[str]:
    """The choices that the words tell from the rest."""
    game, subject = setting.game, setting.subject
    parts = [set(re.split(r"[ ,:;]+", choice)) for choice in choices]
    shared = set.intersection(*parts) if choices[1:] else set()
    telling = {part for each in parts for part in each - shared}
    meant = {*words} if len(words) == 1 else set()
    with suppress(Refused):
        among = [each for each in game.counters.values() if {game.label(each), each.hex} & telling]
        is_a_place = words[0] not in setting.names and set(setting.tags(words[0])) & set("XGD")
        for counter in counters_called(setting, subject, ["one", "in", *words] if is_a_place else words, among):
            meant |= {game.label(counter), counter.hex}
        meant.update(hexes_called(setting, subject, words))
    if words[0] in DIRECTIONS and not words[1:]:
        meant.update(short for short, point in POINTS.items() if point == words[0])
        if subject and subject.hex != OFF:
            meant.add(exits(game.map, subject.hex).get(words[0], ""))
    return [choice for choice, each in zip(choices, parts, strict=True) if meant & (each - shared)]


def has_small_words(text: str) -> bool:
    """Whether the text reads as English, and not as the text form."""
    return any(word in (*PREPOSITIONS, "the", "my", "please", "that", "it") for word in text.lower().split()[1:])


def has_only_values(setting: Setting, text: str) -> bool:
    """Whether the verb is followed, as in the text form, by hexes, numbers or options, and otherwise only by ids."""
    rest = [word for word in text.split()[1:] if fold(word) not in setting.names]
    return bool(rest) and all(re.search(r"[0-9]|:.", word) and fold(word) not in setting.type_words for word in rest)
