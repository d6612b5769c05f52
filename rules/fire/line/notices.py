"""The rules for vehicles under fire that are left to the players, each told only where it could change a shot."""

from collections.abc import Iterator

from rules.board.layout import OFF
from rules.core.lines import Line, left_out
from rules.core.text import code
from rules.fire.line.arcs import in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Vehicle

UNDERBELLY_RANGE = 6
MOTORCYCLISTS = (
    f"I treat a motorcycle as a truck, but the fire is at its Riders, as Infantry and at -1. Use {code('ift')} instead."
)


def vehicles_on_the_ift(line: LineOfFire) -> Iterator[Line]:
    """The notices for vehicles under IFT fire. They name no counter, and go by the counters that both sides can see."""
    if at_a_motorcycle(line):
        yield left_out(MOTORCYCLISTS, "D15.5")


def at_a_motorcycle(line: LineOfFire) -> bool:
    return any(each.figures.known.drive == "motorcycle" for each in line.public.at(line.location, Vehicle))


def shows_its_belly(line: LineOfFire, afv: Vehicle) -> bool:
    """Whether the AFV's last step took it over a wall, or out of a gully or stream, towards a near firer (D4.3)."""
    game, left = line.game, afv.activity.departures[-1].hex if afv.activity.departures else OFF
    if not (game.battle and line.first_fire and afv.figures.known.armor != "none") or OFF in (left, afv.hex):
        return False
    ground, origin, here = game.ground, game.map.point(left), game.map.point(afv.hex)
    if left == afv.hex or not game.map.adjacent(left, afv.hex) or ground.road(origin, here):
        return False
    climbs_out = ground.terrain(origin).name in ("gully", "stream") and ground.level(here) > ground.level(origin)
    tilted = climbs_out or ground.hexside(origin, here).border == "wall"
    still_crossing = afv.activity.under_way and not afv.activity.turns
    leading_end = ((afv.vca or 0) + 3 * (afv.gear == "reverse")) % 6
    ahead = in_arc(leading_end, step_between(game, left, line.firer.hex))
    low = line.rise >= 0
    return tilted and still_crossing and ahead and low and line.range <= UNDERBELLY_RANGE
