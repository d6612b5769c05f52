"""The limits that a vehicle's or Gun's earlier shots put on its next target (C6.17, A8.41, D3.51)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.refusal import Refusal, forbidden
from rules.core.text import code, halves
from rules.fire.line.arcs import facing_shown, step_between
from rules.fire.line.bow import masked
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.activity import ShotRecord
from rules.units.counters import Crewed, Gun, Unit, Vehicle
from rules.units.markers import Mount


def noted_in(line: LineOfFire, firer: Crewed, shot: ShotRecord) -> ShotRecord:
    known = any(isinstance(each, Unit | Gun) and each.side != firer.side for each in line.public.stack(line.location))
    shot = replace(shot, at_nobody=not known)
    return replace(
        shot,
        hex=firer.hex,
        at=line.hex,
        floor=line.location.floor,
        moment=line.moment,
        used_up=_used_up(line, firer, shot.weapon),
    )


def _arrival(line: LineOfFire) -> float:
    """What the mover had spent before it came to this hex, and for a vehicle to this Target Facing."""
    mover, entered = line.mover, round(line.moment[1] - line.spent_here, 6) if line.moment else 0
    if not isinstance(mover, Vehicle):
        return entered
    did, step = mover.activity, step_between(line.game, mover.hex, line.firer.hex)
    turned = (mp for mp, vca in did.turns if facing_shown(vca, step) != facing_shown(mover.vca or 0, step))
    return max([entered, *turned])


def _earlier(line: LineOfFire, firer: Crewed, weapon: Mount) -> list[float]:
    mover = line.moment[0] if line.moment else None
    same = (shot for shot in firer.activity.shots if shot.weapon == weapon and shot.moment and shot.moment[0] == mover)
    in_a_platoon = isinstance(line.mover, Vehicle) and line.at_an_impulse
    return [shot.used_up for shot in same if (shot.at == line.hex or in_a_platoon) and shot.used_up > _arrival(line)]


def _used_up(line: LineOfFire, firer: Crewed, weapon: Mount) -> float:
    """How many of the mover's MP are used up after this shot.

    The MP that brought the shot's DRM down earn no further shots.
    """
    if not line.moment:
        return 0
    if earlier := _earlier(line, firer, weapon):
        return max(earlier) + 1
    spent, arrival = line.moment[1], _arrival(line)
    in_sight = line.mp_in_sight(line.mover, firer) if isinstance(line.mover, Vehicle) else None
    claimed = 0 if in_sight is None else spent - in_sight + (3.5 if in_sight > 3 else 1.5 if in_sight > 1 else 0)
    return max(arrival + 1, min(claimed, spent))


def out_of_turn(line: LineOfFire, firer: Crewed, weapon: Mount, intensive: bool = False) -> Iterator[Refusal]:
    shots, moment = firer.activity.shots, line.moment
    yield from masked(line, firer, weapon)
    if moment and moment[1] and _earlier(line, firer, weapon) and _used_up(line, firer, weapon) > moment[1]:
        spent = f"{halves(moment[1] - _arrival(line))} {'MP' if isinstance(line.mover, Vehicle) else 'MF'}"
        text = f"{line.mover} has spent {spent} there, and {firer} has had its shots for those."
        if len(_earlier(line, firer, weapon)) < int(moment[1] - _arrival(line)):
            text += (
                " I used some of them to better its first shot. It could instead have had one shot for each, at Case J2"
                f" and J1 first: add the difference with {code('drm:')}, and give the rest by {code('ruling')}."
            )
        yield forbidden(text, "C6.17")
    first_fired = any(shot.weapon == weapon and shot.phase == "MPh" and not shot.kept_rof for shot in shots)
    if intensive and line.game.phase == "DFPh" and first_fired and line.range > 1:
        yield forbidden(
            f"After First Fire, {firer} may Intensive Fire in the DFPh only at range 0 or 1.", "A8.41", "C2.241"
        )
    elsewhere = [shot.hex for shot in shots if shot.phase == "MPh" and shot.hex not in (None, firer.hex)]
    if line.bounding_first_fire and elsewhere and all(shot.weapon != weapon for shot in shots):
        yield forbidden(f"{firer} fired from {elsewhere[0]}, and its other weapons had to fire from there.", "D3.51")
