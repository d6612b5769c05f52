"""Laying the Residual FP and the Fire Lanes of a VASL save onto the table (A8.2, A9.22)."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.text import code, series, some
from rules.engine.fire_lanes import FireLane
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.effects.fire_lanes import LaneLine
from rules.fire.ift.fire_groups import Member
from rules.fire.ift.laying_lanes import grains, lane_of
from rules.units.counters import Weapon
from rules.units.markers import PINNED_OR_NOT_IN_GOOD_ORDER, Marker
from rules.units.weapons import firearm_of, is_mg
from storage.readers.vasl.left_out import MOST_NAMED
from storage.readers.vasl.residual import SavedLane, SavedResidual

MOST_LANES = 40  # No more of a save's Fire Lanes are traced to their MG.


def lay_residual(play: Play, saved: Sequence[SavedResidual | SavedLane]) -> None:
    """Lays whatever is not there yet, for each player may import the same save."""
    if saved and not play.game.battle:
        hexes = some(sorted({each.hex for each in saved}), MOST_NAMED)
        again = f"They are for battles: {code('import')} the boards, and then this save again."
        play.announce(f"Left out Residual FP and Fire Lanes ({hexes}). {again}")
        return
    _lay_fp(play, [each for each in saved if isinstance(each, SavedResidual)])
    _lay_lanes(play, Tally(each for each in saved if isinstance(each, SavedLane)))


def _lay_fp(play: Play, saved: Sequence[SavedResidual]) -> None:
    """Only the largest counter in a Location counts (A8.21)."""
    there = play.game.residual
    largest = {str(Location(each.hex, each.floor)): each.fp for each in sorted(saved)}
    if new := {name: fp for name, fp in largest.items() if fp > there.get(name, 0)}:
        play.set(residual=there | new)
        play.announce(f"Residual FP: {some([f'{fp} in {name}' for name, fp in sorted(new.items())])}.", "A8.2")


def _lay_lanes(play: Play, counters: Tally[SavedLane]) -> None:
    """Lays the lanes of each counter that as many MG fit as there are such counters, if those MG fit no other."""
    fitting = {each: list(_lanes_to(play.game, each)) for each in counters} if len(counters) <= MOST_LANES else {}
    claims = Tally(lane.mg for lanes in fitting.values() for lane in lanes)
    left = set()
    for saved, number in sorted(counters.items()):
        lanes = fitting.get(saved, [])
        if len(lanes) != number or any(claims[lane.mg] > 1 for lane in lanes):
            left.add(saved.hex)
            continue
        for lane in (each for each in lanes if each.mg not in {old.mg for old in play.game.lanes}):
            play.set(lanes=(*play.game.lanes, lane))
            mg = play.game.counters[lane.mg]
            play.say(mg, f"{mg} has a Fire Lane in {series(lane.fp)}.", "A9.22")
    if left:
        how = f"I cannot tell their MG, or their row of hexes: roll their attacks with {code('ift')}."
        play.announce(f"Left out Fire Lanes ({some(sorted(left), MOST_NAMED)}). {how}", "A9.22")


def _lanes_to(game: Game, saved: SavedLane) -> Iterator[FireLane]:
    """The lane of each MG in view that has First Fired, and would have the counter's FP as far as its hex.

    A counter on an Alternate Hex Grain has none, for it does not say on which side of the hexspine the lane runs.
    """
    for mg in () if saved.alternate else game.every(Weapon):
        user, firearm = game.user_of(mg), firearm_of(mg)
        if not (user and firearm and is_mg(mg) and mg.has(Marker.FIRST_FIRE)) or mg.has(Marker.MALFUNCTIONED):
            continue
        if user.hidden or user.holder or user.has(*PINNED_OR_NOT_IN_GOOD_ORDER) or user.hex == OFF:
            continue
        if game.map.range(user.hex, saved.hex) <= firearm.range and len(grains(game, user.hex, saved.hex)) == 1:
            as_it_fired = replace(mg, markers=mg.markers - {Marker.FIRST_FIRE})
            lane = lane_of(Member(LaneLine(game, user, saved.hex), as_it_fired, user, ()), saved.hex)
            doubled = game.map.adjacent(user.hex, saved.hex)
            if lane.fp.get(saved.hex) == saved.fp * (2 if doubled else 1):
                yield lane
