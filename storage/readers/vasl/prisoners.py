"""The prisoners in a saved game (A20.5). VASL's counters give their size, but neither their side nor their Guard."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.board.layout import Hex
from storage.readers.vasl.counters import VaslCounter

_TYPES = {"Prisoner SQ": "squad", "Prisoner HS": "half-squad"}
MOST_BESIDE = 30  # A prisoner's Guard is sought among this many counters on either side of it in its stack.


class SavedPrisoner(NamedTuple):
    type: str
    hex: Hex
    floor: int
    key: str
    beside: tuple[str, ...]  # These are the keys of the units in its stack: those under it, and the nearest, first.


def is_a_prisoner(counter: VaslCounter) -> bool:
    return counter.in_view_as in _TYPES


def prisoners_among(counters: Sequence[tuple[VaslCounter, Hex]]) -> Iterator[SavedPrisoner]:
    stacks: dict[tuple[str, Hex], list[VaslCounter]] = defaultdict(list)
    for counter, hex in counters:
        stacks[counter.stack, hex].append(counter)
    for (_, hex), stack in stacks.items():
        for at, counter in enumerate(stack):
            if is_a_prisoner(counter):
                near = (*reversed(stack[max(at - MOST_BESIDE, 0) : at]), *stack[at + 1 : at + 1 + MOST_BESIDE])
                beside = tuple(each.key_in(hex) for each in near if each.unit)
                yield SavedPrisoner(_TYPES[counter.title], hex, counter.floor, counter.key_in(hex), beside)
