"""The text form of a command, as players, scripts and scenarios write it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules.core.dice import MAX_DICE, Faces
from rules.core.refusal import Refused, unknown
from rules.core.text import code, fold, quoted, series, tidy
from rules.engine.command import COMMANDS, Command, Option
from rules.engine.game import Game
from rules.engine.options import Flag

MAX_COMMAND = 2000
ALIASES = {"l": "look", "x": "examine", "i": "inventory", "?": "help", "kill": "shoot", "rules": "rule"}

_STRAIGHT_QUOTES = str.maketrans("“”„‟«»‘’", '""""""\'\'')
_NAME = r"[A-Za-z][A-Za-z_-]*:(?![\\/])"  # A drive letter in a path is no option's name.
_WORD = re.compile(
    rf"""(?:(?P<name>{_NAME})(?:\ (?!{_NAME}))?)?"""
    r"""(?:"(?P<double>(?:[^"]|"")*)"|'(?P<single>[^']*)'(?![^ ;])|(?P<bare>(?:[^ ;]|(?<=,)\ )+)|(?P<end>;)|)"""
)


@dataclass(frozen=True)
class Call:
    """A command with its options still as words. Both fronts make these."""

    command: type[Command]
    words: Mapping[str, str]
    dice: str | None = None

    @classmethod
    def of(cls, command: type[Command], words: Mapping[str, str]) -> "Call":
        _check_length(len(command.verb) + sum(map(len, words.values())))
        tidied = {name: tidy(word).translate(_STRAIGHT_QUOTES) for name, word in words.items()}
        dice = None if "dice" in command.options() else tidied.pop("dice", None)
        command, tidied = command.respell(tidied)
        if missing := [o for o in command.options().values() if o.required and not tidied.get(o.name)]:
            needs = series(f"{option.name} ({option.kind.help})" for option in missing)
            raise Refused(f"{command.verb} needs {needs}: {code(usage(command))}")
        return cls(command, tidied, dice)

    def __str__(self) -> str:
        parts = [self.command.verb]
        for name, option in self.command.options().items():
            if (word := self.words.get(name)) is None:
                continue
            if self.command.wraps:
                parts.append(word if name == "command" else f"{name}:{_in_quotes(word)}")
            elif isinstance(option.kind, Flag) and word == "yes":
                parts.append(name)
            else:
                parts.append(
                    _in_quotes(word) if option.required or option.kind.positional else f"{name}:{_in_quotes(word)}"
                )
        return " ".join(parts if self.dice is None else [*parts, f"dice:{self.dice.replace(' ', ',')}"])


def parse(text: str) -> Call:
    _check_length(len(text))
    verb, _, rest = tidy(text).translate(_STRAIGHT_QUOTES).removeprefix("/").lstrip().partition(" ")
    verb, rest = (verb[:-1], f"; {rest}") if verb.endswith(";") else (verb, rest)
    if re.fullmatch(r"dr([-+][0-9]+)*", verb.lower()):
        verb, rest = "roll", f"{verb} {rest}"
    command = find_command(verb)
    return Call.of(command, _wrapped(command, rest) if command.wraps else named_words(command, rest))


def find_command(verb: str) -> type[Command]:
    verb = verb.lower().removeprefix("/")
    if command := COMMANDS.get(ALIASES.get(verb, verb)):
        return command
    raise unknown("command", verb, COMMANDS, f"{code('help')} lists them.")


def split_commands(text: str) -> list[str]:
    """Several commands split by `;`, outside quotes."""
    text = text.translate(_STRAIGHT_QUOTES)
    cuts = [-1, *(word.start("end") for word in _words(text) if word["end"]), len(text)]
    return [part for start, end in pairwise(cuts) if (part := text[start + 1 : end].strip())]


def unfinished(text: str) -> tuple[type[Command], dict[str, str], str | None, str]:
    """For completion: the command, its options so far, the option being typed, and the text typed for it."""
    verb, _, rest = text.translate(_STRAIGHT_QUOTES).partition(" ")
    command = find_command(verb)
    if command.wraps:
        return command, {"command": rest}, "command", rest
    last = re.search(rf"""(?:^| )({_NAME})?("[^"]*|[^ "]*)$""", rest)
    if not last:
        return command, {}, None, ""
    words, options = named_words(command, rest[: last.start()]), command.options()
    places = _places(options)
    name = last[1][:-1].lower() if last[1] else next((name for name in places if name not in words), None)
    return command, words | ({name: last[2].lstrip('"')} if name else {}), name, last[2]


