"""The two sides of a road, which a Dash runs between and Street Fighters come out of (A4.63, A11.8)."""

from collections.abc import Sequence

from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter, Infantry, Vehicle


def is_road(game: Game, hex: Hex) -> bool:
    return hex != OFF and (game.terrain_at(hex).name == "road" or bool(game.ground.roads_from(game.map.point(hex))))


def on_opposite_sides(game: Game, road: Hex, one: Hex, other: Hex) -> bool:
    """Whether the road runs between two of its hex's neighbours.

    Where it ends in the hex, or its course has not been typed, any two that do not touch lie on opposite sides.
    """
    if OFF in (one, other) or not is_road(game, road) or game.map.range(one, other) < 2:
        return False
    centre = game.map.point(road)
    low, high = sorted(geometry.side_towards(centre, game.map.point(hex)) for hex in (one, other))
    exits = {geometry.side_towards(centre, point) for point in game.ground.roads_from(centre)}
    between = [low < side < high for side in exits - {low, high}]
    ends_here = len(between) == 1 and (low in exits) == (high in exits)
    return not exits or ends_here or len(set(between)) == 2


def lines_the_street(game: Game, location: Location, road: Hex) -> bool:
    """Whether the Location is the ground floor of a building beside a road that has another across from it."""
    if location.floor or not game.terrain_at(location.hex).building or not is_road(game, road):
        return False
    beside = (hex for hex in game.map.around(road) if game.accessible(Location(hex), Location(road)))
    buildings = [hex for hex in beside if game.terrain_at(hex).building]
    return location.hex in buildings and any(on_opposite_sides(game, road, location.hex, hex) for hex in buildings)


def passes_close_by(game: Game, vehicle: Counter, unit: Infantry) -> bool:
    """Whether the vehicle is in Bypass of the woods or building that the unit is in."""
    terrain = game.terrain_at(unit.hex)
    in_bypass = isinstance(vehicle, Vehicle) and vehicle.bypass and vehicle.location == unit.location
    return bool(in_bypass and (terrain.building or terrain.woods))


def note_street_fighters(play: Play, stack: Sequence[Infantry], origin: Location) -> None:
    """Records that a stack has advanced out of a building at a vehicle in the street, if it has."""
    game, first = play.game, play[stack[0]]
    vehicles = [each for each in game.at(first.location, Vehicle) if each.side != first.side]
    if vehicles and lines_the_street(game, origin, first.hex):
        for unit in stack:
            play.record(unit, street_from=origin.hex)
        stay = code(f"cc {','.join(game.label(play[unit]) for unit in stack)} stay")
        text = f"That is Street Fighting against {series(vehicles)}. After the CC comes a return to {origin}"
        play.say([*stack, *vehicles], f"{text}, unless you say {stay}.", "A11.8")
