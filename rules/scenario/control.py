"""Judging who Controls each hex, Location and building (A26.1)."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

from msgspec.structs import asdict, replace

from rules.board.buildings import building_hexes, locations_of
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.sides import Side
from rules.engine.controllers import controller_at_start, sole_side
from rules.engine.events import CounterEvent, Entered
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.score_sheet import Control, Viewer
from rules.scenario.forces import is_fit
from rules.sight.corners import in_bypass
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC


def judge_control_near(play: Play, event: CounterEvent) -> None:
    """Judges Control where something has happened to a unit, and where it came from."""
    if isinstance(unit := event.counter, Unit):
        _judge(play, [unit.hex, event.origin.hex] if isinstance(event, Entered) and event.origin else [unit.hex])


def judge_all_control(play: Play) -> None:
    _judge(play, [*play.game.stacks, *play.game.score.control.by_vehicle])


def _judge(play: Play, near: Iterable[Hex]) -> None:
    game, score = play.game, play.game.score
    if not game.battle or game.phase == "setup":
        return
    hexes = dict.fromkeys(each for hex in near if hex != OFF for each in building_hexes(game.ground, hex) or [hex])
    truth = _Judgement(game, score.control, lambda unit: True).of(hexes)
    shown = dict(score.shown)
    if shown or any(each.hidden for hex in hexes for each in game.in_hex(hex)):
        for viewer in get_args(Viewer):
            seen = _Judgement(game, shown.get(viewer, score.control), partial(_is_known_to, viewer)).of(hexes)
            if viewer in shown or seen != truth:
                shown[viewer] = seen
    if truth is not score.control or shown != score.shown:
        play.set(score=replace(score, control=truth, shown=shown))


def secure(play: Play, hexes: list[Hex], side: Side) -> None:
    """Gives a side every Location of these building hexes, in plain view (A12.153)."""
    game, score = play.game, play.game.score
    locations = [str(each) for hex in hexes for each in locations_of(game.ground, hex)]

    def secured(control: Control) -> Control:
        taken = control.locations | dict.fromkeys(locations, side)
        return replace(control, locations=taken, hexes=control.hexes | dict.fromkeys(hexes, side))

    shown = {viewer: secured(control) for viewer, control in score.shown.items()}
    play.set(score=replace(score, control=secured(score.control), shown=shown))
    _judge(play, hexes)


def _is_known_to(viewer: Viewer, unit: Counter) -> bool:
    return unit.side == viewer or not unit.hidden


class _Judgement:
    """What becomes of Control, if only those units are there that `counts` lets through."""

    def __init__(self, game: Game, control: Control, counts: Callable[[Counter], bool]) -> None:
        self.game, self.control, self.counts = game, control, counts

    def of(self, hexes: Iterable[Hex]) -> Control:
        for hex in hexes:
            armed = self._armed_in(hex)
            self._judge_vehicles(hex, [unit for unit in armed if unit.location == Location(hex)])
            for unit in filter(self._takes_control, armed):
                self._judge_for(unit, [each for each in armed if each.side != unit.side])
        return self.control

    def _judge_for(self, unit: Unit, enemies_in_hex: list[Unit]) -> None:
        if all(enemy.location != unit.location for enemy in enemies_in_hex):
            self._give("locations", [str(unit.location)], unit.side)
        pillboxes = {each.location for each in self.game.in_hex(unit.hex) if each.in_pillbox and self.counts(each)}
        holders = {
            self.control.locations.get(str(each)) or controller_at_start(self.game, unit.hex) for each in pillboxes
        }
        if not (enemies_in_hex or unit.floor) and holders <= {unit.side}:  # A26.13, A26.132
            self._give("hexes", [unit.hex], unit.side)
        building = building_hexes(self.game.ground, unit.hex)
        inside = (each for hex in building for each in self._armed_in(hex) if not in_bypass(self.game, each))
        if all(each.side == unit.side for each in inside):  # A26.14
            self._give("buildings", building, unit.side)

    def _judge_vehicles(self, hex: Hex, on_the_ground: list[Unit]) -> None:
        """A vehicle gains its Location if no enemy is there, and keeps it until it leaves (A26.12)."""
        holders = {each.side for each in on_the_ground if isinstance(each, Vehicle) and not each.bypass}
        if hex in self.control.by_vehicle and self.control.by_vehicle[hex] not in holders:
            others = {each: side for each, side in self.control.by_vehicle.items() if each != hex}
            self.control = replace(self.control, by_vehicle=others)
        if holders and (side := sole_side({each.side for each in on_the_ground})):
            self._give("by_vehicle", [hex], side)

    def _give(self, field: str, places: list[str], side: Side) -> None:
        held = asdict(self.control)[field]
        if any(held.get(place) != side for place in places):
            self.control = replace(self.control, **{field: held | dict.fromkeys(places, side)})

    def _armed_in(self, hex: Hex) -> list[Unit]:
        return [
            each for each in self.game.in_hex(hex) if isinstance(each, Unit) and _is_armed(each) and self.counts(each)
        ]

    def _takes_control(self, unit: Unit) -> bool:
        on_foot = isinstance(unit, Infantry) and unit.type in MMC and not unit.holder
        return on_foot and is_fit(self.game, unit) and not in_bypass(self.game, unit)


def _is_armed(unit: Unit) -> bool:
    """Whether the unit denies Control. A vehicle does only while it has a crew."""
    if isinstance(unit, Vehicle):
        return unit.figures.known.cs_kind != "passengers" and not unit.has(Marker.ABANDONED)
    return not (unit.has(Marker.UNARMED) or isinstance(unit, Dummy))
