"""Who fits in or on a vehicle, and getting in and out of it (D6)."""

from collections.abc import Iterator, Sequence

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden
from rules.core.text import code
from rules.crews.abandoning import put_beneath
from rules.crews.hatches import is_carrier
from rules.engine.events import LoadLeft, Marked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import put_inside
from rules.morale.prisoners import prisoners_of
from rules.movement.allotment import rolling
from rules.movement.portage import SMC_CARRIES, load_of
from rules.units.counters import Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.units.personnel import PERSONNEL, SMC, SMC_IN_A_HS
from rules.units.weapons import portage_of

RIDER_PP = 14
CARRIER_RIDER_PP = 8  # D6.81


def is_free(game: Game, vehicle: Vehicle) -> bool:
    """Whether getting in or out costs nothing, and may be done at any time."""
    return not game.battle or game.phase == "setup" or vehicle.hex == OFF


def not_standing_by(game: Game, vehicle: Vehicle, rule: str, *, riders_leave: bool = False) -> Iterator[Refusal]:
    """Refuses a vehicle that cannot load or unload now. Riders may get off one that is shocked (C7.42)."""
    if rolling(vehicle):
        yield forbidden(f"{vehicle} has not stopped: {code(f'stop {game.label(vehicle)}')} first.", rule)
    elif vehicle.activity.move_over and game.phase == "MPh":
        yield forbidden(f"The MPh of {vehicle} is over.", "A4.2")
    if vehicle.has(Marker.STUNNED):
        yield forbidden(f"{vehicle} is stunned, so it can spend no MP on passengers.", rule, "D5.34")
    elif vehicle.has(Marker.SHOCKED, Marker.UK) and not riders_leave:
        yield forbidden(f"{vehicle} is shocked, so it can spend no MP on passengers.", rule, "C7.42")


def no_room(
    game: Game, vehicle: Vehicle, units: Sequence[Infantry], *, rider: bool, besides: Weapon | None = None
) -> Iterator[Refusal]:
    """Refuses more units, or one more weapon, that the vehicle cannot take. SW count only in a battle."""
    if vehicle.supply:
        yield forbidden(f"{vehicle} is full of ammunition: it has 0 PP, even for a SMC.", "E10.12", "D6.1")
        return
    everyone = [*units, *(other for other in game.loaded_on(vehicle) if other.rider == rider)]
    weapons = sum(load_of(game, unit) for unit in everyone) + (portage_of(besides) if besides else 0)
    if rider and (why := _no_riders(game, vehicle, everyone)):
        if not (game.battle and _riders_allowed(game, everyone[0])):
            yield forbidden(why, "D6.2")
        elif everyone[1:] or everyone[0].type not in SMC or weapons > SMC_CARRIES:
            yield forbidden(f"{why} It could take one SMC, with {SMC_CARRIES} PP.", "D6.2")
        return
    room = vehicle.pp if not rider else _rider_pp(vehicle) if game.battle else RIDER_PP
    guarded = sum(PERSONNEL[each.type].pp for unit in everyone for each in prisoners_of(game, unit))  # A20.51
    if (needed := _portage(everyone) + guarded + weapons * game.battle) > room or not room:
        instead = " It could go as a rider." if units and not rider and not _no_riders(game, vehicle, units) else ""
        load = f"its load would be {needed}" if room else "takes no passengers"
        yield forbidden(f"{vehicle} has {room} PP, and {load}.{instead}", "D6.2" if rider else "D6.1")


def _rider_pp(vehicle: Vehicle) -> int:
    """The PP of Riders that the vehicle takes. Without the figure, any fully tracked AFV takes them."""
    if (pp := vehicle.figures.known.riders) is not None:
        return pp
    tracked_afv = vehicle.armored and vehicle.figures.drive == "tracked"
    return 0 if not tracked_afv else CARRIER_RIDER_PP if is_carrier(vehicle) else RIDER_PP


def _portage(units: Sequence[Infantry]) -> int:
    """The PP that these units take up in a vehicle. Up to four SMC ride free; five count as a HS."""
    smc = sum(unit.type in SMC for unit in units)
    return sum(PERSONNEL[unit.type].pp for unit in units) + smc // SMC_IN_A_HS * PERSONNEL["half-squad"].pp


def _riders_allowed(game: Game, unit: Infantry) -> bool:
    return not game.month or game.month[0] >= (1942 if unit.nation == "russian" else 1943)


def _no_riders(game: Game, vehicle: Vehicle, units: Sequence[Infantry]) -> str | None:
    if game.battle and not all(_riders_allowed(game, unit) for unit in units):
        return "Only Russians ride on a vehicle in 1942, and nobody does before."
    if not vehicle.armored:
        return f"{vehicle} is unarmored, and only an AFV takes Riders."
    if game.battle and not _rider_pp(vehicle):
        return f"{vehicle} takes no Riders: only a tank that is no tankette, a self-propelled gun or a Carrier does."
    return None


def get_in(play: Play, unit: Infantry, vehicle: Vehicle, rider: bool) -> Infantry:
    vehicle = play[vehicle]
    seat = 1 + max((passenger.seat for passenger in play.game.loaded_on(vehicle)), default=0)
    put_inside(play, unit, None)
    play.shift(unit, vehicle.location, holder=vehicle.serial, seat=seat, rider=rider)
    return play.record(unit, left=None, moving=False)


def get_out(play: Play, unit: Infantry, vehicle: Vehicle, *, hazardous: bool = False) -> Infantry:
    """Puts a passenger or Rider beneath its vehicle, with no MF left."""
    play.emit(LoadLeft(vehicle := play[vehicle]))
    unit = play.change(unit, holder=None, seat=0, rider=False)
    if play.game.phase == "MPh" and vehicle.activity.departures:
        for weapon in play.game.weapons_of(unit):
            play.change(weapon, portage="carried")  # A4.41
    return put_beneath(play, unit, vehicle, hazardous=hazardous)


def step_back(play: Play, boarder: Infantry) -> None:
    """Puts a unit that fails to get aboard back on foot (D5.43)."""
    play.record(play.change(boarder, holder=None, seat=0, rider=False), move_over=True)
    play.say(boarder, f"{boarder} does not get aboard.", "D5.43")


def stop_boarding(play: Play, event: Marked) -> None:
    unit = play.get(event.counter)
    if isinstance(unit, Infantry) and unit.boarding and event.marker in (Marker.PINNED, Marker.BROKEN, Marker.BERSERK):
        step_back(play, unit)
