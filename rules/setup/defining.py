"""A game's own vehicle types."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import bold, code, fold, series
from rules.engine.command import Action
from rules.engine.options import Scope, Text, TypeName
from rules.engine.play import Play
from rules.engine.views import view
from rules.units.catalogue import find_type, types_called
from rules.units.counters import MAX_COUNTERS, PERSONNEL_CALLED, Counter
from rules.units.figures import BLANKS, COLUMNS, VehicleType, read_figure


@dataclass(frozen=True)
class _Figure(Text):
    def read(self, word: str, name: str, scope: Scope) -> str:
        return read_figure(name, word)


def add_types(play: Play, types: Iterable[VehicleType]) -> None:
    play.set(types=play.game.types | {type.name: type for type in types})
    if len(play.game.types) > MAX_COUNTERS:
        raise Refused(f"A game holds at most {MAX_COUNTERS:,} types of its own.")


class _Named(Action):
    name: Annotated[str, Text("The new type's name")]
    like: Annotated[str | None, TypeName("A type to copy the other figures from")] = None


# One option for each of the catalogue's columns.
_WithFigures: Any = type(
    "_WithFigures",
    (_Named,),
    dict.fromkeys(COLUMNS)
    | {"__annotations__": {name: Annotated[str | None, _Figure(c.help, name=name)] for name, c in COLUMNS.items()}},
)


class Define(_WithFigures, verb="define"):  # type: ignore[misc,call-arg]
    """Make a vehicle type for this game, or give a figure that a type lacks.

    It never replaces a type or a figure. If a rule needs a figure that nobody gave, I ask for it then.
    """

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        if old := self._existing(scope):
            given = self._given()
            if self.like:
                self._like(scope)
            if not (given or self.like) or old.given.keys() >= COLUMNS.keys() or old.given.keys() & given.keys():
                lacks = [column for column in COLUMNS if column not in old.given]
                offer = f"It lacks only {series(lacks)}." if lacks else f"Use another name, with {code('like:')}."
                yield impossible(f"The {old.name} exists, and its figures are never replaced. {offer}")
        else:
            type = self._new(scope)
            for name in type.names:
                if fold(name) in PERSONNEL_CALLED or types_called(name, scope.catalogue):
                    yield impossible(f"The name {name} is taken.")

    def resolve(self, play: Play) -> None:
        scope = Scope(view(play.game, play.seats), play.seats, play.library)
        old = self._existing(scope)
        if not old:
            add_types(play, [type := self._new(scope)])
            play.say(f"The {bold(type.name)} joins this game's catalogue.")
            return
        figures = self._like(scope) | self._given()
        counters = self._counters(scope, old.name)
        for counter in counters:
            play.change(counter, figures=VehicleType(old.name, figures | counter.figures.given))
        if types_called(old.name, scope.catalogue):
            add_types(play, [VehicleType(old.name, figures | old.given)])
        elif all(counter.hidden for counter in counters):
            play.subjects = counters
        play.say(f"The {bold(old.name)} now has its {series(name for name in figures if name not in old.given)}.")

    def _existing(self, scope: Scope) -> VehicleType | None:
        """A saved game can bring in counters of a type that no catalogue has."""
        on_table = [counter.figures for counter in self._counters(scope, self.name)]
        return next(iter(types_called(self.name, scope.catalogue) or on_table), None)

    def _counters(self, scope: Scope, name: str) -> list[Counter]:
        return [c for c in scope.game.counters.values() if c.figures.name and fold(c.type) == fold(name)]

    def _given(self) -> dict[str, str]:
        return {name: figure for name in COLUMNS if (figure := getattr(self, name)) is not None}

    def _like(self, scope: Scope) -> dict[str, str]:
        return find_type(self.like, scope.catalogue).given | {"aka": ""} if self.like else {}

    def _new(self, scope: Scope) -> VehicleType:
        figures = (self._like(scope) or BLANKS) | self._given()
        return VehicleType.read(self.name, figures)
