"""The rules of driving that the bot leaves to the players, each named when it could change a drive."""

from collections.abc import Iterator

from rules.board.layout import OFF
from rules.board.stand_ins import step_notices, street_notices
from rules.core.lines import Line, left_out
from rules.core.text import code, halves
from rules.engine.game import Game
from rules.movement.vehicles.crossing import Crossing
from rules.units.counters import Vehicle

# Any other maker's ESB DRM is 3 (D2.5).
_ESB_DRM = {"american": 0, "russian": 1, "chinese": 1, "british": 2, "german": 2}


def left_out_of(crossing: Crossing) -> Iterator[Line]:
    yield from _of_the_ground(crossing)
    if other := crossing.manner.bypass:
        street = list(street_notices(crossing.game.ground, crossing.to, crossing.game.map.point(other), driving=True))
        yield (
            street[0]
            if street
            else left_out(
                f"whether {crossing.hex}/{other} has room for Bypass by a vehicle. If not, go another way.", "D2.3"
            )
        )
    names = {each.name for each in (*crossing.terrains, crossing.game.ground.terrain(crossing.origin))}
    bumpy = any(each.name in ("shellhole", "stream") for each in crossing.terrains)
    steep = not crossing.by_road and (crossing.abrupt or "elevated-road" in names)
    if crossing.vehicle.figures.drive == "motorcycle" and (bumpy or steep):
        yield left_out(f"a Wreck Check dr for {crossing.hex}. On a 6, {code('mark')} its Riders broken.", "D15.46")


def _of_the_ground(crossing: Crossing) -> Iterator[Line]:
    ground, vehicle, hex = crossing.game.ground, crossing.vehicle, crossing.hex
    if not crossing.manner.bypass:
        yield from step_notices(ground, crossing.origin, crossing.to, driving=True, by_road=crossing.by_road)
    if hex != OFF:
        for terrain in crossing.terrains:
            if terrain.roofed:
                falls_on = (terrain.name == "wooden-building") + (not ground.upper_floors(crossing.to))
                rubble = f"; on {falls_on} or less {hex} becomes rubble, with {code('terrain')}" if falls_on else ""
                text = f"on a colored 6 in its Bog Check, {vehicle} falls into the cellar, with {code('eliminate')}"
                yield left_out(f"{text}{rubble}.", "B23.41")
    if crossing.by_road and (rule := ground.terrain(crossing.to).closed_by) and _other_traffic(crossing):
        text = f"once vehicles have crossed {hex} both ways in one Player Turn, no more may enter it."
        yield left_out(f"{text} If so, {code('undo')} this.", rule)


def _other_traffic(crossing: Crossing) -> bool:
    """Whether two vehicles in view have been through the hex before this one, in this Player Turn."""
    seen = (each for each in crossing.game.every(Vehicle) if not each.hidden or each.serial == crossing.vehicle.serial)
    return sum(left.hex == crossing.hex for each in seen for left in each.activity.departures) > 1


def esb_dr(game: Game, vehicle: Vehicle, mp: float) -> str:
    figures = vehicle.figures.known
    sought = -int(-mp // 1) if figures.red_mp else int(mp)
    maker = figures.nation or vehicle.nation
    mark = code(f"mark {game.label(vehicle)} immobilized")
    return (
        f"the ESB DR, at +{sought} for {halves(mp)} MP and +{_ESB_DRM.get(maker, 3)} if it is {maker.title()}-built. "
        f"On 12 or more it gains none: {mark}."
    )
