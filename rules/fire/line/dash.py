"""What a Dash does to First Fire at the road. It is judged firer by firer (A4.63)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fire.line.line_of_fire import LineOfFire
from rules.movement.infantry.dash import is_dashing
from rules.units.counters import Counter, Infantry
from rules.units.serial import Serial


def dashes_past(line: LineOfFire, unit: Counter | None) -> bool:
    """Whether the unit has the benefit of a Dash against this firer, to whom neither end is Open Ground."""
    if not (line.first_fire and isinstance(unit, Infantry) and unit.activity.dash and is_dashing(line.game, unit)):
        return False
    start, _, end = unit.activity.dash
    return not any(_is_open_to(line.game, line.firer, unit, hex) for hex in (start, end))


def dashers(line: LineOfFire) -> frozenset[Serial]:
    """The units in the target Location that have that benefit."""
    there = line.game.at(line.location, Infantry) if line.first_fire else ()
    return frozenset(unit.serial for unit in there if dashes_past(line, unit))


def _is_open_to(game: Game, firer: Counter, unit: Infantry, hex: Hex) -> bool:
    """Whether the firer would have FFMO against the unit in that hex (A10.531)."""
    if not game.ground.is_open(game.map.point(hex)):
        return False
    there = replace(unit, hex=hex, activity=replace(unit.activity, by_road=False))
    line = LineOfFire(game, firer, there)
    return line.sight.clear and not (line.hindered or line.tem(there).value)


def too_quick_to_turn_for(line: LineOfFire) -> Iterator[Refusal]:
    """Refuses a weapon that must change its Covered Arc to fire along the line, if the target Dashes."""
    if dashes_past(line, target := line.named or line.mover):
        yield forbidden(f"{target} is Dashing, and {line.firer} cannot turn in time to fire at it.", "A4.63")
