"""Who is seen at a corner of its hex (A6.12) or at the Crest of its gully (B20.9), and not at the centre."""

from collections.abc import Iterable

from rules.board.bypass import next_round
from rules.board.corner import Corner, Skirting
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.engine.game import Game
from rules.engine.placeholders import faces_clockwise
from rules.units.counters import Counter, Infantry, Placeholder, VehicleOrWreck, holder_of
from rules.units.markers import Marker
from rules.units.places import Locatable, location_of


def corner_of(game: Game, place: Locatable | None) -> Corner | None:
    """The corner that a unit is at, on its way round a rowhouse wall. Broken or pinned, it is back inside (B23.71)."""
    if not isinstance(place, Infantry):
        return place if isinstance(place, Corner) else None
    did = place.activity
    if did.corner and did.moving and game.phase == "MPh" and not place.has(Marker.BROKEN, Marker.PINNED):
        return did.corner if did.corner.hex == place.hex and not did.move_over else None
    return None


def _bearer(game: Game, place: Locatable | None) -> Counter | None:
    """The counter itself, or whatever carries it."""
    if not isinstance(place, Counter):
        return None
    return game.holder_or_self(game.holder_or_self(place)) if holder_of(place) else place


def skirting_of(game: Game, place: Locatable | None) -> Skirting | None:
    """The way that Infantry in Bypass has come. Broken or pinned, it stays there until its MPh ends (A4.32, A4.33)."""
    unit = _bearer(game, place) if game.phase == "MPh" else None
    way = unit.activity.bypass if isinstance(unit, Infantry) else None
    return way if unit and way and way.hex == unit.hex else None


def in_bypass(game: Game, place: Locatable | None) -> bool:
    """Whether the counter is in Bypass, or is carried by one that is."""
    unit = _bearer(game, place)
    return bool((isinstance(unit, VehicleOrWreck | Placeholder) and unit.bypass) or skirting_of(game, unit))


def corners_of(game: Game, place: Locatable | None) -> list[Corner]:
    """The corners at which a counter may be seen: each that Infantry has Bypassed (A4.34), or a vehicle's CAFP."""
    if corner := corner_of(game, place):
        return [corner]
    if not (game.battle and in_bypass(game, place)):
        return []
    if way := skirting_of(game, place):
        ends = [(way.sides[0], not way.clockwise), *((side, way.clockwise) for side in way.sides)]
        return [corner for side, clockwise in ends if (corner := _end_of_side(game, way.hex, side, clockwise))]
    vehicle = _bearer(game, place)
    corner = _focal_point(game, vehicle) if isinstance(vehicle, VehicleOrWreck | Placeholder) else None
    return [corner] if corner else []


def _focal_point(game: Game, vehicle: VehicleOrWreck | Placeholder) -> Corner | None:
    """The end of its hexside that a vehicle or wreck in Bypass faces (D2.32, D2.37)."""
    if not (vehicle.bypass and game.map.adjacent(vehicle.hex, vehicle.bypass)):
        return None
    return _end_of_side(game, vehicle.hex, vehicle.bypass, faces_clockwise(game, vehicle))


def _end_of_side(game: Game, hex: Hex, across: Hex, clockwise: bool) -> Corner | None:
    third = game.map.name(next_round(game.map.point(hex), game.map.point(across), clockwise))
    return Corner(hex, across, third) if third else None


def ways_out_of(game: Game, way: Skirting) -> tuple[Hex, Hex]:
    """The two other hexes at the corner that Infantry in Bypass has come to. The second lies straight ahead."""
    corner = _end_of_side(game, way.hex, way.sides[-1], way.clockwise)
    return way.sides[-1], corner.third if corner else OFF


def crest_of(game: Game, place: Locatable | None) -> Hex | None:
    """The hex that a unit in Crest status faces. Its weapons are there with it."""
    unit = _bearer(game, place)
    if not (unit and unit.crest and game.terrain_at(unit.hex).depression):
        return None
    return unit.crest if game.map.adjacent(unit.hex, unit.crest) else None


def levels_up(game: Game, place: Locatable) -> int:
    """How far a place is above the ground of its hex: its floor, or one level at a Crest (B20.91)."""
    unit = _bearer(game, place)
    if not unit:
        return location_of(place).floor
    return 1 if unit.crest and crest_of(game, unit) else unit.floor


def standpoints(game: Game, location: Location, units: Iterable[Counter]) -> list[Locatable]:
    """The ends of the lines of sight to those of the units that are in a Location. With none, it is the centre."""
    there = [each for each in units if each.hex == location.hex and each.location == location]
    apart: list[Locatable] = [each for each in there if is_off_centre(game, each)]
    return apart if apart and len(apart) == len(there) else [location, *apart]


def is_off_centre(game: Game, place: Locatable | None) -> bool:
    """Whether lines of sight to the counter differ from those to its Location."""
    unit = _bearer(game, place)
    if not isinstance(unit, Infantry):
        return isinstance(unit, VehicleOrWreck) and bool(unit.bypass)
    if isinstance(unit, Placeholder) and unit.bypass:
        return True
    did = unit.activity
    return bool(unit.crest or (did.corner and corner_of(game, unit)) or (did.bypass and skirting_of(game, unit)))
