"""The base of every command. One class declares it, and every front, hint and doc derives from that."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_type_hints

from rules.core.dice import Dice
from rules.core.refusal import Refusal, Refused
from rules.core.sides import Side
from rules.engine.game import Game
from rules.engine.options import Piece, Scope, Text
from rules.engine.play import Line, Play
from rules.units.counters import Counter

COMMANDS: dict[str, type["Command"]] = {}


class Option(NamedTuple):
    name: str
    field: str
    kind: Text
    required: bool


@dataclass_transform(frozen_default=True)
class Command:
    """Subclass with `verb=` to declare one.

    The docstring is its help, and its first line the summary. Each field is an option, annotated with its kind.
    """

    verb: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    rolls: ClassVar[bool]
    needs_game: ClassVar[bool] = True
    wraps: ClassVar[bool] = False  # the rest of its line is another command

    def __init_subclass__(cls, verb: str = "", rules: str = "", rolls: bool = False) -> None:
        dataclass(frozen=True)(cls)
        if verb:
            cls.verb, cls.rules, cls.rolls = verb, tuple(rules.split()), rolls
            COMMANDS[verb] = cls

    @classmethod
    def help(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def summary(cls) -> str:
        return cls.help().partition("\n")[0]

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        hints, options = get_type_hints(cls, include_extras=True), {}
        for each in fields(cls):  # type: ignore[arg-type]
            kind = hints[each.name].__metadata__[0]
            name = kind.name or each.name.rstrip("_").replace("_", "-")
            options[name] = Option(name, each.name, kind, each.default is MISSING)
        return options

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        """The command with these options, or a refusal of every one that is wrong."""
        values, refusals = {}, []
        for name, word in words.items():
            option = cls.options()[name]
            try:
                values[option.field] = option.kind.read(word, name, scope)
            except Refused as refused:
                refusals += refused.refusals
        if refusals:
            raise Refused(*refusals)
        return cls(**values)

    def counters(self, *, own: bool = False) -> list[Counter]:
        """The counters that it names, or only those it gives orders to."""
        found: list[Counter] = []
        for option in self.options().values():
            if not own or (isinstance(option.kind, Piece) and option.kind.own):
                value = getattr(self, option.field)
                found += [v for v in (value if type(value) is tuple else (value,)) if isinstance(v, Counter)]
        return found


class Action(Command):
    """Changes the game."""

    def orders(self, scope: Scope) -> list[Side]:
        """The sides that a player must hold to do this. With none, it is a report that any seat may make."""
        return [counter.side for counter in self.counters(own=True)]

    @property
    def conceals(self) -> bool:
        """Whether it puts a new hidden counter on the table."""
        return False

    def subjects(self) -> list[Counter]:
        """What it is about. If one of these is hidden, all that it does is secret."""
        return self.counters()

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        """Every reason against it, from the acting seat's view. It may also raise Refused, and so stop."""
        return iter(())

    def resolve(self, play: Play) -> None:
        """Carries it out on the whole position. It must cope with any refusal that a ruling can waive."""
        raise NotImplementedError

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        """What its dice decide, with no other effect, for `odds` to try on every face."""
        return None

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Orders worth suggesting for this counter. Those that would be refused are dropped later."""
        return iter(())


@dataclass(frozen=True)
class Answer:
    lines: list[Line]
    data: dict[str, Any] = field(default_factory=dict)


class Question(Command):
    """Asks about the position. It is free, and sees only the asker's view."""

    def answer(self, scope: Scope) -> Answer:
        raise NotImplementedError
