"""A Human Wave on the move, an Impulse at a time (A25.232, A25.233, A25.234, D14.3)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.board.geometry import Point
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, halves, series
from rules.engine.command import Halts
from rules.engine.events import Crossed, Walked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.engine.views import view, without
from rules.engineering.mines import brave_mines
from rules.fire.ift.fire_groups import are_adjacent
from rules.fortifications.occupancy import wire_under
from rules.morale.prisoners import prisoners_of
from rules.morale.traits import in_a_wave
from rules.move_orders.wave_forming import cannot_form, course_of
from rules.movement.allotment import walked
from rules.movement.costs import ablaze
from rules.movement.infantry.footstep import Footstep, enemies_barring
from rules.movement.infantry.grain import Grain
from rules.movement.infantry.marching import goes, step_into
from rules.movement.infantry.obstructed import get_clear_of_mines
from rules.movement.infantry.sheltering import spot_of, steps_out
from rules.movement.one_at_a_time import end_march
from rules.movement.portage import WOUNDED_MF
from rules.units.activity import WaveCourse
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker
from rules.units.personnel import SMC

WAVE_MF = 8


class Stride(NamedTuple):
    """One unit's part in an Impulse."""

    step: Footstep
    mf: float
    course: WaveCourse


def last_to_move(game: Game) -> list[Infantry]:
    """The units of a Human Wave that were in its latest Impulse, if nobody has moved since."""
    return [unit for unit in game.movers if isinstance(unit, Infantry) and unit.activity.wave]


def _known_enemies(game: Game, location: Location, unit: Infantry) -> list[Unit]:
    return [each for each in enemies_barring(game, location, unit) if not each.hidden]


def _mf_left(unit: Infantry) -> float:
    return (WOUNDED_MF if unit.has(Marker.WOUNDED) else WAVE_MF) - unit.activity.mf_spent


def _still_in_it(game: Game) -> list[Infantry]:
    """The units that begin the next Impulse, by column and row."""
    units = (unit for unit in last_to_move(game) if in_a_wave(unit) and not unit.has(Marker.PINNED, Marker.BERSERK))
    able = (unit for unit in units if _mf_left(unit) > 0 and not _known_enemies(game, unit.location, unit))
    able = (unit for unit in able if not prisoners_of(game, unit))  # A25.234
    return sorted(able, key=lambda unit: game.map.point(unit.hex))


class Impulse:
    """Where each unit goes next. They choose by what their side knows, and those who have chosen take up room."""

    def __init__(self, game: Game) -> None:
        self.units = _still_in_it(game)
        self.game = view(game, frozenset({game.side}))
        self._vacated = without(self.game, {unit.serial for unit in self.units})
        self.strides: list[Stride] = []
        for unit in self.units:
            if stride := self._choose(unit):
                self.strides.append(stride)

    @property
    def mf(self) -> float:
        """The MF that all of them spend, which is the most that any does (D14.31)."""
        return max(stride.mf for stride in self.strides)

    def _choose(self, unit: Infantry) -> Stride | None:
        """A Known enemy's Location with room, or else straight ahead, or else the way that is nearest the target."""
        game, course = self.game, unit.activity.wave
        assert course
        grain, here = Grain(game.map.point(course.target), course.sides), game.map.point(unit.hex)
        ways = {point: way for point in grain.forward_and_side(here) if (way := self._stride(unit, grain, point))}
        held = (point for point in sorted(ways) if _known_enemies(game, ways[point].step.end, unit))
        onward = sorted(
            (point for point in grain.forward(here) if point in ways),
            key=lambda point: (
                point != grain.straight_ahead(here),
                game.map.range(ways[point].step.hex, course.target),
                point,
            ),
        )
        return next((ways[point] for point in (*(each for each in held if not ways[each].step.crowd), *onward)), None)

    def _stride(self, unit: Infantry, grain: Grain, point: Point) -> Stride | None:
        """The step into that hex, if the unit may take it and can pay for it."""
        game, course = self.game, unit.activity.wave
        if not (course and (hex := game.map.name(point)) and are_adjacent(game, unit.location, end := Location(hex))):
            return None
        if any(left == hex or are_adjacent(game, Location(left), end) for left in unit.path[:-1]):  # A25.2322
            return None
        astray = grain.range_to(point) - grain.range_to(game.map.point(unit.hex))
        if astray > 0 and course.strayed:  # A25.2321
            return None
        coming = [each.step.unit for each in self.strides if each.step.end == end]
        step = Footstep(self._vacated, unit, unit.location, end, stack=[*coming, unit])
        mf = sum(each.mf_for(WAVE_MF) for each in (*steps_out(game, [unit], spot_of(game, unit)), step))
        if any(ablaze(game, hex)) or any(step.refusals()) or wire_under(game, unit) or mf > _mf_left(unit):
            return None
        return Stride(step, mf, replace(course, strayed=astray > 0 if astray else course.strayed))

    def take(self, play: Play) -> None:
        mf, going = self.mf, {stride.step.unit.serial: stride for stride in self.strides}
        for unit in last_to_move(play.game):
            if unit not in self.units:
                end_march(play, unit)
        for unit in self.units:
            play.record(unit, mf_spent=unit.activity.mf_spent + mf, mf_here=mf)
            if unit.serial in going and mf > _mf_left(unit):  # Only a wounded SMC can be this short.
                play.record(unit, minimum_move=True)
        self.strides = [
            each for each in self.strides if get_clear_of_mines(play, [each.step.unit], each.step, brave_mines)
        ]
        for step, _, course in self.strides:
            path = tuple(dict.fromkeys((*step.unit.path, step.origin, step.hex)))
            play.record(step.unit, path=path, by_road=step.by_road, residual_met=0, wave=course)
        for end in self.game.in_map_order({stride.step.end for stride in self.strides}):
            stack = [stride.step.unit for stride in self.strides if stride.step.end == end]
            step_into(play, stack, end)
            play.emit(Walked(play[stack[0]]))
            play.emit(Crossed(tuple(play[unit] for unit in stack), stack[0].hex))
            if wire := wire_under(play.game, play[stack[0]]):
                text = (
                    f"the wave stops on {wire}. Roll each unit's Wire Exit dr, and {code('put')} it where that leads."
                )
                play.leave_to_players([*stack, wire], text, "A25.23", "B26.4")
            _tell_of_a_lone_smc(play, play[stack[0]])


