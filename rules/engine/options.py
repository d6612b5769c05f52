"""The kinds of option that a command can take: how each is read from text, and what it can offer."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from rules.board.layout import OFF, Hex
from rules.board.left_out import left_out_in
from rules.board.location import Location
from rules.board.stand_ins import MARKETPLACE
from rules.core.dates import Month, month_name, read_month
from rules.core.refusal import Refused, impossible, not_built, read_choice, read_number, read_yes
from rules.core.sides import NATIONS, ONE_PLAYER, SIDES, Seating, Seats, read_nation, sides_of
from rules.core.text import code, fold, plural, quoted, series
from rules.engine.game import Game
from rules.units.catalogue import Catalogue
from rules.units.counters import AnyCounter, Counter, Dummy, Fortification, Placeholder
from rules.units.ids import ID, MAX_ID
from rules.units.markers import TYPED_MARKERS, Marker, read_marker

MAX_PATH = 100


@dataclass(frozen=True)
class Scope:
    """What a player's words can refer to."""

    game: Game  # The game is the position as those seats see it.
    seats: Seats
    library: Catalogue = ()
    seating: Seating = ONE_PLAYER

    @property
    def catalogue(self) -> Catalogue:
        return [*self.game.types.values(), *(type for type in self.library if type.name not in self.game.types)]


@dataclass(frozen=True)
class Text:
    """Any text. The other kinds narrow it."""

    help: str
    _: KW_ONLY
    name: str = ""  # By default an option is named after its field.
    discreet: bool = False  # The option can name a hidden counter in an action that is public all the same.
    packed: bool = False  # In Discord the option is typed, with others like it, into one option called `figures`.
    positional: bool = False  # In text the option may go by position, though it is optional.
    greedy: bool = False  # In text the option takes every word that no other option claims.
    typed_as: ClassVar[Literal["text", "flag", "integer", "number", "user", "file"]] = "text"

    def for_type(self, annotation: Any) -> Self:
        """The kind of option, fitted to a field of that type."""
        return self

    def read(self, word: str, name: str, scope: Scope) -> Any:
        return word

    def write(self, value: Any, game: Game) -> str:
        """The word that `read` turns back into this value."""
        if type(value) is tuple:
            return ",".join(self.write(each, game) for each in value)
        return game.label(value) if isinstance(value, Counter) else str(value)

    def offers(self, scope: Scope) -> Iterable[str]:
        """Words to complete the option with, the likeliest first."""
        return ()

    @property
    def completes(self) -> bool:
        return type(self).offers is not Text.offers


class Flag(Text):
    typed_as = "flag"

    def read(self, word: str, name: str, scope: Scope) -> bool:
        return read_yes(word, name)

    def write(self, value: Any, game: Game) -> str:
        return "yes" if value else "no"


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
    noun: str = field(default="", kw_only=True)  # A refusal calls the option this, if its name would not do.
    fixed: ClassVar[bool] = True  # Discord shows a short fixed list as a menu, and completes any other.

    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_choice(word, self.noun or _NOUNS.get(name, name), self.choices)

    def offers(self, scope: Scope) -> Iterable[str]:
        return self.choices


class OpenChoice(Choice):
    """A choice that Discord completes, so that a player can type something else."""

    fixed = False


@dataclass(frozen=True)
class MarkerName(Choice):
    choices: tuple[str, ...] = TYPED_MARKERS

    def read(self, word: str, name: str, scope: Scope) -> Marker:
        return read_marker(word)


