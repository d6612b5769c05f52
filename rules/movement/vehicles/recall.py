"""The way that a Recalled AFV must take off a Friendly Board Edge (D5.341)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.text import code, halves, series
from rules.engine.card import Area
from rules.engine.game import Game
from rules.engine.views import view
from rules.movement.allotment import mp_left
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.friendly_edges import friendly_edge
from rules.movement.vehicles.legs import Leg
from rules.movement.vehicles.planning import Plan
from rules.movement.vehicles.wayfinding import passable_legs, ways_toward
from rules.units.counters import Vehicle
from rules.units.markers import Marker


def is_homeward_bound(game: Game, vehicle: Vehicle) -> bool:
    """Whether the vehicle is Recalled and able to drive, and the card says where to."""
    able = vehicle.has(Marker.RECALLED) and vehicle.hex != OFF and not vehicle.immobile
    return bool(able and friendly_edge(game, vehicle.side))


def way_home(game: Game, vehicle: Vehicle) -> tuple[Leg, ...]:
    """The legs that take a Recalled AFV off the map for the fewest MP with no Bog Check, if there are any."""
    if not is_homeward_bound(game, vehicle):
        return ()
    return _cheapest_way_off(view(game, frozenset({vehicle.side})), vehicle, friendly_edge(game, vehicle.side))


def _cheapest_way_off(game: Game, vehicle: Vehicle, edge: Area) -> tuple[Leg, ...]:
    best: tuple[Leg, ...] = ()
    for legs in ways_toward(game, vehicle, edge, DriveOptions(), inf):
        if best and _mp(legs) >= _mp(best):
            break
        if (there := legs[-1].arrived if legs else vehicle).hex in edge:
            exits = (leg for leg in passable_legs(game, there, OFF, DriveOptions()) if not leg.may_bog)
            best = min(filter(None, [best, *((*legs, leg) for leg in exits)]), key=_mp, default=())
    return best


def _mp(legs: Sequence[Leg]) -> float:
    return round(sum(leg.mp for leg in legs), 6)


def as_far_as_its_mp_go(vehicle: Vehicle, way: Sequence[Leg]) -> tuple[Hex, ...]:
    """The first hexes of the way, as far as the vehicle's MP go."""
    spent = accumulate(leg.mp for leg in way)
    return tuple(leg.crossing.hex for leg, mp in zip(way, spent, strict=True) if round(mp, 6) <= mp_left(vehicle))


def out_of_its_way(plan: Plan) -> Iterator[Refusal]:
    """Refuses a Recalled AFV a drive with passengers, or one that is off its shortest way to a Friendly Board Edge."""
    game, vehicle = plan.game, plan.vehicle
    if is_homeward_bound(game, vehicle) and (aboard := game.passengers(vehicle)):
        wait = " The broken get out in the RtPh." if any(each.has(Marker.BROKEN) for each in aboard) else ""
        yield forbidden(f"{vehicle} is Recalled, and must first {code('unload')} {series(aboard)}.{wait}", "D5.341")
        return
    if not (way := way_home(game, vehicle)):
        return
    if plan.arrived.hex == OFF:
        leads_home = plan.legs[-1].vehicle.hex in friendly_edge(game, vehicle.side)
        rest: Sequence[Leg] = ()
    else:
        keeps_to_it = [leg.arrived for leg in way[: len(plan.legs)]][-1] == plan.arrived
        rest = way[len(plan.legs) :] if keeps_to_it else way_home(game, plan.arrived)
        leads_home = bool(rest)
    if not leads_home or round(plan.cost + _mp(rest), 6) > _mp(way):
        text = f"{vehicle} is Recalled, and must take the shortest way off a Friendly Board Edge"
        shortest = f"{halves(_mp(way))} MP, by {way[-1].vehicle.hex}"
        yield forbidden(f"{text}: {shortest}. {code(f'move {game.label(vehicle)} off')} takes it.", "D5.341")
