"""The base of every command. One class declares it, and every front, hint and doc derives from that."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, dataclass_transform, get_type_hints

from rules.board.layout import Hex
from rules.core.dice import Dice, chances_of
from rules.core.lines import Line
from rules.core.phases import Phase
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.sides import Side
from rules.engine.game import Game
from rules.engine.options import Piece, Pieces, Scope, Text
from rules.engine.play import Play
from rules.units.counters import Counter, Placeholder, Unit

COMMANDS: dict[str, type["Command"]] = {}
Halts = Callable[[], bool]


def never() -> bool:
    return False


class Option(NamedTuple):
    name: str
    field: str
    kind: Text
    required: bool


@dataclass_transform(frozen_default=True)
class Command:
    """The base of every command: subclass it with `verb=`.

    The docstring is the command's help, and its first line the summary. Each field is an option, annotated with its
    kind.
    """

    verb: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    rolls: ClassVar[bool]
    needs_game: ClassVar[bool] = True
    wraps: ClassVar[bool] = False  # The rest of the command's line is another command.
    by_hand: ClassVar[Mapping[str, Refusal]] = {}  # These answer words that ask it for a rule that is left out.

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
            kind: Text = hints[each.name].__metadata__[0].for_type(hints[each.name].__origin__)
            name = kind.name or each.name.rstrip("_").replace("_", "-")
            options[name] = Option(name, each.name, kind, each.default is MISSING)
        return options

    @classmethod
    def respell(cls, words: dict[str, str]) -> tuple[type["Command"], dict[str, str]]:
        """Turns a form that players like to write into the plain one."""
        return cls, words

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        """The command with these options, or a refusal of every one that is wrong."""
        values, refusals = {}, []
        for name, word in cls.spelled_out(words, scope).items():
            option = cls.options()[name]
            try:
                values[option.field] = option.kind.read(word, name, scope)
            except Refused as refused:
                refusals += refused.refusals
        if refusals:
            raise Refused(*refusals)
        return cls(**values)

    @classmethod
    def spelled_out(cls, words: Mapping[str, str], scope: Scope) -> dict[str, str]:
        """The options with names in the place of each range of names, and of each hex that stands for counters."""
        spelled = dict(words)
        for name, word in words.items():
            if isinstance(kind := cls.options()[name].kind, Pieces):
                spelled[name] = kind.spelled_out(word, scope, lambda there: cls.meant_by_a_hex(there, words, scope))
        return spelled

    @classmethod
    def meant_by_a_hex(cls, there: list[Counter], words: Mapping[str, str], scope: Scope) -> Sequence[Counter]:
        """Of the counters in a hex that an option could name, those that the hex stands for."""
        return there

    @classmethod
    def best_words(cls, name: str, words: Mapping[str, str], scope: Scope) -> list[str]:
        """The words to offer first for an option, given the others, where the rules can rank them."""
        return []

    def words(self, game: Game) -> dict[str, str]:
        """The command's options as the words that `read` takes back."""
        values = ((option, getattr(self, option.field)) for option in self.options().values())
        return {
            option.name: option.kind.write(value, game)
            for option, value in values
            if option.required or value != getattr(type(self), option.field)
        }

    def counters(self, *, own: bool = False) -> list[Counter]:
        """The counters that the command names, or only those that it gives orders to."""
        found: list[Counter] = []
        for option in self._counter_options():
            if not own or (isinstance(option.kind, Piece) and option.kind.own):
                value = getattr(self, option.field)
                found += [each for each in (value if type(value) is tuple else (value,)) if isinstance(each, Counter)]
        return found

    def with_counters(self, look_up: Callable[[Counter], Counter]) -> Self:
        """The same command, with its counters as another position has them."""

        def fresh(value: Any) -> Any:
            if type(value) is tuple:
                return tuple(map(fresh, value))
            return look_up(value) if isinstance(value, Counter) else value

        values = {option.field: fresh(getattr(self, option.field)) for option in self._counter_options()}
        return replace(self, **values)  # type: ignore[type-var]

    @classmethod
    @cache
    def _counter_options(cls) -> list[Option]:
        return [option for option in cls.options().values() if isinstance(option.kind, Piece)]


