"""Which way a vehicle must face to move, and what it costs to turn (D2.11)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, plural
from rules.engine.game import Game
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import TRENCH
from rules.movement.vehicles.bog import BogCheck, can_bog
from rules.movement.vehicles.crossing import on_the_road
from rules.units.counters import Crewed, Vehicle, VehicleOrWreck


class VcaChange(NamedTuple):
    """A turn of one hexspine."""

    vca: int
    mp: int
    check: BogCheck | None = None


def facings_for(side: int, reverse: bool) -> list[int]:
    """The two VCA from which a vehicle can cross that hexside (D2.11, D2.22)."""
    return [(side + 3 * reverse - back) % 6 for back in (0, 1)]


def facing(vehicle: Vehicle, vca: int) -> Vehicle:
    """The vehicle with a new VCA. The hull carries its turret round with it."""
    offset = 0 if vehicle.vca is None or vehicle.tca is None else vehicle.tca - vehicle.vca
    return replace(vehicle, vca=vca, tca=(vca + offset) % 6)


def hexspines_between(one: int, other: int) -> int:
    return min((one - other) % 6, (other - one) % 6)


def in_rough(game: Game, vehicle: Crewed) -> bool:
    """Whether the vehicle is among trees, walls or rubble, and not on a road through them or in Bypass."""
    rough = any(
        each.woods or each.building or each.rubble for each in game.ground.terrains(game.map.point(vehicle.hex))
    )
    return rough and not (isinstance(vehicle, Vehicle) and (vehicle.bypass or on_the_road(game, vehicle)))


def turns_to(game: Game, vehicle: Vehicle, *facings: int) -> list[VcaChange]:
    """The shortest way round to any of these facings; of two as short, the cheaper."""
    if (vca := vehicle.vca) is None or vca in facings:
        return []
    counts = {way: min((way * (wanted - vca)) % 6 for wanted in facings) for way in (+1, -1)}
    ways = (
        [_turn(game, vehicle, (vca + way * done) % 6, way) for done in range(count)]
        for way, count in counts.items()
        if count == min(counts.values())
    )
    return min(ways, key=lambda turns: sum(turn.mp for turn in turns))


def _turn(game: Game, vehicle: Vehicle, vca: int, way: int) -> VcaChange:
    ground, point = game.ground, game.map.point(vehicle.hex)
    terrains, swept = ground.terrains(point), geometry.around(point)[(vca + (way > 0)) % 6]
    if in_view(game, vehicle.hex, TRENCH) and can_bog(vehicle):
        over = BogCheck(f"turning on the trench in {vehicle.hex}", "B27.55")
        return VcaChange((vca + way) % 6, 2 if in_rough(game, vehicle) else 1, over)
    if on_the_road(game, vehicle):  # B4.42, B5.42, B6.43, B13.41
        cramped = any(each.narrow or each.woods for each in terrains) and not ground.road(point, swept)
        return VcaChange((vca + way) % 6, 2 if cramped else 1)
    boggy = next((each for each in terrains if each.bog_drm is not None and can_bog(vehicle)), None)
    check = boggy and BogCheck(f"turning in the {boggy} in {vehicle.hex}", "D2.11")
    return VcaChange((vca + way) % 6, 2 if in_rough(game, vehicle) else 1, check)


def for_the_turret(game: Game, vehicle: Vehicle, mp: float) -> float:
    """The hexspines that a turret may turn while the vehicle spends these MP where it stands (D3.12)."""
    return mp / 2 if vehicle.hex != OFF and in_rough(game, vehicle) else mp


def turret_too_slow(vehicle: Vehicle, tca: int, hexspines: float) -> Iterator[Refusal]:
    if vehicle.figures.known.turret == "NT":
        if tca != vehicle.vca:
            yield impossible(f"{vehicle} has no turret, so it turns only with {code('vca:')}.", "D1.33")
    elif vehicle.tca is not None and (needed := hexspines_between(vehicle.tca, tca)) > hexspines:
        yield forbidden(
            f"That is too few MP for the turret of {vehicle} to turn {plural(needed, 'hexspine')}.", "D3.12"
        )


def bypass_facing(corner: Point, hex: Point, other: Point, reverse: bool) -> int | None:
    """The VCA along the side between two hexes, for a vehicle that comes to it from the hex at its end."""
    ways = (way for way in range(6) if geometry.ahead(corner, way) == sorted([hex, other]))
    return next(((way + 3 * reverse) % 6 for way in ways), None)


def ends_of_bypass(game: Game, vehicle: VehicleOrWreck, reverse: bool) -> list[tuple[Point, int]]:
    """The hex that a vehicle in Bypass comes to at the end of its hexside, and its VCA (D2.33).

    With no such VCA, both ends count.
    """
    hex, other = game.map.point(vehicle.hex), game.map.point(vehicle.bypass or "")
    ends = []
    for end in geometry.around(hex):
        if (vca := bypass_facing(end, hex, other, not reverse)) is not None:
            ends.append((end, vca))
    return [(end, vca) for end, vca in ends if vca == vehicle.vca] or ends
