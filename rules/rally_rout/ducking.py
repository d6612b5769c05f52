"""The steps of a rout among fortifications: through foxholes and pillboxes, beneath wire, and over mines (B27.41)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.board.location import Location
from rules.engine.game import Game
from rules.engine.options import waypoint_of
from rules.engine.play import Play
from rules.engineering.mines import brave_mines
from rules.fortifications.types import ENTRENCHMENTS, PILLBOX
from rules.fortifications.wire import roll_for_wire
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.sheltering import Spot, spot_after, steps_into, steps_to
from rules.units.counters import Fortification, Infantry
from rules.units.markers import Marker


class Flight(NamedTuple):
    """A rout's Locations, and the waypoints of the fortifications that it ducks into as it enters their hexes."""

    path: tuple[Location, ...] = ()
    ducks: frozenset[str] = frozenset()


def flight_through(start: Location, waypoints: Sequence[str]) -> Flight:
    """The rout that a player has named. The hex outside a pillbox is on the way in, and on the way out."""
    path = [start]
    for name in waypoints:
        there = Location.named(name)
        by_the_door = Location(there.hex) if there.pillbox else Location(path[-1].hex) if path[-1].pillbox else there
        path += [by_the_door] if by_the_door not in (path[-1], there) else []
        path += [there] if there != path[-1] or "-" not in name or not path[1:] else []
    return Flight(tuple(path[1:]), frozenset(name for name in waypoints if "-" in name))


def steps_in_flight(game: Game, unit: Infantry, here: Spot, there: Location, ducks: Collection[str]) -> list[Footstep]:
    """The steps that take a routing unit into the next Location, and into any entrenchment that it ducks into there."""
    steps = steps_to(game, [unit], here, there) if there != here.location else []
    for fort in game.in_hex(there.hex, Fortification) if ducks else ():
        if fort.type != PILLBOX and waypoint_of(fort) in ducks and not there.pillbox:
            steps += steps_into(game, [unit], spot_after(steps[-1]) if steps else here, fort)
    return steps


def is_entrenched_by(steps: Sequence[Footstep]) -> bool:
    return bool(steps and (fort := steps[-1].into) and fort.type in ENTRENCHMENTS)


def gets_beneath(play: Play, units: Sequence[Infantry], wire: Fortification, mf_left: float) -> float | None:
    """Rolls for a routing unit and its leaders. Gives the MF that the slowest spends, or None if one is hung up."""
    in_order = sorted((play[unit] for unit in units if unit in play), key=lambda each: each.serial)
    rolled = [roll_for_wire(play, unit, wire, mf_left) for unit in in_order]
    return max(paid for paid, _ in rolled) if all(through for _, through in rolled) else None


def survives_mines(play: Play, units: Sequence[Infantry], step: Footstep, doing: str) -> bool:
    """Resolves the mines of the hex that a rout leaves or enters. A squad that is Reduced goes on (B28.413)."""
    if step.origin != step.hex and not step.by_trench:
        across = step.hex if doing == "leave" else step.origin
        brave_mines(play, [play[unit] for unit in units if unit in play], across, doing)
    return units[0] in play and not play[units[0]].has(Marker.PINNED)
