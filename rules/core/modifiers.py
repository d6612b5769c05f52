"""The one shape for anything that is added to a roll or a cost."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple


class Cause(IntEnum):
    """What a modifier is, where another rule must know. No rule goes by a modifier's words or its citation."""

    OTHER = auto()
    TEM = auto()
    PLAYERS_OWN = auto()
    ARMOR_LEADER = auto()


class Modifier(NamedTuple):
    value: int
    why: str
    rule: str = ""  # Several rule numbers are parted by spaces.
    cause: Cause = Cause.OTHER

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(self.rule.split())

    def __str__(self) -> str:
        return f"{self.value:+} {self.why}"


def players_own(drm: int) -> list[Modifier]:
    """What a player added with `drm:`, if anything."""
    return [Modifier(drm, "of your own", cause=Cause.PLAYERS_OWN)] if drm else []


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def in_brackets(modifiers: Iterable[Modifier]) -> str:
    """The modifiers as an aside in a sentence, or nothing if there are none."""
    listed = ", ".join(map(str, modifiers))
    return f" ({listed})" if listed else ""
