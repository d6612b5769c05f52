"""Laying a Fire Lane: which MG may, and in which hexes (A9.22, A9.221)."""

from collections.abc import Iterator, Sequence

from rules.board import geometry
from rules.board.geometry import STEPS, Point
from rules.board.layout import Hex
from rules.core.lines import Line
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import bold, code, series
from rules.damage.tables import IFT, column_for
from rules.engine.fire_lanes import FireLane
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.effects.fire_lanes import LaneAttack, LaneLine, queue_attacks
from rules.fire.ift.fire_groups import Member
from rules.sight.concealment import Case, lose_concealment
from rules.units.markers import Marker


def grains(game: Game, origin: Hex, end: Hex) -> list[list[Hex]]:
    """The hexes after `origin` as far as `end`: one row for a Hex Grain, and the left and the right for an Alternate.

    There is no row if `end` lies on neither.
    """
    start, steps = game.map.point(origin), game.map.range(origin, end)
    for side, left in enumerate(STEPS):
        right = STEPS[(side + 1) % 6]
        for patterns in ([(left, left)], [(left, right), (right, left)]):
            rows = [_row(start, pattern, steps) for pattern in patterns]
            if steps and all(row[-1] == game.map.point(end) for row in rows):
                return [[hex for point in row if (hex := game.map.name(point))] for row in rows]
    return []


def _row(start: Point, pattern: tuple[Point, Point], steps: int) -> list[Point]:
    row = [start]
    for number in range(steps):
        row.append(geometry.plus(row[-1], pattern[number % 2]))
    return row[1:]


def longest_lane(game: Game, origin: Hex, through: Hex, reach: int) -> Hex | None:
    """The farthest end, within `reach`, of a Fire Lane that holds that hex."""
    start, ends = game.map.point(origin), []
    for side, left in enumerate(STEPS):
        for pattern in ((left, left), (left, STEPS[(side + 1) % 6])):
            ends += [hex for point in _row(start, pattern, reach) if (hex := game.map.name(point))]
    fitting = (end for end in ends if any(through in row for row in grains(game, origin, end)))
    return max(fitting, key=lambda end: game.map.range(origin, end), default=None)


def off_the_grain(game: Game, origin: Hex, end: Hex) -> Iterator[Refusal]:
    if not grains(game, origin, end):
        text = f"A Fire Lane follows a row of hexes or a hexspine from {origin}, and {end} lies on neither."
        yield impossible(text, "A9.22", "A9.221")


def _hexes(member: Member, end: Hex) -> list[Hex]:
    """The row that holds the member's target. If both sides of an Alternate Hex Grain do, it is the left."""
    return next((row for row in grains(member.game, member.user.hex, end) if member.line.hex in row), [])


def _cannot_lay(member: Member, end: Hex) -> Iterator[Refusal]:
    game, mg, user, line = member.game, member.counter, member.user, member.line
    if state := user.has(Marker.PINNED, Marker.BERSERK):
        yield forbidden(f"{user} is {state}, and lays no Fire Lane.", "A9.22", "A7.81")
    if user.holder or member.in_water:
        yield forbidden(f"{mg} lays no Fire Lane from {'a vehicle' if user.holder else 'the water'}.", "A9.22")
    if member.repeat:
        yield forbidden(f"{mg} lays a Fire Lane only with First Fire, and this is {member.repeat}.", "A9.22")
    if not 0 < line.range <= member.normal_range:
        yield forbidden(
            f"For a Fire Lane the target of {mg} must be from 1 to {member.normal_range} hexes away.", "A9.22"
        )
    elif not line.sight.line.same_level:
        yield forbidden(f"For a Fire Lane the target must be on the same level as {mg}.", "A9.22")
    if wrong := list(off_the_grain(game, user.hex, end)):
        yield from wrong
    elif not _hexes(member, end):
        yield impossible(f"A Fire Lane from {user.hex} to {end} would not hold the target, in {line.hex}.", "A9.22")


def layers(members: Sequence[Member], end: Hex | None) -> list[Member]:
    """The MG of a group that would lay a Fire Lane as far as `end`."""
    return [each for each in members if end and each.is_a_mg and not any(_cannot_lay(each, end))]


def no_lane(members: Sequence[Member], end: Hex) -> Iterator[Refusal]:
    """Refuses an order for a Fire Lane that no MG of the group could lay."""
    if not members[0].line.first_fire:
        yield impossible("A Fire Lane is laid only with Defensive First Fire.", "A9.22")
    elif not (mgs := [each for each in members if each.is_a_mg]):
        yield impossible(f"A Fire Lane takes a MG. Name one, like {code('fire sq,mmg')}.", "A9.22")
    elif not layers(members, end):
        yield from (Refusal(each.text, each.rules) for each in _cannot_lay(mgs[0], end))


def lane_of(member: Member, end: Hex) -> FireLane:
    """The lane has the FP of the next column to the left, doubled next to the MG, wherever the MG could fire."""
    assert member.firearm
    fp = IFT[max(IFT.index(column_for(member.firearm.fp)) - 1, 0)].firepower
    lines = (LaneLine(member.game, member.user, hex) for hex in _hexes(member, end))
    reached = (line for line in lines if line.range <= member.normal_range and line.sight.clear)
    swept = {line.hex: fp * (2 if line.range == 1 else 1) for line in reached if line.sight.line.same_level}
    return FireLane(member.counter.serial, member.user.serial, swept, member.mishaps)


def _in_words(lane: FireLane) -> str:
    by_fp = ([hex for hex in lane.fp if lane.fp[hex] == fp] for fp in dict.fromkeys(lane.fp.values()))
    return "; ".join(f"{lane.fp[hexes[0]]} FP in {series(hexes)}" for hexes in by_fp) or "no FP, for it reaches no hex"


def explain_lanes(members: Sequence[Member], end: Hex) -> list[Line]:
    lanes = ((each.counter, lane_of(each, end)) for each in layers(members, end))
    return [Line(f"{mg} would give up its ROF for a Fire Lane: {_in_words(lane)}.", ("A9.22",)) for mg, lane in lanes]


def lay_lanes(play: Play, members: Sequence[Member], end: Hex) -> None:
    """Lays each MG's lane. It at once attacks any other units of the same Impulse that are in it (A9.222)."""
    for member in members:
        mg, lane = lose_concealment(play, member.counter, Case.B), lane_of(member, end)
        play.set(lanes=(*play.game.lanes, lane))
        text = f"{mg} lays a {bold('Fire Lane')}: {_in_words(lane)}."
        play.say(mg, text, "A9.22", outcome=became(mg, "lane", series(lane.fp, "or")))
        if grains(play.game, mg.hex, end)[1:]:
            snap = f"a Snap Shot by the lane of {mg}, at a hexside that its line runs along. Use {code('ift')}."
            play.leave_to_players(mg, snap, "A9.221")
        others = dict.fromkeys(each.hex for each in play.game.movers if each.hex != member.line.hex)
        queue_attacks(play, [LaneAttack(lane.mg, hex) for hex in others if hex in lane.fp])
