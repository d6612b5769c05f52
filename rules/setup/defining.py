"""A game's own types of vehicle, Gun and Infantry."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Self

from msgspec.structs import replace

from rules.core.lines import Line
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import bold, code, fold, series
from rules.engine.command import Action, Option
from rules.engine.decisions import FigureWanted
from rules.engine.events import Reviewed
from rules.engine.game import Game
from rules.engine.limits import MAX_COUNTERS
from rules.engine.options import Scope, Text, TypeName
from rules.engine.play import Play
from rules.engine.steps import Resume
from rules.engine.views import view
from rules.setup.strengths import all_hidden, define_strength, strength_refusals
from rules.units.catalogue import Catalogue, find_type, guns_labelled, types_called
from rules.units.columns import COLUMNS, read_figures, read_type_name, with_blanks, write_figures
from rules.units.counters import Armed
from rules.units.figures import FIGURE_HELP, UNLIMITED, Figures
from rules.units.personnel import PERSONNEL_CALLED
from rules.units.printed import PRINTED_HELP, Printed, is_strength, read_printed, write_printed
from rules.units.vehicle_type import VehicleType


def add_types(play: Play, types: Iterable[VehicleType]) -> None:
    play.set(types=play.game.types | {type.name: type for type in types})
    if len(play.game.types) > MAX_COUNTERS:
        raise Refused(f"A game holds at most {MAX_COUNTERS:,} types of its own.")


def completed(known: Figures, listed: Figures) -> Figures:
    """The known figures, with a listing's in their gaps. A Depletion Number that was to be asked for is a gap too."""
    figures = known.filled_from(listed)
    if known.no_he is None and known.ammo is not None:  # A listing's `no_he` holds only with its dates for HE.
        unlimited = (each for each in listed.ammo or () if each.depletion == UNLIMITED and each not in known.ammo)
        figures = replace(figures, ammo=(*known.ammo, *unlimited))
    if not known.ammo or not listed.ammo:
        return figures
    numbered = {each for each in known.ammo if each.depletion is not None}
    asked_for = {each.type for each in known.ammo if each.depletion is None}
    if asked_for and numbered <= set(listed.ammo) and asked_for <= {each.type for each in listed.ammo}:
        return replace(figures, ammo=tuple(each for each in listed.ammo if each in numbered or each.type in asked_for))
    return figures


def give_listed_figures(play: Play, types: Catalogue) -> None:
    """Gives counters of these types the figures that they lack, as when a save came in before its listing did."""
    listed, catalogue = {type.name: type.known for type in types}, play.scope.catalogue
    for counter in play.game.every(Armed):
        own = counter.figures
        # A counter that has figures must not take those of a namesake of its type.
        found = types_called(own.name, types if own.unlisted else catalogue, own.known.nation or counter.nation)
        if not found and own.towed and own.unlisted:
            guns = [type for type in guns_labelled(own.name, types) if type.known.nation == counter.nation]
            found = guns if len(guns) == 1 else []
        if found and found[0].name in listed:
            figures = completed(own.known, listed[found[0].name])
            if figures != own.known:
                play.emit(Reviewed(play.change(counter, figures=VehicleType(own.name, figures))))


