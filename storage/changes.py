"""The difference between two positions. Loading applies these, and consults no rule or catalogue."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from rules.board.sheet import Sheet
from rules.engine.game import Game
from rules.units.counters import Armed
from rules.units.vehicle_type import VehicleType

FindSheet = Callable[[str], Sheet]  # The function takes a digest, and raises ValueError if there is no such board.


class Change(NamedTuple):
    """One difference between two positions.

    None stands for "not there"; every optional field of a position defaults to it.
    """

    path: tuple[str, ...]
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before)


def digest_of(sheet: Sheet) -> str:
    """The digest by which a stored position names a board, which it does not hold."""
    return sheet.digest


def to_data(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=digest_of, str_keys=True)


def sheet_hook(find: FindSheet) -> Callable[[type, Any], Sheet]:
    """What msgspec needs in order to read a position."""
    return lambda _, digest: find(str(digest))


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(before, Struct) and type(before) is type(after):
        for name, old, new in zip(before.__struct_fields__, astuple(before), astuple(after), strict=True):
            if old is not new:
                yield from differences(old, new, (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key)) is not (new := after.get(key)):
                yield from differences(old, new, (*path, str(key)))
    elif before != after:
        yield Change(path, to_data(before), to_data(after))


def apply_to_data(position: dict[str, Any], changes: Iterable[Change]) -> None:
    """Makes the changes to plain JSON data, in place."""
    for (*parents, key), _, value in changes:
        node = position
        for parent in parents:
            node = node.setdefault(parent, {})
        if value is None:
            node.pop(key, None)
        else:
            node[key] = value


def applied(game: Game, changes: list[Change], find: FindSheet) -> Game:
    """The position after these changes. Only the counters and types that they touch are taken apart."""
    touched = {change.path[:2] for change in changes}
    counters = {serial: each for serial, each in game.counters.items() if ("counters", str(serial)) in touched}
    types = {name: type for name, type in game.types.items() if ("types", name) in touched}
    data = to_data(replace(game, counters=counters, types=types))
    apply_to_data(data, changes)
    part = msgspec.convert(data, Game, dec_hook=sheet_hook(find), str_keys=True)
    other_counters = {serial: each for serial, each in game.counters.items() if serial not in counters}
    other_types = {name: type for name, type in game.types.items() if name not in types}
    return in_order(replace(part, counters=other_counters | part.counters, types=other_types | part.types))


def reverted(game: Game, changes: Iterable[Change], find: FindSheet) -> Game:
    return applied(game, [change.reversed() for change in changes], find)


def in_order(game: Game) -> Game:
    counters = dict(sorted(game.counters.items()))
    return replace(game, counters=counters, later=tuple(map(in_order, game.later)))


def sharing_types(game: Game) -> Game:
    """The position with one copy in memory of each type's figures. Each counter is stored with its own."""
    types: dict[VehicleType, VehicleType] = {}
    counters = {
        serial: replace(each, figures=types.setdefault(each.figures, each.figures)) if isinstance(each, Armed) else each
        for serial, each in game.counters.items()
    }
    return replace(game, counters=counters)
