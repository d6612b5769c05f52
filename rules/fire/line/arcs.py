"""Covered Arcs and Target Facings (C3.2, D3.2)."""

from typing import get_args

from rules.board.geometry import Point, along_an_arc, minus
from rules.board.layout import Hex
from rules.engine.game import Game
from rules.movement.vehicles.turning import ends_of_bypass, hexspines_between
from rules.units.counters import Armed, Vehicle, VehicleOrWreck
from rules.units.figures import Facing
from rules.units.markers import Mount

FACINGS: tuple[Facing, ...] = get_args(Facing)


def step_between(game: Game, origin: Hex, hex: Hex) -> Point:
    return minus(game.map.point(hex), game.map.point(origin))


def in_arc(hexspine: int, step: Point) -> bool:
    return min(along_an_arc(hexspine, step)) >= 0


def facing_shown(hexspine: int, step: Point) -> Facing:
    """The Target Facing that the firer sees.

    `step` leads from the target to the firer. A line along a boundary favours the target.
    """
    a, b = along_an_arc(hexspine, step)
    ahead = (2 * a + b >= 0) + (a + 2 * b >= 0)
    return FACINGS[2 - ahead]


def in_turret(firer: Armed, weapon: Mount) -> bool:
    turreted = weapon in ("ma", "cmg") or (weapon == "sa" and firer.figures.sa_in_a_turret)
    return isinstance(firer, Vehicle) and turreted and firer.figures.turret != "NT"


def arc_of(firer: Armed, weapon: Mount = "ma") -> int | None:
    return firer.tca if in_turret(firer, weapon) and firer.tca is not None else firer.vca


def swivels(firer: Armed, weapon: Mount) -> bool:
    """Whether the weapon is an AAMG that needs no turn of the hull to bear."""
    return weapon == "aamg" and firer.figures.known.aamg_mount != "in-vca"


def in_dead_arc(firer: Armed, weapon: Mount, step: Point) -> bool:
    """Whether the weapon is an AAMG that cannot fire into the VCA, and the step leads there."""
    at_the_rear = weapon == "aamg" and firer.figures.known.aamg_mount == "outside-vca"
    return at_the_rear and firer.vca is not None and step != (0, 0) and in_arc(firer.vca, step)


def bears(firer: Armed, weapon: Mount, step: Point) -> bool:
    arc = arc_of(firer, weapon)
    return not in_dead_arc(firer, weapon, step) and (swivels(firer, weapon) or arc is None or in_arc(arc, step))


def nearest_arc(hexspine: int | None, step: Point) -> int:
    arcs = (arc for arc in range(6) if in_arc(arc, step))
    return min(arcs, key=lambda arc: hexspines_between(arc, arc if hexspine is None else hexspine))


def quarter_of(game: Game, counter: Armed, hex: Hex) -> int | None:
    """The quarter round a vehicle in Bypass that holds the hex: 0 ahead, 2 behind, and 1 or 3 to a side (D2.32)."""
    if not (game.battle and isinstance(counter, VehicleOrWreck) and counter.bypass and counter.vca is not None):
        return None
    behind = [end for end, vca in ends_of_bypass(game, counter, reverse=True) if vca == counter.vca]
    if not behind:  # A player has given it a facing that is not along its hexside.
        return None
    a, b = along_an_arc(counter.vca, minus(game.map.point(hex), behind[0]))
    return 0 if min(a, b) >= 1 else 2 if max(a, b) <= 0 else 1 if b > a else 3


def turret_quarter(armed: Armed) -> int:
    """The quarter that the turret points into (D2.321). In Bypass a turret points into one of the four quarters."""
    return 0 if armed.tca is None or armed.vca is None else (0, 1, 1, 2, 3, 3)[(armed.tca - armed.vca) % 6]


def bypass_facing_shown(game: Game, target: Armed, firer: Hex, *, turret: bool) -> Facing | None:
    """The Target Facing of a vehicle in Bypass goes by the hex that the shot comes from (D2.32)."""
    if (quarter := quarter_of(game, target, firer)) is None:
        return None
    return FACINGS[quarters_between(quarter, turret_quarter(target) if turret else 0)]


def quarters_between(one: int, other: int) -> int:
    return min((one - other) % 4, (other - one) % 4)
