"""The way from one rowhouse to the next, which leads round a corner of the wall between them (B23.71)."""

from collections.abc import Iterator

from rules.board.buildings import open_corners, rowhouse_wall
from rules.board.corner import Corner
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.sight.corners import corner_of
from rules.sight.line import Sight
from rules.units.counters import Infantry, Unit


def between_rowhouses(game: Game, origin: Hex, hex: Hex) -> bool:
    if OFF in (origin, hex) or origin == hex:
        return False
    ground, ends = game.ground, (game.map.point(origin), game.map.point(hex))
    return bool(ground.hexside(*ends).really) and game.map.adjacent(origin, hex) and rowhouse_wall(ground, *ends)


def corners_between(game: Game, origin: Hex, hex: Hex) -> list[Corner]:
    """The corners by which a unit may go round the wall."""
    thirds = map(game.map.name, open_corners(game.ground, game.map.point(origin), game.map.point(hex)))
    return [Corner(origin, hex, third) for third in thirds if third]


def safest_corner(game: Game, unit: Infantry, origin: Hex, hex: Hex, third: Hex | None = None) -> Corner | None:
    """The corner beside the `third` hex, if that is given, or else the one that the fewest known enemies see."""
    others = (each for each in game.counters.values() if isinstance(each, Unit) and each.side != unit.side)
    enemies = [each for each in others if not each.hidden and each.hex != OFF]
    corners = [each for each in corners_between(game, origin, hex) if third in (None, each.third)]
    return min(corners, key=lambda corner: sum(not Sight(game, each, corner).block for each in enemies), default=None)


def by_corners(path: tuple[str, ...], start: Corner | None, end: Corner | None) -> tuple[str, ...]:
    """A path as it is told, for a move that may have begun or ended at a corner."""
    return (str(start) if start else path[0], *path[1:], *([str(end)] if end else []))


def no_way_round(game: Game, unit: Infantry, start: Location, end: Location) -> Iterator[Refusal]:
    """The refusals of a step that a rowhouse wall bears on."""
    corner = corner_of(game, unit) if start == unit.location else None
    if corner and end != Location(corner.across):
        yield forbidden(f"{unit} is at {corner}, so its next step is into {corner.across}.", "B23.71")
    elif between_rowhouses(game, start.hex, end.hex) and not corners_between(game, start.hex, end.hex):
        yield forbidden(f"The rowhouse wall between {start} and {end} has no open corner to go round.", "B23.71")


def no_such_corner(game: Game, origin: Hex, hex: Hex, third: Hex) -> Iterator[Refusal]:
    thirds = [each.third for each in corners_between(game, origin, hex)]
    if thirds and third not in thirds:
        ways = series((code(f"bypass:{each}") for each in thirds), "or")
        yield impossible(f"No way from {origin} to {hex} leads by {third}. Give {ways}.", "B23.71")
