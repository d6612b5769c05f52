"""The dummies in a saved game (A12.11)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2s
from typing import NamedTuple

from rules.board.layout import Hex
from rules.core.sides import Side, side_of
from storage.readers.vasl.counters import VaslCounter


class SavedDummy(NamedTuple):
    side: Side
    hex: Hex
    key: str  # The key is the same in every save that has this counter in this hex.


def dummies_among(counters: Iterable[tuple[VaslCounter, Hex]]) -> Iterator[SavedDummy]:
    """Each "?" of a known nation but the topmost in its stack, which only covers the rest. A lone one is a dummy."""
    stacks: dict[str, list[tuple[VaslCounter, Hex]]] = defaultdict(list)
    for counter, hex in counters:
        stacks[counter.stack].append((counter, hex))
    for stack in stacks.values():
        marks = [(counter, hex) for counter, hex in stack if counter.face.name.startswith("?")]
        covers = marks[1:] or any(counter.unit and counter.concealed for counter, _ in stack)
        for counter, hex in marks[:-1] if covers else marks:
            if counter.maker:
                key = blake2s(f"{counter.id} ? {hex}".encode(), digest_size=8).hexdigest()
                yield SavedDummy(side_of(counter.maker), hex, key)
