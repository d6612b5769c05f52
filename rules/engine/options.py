"""The kinds of option that a command can take: how each is read from text, and what it can offer."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal

from rules.board.layout import OFF, Hex
from rules.core.dates import Month, read_month
from rules.core.refusal import Refused, impossible, read_choice, read_number, read_yes
from rules.core.sides import NATIONS, Seats, read_nation, sides_of
from rules.core.text import fold, quoted, series
from rules.engine.game import Game
from rules.units.catalogue import Catalogue
from rules.units.counters import ID, KINDS, MAX_ID, Counter, Kind

MAX_PATH = 100


@dataclass(frozen=True)
class Scope:
    """What a player's words can refer to."""

    game: Game  # as those seats see it
    seats: Seats
    library: Catalogue = ()

    @property
    def catalogue(self) -> Catalogue:
        return [*self.game.types.values(), *self.library]


@dataclass(frozen=True)
class Text:
    """Any text. The other kinds narrow it."""

    help: str
    _: KW_ONLY
    name: str = ""  # if not the field's
    typed_as: ClassVar[Literal["text", "flag", "integer", "number", "user", "file"]] = "text"

    def read(self, word: str, name: str, scope: Scope) -> Any:
        return word

    def offers(self, scope: Scope) -> Iterable[str]:
        """Words to complete it with, the likeliest first."""
        return ()

    @property
    def completes(self) -> bool:
        return type(self).offers is not Text.offers


class Flag(Text):
    typed_as = "flag"

    def read(self, word: str, name: str, scope: Scope) -> bool:
        return read_yes(word, name)


@dataclass(frozen=True)
class Integer(Text):
    low: int = 0
    high: int = 999
    typed_as = "integer"

    def read(self, word: str, name: str, scope: Scope) -> int:
        return int(read_number(word, name, self.low, self.high))


class Number(Text):
    typed_as = "number"

    def read(self, word: str, name: str, scope: Scope) -> float:
        return read_number(word, name, whole=False)


@dataclass(frozen=True)
class Choice(Text):
    choices: tuple[str, ...]
    fixed: ClassVar[bool] = True  # Discord shows a short fixed list as a menu, and completes any other

    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_choice(word, _NOUNS.get(name, name), self.choices)

    def offers(self, scope: Scope) -> Iterable[str]:
        return self.choices


class Nation(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_nation(word)

    def offers(self, scope: Scope) -> Iterable[str]:
        return NATIONS


class Date(Text):
    def read(self, word: str, name: str, scope: Scope) -> Month:
        return read_month(word)


class NewId(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        id = word.lower()
        if not ID.fullmatch(id) or len(id) > MAX_ID or id == "none":
            raise Refused(f"An id is up to {MAX_ID} letters, digits, - or _, and not “none”; {quoted(word)} won't do.")
        if any(each in scope.game.counters for each in (id, f"axis/{id}", f"allied/{id}")):
            raise Refused(f"There is already a counter called {id}. Choose another id, or leave it out.")
        return id


@dataclass(frozen=True)
class HexName(Text):
    off: bool = False  # whether it may be off board

    def read(self, word: str, name: str, scope: Scope) -> Any:
        hex = scope.game.map.read(word)
        if hex == OFF and not self.off:
            raise Refused(f"{name} must be a hex on the map.")
        return hex

    def offers(self, scope: Scope) -> Iterable[str]:
        game = scope.game
        in_use = dict.fromkeys([*game.stacks, *game.terrain, *sorted(game.blazes), OFF])
        return [hex for hex in in_use if hex != OFF or self.off]


class Path(HexName):
    def read(self, word: str, name: str, scope: Scope) -> tuple[Hex, ...]:
        words = word.replace(",", " ").split()
        if not 0 < len(words) <= MAX_PATH:
            raise Refused(f"A path has from 1 to {MAX_PATH} hexes, like K5,K6,L6.")
        return tuple(scope.game.map.read(each) for each in words)


@dataclass(frozen=True)
class Piece(Text):
    """A counter on the table. To give orders to an `own` one, a player must hold its side."""

    kinds: tuple[Kind, ...] = KINDS
    own: bool = False
    rule: str = ""  # cited for a counter of the wrong kind

    def read(self, word: str, name: str, scope: Scope) -> Any:
        counter = scope.game.find(word)
        if counter.kind not in self.kinds:
            text = f"{counter} is {_A[counter.kind]}, and this takes {series(map(_A.get, self.kinds), 'or')}."
            raise Refused(impossible(text, *self.rule.split()))
        return counter

    def offers(self, scope: Scope) -> Iterable[str]:
        sides = sides_of(scope.seats)
        fit = [c for c in scope.game.counters.values() if c.kind in self.kinds]
        return map(scope.game.label, sorted(fit, key=lambda c: self.own and c.side not in sides))


class CounterOrHex(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        try:
            return scope.game.find(word)
        except Refused as no_counter:
            try:
                return scope.game.map.read(word)
            except Refused as no_hex:
                raise Refused(f"{quoted(word)} is no counter or hex.", *no_counter.refusals, *no_hex.refusals) from None

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*super().offers(scope), *HexName("").offers(scope)]


class Pieces(Piece):
    def read(self, word: str, name: str, scope: Scope) -> tuple[Counter, ...]:
        found = [Piece.read(self, each, name, scope) for each in word.replace(",", " ").split() or [word]]
        return tuple({counter.id: counter for counter in found}.values())


@dataclass(frozen=True)
class TypeName(Text):
    """Read by the command itself, which may know the nation that tells two types apart."""

    also: tuple[str, ...] = ()

    def offers(self, scope: Scope) -> Iterable[str]:
        aliases = (alias for type in scope.catalogue for alias in type.names[1:])
        return [*self.also, *(type.name for type in scope.catalogue), *aliases]


def matching(words: Iterable[str], typed: str) -> list[str]:
    """The words that hold what was typed so far, those that start with it first."""
    typed = fold(typed)
    if not typed:
        return list(words)
    folded = [(word, fold(word)) for word in words]
    return [w for w, f in folded if f.startswith(typed)] + [w for w, f in folded if f.find(typed) > 0]


_NOUNS = {"for": "kind of roll", "to": "phase", "first": "side", "kind": "terrain", "force": "wind force"}
_A: dict[Kind, str] = {
    "vehicle": "a vehicle",
    "wreck": "a wreck",
    "infantry": "Infantry",
    "weapon": "a weapon",
    "dump": "an Ammo Dump",
}
