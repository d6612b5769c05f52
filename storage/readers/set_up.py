"""The commands by which a scenario's file sets its table out, and the tables of keys that they are read from."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rules.core.refusal import Refused, unknown
from rules.core.text import fold, series, tidy
from rules.engine.command import COMMANDS
from rules.engine.decisions import FigureWanted
from rules.engine.language import Call
from rules.engine.play import Play
from rules.scenario.areas import AreaTable, Words, Written
from rules.scenario.director import judged
from rules.setup.defining import Define
from rules.turn.referee import carry_out
from rules.units.catalogue import Catalogue
from rules.units.vehicle_type import MissingFigure, VehicleType
from storage.readers.script import at_place

SetUpStep = tuple[str, Call]  # A command goes with its place in the file.
S = TypeVar("S", bound=Struct)


def step(where: str, verb: str, values: dict[str, Any]) -> SetUpStep:
    command = COMMANDS[verb]
    names, words = {fold(name): name for name in command.options()}, {}
    with at_place(where):
        for key, value in values.items():
            if fold(key) not in names:
                raise unknown("key", key, names.values())
            words[names[fold(key)]] = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        return where, Call.of(command, words)


def run(play: Play, steps: Iterable[SetUpStep]) -> None:
    for where, call in steps:
        with at_place(where), play.quietly():
            action, refusals = judged(play, call)
            if not action or refusals:
                raise Refused(*refusals)
            carry_out(play, action)
            if isinstance(waiting := play.game.interrupted, FigureWanted):
                raise MissingFigure(waiting.type, *waiting.figures)


def not_redefined(library: Catalogue, steps: Iterable[SetUpStep]) -> Catalogue:
    """The built-in types, less those that the steps describe anew."""
    definitions = [call.words for _, call in steps if call.command is Define]
    return [type for type in library if not any(_redefines(words, type) for words in definitions)]


def _redefines(words: Mapping[str, str], type: VehicleType) -> bool:
    """Whether a definition takes one of a type's names, and does more than give figures that the type lacks."""
    names = map(fold, (words["name"], *words.get("aka", "").split("|")))
    replaces = "like" in words or not type.known.given.keys().isdisjoint(words)
    return replaces and any(name in type.folded_names for name in names)


def table_of(value: Any, kind: type[S]) -> S:
    """A TOML table as that struct. A key may have - for _, and one that is unknown gets the nearest."""
    fields = msgspec.structs.fields(kind)
    names = {fold(field.encode_name): field.encode_name for field in fields}
    if not isinstance(value, dict):
        raise Refused(f"That must be a table, with keys such as {series(list(names.values())[:3])}.")
    for key in (each for each in value if fold(each) not in names):
        raise unknown("key", key, names.values())
    value = {names[fold(key)]: each for key, each in value.items()}
    if missing := [field.encode_name for field in fields if field.required and field.encode_name not in value]:
        raise Refused(f"It needs {series(missing)}.")
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"That cannot be read: {tidy(str(error))[:200].replace('$.', '')}.") from None


def area_from(value: Any) -> Written:
    if isinstance(value, dict):
        return table_of(value, AreaTable)
    try:
        words: Words = msgspec.convert(value, Words)
    except msgspec.ValidationError:
        raise Refused('An area is a text like "K5 C0-F6", or a table like { board = 2, level = 3 }.') from None
    return words
