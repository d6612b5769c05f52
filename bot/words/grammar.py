"""The grammar's lines, and which of them a sentence fits. No noun is looked up yet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import permutations

from bot.views.glossary import topic_called
from bot.words.nouns import QUALIFIERS, Setting
from bot.words.vocabulary import NUMBERS, PREPOSITIONS, ROUTE_WORDS, KnownWord, without_opener
from rules.core.text import fold
from rules.engine.command import COMMANDS, Command, Option
from rules.engine.language import ALIASES
from rules.engine.options import Choice, Flag, HexName, Integer, Number, Piece
from seeds import document

MOST_NOUNS = 4
_BEFORE_ING = ("start", "begin", "commence", "keep", "continue", "try", "resume")
_ASKING = ("help", "how", "what", "is", "in", "to", "on", "at", "for", "with", "near", "up")  # No topic begins so.


def _tagged(tags: str) -> str:
    """A sentence is matched as `word/TAGS `, word by word. This matches one word with any of the tags."""
    return rf"(?:[^ /]+/[A-Z]*[{tags}][A-Z]* )"


def _any_of(*words: str) -> str:
    return rf"(?:(?:{'|'.join(words)})/[A-Z]* )"


_WHERE = rf"(?:{_any_of(*QUALIFIERS)}{_any_of('hex')}?{_tagged('A')}*{_tagged('XGD')})??"
# A name ends its noun if another noun follows, as in "give hans the MG". Otherwise a noun takes all that it can.
_NO_COUNT = rf"(?!{_any_of('one')}(?!{_any_of('in', 'at')}))"  # "One" is a unit only as in "the one in K5".
_UNIT = rf"{_NO_COUNT}(?:{_tagged('AH')}++|{_tagged('N')}(?={_tagged('AH')})){_WHERE}"
_UNITS = rf"{_UNIT}(?:{_any_of('and', ',')}++{_UNIT}){{0,7}}"
_THING = rf"(?:{_tagged('AHXG')}++|{_tagged('N')}){_WHERE}"
_ANY = r"(?:\S+ )+?"
_HEADING = _any_of(
    "forward", "back", "left", "right", "up", "down", "to", "into", "in", "inside", "toward", "behind", "near", "away"
)
_TURNING = _any_of(
    "left", "right", "around", "round", "about", "back", "clockwise", "counterclockwise", "anticlockwise"
)
_SLOTS = {
    "who": _UNITS,
    "route": rf"{_tagged('AHXGDR')}+?",
    "steps": rf"{_tagged('R')}*?(?:{_tagged('D')}|{_HEADING}){_tagged('AHXGDR')}*?",
    "way": rf"(?:{_TURNING}|{_tagged('D')}|{_THING})",
    "ground": rf"{_tagged('A')}*{_tagged('XG')}+{_WHERE}",
    "term": _ANY,
    "order": _ANY,
    "rest": _ANY,
}
_ADDRESSES = (
    rf"{_any_of('tell', 'have', 'order', 'make', 'get', 'ask', 'use', 'let', 'with', 'command', 'instruct')}",
    rf"{_any_of('i')}{_any_of('want', 'need', 'would')}",
    _any_of("id"),
    "",
)
_BEFORE_THE_VERB = _any_of(",", "to", "should", "will", "must", "can", "needs", "need", "has")
_ADDRESS = re.compile(rf"(?:{'|'.join(_ADDRESSES)})(?P<who>{_UNITS}){_BEFORE_THE_VERB}*(?=\S)")


@dataclass(frozen=True)
class GrammarLine:
    """One way of saying a command. grammar.toml explains the fields."""

    does: str
    say: str = ""
    nouns: dict[str, str] = field(default_factory=dict)
    confirm: bool = False
    route: str = ""
    turret: bool = False

    @property
    def command(self) -> type[Command]:
        return COMMANDS[self.does.partition(" ")[0]]

    @cached_property
    def patterns(self) -> list[re.Pattern[str]]:
        return [self._compiled(_with_parts(phrase)) for phrase in self.say.strip().splitlines()]

    def _compiled(self, phrase: str) -> re.Pattern[str]:
        signs = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
        parts = [
            signs.get(part) or (self._slot(part[1:-1], number) if part[0] == "{" else _any_of(part))
            for number, part in enumerate(re.findall(r"[][()|,]|\{[a-z-]+\}|\w+", phrase))
        ]
        return re.compile("".join(parts))

    def _slot(self, name: str, number: int) -> str:
        if name in _SLOTS:
            pattern = _SLOTS[name]
        elif isinstance(kind := self.command.options()[name].kind, Choice):
            pattern = _any_of(*map(fold, kind.choices))
        elif isinstance(kind, Integer):
            pattern = _any_of("[0-9]+")
        else:
            pattern = _THING
        return f"(?P<{name.replace('-', '_')}_{number}>{pattern})"


@dataclass(frozen=True)
class Match:
    """A line that a sentence fits, with the words in each of its slots."""

    line: GrammarLine
    slots: dict[str, Sequence[KnownWord]]

    def texts(self, slot: str) -> list[str]:
        return [word.text for word in self.slots.get(slot, ())]


_DATA = document("words/grammar.toml")
LINES = [GrammarLine(**each) for each in _DATA["line"]]


def _with_parts(phrase: str) -> str:
    return re.sub(r"<(\w+)>", lambda part: _DATA["parts"][part[1]], phrase)


@cache
def grammar_words() -> frozenset[str]:
    phrases = (re.sub(r"\{.*?\}", "", _with_parts(line.say)) for line in LINES)
    return frozenset(word for phrase in phrases for word in re.findall(r"\w+", phrase))


def own_option(command: type[Command]) -> Option | None:
    """The option for the unit that acts."""
    own = [each for each in command.options().values() if isinstance(each.kind, Piece) and each.kind.own]
    return min(own, key=lambda each: each.name != "id", default=None)


def _text_of(setting: Setting, words: Sequence[KnownWord]) -> str:
    def on_a_route(text: str) -> bool:
        return text in ROUTE_WORDS or text in NUMBERS or text.isdecimal() or text == ","

    return "".join(f"{word.text}/{setting.tags(word.text)}{'R' if on_a_route(word.text) else ''} " for word in words)


def _span(found: re.Match[str], group: str, words: Sequence[KnownWord]) -> Sequence[KnownWord]:
    return words[found.string.count(" ", 0, found.start(group)) : found.string.count(" ", 0, found.end(group))]


def matches(setting: Setting, words: Sequence[KnownWord]) -> list[Match]:
    """Every way to read one clause, the likeliest first."""
    if words[1:] and "D" in setting.tags(words[-2].text) and "H" in setting.tags(words[-1].text):
        # In "go north Hans" the last word says who is to go, and not where to.
        moves = (each for each in matches(setting, words[:-1]) if each.line.command.verb == "move")
        if addressed := [Match(each.line, {"who": words[-1:], **each.slots}) for each in moves]:
            return addressed
    found = list(_unaddressed(setting, words))
    is_to_aim = bool(words) and fold(words[0].typed) == "target"  # The word is a noun too, but never one's own unit.
    if not is_to_aim and (address := _ADDRESS.match(text := _text_of(setting, words))):
        who, rest = _span(address, "who", words), words[text.count(" ", 0, address.end()) :]
        while not (orders := [*_unaddressed(setting, rest), *_unaddressed(setting, _bidding(rest))]):
            if not (shorter := without_opener(rest)):
                break
            rest = shorter
        addressed = [Match(each.line, {"who": who, **each.slots}) for each in orders]
        found = [*addressed, *found] if words[0] is who[0] and words[0].text in setting.names else [*found, *addressed]
    if not found and (shorter := without_opener(words)):
        return matches(setting, shorter)
    if not found and words[1:] and words[0].text in _BEFORE_ING and words[1].text.endswith("ing"):
        return matches(setting, bidding) if (bidding := _bidding(words[1:])) else []
    if not found and words[1:] and words[0].text in ("i", "we"):
        return matches(setting, words[1:])
    if not found and words[2:] and words[-2].text == "," and words[-1].text in setting.names:
        return [Match(each.line, {"who": words[-1:], **each.slots}) for each in matches(setting, words[:-2])]
    return found


def _bidding(words: Sequence[KnownWord]) -> Sequence[KnownWord]:
    """ "Anton fires" as "Anton, fire", and "firing" as "fire"."""
    verb = words[0].text
    stems = [verb.removesuffix(ending) for ending in ("s", "es") if verb.endswith(ending)]
    if verb.endswith("ing"):
        stems += [verb[:-3], f"{verb[:-3]}e", verb[:-4]]
    stem = next((each for each in stems if each in grammar_words() or each in COMMANDS), None)
    return [words[0]._replace(text=stem), *words[1:]] if stem else []


def _unaddressed(setting: Setting, words: Sequence[KnownWord]) -> Iterator[Match]:
    if not words:
        return
    text, spoken_for = _text_of(setting, words), set()
    for line in LINES:
        for pattern in line.patterns:
            if found := pattern.fullmatch(text):
                groups = (group for group, value in found.groupdict().items() if value)
                slots = {group.rpartition("_")[0].replace("_", "-"): _span(found, group, words) for group in groups}
                if "term" in slots and not topic_of(setting, slots["term"]):
                    continue
                if "order" in slots and not matches(setting, slots["order"]):
                    continue
                spoken_for.add(line.command.verb)
                yield Match(line, slots)
    verbs = {fold(verb): command for verb, command in COMMANDS.items()}
    command = verbs.get(ALIASES.get(words[0].text, words[0].text))
    if command and not command.wraps and command.verb not in ("go", "shoot", *{"move", "face"} & spoken_for):
        yield from _as_declared(setting, command, words[1:])


def topic_of(setting: Setting, words: Sequence[KnownWord]) -> str | None:
    """The command or the term that the words ask about. "Shooting" and "end my turn" ask about their commands."""
    typed, said = " ".join(word.typed for word in words), " ".join(word.text for word in words)
    stem = said.removesuffix("ing")
    for name in (typed, said, stem, f"{stem}e"):
        if topic := topic_called(name):
            return topic
    if words[0].text in _ASKING or setting.tags(words[0].text):
        return None
    orders = _unaddressed(setting, [KnownWord(stem, stem)] if len(words) == 1 else words)
    return next((each.line.command.verb for each in orders), None)


def _as_declared(setting: Setting, command: type[Command], words: Sequence[KnownWord]) -> Iterator[Match]:
    """A command's own verb, followed by nouns, flags, choices and numbers in any order that fits its options."""
    options = command.options().values()
    slots: dict[str, Sequence[KnownWord]] = {}
    nouns: list[tuple[str, list[KnownWord]]] = []  # Each has the preposition that came before it.
    before: str | None = ""
    for word in words:
        free = [each for each in options if each.name not in slots]
        tags = setting.tags(word.text)
        if "N" not in tags and (taker := next((each for each in free if _takes(each, word)), None)):
            slots[taker.name], before = [word], ""
        elif word.text in (*PREPOSITIONS, ",", "hex"):
            before = word.text
        elif not set(tags) & set("AHXG"):
            return
        elif (
            before is None and not any(set(setting.tags(each.text)) & set("NX") for each in (nouns[-1][1][-1], word))
        ) or (before is None and nouns[-1][1][-1].text in ("my", "that", "enemy")):
            nouns[-1][1].append(word)
        else:
            nouns.append((before or "", [word]))
            before = None
    places = [each for each in options if isinstance(each.kind, Piece | HexName)]
    others = (each for each in options if each.required and each not in places)
    if len(nouns) > MOST_NOUNS or any(each.name not in slots for each in others):
        return
    actor = own_option(command)
    if actor and len(nouns) < sum(each.required or each.name == "target" for each in places):
        places.sort(key=lambda each: (not each.required and each.name != "target", each is actor))
    line = GrammarLine(command.verb)
    for chosen in permutations(places, len(nouns)):
        pairs = list(zip(chosen, nouns, strict=True))
        if all(_may_follow(preposition, option, actor, places) for option, (preposition, _) in pairs):
            yield Match(line, slots | {option.name: noun for option, (_, noun) in pairs})


def _takes(option: Option, word: KnownWord) -> bool:
    if isinstance(option.kind, Flag):
        return word.text == fold(option.name)
    if isinstance(option.kind, Choice):
        return bool({word.text, fold(word.typed)} & {*map(fold, option.kind.choices)})
    return option.required and isinstance(option.kind, Integer | Number) and word.typed.isdecimal()


def _may_follow(preposition: str, option: Option, actor: Option | None, places: list[Option]) -> bool:
    if any(each.name == preposition for each in places):
        return option.name == preposition
    if option is actor and len(places) > 1:
        return preposition not in ("at", "to", "into", "onto", "on", "against", "toward")
    return preposition != "with" or not actor or option is actor or getattr(option.kind, "own", False)