class Nation(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_nation(word)

    def offers(self, scope: Scope) -> Iterable[str]:
        return NATIONS


class Date(Text):
    def read(self, word: str, name: str, scope: Scope) -> Month:
        return read_month(word)

    def write(self, value: Any, game: Game) -> str:
        return month_name(value)


class NewId(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        id = word.lower()
        if not ID.fullmatch(id) or len(id) > MAX_ID or id == "none":
            raise Refused(f"An id is up to {MAX_ID} letters, digits, - or _, and not “none”; {quoted(word)} won't do.")
        if scope.game.called(id):
            raise Refused(f"There is already a counter called {id}. Choose another id, or leave it out.")
        return id


@dataclass(frozen=True)
class HexName(Text):
    off: bool = False  # The hex may be off board.

    def read(self, word: str, name: str, scope: Scope) -> Any:
        hex = scope.game.map.read(word)
        if hex == OFF and not self.off:
            raise Refused(f"{name} must be a hex on the map.")
        return hex

    def offers(self, scope: Scope) -> Iterable[str]:
        game = scope.game
        in_use = dict.fromkeys(
            [*game.stacks, *game.terrain, *(Location.named(each).hex for each in sorted(game.blazes)), OFF]
        )
        return [hex for hex in in_use if hex != OFF or self.off]


class Path(HexName):
    def read(self, word: str, name: str, scope: Scope) -> tuple[Hex, ...]:
        return tuple(scope.game.map.read(each) for each in _steps_in(word))


def _steps_in(path: str) -> list[str]:
    words = path.replace(",", " ").split()
    if not 0 < len(words) <= MAX_PATH:
        raise Refused(f"A path has from 1 to {MAX_PATH} hexes, like K5,K6,L6.")
    return words


def read_location(game: Game, word: str) -> Location:
    """The Location that a player typed: `K5` for the ground floor, or `K5h1` for the one above (B23.42)."""
    if refusal := left_out_in(word):
        raise Refused(refusal)
    typed = Location.named(word)
    if typed.pillbox and game.stack(inside := Location(game.map.read(typed.hex), pillbox=True)):
        return inside
    hex = game.map.read(word if "-" in word else typed.hex)
    if not typed.floor:
        return Location(hex)
    if not game.battle:
        instead = f"Use the ground floor, {hex}, and correct a shot with {code('ruling')}."
        raise Refused(not_built("upper floors on an own board", instead, "B23.42"))
    if game.ground.plot(game.map.point(hex)).really == MARKETPLACE:
        raise Refused(not_built("a marketplace's upper floor", "Use a floor of the next hex instead.", "B23.731"))
    floors = game.ground.upper_floors(game.map.point(hex))
    if typed.floor > floors:
        has = f"only {plural(floors, 'upper floor')}" if floors else "no upper floor"
        raise Refused(impossible(f"{hex} has {has}, so there is no {Location(hex, typed.floor)}.", "B23.42"))
    return Location(hex, typed.floor)


class LocationName(HexName):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        location = read_location(scope.game, word)
        if location.hex == OFF and not self.off:
            raise Refused(f"{name} must be a hex on the map.")
        return location

    def offers(self, scope: Scope) -> Iterable[str]:
        upstairs = (str(each.location) for each in scope.game.counters.values() if each.floor)
        return [*super().offers(scope), *dict.fromkeys(upstairs)]


class LocationPath(LocationName):
    """A path, as the name of each Location on it. A hex's name is that of its ground floor.

    A fortification's id is kept as its hex and its type, like `K5-foxhole`.
    """

    def read(self, word: str, name: str, scope: Scope) -> tuple[str, ...]:
        game = scope.game
        return tuple(_shelter_called(game, each) or str(read_location(game, each)) for each in _steps_in(word))

    def write(self, value: Any, game: Game) -> str:
        forts = {waypoint_of(each): each for each in game.every(Fortification)} if "-" in "".join(value) else {}
        return ",".join(game.label(forts[name]) if name in forts else name for name in value)

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*super().offers(scope), *map(scope.game.label, scope.game.every(Fortification))]


def waypoint_of(fort: Fortification) -> str:
    return f"{fort.hex}-{fort.type}"


def _shelter_called(game: Game, word: str) -> str | None:
    if not any(isinstance(each, Fortification) for each in game.called(word)):
        return None
    fort = game.find(word)
    return waypoint_of(fort) if isinstance(fort, Fortification) else None


@dataclass(frozen=True)
class Piece(Text):
    """A counter on the table, of the kinds that its field is annotated with."""

    _: KW_ONLY
    own: bool = False  # The command gives the counter an order, so the player must hold its side.
    rule: str = ""  # This rule is cited for a counter of the wrong kind.
    kinds: tuple[type[Counter], ...] = ()

    def for_type(self, annotation: Any) -> Self:
        named = tuple(_counter_classes(annotation))
        kinds = (kind for kind in get_args(AnyCounter) if kind is not Dummy)  # Infantry covers a dummy.
        return replace(self, kinds=tuple(kind for kind in kinds if issubclass(kind, named)))

    def read(self, word: str, name: str, scope: Scope) -> Any:
        counter = scope.game.find(word)
        if not isinstance(counter, self.kinds):
            wanted = series((kind.noun for kind in self.kinds), "or")
            raise Refused(impossible(f"{counter} is {counter.noun}, and this takes {wanted}.", *self.rule.split()))
        return counter

    def offers(self, scope: Scope) -> Iterable[str]:
        sides = sides_of(scope.seats)
        fit = [counter for counter in scope.game.counters.values() if isinstance(counter, self.kinds)]
        fit = [counter for counter in fit if not isinstance(counter, Placeholder)]  # A "?" goes by its Location.
        return map(scope.game.label, sorted(fit, key=lambda counter: self.own and counter.side not in sides))


def _counter_classes(annotation: Any) -> Iterable[type[Counter]]:
    if parts := get_args(annotation):
        return [kind for part in parts for kind in _counter_classes(part)]
    return [annotation] if isinstance(annotation, type) and issubclass(annotation, Counter) else []


class CounterOrHex(Piece):
    def read(self, word: str, name: str, scope: Scope) -> Any:
        if scope.game.called(word):
            found = scope.game.find(word)
            return self._place(str(found.location), scope.game) if isinstance(found, Placeholder) else found
        try:
            return self._place(word, scope.game)
        except Refused as refused:
            # Players write ids in lower case, and most write hexes in capitals.
            if word == word.lower() and not any(each.rules for each in refused.refusals):
                scope.game.find(word)
            raise

    def write(self, value: Any, game: Game) -> str:
        return str(value.location) if isinstance(value, Placeholder) else super().write(value, game)

    def offers(self, scope: Scope) -> Iterable[str]:
        return [*super().offers(scope), *HexName("").offers(scope)]

    def _place(self, word: str, game: Game) -> Hex | Location:
        return game.map.read(word)


class CounterOrLocation(CounterOrHex):
    def offers(self, scope: Scope) -> Iterable[str]:
        return [*Piece.offers(self, scope), *LocationName("").offers(scope)]

    def _place(self, word: str, game: Game) -> Location:
        return read_location(game, word)


_RANGE = re.compile(r"(?P<stem>.*?)(?P<first>[0-9]{1,4})-(?P=stem)?(?P<last>[0-9]{1,4})")


class Pieces(Piece):
    def read(self, word: str, name: str, scope: Scope) -> tuple[Counter, ...]:
        found = [Piece.read(self, each, name, scope) for each in word.replace(",", " ").split() or [word]]
        return tuple({counter.serial: counter for counter in found}.values())

    def spelled_out(self, word: str, scope: Scope, meant: Callable[[list[Counter]], Sequence[Counter]]) -> str:
        """The list with names for each range like `sq7-sq9`, and for each hex. A counter's own name comes first."""
        names = []
        for each in word.replace(",", " ").split():
            found = [] if scope.game.called(each) else self._in_range(each, scope) or self._in_hex(each, scope, meant)
            names += [scope.game.label(counter) for counter in found] or [each]
        return ",".join(names) or word

    def _in_range(self, word: str, scope: Scope) -> Sequence[Counter]:
        """The counters in a range of names that are still there."""
        if not (ends := _RANGE.fullmatch(word.lower())):
            return []
        names = (f"{ends['stem']}{number}" for number in range(int(ends["first"]), int(ends["last"]) + 1))
        return [each for name in names for each in scope.game.called(name) if isinstance(each, self.kinds)]

    def _in_hex(
        self, word: str, scope: Scope, meant: Callable[[list[Counter]], Sequence[Counter]]
    ) -> Sequence[Counter]:
        try:
            location = read_location(scope.game, word)
        except Refused:
            return []
        sides = sides_of(scope.seats) if self.own else SIDES
        if there := [
            each for each in scope.game.stack(location) if isinstance(each, self.kinds) and each.side in sides
        ]:
            return meant(list(there))
        if word == word.lower():  # Players write names in lower case, so this may be a misspelt one.
            return []
        raise Refused(f"{location} has no counter{' of yours' if self.own else ''} that this could mean.")


@dataclass(frozen=True)
class TypeName(Text):
    """The name of a type. The command itself looks it up, because it may know the nation that tells two types apart."""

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


_NOUNS = {"for": "kind of roll", "to": "phase", "first": "side", "force": "wind force"}


Drm = Annotated[int, Integer("Your own modifiers, in total", -99, 99)]