def _tell_of_a_lone_smc(play: Play, unit: Infantry) -> None:
    enemies = _known_enemies(play.game, unit.location, unit)
    if len(enemies) == 1 and enemies[0].type in SMC and unit.type not in SMC:
        text = f"the wave's Infantry OVR of {enemies[0]}. I leave him to the CCPh; or {code('roll')} that CC now."
        play.leave_to_players([unit, *enemies], text, "A25.233", "A4.15")


def goes_on(game: Game, units: Iterable[Unit]) -> bool:
    """Whether an order for these units is the rest of a Human Wave that is under way."""
    return any(unit in last_to_move(game) for unit in units)


def yet_to_go_on(game: Game) -> list[Infantry]:
    """The units of a Human Wave that has another Impulse to make. Nothing else moves until it has (A25.232)."""
    if not _still_in_it(game):
        return []
    impulse = Impulse(game)
    return impulse.units if impulse.strides else []


def cannot_surge(game: Game, units: Sequence[Infantry], options: dict[str, str]) -> Iterator[Refusal]:
    if not game.battle:
        yield impossible(f"I play a Human Wave only in a battle. On an own board, {code('move')} its units.", "A25.23")
    elif options.keys() - {"id", "hex", "wave"} or "," in options["hex"]:
        yield impossible("A Human Wave takes its units and its target's hex, and finds its own way.", "A25.232")
    elif not goes_on(game, units):
        yield from cannot_form(game, units, Location.named(options["hex"]))


def form_wave(play: Play, units: Sequence[Infantry], target: Location) -> None:
    course, stack = course_of(play.game, units, target), min(unit.serial for unit in units)
    for unit in units:
        play.record(play.mark(play.reveal(unit), Marker.WAVE), wave=course, moving=True, stack=stack)
    units = [play[unit] for unit in units]
    text = f"{series(units)} rise in a Human Wave at {target}. They have {WAVE_MF} MF and 1 more morale, and no pins."
    play.say(units, text, "A25.23", outcome=became(units, "wave", str(target)))


def surge(play: Play, halts: Halts) -> list[Infantry]:
    """Takes Impulses until the wave is spent or the game halts. Returns the units that have yet to go on."""
    paths = {unit.serial: [unit.hex] for unit in last_to_move(play.game)}
    tell, taken = play.say_later((), "A25.232"), 0
    while (impulse := Impulse(play.game)).strides and not (taken and halts()):
        impulse = Impulse(play.game) if taken else impulse  # The rules have since reacted to the last one.
        if impulse.strides:
            impulse.take(play)
        for stride in impulse.strides:
            paths[stride.step.unit.serial].append(stride.step.hex)
        taken += 1
    for stack, path in reversed(list(_by_path(play, paths))):
        spent, by = stack[0].activity.mf_spent, f" by {', '.join(path[1:-1])}" if path[2:] else ""
        text = f"{goes(stack, 'surge')} to {path[-1]}{by}: {halves(spent)} of {WAVE_MF} MF spent."
        tell(text, walked(stack, path, "wave", spent, WAVE_MF))
    return impulse.units if impulse.strides else []


def _by_path(play: Play, paths: dict[int, list[Hex]]) -> Iterator[tuple[list[Infantry], tuple[Hex, ...]]]:
    """The units that have gone the same way, with that way."""
    for path in dict.fromkeys(tuple(path) for path in paths.values() if path[1:]):
        together = play.game.numbered(serial for serial, its in paths.items() if tuple(its) == path)
        if stack := [unit for unit in together if isinstance(unit, Infantry)]:
            yield stack, path