class Action(Command):
    """A command that changes the game."""

    suggested_in: ClassVar[tuple[Phase, ...]] = ()  # The action has ideas in these phases.
    can_be_plotted: ClassVar[bool] = True
    # A secret action changes only secret orders, so nobody else learns that it was given.
    secret: ClassVar[bool] = False
    # Any action costs its units their "?" in an enemy's sight (A12.141), unless it is exempt or sees to that itself.
    keeps_concealment: ClassVar[bool] = False
    for_dummies: ClassVar[bool] = False  # A dummy may be given this order.

    def orders(self, scope: Scope) -> list[Side]:
        """The sides that a player must hold to take this action.

        With none, the action is a report that any seat may make.
        """
        return [counter.side for counter in self.counters(own=True)]

    def gives_away(self) -> Sequence[Counter]:
        """The counters for which the action is a cause of losing a "?" under Case C."""
        return () if self.secret or self.keeps_concealment else self.counters(own=True)

    @property
    def conceals(self) -> bool:
        """Whether the action puts a new hidden counter on the table."""
        return False

    @property
    def confides(self) -> bool:
        """Whether the action's own words give what belongs on a side's secret record."""
        return False

    def movers(self, game: Game) -> Sequence[Unit]:
        """The units whose move the action is part of, if it is given in their MPh.

        That ends any other unit's move (A4.2).
        """
        return ()

    def refusals_for_dummies(self) -> Iterator[Refusal]:
        """Refuses an order that a dummy cannot take, and a word about what lies under an enemy's "?"."""
        for counter in self.counters():
            if isinstance(counter, Placeholder):
                yield impossible(f"Only its owner knows what is under {counter}, so this cannot name it.", "A12.11")
        for counter in () if self.for_dummies else self.counters(own=True):
            if counter.kind == "dummy":
                yield impossible(f"{counter} is a dummy, which can only move.", "A12.11")

    def hexes_entered(self, game: Game) -> Sequence[Hex]:
        """The hexes that the action would take its units into."""
        return ()

    def sets_in_motion(self, game: Game) -> bool:
        """Whether the action would start, turn or move its units, and not only have them act where they stand."""
        return bool(self.hexes_entered(game))

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        """Yields every reason against the action, from the acting seat's view.

        It may also raise Refused, and so stop.
        """
        return iter(())

    def refusals_of_dice(self, scope: Scope) -> Iterator[Refusal]:
        """Refuses typed faces that a player would take to have been used, though the action rolls only later."""
        return iter(())

    def resolve(self, play: Play) -> None:
        """Carries the action out on the whole position. It must cope with any refusal that a ruling can waive."""
        raise NotImplementedError

    def go(self, play: Play, halts: Halts) -> Self | None:
        """Resolves the action until `halts`, which is asked between steps, says to stop.

        Returns the rest of the action.
        """
        self.resolve(play)
        return None

    def outcome(self, scope: Scope, dice: Dice) -> str | None:
        """What the action's dice decide, with no other effect, for `odds` to try on every face."""
        return None

    @classmethod
    def is_promising(cls, words: Mapping[str, str], game: Game) -> bool | None:
        """For autocomplete: whether an order that begins so could be allowed. With None, it is judged as usual."""
        return None

    def chances(self, scope: Scope) -> Mapping[str | None, Fraction]:
        """The exact chance of each outcome."""
        return chances_of(lambda dice: self.outcome(scope, dice))

    @classmethod
    def ideas(cls, game: Game, counter: Counter) -> Iterator[Self]:
        """Orders worth suggesting for this counter. Those that would be refused are dropped later."""
        return iter(())


@dataclass(frozen=True)
class Answer:
    lines: list[Line]
    data: dict[str, Any] = field(default_factory=dict)
    next_steps: Sequence[Command] = ()  # These commands go on the answer's buttons.


class Question(Command):
    """A command that asks about the position. It is free, and sees only the asker's view."""

    def answer(self, scope: Scope) -> Answer:
        raise NotImplementedError
