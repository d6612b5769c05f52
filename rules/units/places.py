"""A place that an order or a rule may name: a counter, a Location, a corner, or a hex, meaning its ground floor."""

from rules.board.corner import Corner
from rules.board.layout import Hex
from rules.board.location import Location
from rules.units.counters import Counter

Locatable = Counter | Location | Corner | Hex


def location_of(place: Locatable) -> Location:
    if isinstance(place, Location):
        return place
    return place.location if isinstance(place, Counter) else Location(hex_of(place))


def floor_of(counter: Counter) -> Location:
    """The counter's hex and floor, as a player writes them. It is the same inside a pillbox as outside."""
    return Location(counter.hex, counter.floor)


def hex_of(place: Locatable) -> Hex:
    return place if isinstance(place, str) else place.hex
