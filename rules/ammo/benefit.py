"""E10.2 and E10.21: when a supply can serve a gun."""

from collections.abc import Iterator

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Counter

PLACES = 2


def accessible(game: Game, a: Hex, b: Hex) -> bool:
    """The same Location, or one that Infantry could advance into."""
    if a == b:
        return a != OFF
    return game.map.adjacent(a, b) and not game.barred(a, b) and not game.blazes & {a, b}


def in_reach(game: Game, one: Counter, other: Counter) -> bool:
    return accessible(game, one.hex, other.hex)


def out_of_reach(game: Game, vehicle: Counter, supply: Counter, *rules: str) -> Iterator[Refusal]:
    if not in_reach(game, vehicle, supply):
        beside = game.map.adjacent(vehicle.hex, supply.hex)
        why = "is not Accessible to" if beside else "is not in or next to the hex of"
        yield forbidden(f"{supply} ({supply.hex}) {why} {vehicle} ({vehicle.hex}).", *rules)


def served_by(game: Game, supply: Counter) -> list[Counter]:
    """The vehicles that hold its two places."""
    replenishing = [work.vehicle for work in game.work if work.supply == supply.id and work.job == "replenish"]
    return [c for c in game.counters.values() if supply.id in c.activity.supplies or c.id in replenishing]


def cannot_serve(game: Game, vehicle: Counter, supply: Counter, *rules: str) -> Iterator[Refusal]:
    """What stands between this gun and this supply, for a shot and for Replenishment alike."""
    rules = (*rules, "E10.2")
    if not supply.supply or supply.id == vehicle.id:
        yield forbidden(f"{supply} carries no Ammo Supply for {vehicle}.", *rules, "E10.12")
        return
    if supply.side != vehicle.side:
        yield forbidden(f"{supply} belongs to the enemy.", *rules, "E10.1")
    if supply.supply != vehicle.figures.gun:
        yield forbidden(f"{supply} holds {supply.supply} rounds, which {vehicle} cannot fire.", *rules)
    yield from out_of_reach(game, vehicle, supply, *rules)
    others = [other for other in served_by(game, supply) if other.id != vehicle.id]
    if len(others) >= PLACES:
        yield forbidden(f"{supply} serves two at a time, and has {series(others)}.", *rules)


def supplies_for(game: Game, vehicle: Counter) -> list[Counter]:
    """Its side's supplies of its own ammunition, the best to draw on first.

    One where it holds a place comes first, then one that Prep Fire would not pin down.
    """

    def preference(supply: Counter) -> tuple[bool, ...]:
        free_to_move = not supply.immobile and not supply.has("prep-fire")
        held = supply.id in vehicle.activity.supplies
        return not in_reach(game, vehicle, supply), not held, supply.hidden, free_to_move

    gun = vehicle.figures.gun
    own = (s for s in game.supplies if s.side == vehicle.side and s.supply == gun and s.id != vehicle.id)
    return sorted(own, key=preference)


def bounding(game: Game, vehicle: Counter) -> bool:
    """Whether a shot now is Bounding First Fire or Bounding Fire."""
    did = vehicle.activity
    stirred = bool(did.trail) or any(shot.phase == "MPh" for shot in did.shots)
    return vehicle.side == game.side and (game.phase == "MPh" or (game.phase == "AFPh" and stirred))


def unfit_for_benefit(game: Game, vehicle: Counter) -> Iterator[Refusal]:
    """Why no supply at all can help this shot."""
    if not vehicle.exposed:
        yield forbidden(f"{vehicle} is BU, and must be CE to take rounds aboard.", "E10.2")
    if bounding(game, vehicle):
        yield forbidden(f"This is Bounding {'First ' * (game.phase == 'MPh')}Fire.", "E10.21")
    if vehicle.activity.cut_off or any(work.job == "replenish" for work in game.work_of(vehicle)):
        yield forbidden(f"With its Replenishment broken off, {vehicle} is on its own in this Player Turn.", "E10.3")


def take_place(play: Play, vehicle: Counter, supply: Counter) -> None:
    if supply.id not in (held := play[vehicle].activity.supplies):
        play.note(vehicle, supplies=(*held, supply.id))


def give_up_places(play: Play) -> None:
    """A vehicle loses its place when it is out of reach, or the supply is gone."""
    for vehicle in [counter for counter in play.game.counters.values() if counter.activity.supplies]:
        held = vehicle.activity.supplies
        kept = tuple(id for id in held if play[id].supply and in_reach(play.game, vehicle, play[id]))
        if kept != held:
            play.note(vehicle, supplies=kept)
