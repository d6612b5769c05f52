"""A stack's return to the Location from which it tried to walk in on the enemy (A12.15, B23.922)."""

from collections.abc import Sequence

from rules.concealment.detection import turn_back
from rules.engine.events import Crossed, Walked
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fortifications.obstacles import known_to
from rules.fortifications.occupancy import no_room, put_inside
from rules.fortifications.strongpoints import those_who_hold, try_the_door
from rules.fortifications.types import ENTRENCHMENTS, TYPES
from rules.movement.infantry.footstep import Footstep
from rules.units.counters import Dummy, Infantry


def come_back(play: Play, stack: Sequence[Infantry], step: Footstep) -> None:
    """Ends the step where it began. Fire Lanes attack the stack again, as mines and a FFE do if it left the hex."""
    try_the_door(play, stack[0], step.end)
    turn_back(play, stack, step.end)
    real = [play[unit] for unit in stack if not isinstance(unit, Dummy)]
    for unit in real:
        play.record(play.change(unit, crest=None), lanes_met=())
        if not step.from_bypass:
            _drop_into_cover(play, play[unit])
    play.emit(Walked(play[stack[0]]))
    had_left = step.origin != step.hex and not those_who_hold(play.game, step.end, step.unit)
    if real and had_left and not step.by_trench:
        play.emit(Crossed(tuple(play[unit] for unit in real), step.hex))


def _drop_into_cover(play: Play, unit: Infantry) -> None:
    """Puts the unit in any entrenchment there that has room, whose TEM it has once its MPh is over."""
    fort = None if unit.in_pillbox else known_to(play.game, unit.side, unit.hex, *ENTRENCHMENTS)
    if not fort or unit.type == "cavalry" or any(no_room(play.game, fort, [unit])):
        return
    put_inside(play, unit, fort)
    text = f"{unit} falls back into {fort}, which gives it no cover against First Fire."
    play.say([unit, fort], text, "A12.15", outcome=became(unit, "sheltered", f"the {TYPES[fort.type].title}"))
