"""E10.2 and E10.21: when a supply can serve a gun."""

from collections.abc import Iterator

from rules.ammo.supply import cited
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.events import Event
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.units.counters import Counter, Supply, Vehicle
from rules.units.markers import Marker

PLACES = 2


def in_reach(game: Game, one: Counter, other: Counter) -> bool:
    return game.accessible(one.location, other.location)


def out_of_reach(game: Game, vehicle: Vehicle, supply: Counter, *rules: str) -> Iterator[Refusal]:
    if not in_reach(game, vehicle, supply):
        beside = game.map.adjacent(vehicle.hex, supply.hex)
        why = "is not Accessible to" if beside else "is not in or next to the hex of"
        yield forbidden(f"{supply} ({supply.hex}) {why} {vehicle} ({vehicle.hex}).", *rules)


def served_by(game: Game, supply: Supply) -> list[Vehicle]:
    """The vehicles that hold the supply's two places."""
    replenishing = [work.vehicle for work in game.work if work.supply == supply.serial and work.job == "replenish"]
    return [
        each for each in game.every(Vehicle) if supply.serial in each.activity.supplies or each.serial in replenishing
    ]


def cannot_serve(game: Game, vehicle: Vehicle, supply: Counter, *rules: str) -> Iterator[Refusal]:
    """What stands between this gun and this supply, for a shot and for Replenishment alike."""
    rules = (*rules, "E10.2")
    if not isinstance(supply, Supply) or not supply.supply or supply.serial == vehicle.serial:
        yield forbidden(f"{supply} carries no Ammo Supply for {vehicle}.", *rules, "E10.12")
        return
    if supply.side != vehicle.side:
        yield forbidden(f"{supply} belongs to the enemy.", *rules, "E10.1")
    if supply.supply.gun != vehicle.figures.ordnance:
        yield forbidden(f"{supply} holds {supply.supply.gun} rounds, which {vehicle} cannot fire.", *rules)
    yield from out_of_reach(game, vehicle, supply, *rules)
    others = [other for other in served_by(game, supply) if other.serial != vehicle.serial]
    if len(others) >= PLACES:
        yield forbidden(f"{supply} serves two at a time, and has {series(others)}.", *rules)


def supplies_for(game: Game, vehicle: Vehicle) -> list[Supply]:
    """The side's supplies of the vehicle's ammunition, the best to draw on first.

    A supply where the vehicle holds a place comes first, then one that Prep Fire would not pin down.
    """

    def preference(supply: Supply) -> tuple[bool, ...]:
        free_to_move = isinstance(supply, Vehicle) and not supply.immobile and not supply.has(Marker.PREP_FIRE)
        held = supply.serial in vehicle.activity.supplies
        return not in_reach(game, vehicle, supply), not held, supply.hidden, free_to_move

    gun = vehicle.figures.ordnance
    own = (each for each in game.supplies if each.side == vehicle.side and each.serial != vehicle.serial)
    return sorted((each for each in own if each.supply and each.supply.gun == gun), key=preference)


def bounding(game: Game, vehicle: Vehicle) -> bool:
    """Whether a shot now is Bounding First Fire or Bounding Fire."""
    did = vehicle.activity
    stirred = bool(did.departures) or any(shot.phase == "MPh" for shot in did.shots)
    return vehicle.side == game.side and (game.phase == "MPh" or (game.phase == "AFPh" and stirred))


def no_benefit(game: Game, vehicle: Vehicle, supply: Counter) -> Iterator[Refusal]:
    """Why this supply cannot help a shot of this gun."""
    if not vehicle.exposed:
        yield forbidden(f"{vehicle} is BU, and must be CE to take rounds aboard.", "E10.2")
    if bounding(game, vehicle):
        yield forbidden(f"This is Bounding {'First Fire' if game.phase == 'MPh' else 'Fire'}.", "E10.21")
    if vehicle.activity.cut_off or any(work.job == "replenish" for work in game.work_of(vehicle)):
        yield forbidden(f"With its Replenishment broken off, {vehicle} is on its own in this Player Turn.", "E10.3")
    yield from cannot_serve(game, vehicle, supply)


def draw_on(play: Play, vehicle: Vehicle, supply: Supply) -> None:
    """Records that the gun has fired with the supply's benefit."""
    text = f"{supply} hands up the rounds, so the circled B# does not apply."
    play.say([vehicle, supply], text, *cited(supply, "E10.2"), outcome=became(supply, "supplied"))
    if supply in play:  # The shot itself may have blown the supply up.
        take_place(play, vehicle, supply)


def share_prep_fire(play: Play, supply: Supply) -> None:
    """Marks the supply with Prep Fire. An Ammo Vehicle that has served Prep Fire cannot move either (E10.21)."""
    if play.game.phase == "PFPh" and isinstance(supply, Vehicle) and not supply.has(Marker.PREP_FIRE):
        play.mark(supply, Marker.PREP_FIRE)
        play.say(supply, f"{supply} is marked Prep Fire too, and cannot move in this MPh.", "E10.21")


def take_place(play: Play, vehicle: Vehicle, supply: Supply) -> None:
    if play[supply].serial not in (held := play[vehicle].activity.supplies):
        play.record(vehicle, supplies=(*held, play[supply].serial))


def give_up_places(play: Play, event: Event) -> None:
    """Frees a vehicle's place at a supply that is out of reach or gone."""
    for vehicle in [vehicle for vehicle in play.game.every(Vehicle) if vehicle.activity.supplies]:
        serving = {supply.serial for supply in play.game.supplies if in_reach(play.game, vehicle, supply)}
        if not serving.issuperset(held := vehicle.activity.supplies):
            play.record(vehicle, supplies=tuple(id for id in held if id in serving))
