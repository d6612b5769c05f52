"""A vehicle that is hull down behind the crest of a hill (D4.22)."""

from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Vehicle, VehicleOrWreck
from rules.units.markers import Marker
from rules.units.places import Locatable, location_of
from rules.units.records import HdCounter

MOST_HEXSIDES = 3


def below_the_crest(game: Game, vehicle: VehicleOrWreck) -> list[Hex]:
    """The hexes across whose hexsides the vehicle could be HD, those ahead of it first (D4.22, D4.222)."""
    if vehicle.hex == OFF:
        return []
    ground, map, here = game.ground, game.map, game.map.point(vehicle.hex)
    level, ahead = ground.level(here), [] if vehicle.vca is None else geometry.ahead(here, vehicle.vca)

    def is_a_crest(hex: Hex) -> bool:
        there = map.point(hex)
        in_reach = not vehicle.bypass or map.range(hex, vehicle.bypass) <= 1
        return in_reach and ground.level(there) == level - 1 and ground.hexside(here, there).border != "cliff"

    lower = filter(is_a_crest, map.around(vehicle.hex)) if level > 0 else ()
    return sorted(lower, key=lambda hex: sum(geometry.distance(map.point(hex), each) for each in ahead))


def is_contiguous(game: Game, hexes: list[Hex] | tuple[Hex, ...]) -> bool:
    """Whether each hex is next to one that comes before it."""
    return all(any(game.map.adjacent(hex, other) for other in hexes[:at]) for at, hex in enumerate(hexes) if at)


def best_crest(game: Game, vehicle: VehicleOrWreck) -> tuple[Hex, ...]:
    """Up to three contiguous hexes below the crest, from the one that is most nearly ahead."""
    chosen: list[Hex] = []
    for hex in below_the_crest(game, vehicle) * 2:
        if hex not in chosen and is_contiguous(game, [*chosen, hex]):
            chosen.append(hex)
    return tuple(chosen[:MOST_HEXSIDES])


def behind_its_crest(game: Game, vehicle: VehicleOrWreck, other: Locatable) -> bool:
    """Whether `other` is at least a level lower, and its line crosses one of the vehicle's HD hexsides (D4.221)."""
    if not (vehicle.hd_counter and vehicle.has(Marker.HULL_DOWN)):
        return False
    point, location = game.map.point, location_of(other)
    here, there = point(vehicle.hex), point(location.hex)
    lower = game.ground.level(there) + location.floor < game.ground.level(here)
    return lower and any(geometry.touches_hexside(there, here, here, point(hex)) for hex in vehicle.hd_counter.lower)


def keep_hd_counter(play: Play, event: CounterEvent) -> None:
    """Takes the HD counter from a vehicle that starts, turns or moves, and gives one to a vehicle marked by hand."""
    vehicle = play.game.counters.get(event.counter.serial)
    if not isinstance(vehicle, VehicleOrWreck) or not (vehicle.hd_counter or vehicle.has(Marker.HULL_DOWN)):
        return
    counter, marked = vehicle.hd_counter, vehicle.has(Marker.HULL_DOWN)
    rolling = isinstance(vehicle, Vehicle) and (vehicle.activity.under_way or vehicle.has(Marker.MOTION))
    if counter and (
        rolling or (counter.hex, counter.vca) != (vehicle.hex, vehicle.vca) or (counter.lower and not marked)
    ):
        play.change(play.unmark(vehicle, Marker.HULL_DOWN), hd_counter=None)
        if marked:
            play.say(vehicle, f"{vehicle} is no longer hull down.", "D4.221", kind="ledger")
    elif marked and not (counter and counter.lower):
        play.change(vehicle, hd_counter=HdCounter(vehicle.hex, vehicle.vca, best_crest(play.game, vehicle)))
