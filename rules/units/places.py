"""Where a counter is, and the places that an order or a rule may name."""

from typing import Any

from rules.board.corner import Corner
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.units.counters import Counter, Fortification, Infantry, Placeholder, VehicleOrWreck
from rules.units.serial import Serial

Locatable = Counter | Location | Corner | Hex  # A hex stands for its ground floor.


def location_of(place: Locatable) -> Location:
    if isinstance(place, Location):
        return place
    return place.location if isinstance(place, Counter) else Location(hex_of(place))


def floor_of(counter: Counter) -> Location:
    """The counter's hex and floor, as a player writes them. It is the same inside a pillbox as outside."""
    return Location(counter.hex, counter.floor)


def hex_of(place: Locatable) -> Hex:
    return place if isinstance(place, str) else place.hex


def footing(location: Location, inside: Serial | None = None) -> dict[str, Any]:
    """The fields of a counter that is in a Location, and perhaps in an entrenchment or beneath wire there."""
    return {
        "hex": location.hex,
        "floor": location.floor,
        "in_pillbox": location.pillbox,
        "inside": inside,
        "crest": None,
    }


def whereabouts(counter: Counter) -> str:
    if counter.hex == OFF:
        return "off board"
    if counter.in_pillbox:
        return f"in {counter.hex}" if isinstance(counter, Fortification) else f"in the pillbox in {counter.hex}"
    return ", ".join(filter(None, [f"in {counter.location}", part_of_the_hex(counter)]))


def from_to(origin: str, end: str) -> str:
    """The two ends of a move in words. Either may be off board."""
    if end == OFF:
        return f"off the map from {origin}"
    return f"onto the map, to {end}" if origin == OFF else f"from {origin} to {end}"


def bypass_side(counter: Counter) -> Hex | None:
    """The hex across the hexside that a counter in Bypass is on."""
    if isinstance(counter, Placeholder) and counter.bypass:
        return counter.bypass
    if isinstance(counter, Infantry):
        way = counter.activity.bypass
        return way.sides[-1] if way and way.hex == counter.hex else None
    return counter.bypass if isinstance(counter, VehicleOrWreck) else None


def part_of_the_hex(counter: Counter) -> str:
    """The words for a counter's Bypass or Crest status, if it has either."""
    if across := bypass_side(counter):
        return f"in Bypass beside {across}"
    return f"at the Crest, facing {counter.crest}" if counter.crest else ""
