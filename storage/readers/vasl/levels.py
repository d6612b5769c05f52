"""Level counters, each of which puts whatever is stacked on it on its floor (B23.421)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from storage.readers.vasl.counters import VaslCounter

_LEVEL = re.compile(r"(?:Building|Steeple|Fort Bldg|Strongpoint) (?:Ground Level|Level ([1-3]))")


def only_shows_a_level(counter: VaslCounter) -> bool:
    return counter.face.name == "Building" and _level_shown(counter) is not None


def _level_shown(counter: VaslCounter) -> int | None:
    found = _LEVEL.fullmatch(counter.title)
    return int(found[1] or 0) if found else None


def with_floors(counters: Iterable[VaslCounter]) -> Iterator[VaslCounter]:
    """The counters with their floors. Each floor becomes a stack of its own, so that no marker reaches another.

    A hidden Level counter lifts only hidden counters, for the floor of one in view would tell of it.
    """
    floors: dict[tuple[str, bool], int] = {}  # The key is a stack, and whether the floor is for its hidden counters.
    for counter in counters:
        if (level := _level_shown(counter)) is not None:
            floors[counter.stack, True] = floors[counter.stack, counter.hidden] = level
        floor = floors.get((counter.stack, counter.hidden), 0)
        yield replace(counter, floor=floor, stack=f"{counter.stack}h{floor}") if floor else counter
