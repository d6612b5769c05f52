"""The rules of driving that the bot leaves to the players, each named when it could change a drive."""

from collections.abc import Iterator

from rules.core.lines import Line, left_out
from rules.core.text import code, halves
from rules.engine.game import Game
from rules.movement.crossing import Crossing
from rules.units.counters import Vehicle

_ESB_DRM = {"american": 0, "russian": 1, "chinese": 1, "british": 2, "german": 2}  # Any other maker's is 3 (D2.5).


def left_out_of(crossing: Crossing) -> Iterator[Line]:
    if other := crossing.manner.bypass:
        yield left_out(f"whether {crossing.hex}/{other} has room for Bypass. If not, go another way.", "D2.3")
    names = {each.name for each in (*crossing.terrains, crossing.game.ground.terrain(crossing.origin))}
    bumpy = any(each.name in ("shellhole", "stream") for each in crossing.terrains)
    steep = not crossing.by_road and (abs(crossing.climb) > 1 or "elevated-road" in names)
    if crossing.vehicle.figures.drive == "motorcycle" and (bumpy or steep):
        yield left_out(f"a Wreck Check dr for {crossing.hex}. On a 6, {code('mark')} its Riders broken.", "D15.46")


def esb_dr(game: Game, vehicle: Vehicle, mp: float) -> str:
    figures = vehicle.figures.known
    sought = -int(-mp // 1) if figures.red_mp else int(mp)
    maker = figures.nation or vehicle.nation
    mark = code(f"mark {game.label(vehicle)} immobilized")
    return (
        f"the ESB DR, at +{sought} for {halves(mp)} MP and +{_ESB_DRM.get(maker, 3)} if it is {maker.title()}-built. "
        f"On 12 or more it gains none: {mark}."
    )
