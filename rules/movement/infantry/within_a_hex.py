"""A step on foot from one part of a hex to another, in Bypass or at a Crest (A4.3, B20.9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from rules.board.corner import Skirting
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.stand_ins import street_notices
from rules.core.lines import Line
from rules.core.refusal import Refusal
from rules.core.text import series
from rules.engine.events import Descended, LeftBypass
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.infantry.footstep import Footstep, cost_on_foot
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.places import part_of_the_hex


@dataclass(frozen=True, kw_only=True)
class StepWithin(Footstep):
    """A step that crosses no hexside, and has a cost of its own."""

    cost: float
    why: tuple[str, str]  # These are the words for the cost, and its rule.
    barred: tuple[Refusal, ...] = ()
    leaves_crest: bool = False  # The stack gets up from its Crest, to walk out of the hex (B20.93).
    descends: bool = False  # The stack goes from its Crest to the bottom.

    @classmethod
    def at(cls, game: Game, stack: Sequence[Infantry], here: Location, cost: float, why: tuple[str, str]) -> Self:
        """The stack's step that begins and ends in one Location, and uses no road."""
        return cls(game, stack[0], here, here, road=False, stack=stack, cost=cost, why=why)

    @property
    def takes_all(self) -> bool:
        return False

    @property
    def smoke(self) -> int:
        return 0

    def mf_for(self, allotment: float) -> float:
        return self.cost

    @property
    def reasons(self) -> list[tuple[str, str]]:
        return [self.why]

    def refusals(self) -> Iterator[Refusal]:
        return iter(self.barred)

    def notices(self) -> Iterator[Line]:
        return iter(())


def cost_of_terrain(game: Game, unit: Infantry, hex: Hex) -> float | None:
    """What all the terrain of a hex costs the unit, or None if that has no number."""
    costs = [cost_on_foot(unit, each) for each in game.ground.underfoot(game.map.point(hex))]
    numbers = [each for each in costs if isinstance(each, float)]
    return sum(numbers) if numbers == costs else None


def take_up_place(play: Play, stack: Sequence[Infantry], step: Footstep) -> None:
    """Puts a stack that has made a step in whatever Bypass or Crest status that ends in, or else in neither."""
    leaving = isinstance(step, StepWithin) and step.leaves_crest
    for unit in (play[each] for each in stack):
        if step.from_bypass and step.start == step.end and not step.skirting:
            leave_bypass(play, unit)
        elif (unit.crest, unit.activity.bypass, unit.activity.leaving_crest) != (step.crest, step.skirting, leaving):
            play.record(
                play.change(unit, crest=step.crest), bypass=step.skirting, leaving_crest=leaving, must_go_on=False
            )
    if goes_down(step):
        play.emit(Descended(tuple(play[unit] for unit in stack)))


def goes_down(step: Footstep) -> bool:
    return isinstance(step, StepWithin) and step.descends


def leave_bypass(play: Play, unit: Infantry) -> None:
    """Puts a unit in the obstacle that it was going round. Any Wall Advantage that it had outside is lost."""
    play.change(unit, markers=play[unit].markers - {Marker.WALL_ADVANTAGE})
    play.emit(LeftBypass(play.record(unit, bypass=None, must_go_on=False)))


def streets_bypassed(game: Game, way: Skirting) -> Iterator[Line]:
    for side in way.sides:
        yield from street_notices(game.ground, game.map.point(way.hex), game.map.point(side), driving=False)


def tell_of_place(play: Play, stack: Sequence[Infantry], steps: Sequence[Footstep]) -> None:
    """Says what part of its hex the last of the steps that were made has put the stack in, if that is news."""
    stack = [play[unit] for unit in stack if unit in play]
    if not (stack and steps) or not ((last := steps[-1]).skirting or last.crest or isinstance(last, StepWithin)):
        return
    who, terrain = f"{series(stack)} {'are' if stack[1:] else 'is'}", play.game.terrain_at(last.hex)
    if last.skirting:
        way = f"along the {'sides' if last.skirting.sides[1:] else 'side'} towards {series(last.skirting.sides)}"
        play.say(stack, f"{who} in Bypass of the {terrain}, {way}.", "A4.3")
        for notice in streets_bypassed(play.game, last.skirting):
            play.give_notice(stack, notice)
    elif stack[0].activity.leaving_crest:
        play.say(stack, f"{who} up from the Crest, and without its cover.", "B20.93")
    elif last.crest:
        play.say(stack, f"{who} {part_of_the_hex(stack[0])}.", "B20.91")
    else:
        play.say(stack, f"{who} now in the {terrain}.", last.reasons[0][1])
