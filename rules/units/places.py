"""A place that an order or a rule may name: a counter, a Location, or a hex, which stands for its ground floor."""

from rules.board.layout import Hex
from rules.board.location import Location
from rules.units.counters import Counter

Locatable = Counter | Location | Hex


def location_of(place: Locatable) -> Location:
    if isinstance(place, Location):
        return place
    return Location(place) if isinstance(place, str) else place.location


def hex_of(place: Locatable) -> Hex:
    return place if isinstance(place, str) else place.hex
