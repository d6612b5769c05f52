"""A Dash across a road (A4.63). What it does to fire is in `fire/line/dash.py`."""

from collections.abc import Iterator, Sequence

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.engine.events import Marked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.streets import is_road, on_opposite_sides
from rules.movement.portage import conveyed, mf_left
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker


def cannot_dash(stack: Sequence[Infantry], steps: Sequence[Footstep], *, declared: bool) -> Iterator[Refusal]:
    """Refuses a Dash that is none, and any other move by a unit that is in the midst of one."""
    if begun := next(filter(None, (unit.activity.dash for unit in stack)), None):
        if stack[0].hex != begun[-1] and [step.hex for step in steps] != [begun[-1]]:
            yield forbidden(f"{stack[0]} has declared a Dash, and goes only to {begun[-1]}.", "A4.63")
    elif declared:
        yield from _no_dash(stack, steps)


def _no_dash(stack: Sequence[Infantry], steps: Sequence[Footstep]) -> Iterator[Refusal]:
    game, first = steps[0].game, steps[0]
    if len(steps) != 2 or any(step.origin == step.hex for step in steps):
        yield impossible(f"A Dash is two hexes, the road and the one beyond: {code('move sq K5,K4 dash')}.", "A4.63")
    elif not is_road(game, first.hex):
        yield forbidden(f"A Dash crosses a road, and {first.hex} has none.", "A4.63")
    elif not on_opposite_sides(game, first.hex, first.origin, steps[1].hex):
        yield forbidden(f"{steps[1].hex} is not across the road from {first.origin}.", "A4.63")
    for unit in stack:
        if unit.type == "cavalry":
            yield forbidden(f"Only Infantry Dashes, and {unit} is mounted.", "A4.63")
        elif unit.path or conveyed(unit) or unit.activity.recovered_in == "MPh":
            yield forbidden(f"{unit} has spent MF, and only smoke grenades may come before a Dash.", "A4.63")


def ways_to_dash(game: Game, unit: Infantry) -> Iterator[tuple[Hex, Hex]]:
    """Each road beside a unit that is in cover, with a hex of cover across it."""

    def is_cover(hex: Hex) -> bool:
        return not game.ground.is_open(game.map.point(hex))

    if unit.hex != OFF and not unit.floor and is_cover(unit.hex):
        for road in (hex for hex in game.map.around(unit.hex) if is_road(game, hex)):
            across = (hex for hex in game.map.around(road) if on_opposite_sides(game, road, unit.hex, hex))
            yield from ((road, hex) for hex in across if is_cover(hex))


def begin_dash(play: Play, stack: Sequence[Infantry], steps: Sequence[Footstep]) -> None:
    if len(steps) == 2:
        for unit in stack:
            play.record(unit, dash=(steps[0].origin, steps[0].hex, steps[1].hex))


def finish_dash(play: Play, stack: Sequence[Infantry]) -> None:
    """Ends the MPh of those who have got across."""
    for unit in (play[unit] for unit in stack if unit in play):
        if unit.activity.dash and unit.hex == unit.activity.dash[-1]:
            play.record(unit, move_over=True)


def cut_dash_short(play: Play, event: Marked) -> None:
    unit = play.get(event.counter)
    harmed = event.marker in (Marker.PINNED, Marker.BROKEN, Marker.WOUNDED, Marker.BERSERK)
    if harmed and isinstance(unit, Infantry) and unit.activity.dash:
        play.record(unit, dash=None)


def is_dashing(game: Game, unit: Counter | None) -> bool:
    """Whether the unit is on the road in a Dash, and can still get across, if only by Double Time."""
    if not (isinstance(unit, Infantry) and (dash := unit.activity.dash)):
        return False
    did = unit.activity
    if unit.hex != dash[1] or did.move_over or not did.moving:
        return False
    stack = [each for each in game.at(unit.location, Infantry) if each.activity.dash and each.activity.moving]
    in_reserve = not (did.double_time or did.winded or unit.has(Marker.CX, Marker.WOUNDED))
    beyond = next(each for each in game.locations_around(unit.location) if each.hex == dash[-1])
    return Footstep(game, unit, unit.location, beyond).mf <= mf_left(game, stack)[unit.serial] + in_reserve
