"""The one shortest-path search, for drives, marches, routs and the computer's maps."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeVar

AnyWay = TypeVar("AnyWay")


def cheapest_ways(
    starts: Iterable[AnyWay],
    onward: Callable[[AnyWay], Iterable[AnyWay]],
    *,
    cost: Callable[[AnyWay], Any],
    end: Callable[[AnyWay], Hashable],
    improves: Callable[[AnyWay, AnyWay], bool] | None = None,
) -> Iterator[AnyWay]:
    """Yields the cheapest way to each end that can be reached, the cheapest first, beginning with `starts`.

    `onward` gives the ways that are one step longer, and is called only when more is asked for. `cost` is anything
    that sorts, and must not fall along a way; of equal ways the first found wins. To search by A*, add to the cost
    the least that the rest could take. A dearer way to an end is also kept if it `improves` on the last one kept.
    """
    order = count()
    frontier: list[tuple[Any, int, AnyWay]] = []
    kept: dict[Hashable, AnyWay] = {}

    def wanted(way: AnyWay) -> bool:
        place = end(way)
        return place not in kept or (improves is not None and improves(way, kept[place]))

    def queue(ways: Iterable[AnyWay]) -> None:
        for way in filter(wanted, ways):
            heappush(frontier, (cost(way), next(order), way))

    queue(starts)
    while frontier:
        way = heappop(frontier)[-1]
        if wanted(way):
            kept[end(way)] = way
            yield way
            queue(onward(way))
