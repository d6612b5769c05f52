"""Snap Shots, which are taken at the hexside that a mover has just crossed (A8.15)."""

from collections.abc import Iterator
from functools import cached_property

from rules.board.geometry import Point
from rules.board.hexside_sight import HexsideThread, level_of_hexside, lines_to_hexside, sides_at_the_ends
from rules.board.layout import Hex
from rules.board.location import Location
from rules.board.shelter import NO_TEM
from rules.board.sightline import Sightline
from rules.board.terrain import BORDERS
from rules.core.modifiers import Modifier, total
from rules.core.refusal import Refusal, forbidden, impossible
from rules.damage.fire_attack import Victim
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.line.line_of_fire import LineOfFire
from rules.movement.allotment import mp_by_now
from rules.sight.corners import levels_up
from rules.sight.line import Sight
from rules.sight.walls import has_wall_advantage
from rules.units.activity import CrossedHexside
from rules.units.counters import Armed, Counter, Infantry, Unit, Vehicle, is_moving


def _spent(unit: Unit) -> float:
    return mp_by_now(unit) if isinstance(unit, Vehicle) else unit.activity.mf_spent


def note_hexside_crossed(play: Play, event: Entered) -> None:
    game, unit, origin = play.game, play.get(event.counter), event.origin
    if not (game.phase == "MPh" and game.battle and origin and isinstance(unit, Unit) and is_moving(unit)):
        return
    on_the_ground = not (event.by_hand or origin.floor or unit.floor) and game.map.adjacent(origin.hex, unit.hex)
    play.record(unit, crossed=CrossedHexside(origin.hex if on_the_ground else unit.hex, _spent(unit)), lanes_met=())


def just_left(mover: Unit) -> Hex | None:
    """The hex that the mover came from, if its last step took it across a hexside."""
    crossed = mover.activity.crossed
    return crossed.left if crossed and crossed.left != mover.hex and crossed.spent == _spent(mover) else None


def _keeps_to_a_trench(mover: Unit | None) -> bool:
    return isinstance(mover, Infantry) and mover.activity.by_trench


def _lines(game: Game, viewer: Location, mover: Unit) -> list[Sightline]:
    """The lines to both ends of the hexside that the mover has just crossed, if it has crossed one."""
    if not (left := just_left(mover)) or _keeps_to_a_trench(mover):
        return []
    point = game.map.point
    return lines_to_hexside(game.ground, point(viewer.hex), viewer.floor, (point(mover.hex), point(left)))


def sees_the_crossing(game: Game, viewer: Location, mover: Unit) -> bool:
    """Whether no obstacle hides any of the hexside that the mover has just crossed, into another's hex."""
    lines = _lines(game, viewer, mover) if viewer.hex != mover.hex else []
    return bool(lines) and not any(line.block for line in lines)


class SnapLine(LineOfFire):
    """The line of a Snap Shot. Its range is that of the hex entered."""

    area_fire = ("Snap Shot",)
    leaves_residual = False  # A8.223
    catches_movers = False

    @cached_property
    def _left(self) -> Hex | None:
        return just_left(self.mover) if self.mover else None

    @cached_property
    def _sightlines(self) -> list[Sightline]:
        return _lines(self.game, self.firer.location, self.mover) if self.mover and self.hex != self.firer.hex else []

    @property
    def aimed_at(self) -> str:
        return f"all of the hexside between {self._left} and {self.hex}"

    @cached_property
    def sight(self) -> Sight:
        """The worse of the lines to the two ends of the hexside."""
        sights = [Sight(self.public, self.firer, self.location, thread=line) for line in self._sightlines]
        sights = sights or [Sight(self.public, self.firer, self.location)]
        return max(sights, key=lambda sight: (not sight.clear, total(sight.hindrances)))

    def tem(self, victim: Victim | None, *, ordnance: bool = True) -> Modifier:
        """Only what the fire crosses on its way to the hexside gives cover, and so does Height Advantage."""
        threads = (line.thread for line in self._sightlines if isinstance(line.thread, HexsideThread))
        covers = (cover for thread in threads for cover in self._covers(thread))
        return max(covers, key=lambda cover: cover.value, default=NO_TEM)

    def _covers(self, thread: HexsideThread) -> Iterator[Modifier]:
        ground, own = thread.ground, thread.viewer
        height = ground.level(own) + levels_up(self.game, self.firer) - level_of_hexside(ground, *thread.hexes)
        if height < 0:
            yield Modifier(+1, "Height Advantage", "B10.31")
        overlooked = max(height - self.range, 0)  # B9.33
        for side in self._hexsides(thread):
            if (border := BORDERS.get(ground.hexside(*side).border)) and border.tem > overlooked:
                yield Modifier(border.tem - overlooked, f"the {border}", "A8.15 B9.42")
        for rubble in map(ground.terrain, thread.rubble_crossed):
            yield Modifier(rubble.tem, f"the {rubble}", "A8.15")

    def _hexsides(self, thread: HexsideThread) -> list[tuple[Point, Point]]:
        """The hexsides whose walls would give cover. Those of a firer with Wall Advantage give none (B9.31)."""
        sides = (*thread.own_hexsides_crossed, *sides_at_the_ends(thread.viewer, *thread.hexes))
        held = thread.viewer in thread.hexes or has_wall_advantage(self.game, self.firer)
        return [side for side in sides if not (held and thread.viewer in side)]

    def refusals(self) -> Iterator[Refusal]:
        if not self._left:
            yield impossible("A Snap Shot is First Fire at a unit that has just crossed a hexside.", "A8.15")
        elif _keeps_to_a_trench(self.mover):
            yield forbidden("There is no Snap Shot at Infantry that goes from one trench into the next.", "B27.54")
        elif self.hex == self.firer.hex:
            yield forbidden(f"{self.firer} takes no Snap Shot at a unit that enters its own hex.", "A8.15")
        else:
            yield from super().refusals()


def second_snap_shot(line: LineOfFire, firer: Counter) -> Iterator[Refusal]:
    """Refuses a firer that has had its Snap Shot at this hexside."""
    if not (isinstance(line, SnapLine) and isinstance(firer, Infantry | Armed)):
        return
    shots = firer.activity.volleys if isinstance(firer, Infantry) else firer.activity.shots
    if any(shot.snap and shot.moment == line.moment for shot in shots):
        yield forbidden(f"{firer} has had its one Snap Shot at that hexside.", "A8.15")
