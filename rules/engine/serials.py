"""Giving a position's counters new serials. Every field that is typed as a serial follows them."""

from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.engine.decisions import ShelvedStep
from rules.engine.game import Game
from rules.engine.steps import STEPS
from rules.units.serial import LastingSerial, Serial


def renumbered(game: Game, serials: Mapping[Serial, Serial]) -> Game:
    """The position with new serials.

    A mention of a counter that has no new serial is left out. A campaign's other battles keep their own serials.
    """
    this_battle: Game = _Renumbering(serials).struct(replace(game, later=(), campaign=None))
    return replace(this_battle, later=game.later, campaign=game.campaign)


class _Renumbering:
    def __init__(self, serials: Mapping[Serial, Serial]) -> None:
        self.serials = serials
        self.gone: dict[int, int] = {}

    def struct(self, old: Any) -> Any:
        if isinstance(old, ShelvedStep) and old.name in STEPS:
            step = self.struct(msgspec.json.decode(old.fields, type=STEPS[old.name]))
            return replace(old, fields=msgspec.json.encode(step).decode())
        return replace(
            old, **{name: self.value(getattr(old, name), hint) for name, hint in _hints(old.__class__).items()}
        )

    def value(self, old: Any, hint: Any) -> Any:
        if old is None or not _may_hold_serials(hint):
            return old
        if isinstance(old, Struct):
            return self.struct(old)
        if hint == LastingSerial or (hint == Serial and old not in self.serials):
            return self.serials.get(old) or self.gone.setdefault(old, -1 - len(self.gone))
        if hint == Serial:
            return self.serials[old]
        parts = get_args(hint)
        if get_origin(hint) in (Union, UnionType):
            return self.serials.get(old) if parts[0] == Serial else self.value(old, parts[0])
        if isinstance(old, dict):
            return {self.value(key, parts[0]): self.value(each, parts[1]) for key, each in old.items()}
        if isinstance(old, tuple) and parts[1:] == (...,):
            return tuple(self.value(each, parts[0]) for each in old if parts[0] != Serial or each in self.serials)
        return tuple(map(self.value, old, parts))


@cache
def _hints(struct: Any) -> dict[str, Any]:
    hints = get_type_hints(struct, include_extras=True)
    return {name: hints[name] for name in struct.__struct_fields__}


@cache
def _may_hold_serials(hint: Any) -> bool:
    is_a_struct = isinstance(hint, type) and issubclass(hint, Struct)
    return hint in (Serial, LastingSerial) or is_a_struct or any(map(_may_hold_serials, get_args(hint)))