def read_faces(word: str) -> Faces:
    faces = word.replace(",", " ").split()
    if len(faces) > MAX_DICE:
        raise Refused(f"That is over the limit of {MAX_DICE} dice.")
    if not faces or not set(faces) <= set("123456"):
        raise Refused(f"Dice are faces from 1 to 6, the coloured one first, like dice:3,4; not {quoted(word)}.")
    return tuple(map(int, faces))


def written(command: Command, game: Game) -> str:
    """A command that the rules made, as text that `parse` takes back."""
    return str(Call(type(command), command.words(game)))


def usage(command: type[Command]) -> str:
    def shown(option: Option) -> str:
        if option.required:
            return f"<{option.name}>"
        return f"[{option.name}?]" if isinstance(option.kind, Flag) else f"[{option.name}]"

    line = " ".join([command.verb, *map(shown, command.options().values())])
    return f"{line} [dice]" if command.rolls else line


def _places(options: Mapping[str, Option]) -> list[str]:
    """The options that may go by position."""
    return [name for name, option in options.items() if option.required or option.kind.positional] or list(options)[:1]


def _check_length(length: int) -> None:
    if length > MAX_COMMAND:
        raise Refused(f"That command is over the limit of {MAX_COMMAND:,} characters.")


def _words(text: str) -> Iterator[re.Match[str]]:
    return (word for word in _WORD.finditer(text) if word[0])


def _value(word: re.Match[str]) -> str:
    if word["end"]:
        raise Refused(f"To give several commands at once, start the line with {code('do')}.")
    if (word["bare"] or "").startswith('"'):
        raise Refused(f"The quotation mark in {quoted(word[0])} is never closed.")
    return (word["double"] or "").replace('""', '"') or word["single"] or word["bare"] or ""


def named_words(command: type[Command], text: str) -> dict[str, str]:
    """Gives each word the name of its option."""
    options = command.options()
    names = {fold(name): name for name in (*options, "dice")}
    words: dict[str, str] = {}
    loose = []
    greedy = next((name for name, option in options.items() if option.kind.greedy), None)
    comment = ""
    if greedy and (sign := next((word for word in _words(text) if word[0].startswith("#")), None)):
        text, comment = text[: sign.start()], text[sign.start() :]

    def give(name: str, value: str) -> None:
        if name in words:
            raise Refused(f"{name} is given twice.")
        words[name] = value

    for word in _words(text):
        if not word["name"]:
            loose.append(_value(word))
        elif name := names.get(fold(word["name"])):
            give(name, _value(word))
        else:
            _point_to_by_hand(command, [word["name"]])
            raise unknown(f"option of {command.verb} called", word["name"][:-1], options, code(usage(command)))

    places = [name for name in _places(options) if name not in words]
    owed = sum(options[name].required for name in places)
    for value in loose[::-1]:  # In `place … hidden` the last word is a flag, but in `mark tank hidden` it is not.
        flag = options.get(names.get(fold(value), ""))
        if flag and isinstance(flag.kind, Flag) and len(loose) > owed:
            give(flag.name, "yes")
            loose.pop(len(loose) - 1 - loose[::-1].index(value))
    if greedy and (loose or comment):
        return words | {greedy: " ".join([words.get(greedy, ""), *loose, comment]).strip()}
    if len(loose) > len(places):
        _point_to_by_hand(command, loose[len(places) :])
        raise Refused(
            f"I don't know what to do with {quoted(loose[len(places)])}. Put quotes round a value with spaces, "
            f"and write the optional ones as name:value. {code(usage(command))}"
        )
    return words | dict(zip(places, loose, strict=False))


def _point_to_by_hand(command: type[Command], words: list[str]) -> None:
    """Tells a player who asks for a rule that is left out how to play it."""
    for word in words:
        if refusal := next((each for stem, each in command.by_hand.items() if fold(word).startswith(stem)), None):
            raise Refused(refusal)


def _wrapped(command: type[Command], text: str) -> dict[str, str]:
    """Reads a wrapping command's own options by name. All the rest of the text is the command inside it."""
    words: dict[str, str] = {}
    for word in reversed(list(_words(text))):
        name = (word["name"] or "")[:-1].lower()
        if name != "command" and name in command.options():
            words.setdefault(name, _value(word))
            text = f"{text[: word.start()]} {text[word.end() :]}".strip()
    if text.lower().startswith("command:"):
        text = text[len("command:") :].lstrip()
    first = next(_words(text), None)
    if first and first["double"] is not None:
        text = _value(first) + text[first.end() :]
    return words | {"command": text}


def _in_quotes(word: str) -> str:
    return word if re.fullmatch(r"[^ ;:\"']+", word) else '"' + word.replace('"', '""') + '"'
