"""The rules of fire that are left to the players, each told when it could change an attack."""

from collections.abc import Iterator

from rules.core.lines import Line, left_out
from rules.core.text import code
from rules.fire.ift.fixed_arc import out_of_arc
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Weapon


def field_of_fire(line: LineOfFire, mg: Weapon) -> Iterator[Line]:
    """The notice that a MG on an own board swings outside its fixed arc (A9.21). In a battle that is refused."""
    for refusal in () if line.game.battle else out_of_arc(line, mg):
        yield left_out(f"{refusal.text} By the rules it holds its fire; {code('undo')} takes a shot back.", "A9.21")
