"""MF that Infantry spends where it stands, to place smoke or a DC. That is a step, and can be fired at (A8.1)."""

from collections.abc import Iterator, Sequence

from rules.core.refusal import Refusal, forbidden
from rules.core.text import halves
from rules.crews.readiness import busy
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.infantry.marching import cannot_set_out
from rules.movement.one_at_a_time import no_time_to_stop
from rules.movement.portage import load_of, mf_left
from rules.units.counters import Infantry
from rules.units.markers import Marker

_HELD = (Marker.PREP_FIRE, Marker.OPPORTUNITY, Marker.BERSERK)


def stack_with(game: Game, unit: Infantry, others: Sequence[Infantry] = ()) -> list[Infantry]:
    """The unit, any `others` who are named to set out with it, and those who are moving with it already."""
    there = game.at(unit.location, Infantry) if unit.activity.moving else ()
    moving = (each for each in there if each.activity.moving and not each.holder)
    moving = (each for each in moving if not each.has(Marker.BROKEN, Marker.PINNED))
    return list({each.serial: each for each in (unit, *others, *moving)}.values())


def cannot_spend(
    game: Game, stack: Sequence[Infantry], mf: float, rule: str, *, assault: bool = False
) -> Iterator[Refusal]:
    """Refuses MF that the first unit of the stack lacks, or is in no state to spend."""
    unit = stack[0]
    yield from cannot_set_out(game, stack)
    yield from busy(game, unit)
    yield from no_time_to_stop(game, unit)
    if unit.holder:
        yield forbidden(f"{unit} must be on foot for that.", rule)
    elif state := next(filter(None, (each.has(*_HELD) for each in stack)), None):
        yield forbidden(f"That takes MF, which a unit that is marked {state} cannot spend on it.", rule)
    elif any(each.activity.move_over or each.activity.minimum_move for each in stack):
        yield forbidden(f"The MPh of {unit} is over.", "A4.2")
    elif mf > (left := mf_left(game, stack)[unit.serial]):
        yield forbidden(f"That takes {halves(mf)} MF, and {unit} has {halves(max(left, 0))} left.", rule)
    elif assault and any(each.activity.mf_spent and not each.activity.assault for each in stack):
        yield forbidden(f"Assault Movement is declared before the first step, and {unit} has set out.", "A4.61")
    elif mf == left and (assault or unit.activity.assault):
        yield forbidden(f"{unit} is Assault Moving, so it may not spend its last MF.", "A4.61")


def spend(play: Play, stack: Sequence[Infantry], mf: float, *, assault: bool = False) -> None:
    """Spends the MF. The rest of the stack waits, and so spends them too."""
    first = stack[0].activity
    for unit in stack:
        did = unit.activity
        play.record(
            unit,
            mf_spent=first.mf_spent + mf,
            mf_here=did.mf_here + mf,
            moving=True,
            assault=assault or did.assault,
            stack=first.stack or min(each.serial for each in stack),
            portaged=max(load_of(play.game, unit), did.portaged),
        )
    play.emit(Walked(play[stack[0]]))
