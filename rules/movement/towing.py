"""A Gun in tow: which vehicle can take it, what it does to that vehicle's way, and what becomes of it (C10.1)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.terrain import Terrain
from rules.core.dates import in_span
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import series
from rules.engine.events import Entered, LoadLeft, Lost
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import put_inside
from rules.movement.passengers import no_room
from rules.units.counters import Gun, Infantry, Vehicle
from rules.units.figures import calibre
from rules.units.markers import Marker
from rules.units.records import Tow

AMMO_PP, HEAVY_AMMO_PP, HEAVY_CALIBRE = 4, 8, 100  # C10.13
CARRIED_MORTARS = range(76, 108)  # A mortar of these calibres travels inside its vehicle.


def manhandling_number(gun: Gun) -> int:
    gun.figures.need("manhandling", "qsu")
    return int(gun.figures.known.manhandling or 0)


def is_ready_to_travel(gun: Gun) -> bool:
    """Whether the Gun is limbered, or never needs to be (C10.2, C10.23)."""
    return gun.figures.qsu or bool(gun.has(Marker.LIMBERED))


def with_gun(vehicle: Vehicle, gun: Gun) -> Vehicle:
    """The vehicle as it would be with the Gun hooked up."""
    size = calibre(gun.figures.ordnance) if gun.figures.ordnance else 0
    inside = gun.figures.mortar and int(size) in CARRIED_MORTARS
    return replace(vehicle, towing=Tow(gun.serial, HEAVY_AMMO_PP if size >= HEAVY_CALIBRE else AMMO_PP, inside))


def cannot_tow(game: Game, vehicle: Vehicle, gun: Gun) -> Iterator[Refusal]:
    """Refuses a vehicle that could not take the Gun at any time."""
    if vehicle.side != gun.side:
        yield impossible(f"{vehicle} is an enemy vehicle.", "C10.11")
    if vehicle.towing and vehicle.towing.gun != gun.serial:
        yield impossible(f"{vehicle} tows a Gun already.", "C10.1")
    if vehicle.supply:
        yield impossible(f"{vehicle} is full of ammunition, and has no room for that of {gun}.", "C10.13", "E10.12")
        return
    numbers = [each.number for each in vehicle.figures.tow if in_span(game.month, each.dates, "C10.1")]
    if not numbers:
        yield forbidden(
            f"{vehicle} has no T#{' at this date' if vehicle.figures.tow else ''}, so it tows nothing.", "C10.1"
        )
    elif min(numbers) > (m := manhandling_number(gun)):
        yield forbidden(f"{gun} is too heavy for {vehicle}: its M# of {m} is below the T# of {min(numbers)}.", "C10.1")
    aboard = [unit for unit in game.loaded_on(vehicle) if not unit.rider]
    if aboard and any(no_room(game, with_gun(vehicle, gun), (), rider=False)):
        yield forbidden(f"With {series(aboard)} aboard, {vehicle} has no room for the ammunition of {gun}.", "C10.13")


def hitch(play: Play, gun: Gun, vehicle: Vehicle) -> None:
    """Puts the Gun in tow. It is never Emplaced again (C11.3)."""
    if play[gun].tow:
        unhitch(play, gun)
    put_inside(play, gun, None)
    play.swap(with_gun(play[vehicle], gun))
    play.change(play.unmark(gun, Marker.EMPLACED), tow=vehicle.serial, acquired=None, sighted=None)


def unhitch(play: Play, gun: Gun) -> None:
    vehicle = play.change(play.game.vehicle(play[gun].tow), towing=None)
    play.change(gun, tow=None)
    play.emit(LoadLeft(vehicle))


def trails_a_gun(vehicle: Vehicle) -> bool:
    """Whether the vehicle pulls a Gun behind it, as it does any but a medium mortar."""
    return bool(vehicle.towing and not vehicle.towing.inside)


def cost_of_towing(vehicle: Vehicle) -> list[Modifier]:
    """The MP that a Gun adds to each hex, after all that multiplies the hex's cost."""
    return [Modifier(1, "the Gun in tow", "C10.1")] if trails_a_gun(vehicle) else []


def no_way_for_a_gun(
    vehicle: Vehicle, ground: Sequence[Terrain | None], *, reverse: bool, bypass: bool
) -> Iterator[Refusal]:
    """Refuses what a vehicle may not do with a Gun behind it. `ground` is what it would cross and enter."""
    if not trails_a_gun(vehicle):
        return
    if reverse or bypass:
        yield forbidden(f"{vehicle} tows a Gun, so it does not use {'Reverse' if reverse else 'Bypass'}.", "C10.1")
    for terrain in filter(None, ground):
        if terrain.building or terrain.rubble or terrain.name in ("wall", "hedge", "bocage"):
            way = "into" if terrain.building or terrain.rubble else "over"
            yield forbidden(f"{vehicle} cannot tow a Gun {way} the {terrain}.", "C10.1")


def kept_out_by_the_graves(entered: Sequence[Terrain], *, by_road: bool) -> Iterator[Refusal]:
    """Refuses to tow or push a Gun into a graveyard, but along its road."""
    if not by_road and any(terrain.name == "graveyard" for terrain in entered):
        yield forbidden("A Gun is moved into a graveyard only along its road.", "B18.43")


def share_the_fate_of_the_tow(play: Play, event: Lost) -> None:
    """Destroys or captures a Gun with its vehicle, and frees a vehicle whose Gun has gone."""
    lost, game = event.counter, play.game
    if isinstance(lost, Gun) and lost not in play:
        vehicle = game.counters.get(lost.tow or 0)
        if isinstance(vehicle, Vehicle):
            play.emit(LoadLeft(play.change(vehicle, towing=None)))
    elif isinstance(lost, Vehicle) and lost.towing and isinstance(gun := game.counters.get(lost.towing.gun), Gun):
        now = play.get(lost)
        if event.eliminated:
            play.say([gun, lost], f"{gun} is destroyed with {lost}.", "C10.1")
            play.remove(gun)
        elif now and now.side != gun.side:
            (play.mark if now.has(Marker.CAPTURED) else play.unmark)(gun, Marker.CAPTURED)
            play.change(gun, side=now.side, holder=None)
            play.say([gun, now], f"{gun} changes hands with {now}.", "A21.1")


def part_crew_and_tow(play: Play, event: Entered) -> None:
    """Takes a Gun in tow from a crew that it has left behind, or that has walked away from it."""
    game, mover = play.game, event.counter
    if isinstance(mover, Vehicle):
        guns = game.numbered([mover.towing.gun]) if mover.towing else []
    else:
        guns = game.in_hex(event.origin.hex) if isinstance(mover, Infantry) and event.origin else []
    for gun in guns:
        if isinstance(gun, Gun) and gun.tow and (crew := game.user_of(gun)) and crew.hex != gun.hex:
            play.change(gun, holder=None)
