"""How a vehicle may face on a one-lane bridge or in a sunken lane, and the Gun that an AFV crushes there (B6.431)."""

from collections.abc import Iterator

from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import lost
from rules.movement.vehicles.bog import BogCheck
from rules.units.counters import Gun, Vehicle


def _rule_of_one_lane(game: Game, hex: Hex) -> str | None:
    return game.terrain_at(hex).closed_by if game.battle and hex != OFF else None


def no_room_to_turn(game: Game, vehicle: Vehicle, vca: int | None) -> Iterator[Refusal]:
    """Refuses a new VCA, unless the hull gets there by swinging across road hexsides alone.

    A vehicle whose VCA holds no road, as on a crooked bridge, may turn to find one.
    """
    rule = _rule_of_one_lane(game, vehicle.hex)
    if not rule or vca is None or vehicle.vca in (None, vca) or vehicle.figures.drive == "motorcycle":
        return
    point = game.map.point(vehicle.hex)
    roads = [game.ground.road(point, other) for other in geometry.around(point)]
    if not any(_swings_along(roads, vehicle.vca or 0, vca, way) for way in (+1, -1)):
        where = f"the {game.terrain_at(vehicle.hex)} in {vehicle.hex}"
        yield forbidden(f"{vehicle} must keep facing along the road of {where}. It can back out in Reverse.", rule)


def _swings_along(roads: list[bool], vca: int, goal: int, way: int) -> bool:
    """Whether a hull can turn that way round. A VCA lies between the hexside of its own number and the next."""
    while vca != goal:
        if not roads[(vca + (way > 0)) % 6] and (roads[vca] or roads[(vca + 1) % 6]):
            return False
        vca = (vca + way) % 6
    return True


def guns_in_the_way(game: Game, vehicle: Vehicle, hex: Hex) -> list[Gun]:
    """The unhooked Guns that the vehicle would crush by entering the hex."""
    guns = [gun for gun in game.in_hex(hex, Gun) if not gun.tow] if _rule_of_one_lane(game, hex) else []
    return guns if guns and vehicle.armored else []


def check_for_crushing(hex: Hex) -> BogCheck:
    return BogCheck(f"crushing a Gun in {hex}", "B6.431")


def crush_guns(play: Play, vehicle: Vehicle) -> BogCheck | None:
    """Eliminates each Gun in the way of an AFV that has just come in, and returns the Bog Check that is then due."""
    guns = [play.reveal(gun) for gun in guns_in_the_way(play.game, vehicle, vehicle.hex)]
    if not guns:
        return None
    text = f"With no room to pass in {vehicle.hex}, {series(guns)} {'are' if guns[1:] else 'is'} crushed."
    play.say(guns, text, "B6.431", outcome=None if guns[1:] else lost(guns[0], "destroyed"))
    for gun in guns:
        play.remove(gun)
    return check_for_crushing(vehicle.hex)
