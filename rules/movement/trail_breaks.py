"""Trail Breaks: the ways that fully tracked AFV have forced through woods (B13.421, B13.4211)."""

from rules.board.layout import OFF, Hex
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Vehicle, VehicleOrWreck


def _trails_in(game: Game, hex: Hex) -> tuple[tuple[Hex, Hex], ...]:
    """The usable Trail Breaks of a hex. A wreck or an Immobile vehicle among its trees closes them all."""
    if not (trails := game.trail_breaks.get(hex, ())) or not game.terrain_at(hex).woods:
        return ()
    stuck = (each for each in game.in_hex(hex, VehicleOrWreck) if not isinstance(each, Vehicle) or each.immobile)
    return () if any(each.off_road and not each.hidden for each in stuck) else trails


def has_a_trail_from(game: Game, origin: Hex, hex: Hex) -> bool:
    return any(origin in ends for ends in _trails_in(game, hex))


def enters_by_a_trail(game: Game, vehicle: Vehicle, hex: Hex) -> bool:
    return vehicle.figures.drive == "tracked" and has_a_trail_from(game, vehicle.hex, hex)


def is_on_a_trail(game: Game, vehicle: Vehicle) -> bool:
    """Whether the vehicle came into its hex along a Trail Break."""
    origin = vehicle.into_woods_from
    return bool(origin and vehicle.figures.drive == "tracked" and has_a_trail_from(game, origin, vehicle.hex))


def leaves_by_its_trail(game: Game, vehicle: Vehicle, hex: Hex) -> bool:
    """Whether that hex is at an end of a Trail Break by which the vehicle came in."""
    ends = {vehicle.into_woods_from, hex}
    return is_on_a_trail(game, vehicle) and any(ends <= {*trail} for trail in _trails_in(game, vehicle.hex))


def break_a_trail(play: Play, vehicle: Vehicle, hex: Hex) -> None:
    """Leaves a Trail Break as a fully tracked AFV drives out of woods for that hex, by another side than it came in."""
    game, origin = play.game, vehicle.into_woods_from
    if not origin or hex in (origin, vehicle.hex) or not (vehicle.figures.drive == "tracked" and vehicle.armored):
        return
    trails, ends = game.trail_breaks.get(vehicle.hex, ()), (min(origin, hex), max(origin, hex))
    if ends not in trails and OFF not in ends:
        play.set(trail_breaks=game.trail_breaks | {vehicle.hex: (*trails, ends)})
        play.announce(f"A Trail Break now runs through {vehicle.hex}, from {origin} to {hex}.", "B13.421")
