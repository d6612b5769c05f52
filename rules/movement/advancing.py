"""Infantry's advance in a battle (A4.7)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.checks import needs_paatc, passes_paatc
from rules.movement.allotment import walked
from rules.movement.costs import ablaze
from rules.movement.footstep import Footstep, enemies_barring
from rules.movement.marching import March, cannot_set_out, goes, no_road, step_into
from rules.movement.portage import allotments
from rules.movement.streets import note_street_fighters
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker

HARD_GOING = 4  # A4.72


@dataclass(frozen=True)
class Advance:
    game: Game
    stack: Sequence[Infantry]
    path: tuple[str, ...]  # These are the names of Locations.
    road: bool | None = None
    own_mf: float | None = None  # This is the player's own total for the terrain.

    @cached_property
    def _steps(self) -> list[Footstep]:
        return March(self.game, self.stack, self.path, self.road).steps

    @property
    def step(self) -> Footstep:
        return self._steps[-1]

    def _tires(self, unit: Infantry) -> bool:
        """Whether the advance makes the unit CX (A4.72). Smoke does not count, and overstacking does (A5.11)."""
        allotment = allotments(self.game, self.stack)[unit.serial]
        mf = self.step.mf_for(allotment) if self.own_mf is None else self.own_mf
        return mf >= min(HARD_GOING, allotment)

    def refusals(self) -> Iterator[Refusal]:
        game = self.game
        yield from cannot_set_out(game, self.stack)
        if len(self._steps) > 1:
            yield impossible("An advance is one hex, or one floor up or down a stairwell.", "A4.7", "B23.422")
            return
        if barred := [*ablaze(game, self.step.end), *self.step.refusals()]:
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
        afv = [each for each in game.at(self.step.end, Vehicle) if not each.hidden]
        return {unit.serial: [each for each in afv if needs_paatc(game, unit, each)] for unit in self.stack}

    def go(self, play: Play) -> None:
        step, guards = self.step, self._guards(play.game)
        going = [
            unit for unit in self.stack if not guards[unit.serial] or passes_paatc(play, unit, guards[unit.serial])
        ]
        play.answer["extra"] = 0
        if not going:
            return
        tired = [unit for unit in going if self._tires(unit)]
        play.say(
            going,
            f"{goes(going, 'advance')} {'off the map' if step.hex == OFF else f'into {step.end}'}.",
            "A4.7",
            outcome=walked(going, (str(step.start), str(step.end)), "advance"),
        )
        step_into(play, going, step.end)
        for unit in going:
            play.record(unit, advanced=True)
        note_street_fighters(play, going, step.start)
        if tired:
            play.say(
                going,
                f"That is hard going, and makes {series(play.mark(unit, Marker.CX) for unit in tired)} CX.",
                "A4.72",
            )
