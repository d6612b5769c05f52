"""The Area Target Type against a building of several floors, or a hex with a pillbox (C3.33, B23.32, B30.34)."""

from rules.board.buildings import is_interior, locations_of
from rules.board.location import Location
from rules.fire.line.line_of_fire import LineOfFire


def lines_to_other_floors(line: LineOfFire) -> list[LineOfFire]:
    """The lines to the other Locations of the target's hex that the shot can reach, the lowest first.

    Direct Fire reaches those in sight. A mortar's bomb reaches all, but in an Interior Building Hex only the highest.
    """
    game = line.game
    floors = locations_of(game.ground, line.hex)
    if game.stack(pillbox := Location(line.hex, pillbox=True)):
        floors = [*floors, pillbox]
    if not floors[1:]:
        return []
    if line.indirect and is_interior(game.ground, game.map.point(line.hex)):
        floors = floors[-1:]
    lines = (line.towards(each) for each in floors if each != line.location)
    return [each for each in lines if line.indirect or each.sight.clear]
