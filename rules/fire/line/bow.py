"""When a bow-mounted weapon cannot be brought to bear, however the vehicle faces (D4.223, D8.5)."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.fire.line.arcs import in_arc, in_turret, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.walls import hull_down
from rules.units.counters import Crewed, Vehicle
from rules.units.markers import STUCK, Marker, Mount


def masked(line: LineOfFire, firer: Crewed, weapon: Mount) -> Iterator[Refusal]:
    if not isinstance(firer, Vehicle) or weapon == "aamg" or in_turret(firer, weapon):
        return
    if weapon != firer.figures.ma and line.range and hull_down(line.game, firer, line.named or line.hex):
        yield forbidden(f"{firer} is hull down that way, so its {weapon.upper()} cannot fire.", "D4.223")
    stuck = firer.has(*STUCK, Marker.DUG_IN) if line.game.battle and line.range == 0 else None
    if stuck and not (_stuck_in_this_phase(line, firer) or _comes_in_ahead(line, firer, weapon)):
        text = f"{firer} is {stuck}, so in its own hex its {weapon.upper()} bears only on a unit coming in from ahead."
        yield forbidden(text, "D8.5")


def _stuck_in_this_phase(line: LineOfFire, firer: Vehicle) -> bool:
    """Whether the firer was bogged or immobilized in this phase (A.15).

    For the DEFENDER the MPh and the DFPh are one phase.
    """
    when, now = firer.activity.stuck_in, line.game.phase
    return when == now or (firer.side == line.game.defender and (when, now) == ("MPh", "DFPh"))


def _comes_in_ahead(line: LineOfFire, firer: Vehicle, weapon: Mount) -> bool:
    """Whether the shot is First Fire at a unit that entered through the VCA, with MF or MP of that entry to spare."""
    if not line.first_fire or line.bearing == line.hex:
        return False
    fired = sum(shot.weapon == weapon and shot.moment == line.moment for shot in firer.activity.shots)
    ahead = firer.vca is None or in_arc(firer.vca, step_between(line.game, firer.hex, line.bearing))
    return ahead and fired < max(int(line.spent_here), 1)
