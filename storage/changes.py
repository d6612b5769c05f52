"""The difference between two positions. Loading applies these, and consults no rule or catalogue."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.game import Game


class Change(NamedTuple):
    """None stands for "not there"; every optional field of a position defaults to it."""

    path: tuple[str, ...]
    before: Any
    after: Any


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if isinstance(before, Struct) and isinstance(after, Struct):
        for name in before.__struct_fields__:
            if (old := getattr(before, name)) is not (new := getattr(after, name)):
                yield from differences(old, new, (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key)) is not (new := after.get(key)):
                yield from differences(old, new, (*path, key))
    elif before != after:
        yield Change(path, msgspec.to_builtins(before), msgspec.to_builtins(after))


def applied(position: dict[str, Any], changes: Iterable[Change]) -> Game:
    """The position that plain JSON data comes to after these changes, which are made to it in place."""
    for (*parents, key), _, value in changes:
        node = position
        for parent in parents:
            node = node.setdefault(parent, {})
        if value is None:
            node.pop(key, None)
        else:
            node[key] = value
    return in_order(msgspec.convert(position, Game))


def reverted(game: Game, changes: Iterable[Change]) -> Game:
    return applied(msgspec.to_builtins(game), (Change(path, after, before) for path, before, after in changes))


def in_order(game: Game) -> Game:
    return replace(game, counters=dict(sorted(game.counters.items(), key=lambda item: item[1].order)))
