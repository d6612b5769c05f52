"""When a vehicle in a battle may stay in Motion, may stop, and may try for Excessive Speed."""

from collections.abc import Iterator

from rules.board import geometry
from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden
from rules.core.text import code, halves, series
from rules.engine.game import Game
from rules.movement.allotment import must_drive_on
from rules.movement.vehicles.crossing import DriveOptions
from rules.movement.vehicles.legs import Leg, legs_to
from rules.units.counters import Vehicle
from rules.units.markers import Marker


def legs_onward(game: Game, vehicle: Vehicle) -> list[Leg]:
    """Each leg into an adjacent hex that nothing bars, in the vehicle's present gear."""
    manner, here = DriveOptions(reverse=vehicle.gear == "reverse"), game.map.point(vehicle.hex)
    hexes = (hex for point in geometry.around(here) if (hex := game.map.name(point)))
    return [leg for hex in hexes for leg in legs_to(game, vehicle, hex, manner) if not any(leg.refusals())]


def needless_motion(game: Game, vehicle: Vehicle, left: float) -> Iterator[Refusal]:
    """Refuses Motion to a vehicle that has enough MP left for a hex ahead (D2.4). `vehicle` is as it has arrived."""
    if vehicle.hex == OFF or vehicle.has(Marker.RECALLED) or left <= 0:
        return
    legs = legs_onward(game, vehicle)
    ahead = [leg for leg in legs if not leg.turns] or legs
    if ahead and all(leg.mp <= left and not leg.takes_everything for leg in ahead):
        text = f"{vehicle} would have {halves(left)} MP left, enough for {series(leg.crossing.hex for leg in ahead)}"
        instead = f"Drive on, or overspend with {code('mp:')}."
        yield forbidden(f"{text}, so it may not end in Motion. {instead}", "D2.4", "D2.18")


def cannot_linger(game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
    """The reasons why a vehicle may neither stop nor stay stopped."""
    if game.battle and vehicle.has(Marker.RECALLED) and not game.passengers(vehicle):
        yield forbidden(f"{vehicle} is Recalled, so it keeps moving, and stops only to unload.", "D5.341")
    if vehicle.activity.can_leave:
        yield from _with_an_enemy_afv(game, vehicle)


def esb_refusals(game: Game, vehicle: Vehicle, mp: float, *, takes_everything: bool) -> Iterator[Refusal]:
    did, most = vehicle.activity, vehicle.figures.mp // 4
    if did.spent_all or takes_everything:
        yield forbidden(f"One hex takes all the MP of {vehicle}, and ESB takes it no further.", "D2.7", "D2.15")
    elif vehicle.figures.drive not in ("tracked", "halftrack"):
        yield forbidden(f"{vehicle} has no tracks, so it may not try ESB.", "D2.5")
    elif mp > most:
        yield forbidden(f"ESB gives {vehicle} at most {most} MP more.", "D2.5")
    elif did.esb and mp != did.esb:
        yield forbidden(f"{vehicle} has had its one ESB DR in this MPh, for {halves(did.esb)} MP.", "D2.5")
    elif vehicle.has(Marker.RECALLED):
        yield forbidden(f"{vehicle} is Recalled, so it may not try ESB.", "D5.341")
    elif not did.esb:
        yield from _with_an_enemy_afv(game, vehicle)


def _with_an_enemy_afv(game: Game, vehicle: Vehicle) -> Iterator[Refusal]:
    if must_drive_on(game, vehicle):
        yield forbidden(f"{vehicle} is no threat to the enemy AFV in {vehicle.hex}, so it must drive on.", "D2.6")
