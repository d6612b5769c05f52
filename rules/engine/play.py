"""One action being resolved: the position as it develops, the dice, and what is said."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.board.layout import OFF
from rules.core.dice import Cup, Dice, Roll
from rules.core.refusal import Refused
from rules.core.sides import SIDES, Seats, Side, enemy_of, sides_of
from rules.core.text import BOLD, END_BOLD
from rules.engine.game import Game
from rules.engine.views import relinked
from rules.units.catalogue import Catalogue
from rules.units.counters import MAX_COUNTERS, Counter, Stop

_HIDDEN_ID = re.compile(f"{BOLD}((axis|allied)/([^{END_BOLD}]+)){END_BOLD}")


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    rules: tuple[str, ...] = ()
    secret: Seats = frozenset()


def by_name(text: str) -> str:
    """The text with hidden counters under the names that their owners gave them."""
    return _HIDDEN_ID.sub(rf"{BOLD}\3{END_BOLD}", text)


class Play:
    """Methods take a counter in any earlier state, and go by its id."""

    def __init__(self, game: Game, cup: Cup, seats: Seats, library: Catalogue) -> None:
        self.game = self.settled = game
        self.cup, self.seats, self.library = cup, seats, library
        self.rolls: list[Roll] = []
        self.answer: dict[str, Any] = {}
        self.blasts: list[Counter] = []  # supplies that have burned and are yet to explode
        self.subjects: list[Counter] = []  # what the action is about: if one is hidden, all of it is
        self.revealed: list[str] = []  # by the ids they had while hidden
        self._renames: list[tuple[str, str]] = []
        self._said: list[tuple[Line, list[Counter]]] = []

    def __getitem__(self, counter: Counter | str) -> Counter:
        return self.game.counters[self._id_now(counter)]

    def __contains__(self, counter: Counter | str) -> bool:
        return self._id_now(counter) in self.game.counters

    def _id_now(self, counter: Counter | str) -> str:
        id = counter if isinstance(counter, str) else counter.id
        for old, new in self._renames if id not in self.game.counters else ():
            id = new if id == old else id
        return id

    def take_over(self, other: "Play") -> None:
        """Goes on from where another play on the same position, which rolled nothing, left off."""
        self.game, self.settled, self.answer = other.game, other.game, other.answer
        self._said += other._said

    # Changing the position

    def set(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def change(self, counter: Counter, **changes: Any) -> Counter:
        counter = replace(self[counter], **changes)
        self.set(counters=self.game.counters | {counter.id: counter})
        return counter

    def note(self, counter: Counter, **activity: Any) -> Counter:
        return self.change(counter, activity=replace(self[counter].activity, **activity))

    def mark(self, counter: Counter, *markers: str) -> Counter:
        return self.change(counter, markers=self[counter].markers.union(markers))

    def unmark(self, counter: Counter, *markers: str) -> Counter:
        return self.change(counter, markers=self[counter].markers.difference(markers))

    def add(self, counter: Counter) -> Counter:
        if len(self.game.counters) >= MAX_COUNTERS + sum(
            self[id].side not in sides_of(self.seats) for id in self.game.hidden
        ):
            raise Refused(f"A game holds at most {MAX_COUNTERS:,} counters.")
        self._make_way(counter.id)
        last = next(reversed(self.game.counters.values()), None)
        counter = replace(counter, order=last.order + 1 if last else 0)
        self.set(counters=self.game.counters | {counter.id: counter})
        return counter

    def spawn(self, parent: Counter, name: str, **fields: Any) -> Counter:
        """A new counter of the parent's side, in its hex, and hidden if it is."""
        parent = self[parent]
        id = self.free_id(name, parent.side if parent.hidden else None)
        fields = {"side": parent.side, "nation": parent.nation, "hex": parent.hex} | fields
        return self.add(Counter(id, **fields))

    def remove(self, counter: Counter) -> None:
        """Takes it off the table. Whatever it held stays in the hex."""
        self.game = relinked(self.game, {self[counter].id: None})

    def carried(self, counter: Counter) -> list[Counter]:
        """Its passengers and their weapons, or a unit's own."""
        held = self.game.held_by(self[counter])
        return [*held, *(weapon for unit in held for weapon in self.game.held_by(unit))]

    def shift(self, counter: Counter, hex: str, **changes: Any) -> Counter:
        for load in self.carried(counter):
            self.change(load, hex=hex)
        return self.change(counter, hex=hex, **changes)

    # Ids and hidden counters

    def free_id(self, name: str, hidden_by: Side | None = None) -> str:
        """An unused id: `name`, `name-2` and so on, or for `name#` the first free of `name1`, `name2`.

        It depends only on counters that whoever will see it can see too.
        """
        prefix = f"{hidden_by}/" if hidden_by else ""
        if name.endswith("#"):
            names = (f"{hidden_by or name[:-1]}{number}" for number in count(1))
        else:
            names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        taken = self.game.counters
        return prefix + next(name for name in names if name not in taken and prefix + name not in taken)

    def hide(self, counter: Counter) -> None:
        """Gives the counter and its load the ids of their side's hidden counters."""
        for each in (self[counter], *self.carried(counter)):
            self._rename(each.id, self.free_id(each.name, each.side) if each.hidden else f"{each.side}/{each.name}")

    def reveal(self, counter: Counter) -> Counter:
        top = self[counter]
        while top.holder:
            top = self[top.holder]
        for each in (top, *self.carried(top)) if top.hidden else ():
            id = self.free_id(each.name)
            trail = each.activity.trail  # that it has moved still matters, but not where from
            origin = each.hex if all(stop.hex == each.hex for stop in trail) else OFF
            self.note(each, trail=(Stop(origin, 0),) if trail else (), got_in=0, got_out=0)
            self._rename(each.id, id)
            self._make_way(id)
            self.revealed.append(each.id)
            if each is top:
                self._said.append((Line(f"{self[id]} ({each.type}) is revealed in {each.hex}."), []))
        return self[counter]

    def _make_way(self, id: str) -> None:
        """A hidden counter gives up its name to a public one, which others must be free to choose."""
        for side in SIDES:
            if (old := f"{side}/{id}") in self.game.counters:
                new = self.free_id(f"{id}-hidden", side)
                self._rename(old, new)
                self._said.append((Line(f"Your hidden counter {id} now goes by {self[new]}."), []))

    def _rename(self, old: str, new: str) -> None:
        self._renames.append((old, new))
        self.game, self.settled = relinked(self.game, {old: new}), relinked(self.settled, {old: new})

    # Dice and words

    def dice(self, counter: Counter, *, against: bool = False) -> Dice:
        """The dice as that counter's side rolls them, or as its enemy does."""

        def roll(purpose: str, number: int) -> Roll:
            secret = frozenset() if counter.id in self.revealed else counter.secret
            side = enemy_of(counter.side) if against else counter.side
            self.rolls.append(Roll(purpose, self.cup(purpose, number, secret), side, secret))
            return self.rolls[-1]

        return roll

    def say(self, text: str, *rules: str) -> None:
        self.tell(Line(text, rules))

    def tell(self, line: Line) -> None:
        """A line that names its own audience."""
        self._said.append((line, self.subjects))

    def preface(self, lines: Iterable[Line], subjects: list[Counter]) -> None:
        """Puts these lines first. They are public only if something else that was said is."""
        secret = min((line.secret for line in self.lines), key=len, default=frozenset())
        self._said[:0] = [(replace(line, secret=secret), subjects) for line in lines]

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For setting up many counters at once."""
        said = len(self._said)
        yield
        del self._said[said:]

    @property
    def lines(self) -> list[Line]:
        """What was said. A line about a counter that is still hidden is kept to its side."""
        return [
            Line(by_name(line.text), line.rules, line.secret | self._secret(line.text, subjects))
            for line, subjects in self._said
        ]

    def _secret(self, text: str, subjects: Iterable[Counter]) -> Seats:
        ids = [match[1] for match in _HIDDEN_ID.finditer(text)] + [c.id for c in subjects if c.hidden]
        return frozenset(id.partition("/")[0] for id in ids if id not in self.revealed)
