"""Level counters, each of which puts whatever is stacked on it on an upper floor (B23.421)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from storage.readers.vasl.counters import VaslCounter


def level_shown(counter: VaslCounter) -> int:
    """The floor that a Level counter shows. For any other counter it is 0."""
    if counter.vehicle or counter.unit or not counter.face.name.startswith("Level"):
        return 0
    words = (word for face in (*counter.layers, counter.face) for word in (face.name, face.image))
    numbers = (re.fullmatch(r"(?i)(?:l|level)? ?([1-3])", word.strip()) for word in words)
    return next((int(number[1]) for number in numbers if number), 0)


def with_floors(counters: Iterable[VaslCounter]) -> Iterator[VaslCounter]:
    """The counters with their floors. Each floor becomes a stack of its own, so that no marker reaches another."""
    floors: dict[str, int] = {}
    for counter in counters:
        if (level := level_shown(counter)) and not counter.hidden:
            floors[counter.stack] = level
        floor = floors.get(counter.stack, 0)
        yield replace(counter, floor=floor, stack=f"{counter.stack}h{floor}") if floor else counter
