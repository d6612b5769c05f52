"""Who Controls a hex, a Location or a building, as last judged (A26.1)."""

from rules.board.buildings import building_hexes, locations_of
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.sides import Side
from rules.engine.game import Game


def every_location(game: Game, hex: Hex) -> list[Location]:
    """The floors of a hex, and the inside of any pillbox there (B30.91)."""
    return [*locations_of(game.ground, hex), *{each.location for each in game.in_hex(hex) if each.in_pillbox}]


def hex_controller(game: Game, hex: Hex) -> Side | None:
    control = game.score.control
    one_location = not every_location(game, hex)[1:] and not game.terrain_at(hex).bridge  # A26.12, A26.131
    return (
        (control.by_vehicle.get(hex) if one_location else None)
        or control.hexes.get(hex)
        or controller_at_start(game, hex)
    )


def location_controller(game: Game, location: Location) -> Side | None:
    control, name = game.score.control, str(location)
    return control.by_vehicle.get(name) or control.locations.get(name) or controller_at_start(game, location.hex)


def building_controller(game: Game, hex: Hex) -> Side | None:
    """The side that Controls the building in this hex."""
    if side := game.score.control.buildings.get(hex):
        return side
    return sole_side({side for each in building_hexes(game.ground, hex) if (side := controller_at_start(game, each))})


def controller_at_start(game: Game, hex: Hex) -> Side | None:
    """The side that alone could set up in the hex, or anywhere on its board (A26.11)."""
    groups = game.card.groups.values()
    if sides := {group.side for group in groups if hex in group.setup}:
        return sole_side(sides)
    under = {board.name for board in game.map.boards_under(game.map.point(hex))}
    return sole_side({group.side for group in groups if not under.isdisjoint(group.boards)})


def sole_side(sides: set[Side]) -> Side | None:
    return sides.pop() if len(sides) == 1 else None