class Define(Action, verb="define", rolls=True):
    """Make a type of vehicle, Gun or Infantry for this game, or give a figure that a type lacks.

    It never replaces a type or a figure. If a rule needs a figure that nobody gave, I ask for it then. In Discord
    the figures all go in one option, as in `figures:weight:47 mp:8`. Infantry that my chart lacks goes by its strength
    and nation, as in `define 3-4-7 nation:italian half_squad:1-3-7`, and its figures may be corrected later.
    Rolls: those of an action that was waiting.
    """

    name: Annotated[str, Text("The type's name", discreet=True)]
    like: Annotated[str | None, TypeName("A type to copy the other figures from")] = None
    figures: Annotated[Figures, Text("")] = Figures()
    printed: Annotated[Printed, Text("")] = Printed()

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        """The command's options, with one for each figure."""
        named = {name: option for name, option in super().options().items() if name in ("name", "like")}
        helps = {name: FIGURE_HELP[name] for name in COLUMNS} | PRINTED_HELP
        return named | {name: Option(name, name, Text(help, packed=True), False) for name, help in helps.items()}

    @classmethod
    def read(cls, words: Mapping[str, str], scope: Scope) -> Self:
        figures = read_figures({name: word for name, word in words.items() if name in COLUMNS})
        return cls(words["name"], words.get("like"), figures, read_printed(words))

    def words(self, game: Game) -> dict[str, str]:
        named = {"name": self.name} | ({"like": self.like} if self.like else {})
        return named | write_figures(self.figures) | write_printed(self.printed)

    def refusals(self, scope: Scope) -> Iterator[Refusal]:
        old = self._existing(scope)
        if not old and is_strength(self.name):
            yield from strength_refusals(scope.game, self.name, self.figures, self.printed)
            if self.like:
                yield impossible(f"like is for vehicles and Guns, and a {self.name} is Infantry.")
        elif self.printed.given:
            figures = series(self.printed.given)
            yield impossible(f"Only Infantry has {figures}, and it goes by its strength, like {code('define 3-4-7')}.")
        elif not old:
            for name in self._new(scope).names:
                if fold(name) in PERSONNEL_CALLED or types_called(name, scope.catalogue) or name in scope.game.types:
                    yield impossible(f"The name {name} is taken.")
        elif not self._offered(scope).given.keys() - old.known.given.keys() or self._replaces(old):
            lacks = old.lacks(*COLUMNS)
            offer = f"It lacks only {series(lacks)}." if lacks else f"Use another name, with {code('like:')}."
            yield impossible(f"The {old.name} exists, and its figures are never replaced. {offer}")

    def resolve(self, play: Play) -> None:
        scope = Scope(view(play.game, play.seats), play.seats, play.library)
        if old := self._existing(scope):
            self._fill_in(play, scope, old)
        elif is_strength(self.name) and self.figures.nation:
            add_types(play, define_strength(play, scope.game, self.figures.nation, self.name, self.printed))
        else:
            add_types(play, [new := self._new(scope)])
            _give_figures(play, _counters_of(play.game, new.name), new.known)
            play.announce(f"The {bold(new.name)} joins this game's catalogue.")
        play.then(Resume())

    def is_secret(self, scope: Scope) -> bool:
        """Whether the type's name would tell of a hidden counter."""
        waiting = scope.game.interrupted
        if isinstance(waiting, FigureWanted) and not waiting.audience.public and fold(waiting.type) == fold(self.name):
            return waiting.audience.includes(scope.seats)
        seen = _counters_of(scope.game, self.name)
        return all(each.hidden for each in seen) if seen else all_hidden(scope.game, self.figures.nation, self.name)

    def _fill_in(self, play: Play, scope: Scope, old: VehicleType) -> None:
        figures = self._offered(scope)
        text = f"The {bold(old.name)} now has its {series(old.lacks(*figures.given))}."
        if self.is_secret(scope):
            seen, waiting = _counters_of(scope.game, old.name), play.game.interrupted
            _give_figures(play, seen, figures)
            if all(each.hidden for each in seen) or not waiting:
                play.say(seen, text)
            else:
                play.tell(Line(text, audience=waiting.audience))
            return
        if listed := types_called(old.name, scope.catalogue):
            add_types(play, [VehicleType(old.name, listed[0].known.filled_from(figures))])
        _give_figures(play, _counters_of(play.game, old.name), figures)
        play.announce(text)

    def _existing(self, scope: Scope) -> VehicleType | None:
        """The type, with only those figures that all its counters have. A saved game can bring in unlisted ones."""
        on_table = [counter.figures for counter in _counters_of(scope.game, self.name)]
        types = types_called(self.name, scope.catalogue)[:1] or on_table[:1]
        if not types:
            return None
        unknown = {name: None for type in on_table for name in type.lacks(*COLUMNS)}
        return types[0].updated(**unknown)

    def _replaces(self, old: VehicleType) -> bool:
        return bool(old.known.given.keys() & self.figures.given.keys())

    def _offered(self, scope: Scope) -> Figures:
        if not self.like:
            return self.figures
        model = replace(find_type(self.like, scope.catalogue).known, aka=())
        if self.figures.restricted not in (None, model.restricted):  # Its turret would contradict that.
            model = replace(model, turret=None)
        return self.figures.filled_from(model)

    def _new(self, scope: Scope) -> VehicleType:
        figures = self._offered(scope)
        return VehicleType(read_type_name(self.name), figures if self.like else with_blanks(figures))


def _counters_of(game: Game, type_name: str) -> list[Armed]:
    folded = fold(type_name)
    return [counter for counter in game.every(Armed) if fold(counter.type) == folded]


def _give_figures(play: Play, counters: list[Armed], figures: Figures) -> None:
    for counter in counters:
        type = play[counter].figures
        play.emit(Reviewed(play.change(counter, figures=VehicleType(type.name, type.known.filled_from(figures)))))
