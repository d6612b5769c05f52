"""Infantry's advance in a battle (A4.7)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.concealment.detection import detect
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.events import Crossed
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.obstacles import Leaving
from rules.fortifications.strongpoints import those_who_hold, try_the_door
from rules.morale.checks import needs_paatc, passes_paatc
from rules.movement.allotment import walked
from rules.movement.costs import ablaze
from rules.movement.infantry.footstep import Footstep, enemies_barring
from rules.movement.infantry.marching import March, cannot_set_out, goes, no_road, step_into
from rules.movement.infantry.obstructed import get_clear_of_mines, go_down_on_the_way
from rules.movement.infantry.sheltering import is_secret, settle, tell_of_shelter
from rules.movement.infantry.streets import note_street_fighters
from rules.movement.infantry.within_a_hex import StepWithin, goes_down, take_up_place, tell_of_place
from rules.movement.portage import allotments
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker

BravingBlast = Callable[[Play, Sequence[Infantry]], None]
HARD_GOING = 4  # A4.72


@dataclass(frozen=True)
class Advance:
    game: Game
    stack: Sequence[Infantry]
    path: tuple[str, ...]  # These are the names of Locations.
    road: bool | None = None
    own_mf: float | None = None  # This is the player's own total for the terrain.
    crest: Hex | None = None

    @cached_property
    def _steps(self) -> list[Footstep]:
        return March(self.game, self.stack, self.path, self.road, crest=self.crest).steps

    @property
    def step(self) -> Footstep:
        """The step into another Location. Those into and out of an entrenchment go with it (B27.4)."""
        return next((step for step in self._steps if step.start != step.end), self._steps[-1])

    def _tires(self, unit: Infantry) -> bool:
        """Whether the advance makes the unit CX (A4.72). Smoke does not count, and overstacking does (A5.11)."""
        allotment = allotments(self.game, self.stack)[unit.serial]
        down = [
            each for each in self._steps if isinstance(each, StepWithin) and not each.crest and each is not self.step
        ]
        mf = sum(each.mf_for(allotment) for each in (*down, self.step)) if self.own_mf is None else self.own_mf
        return mf >= min(HARD_GOING, allotment)

    def refusals(self) -> Iterator[Refusal]:
        game = self.game
        yield from cannot_set_out(game, self.stack)
        if sum(step.start != step.end for step in self._steps) > 1:
            yield impossible(
                "An advance is one hex, one floor of a stairwell, or into or out of a pillbox.",
                "A4.7",
                "B23.422",
                "B30.4",
            )
            return
        if self.crest and (self.stack[0].crest or self.step is not self._steps[-1]):
            yield impossible(
                "An advance reaches a Crest only from the hex that it faces, or from below.", "B20.91", "B20.93"
            )
            return
        if barred := [*ablaze(game, self.step.end), *(each for step in self._steps for each in step.refusals())]:
            yield from barred
            return
        yield from no_road(self.road, self._steps)
        for unit in self.stack:
            if unit.activity.left and self._enemies(unit, unit.location):
                yield forbidden(f"{unit} got down among the enemy, and must stay for the CC.", "A4.7", "D6.5")
            elif unit.has(Marker.WAVE) and self._enemies(unit, unit.location):
                yield forbidden(f"{unit} has charged in among the enemy, and must stay for the CC.", "A25.234")
            elif unit.has(Marker.BERSERK):
                yield forbidden(f"{unit} is berserk, so it does not advance.", "A15.431")
            elif unit.has(Marker.UNARMED) and self._enemies(unit, self.step.end):
                yield forbidden(f"{unit} is unarmed, so it keeps out of the enemy's hex.", "A20.5")
            elif unit.activity.advanced:
                yield forbidden(f"{unit} has advanced already.", "A4.7")
            elif allotments(game, self.stack)[unit.serial] < 1:
                yield forbidden(f"{unit} carries too much to advance.", "A4.7")
            elif unit.has(Marker.CX) and self._tires(unit):
                yield forbidden(f"{unit} is CX, and {self.step.end} is too hard going for it.", "A4.72")
        self._guards(game)

    def _enemies(self, unit: Infantry, location: Location) -> bool:
        return any(not each.hidden for each in enemies_barring(self.game, location, unit))

    def _guards(self, game: Game) -> dict[int, list[Vehicle]]:
        """For each unit, the AFV in view for which it must take a PAATC (A4.71)."""
        entered = self.step.start != self.step.end
        afv = [each for each in game.at(self.step.end, Vehicle) if entered and not each.hidden]
        return {unit.serial: [each for each in afv if needs_paatc(game, unit, each)] for unit in self.stack}

    def go(self, play: Play, leaving: Leaving, shelling: BravingBlast) -> None:
        step, guards = self.step, self._guards(play.game)
        going = [
            unit for unit in self.stack if not guards[unit.serial] or passes_paatc(play, unit, guards[unit.serial])
        ]
        play.answer["extra"] = 0
        for unit in going:
            play.record(unit, advanced=True)
        if not going or (step.start != step.end and _is_repulsed(play, going, step.end)):
            return
        if goes_down(self._steps[0]) and step.origin != step.hex:
            going = list(go_down_on_the_way(play, going, leaving))
        if play.game.ffes and step.origin != step.hex and self._steps[0] is not step:
            going = _come_out_under_shells(play, going, self._steps[0], shelling)
        if not (going := list(get_clear_of_mines(play, going, step, leaving))):
            return
        tired = [unit for unit in going if self._tires(unit)]
        if not all(map(is_secret, self._steps)):
            path = tuple(dict.fromkeys(str(each._replace(pillbox=False)) for each in (step.start, step.end)))
            where = "off the map" if step.hex == OFF else f"{'into' if path[1:] else 'within'} {path[-1]}"
            play.say(
                going,
                f"{goes(going, 'advance')} {where}.",
                "A4.7",
                outcome=walked(going, path, "advance", stepped=True),
            )
        for each in self._steps:
            step_into(play, going, each.end, each.into)
            take_up_place(play, going, each)
        tell_of_place(play, going, self._steps)
        tell_of_shelter(play, going, self._steps)
        if step.origin != step.hex and not step.by_trench:
            play.emit(Crossed(tuple(play[unit] for unit in going), step.origin))
        note_street_fighters(play, going, step.start)
        if tired:
            winded = series(play.mark(unit, Marker.CX) for unit in tired)
            play.say(going, f"That is hard going, and leaves {winded} out of breath (CX).", "A4.72")


def _come_out_under_shells(
    play: Play, stack: Sequence[Infantry], step: Footstep, shelling: BravingBlast
) -> list[Infantry]:
    """Resolves any FFE against a stack that leaves its entrenchment, and gives the units that go on (C1.51)."""
    before = [play[unit] for unit in stack]
    for unit in before:
        settle(play, unit, step.into)
    shelling(play, before)
    return [play[unit] for unit in stack if unit in play and not play[unit].has(Marker.BROKEN, Marker.PINNED)]


def _is_repulsed(play: Play, stack: Sequence[Infantry], location: Location) -> bool:
    """Whether an advance fails on a Fortified Location or a garrison that was not known (B23.922, B30.44)."""
    try_the_door(play, stack[0], location)
    if not (garrison := those_who_hold(play.game, location, stack[0])):
        return False
    detect(play, stack, location, garrison)
    stack = [play.reveal(unit) for unit in stack]
    where, rule = ("the pillbox", "B30.44") if location.pillbox else (f"fortified {location}", "B23.922")
    play.say(stack, f"The enemy holds {where}, so {series(stack)} cannot get in, and that advance is lost.", rule)
    return True
