"""What wire and mines do to a stack as it moves on foot (B26.4, B28.412)."""

from collections.abc import Iterator, Mapping, Sequence

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden
from rules.engine.events import Walked
from rules.engine.play import Play
from rules.fortifications.obstacles import Leaving, mines_met
from rules.fortifications.wire import roll_for_wire
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.sheltering import is_wire_exit
from rules.sight.discovery import step_into_view
from rules.units.counters import Infantry
from rules.units.markers import Marker


def haste_on_wire(hurrying: Sequence[Infantry], steps: Sequence[Footstep]) -> Iterator[Refusal]:
    """Refuses Double Time in a turn with a Wire Exit dr, whichever comes first."""
    if hurrying and (any(map(is_wire_exit, steps)) or any(unit.activity.tried_wire for unit in hurrying)):
        yield forbidden(f"{hurrying[0]} cannot both Double Time and get beneath wire in one turn.", "B26.46")


def cross_wire(play: Play, stack: Sequence[Infantry], step: Footstep, allotment: Mapping[int, int]) -> bool:
    """Rolls for each unit in the order placed. One that spends all its MF loses any Assault Movement."""
    assert step.into
    for unit in sorted(stack, key=lambda each: each.serial):
        did = play[unit].activity
        left = allotment[unit.serial] - did.mf_spent
        step_into_view(play, unit)
        paid, through = roll_for_wire(play, play[unit], step.into, left)
        spent = {"mf_spent": did.mf_spent + paid, "mf_here": paid, "path": did.path or (step.hex,), "off_road": True}
        play.record(unit, assault=did.assault and paid < left, move_over=not through, by_trench=False, **spent)
    play.emit(Walked(play[stack[0]]))
    return True


def get_clear_of_mines(play: Play, stack: Sequence[Infantry], step: Footstep, leaving: Leaving) -> Sequence[Infantry]:
    """Resolves the attack of any mines that the step leaves, and gives the units that still make the step."""
    if step.by_trench or (step.origin == step.hex and not step.crest):  # A climb to the Crest leaves them (B20.97).
        return stack
    return _brave(play, stack, step.origin if step.skirting else step.hex, leaving)  # Bypass is out of doors.


def go_down_on_the_way(play: Play, stack: Sequence[Infantry], leaving: Leaving) -> Sequence[Infantry]:
    """Takes an advance from a Crest through any mines at the bottom, and gives the units that go on (B20.93)."""
    return _brave(play, [play.change(unit, crest=None) for unit in stack], stack[0].hex, leaving, "enter")


def _brave(
    play: Play, stack: Sequence[Infantry], across: Hex, leaving: Leaving, doing: str = "leave"
) -> Sequence[Infantry]:
    if not stack or not mines_met(play.game, play[stack[0]], play[stack[0]].hex, across):
        return stack
    leaving(play, stack, across, doing)
    return [play[unit] for unit in stack if unit in play and not play[unit].has(Marker.BROKEN, Marker.PINNED)]
