"""Who may fire at a vehicle that overruns: before the overrun is rolled, and after it (D7.1, D7.2, D7.22)."""

from collections.abc import Iterator

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.units.counters import Counter, Gun, Infantry, Vehicle


def has_just_overrun(game: Game, location: Location) -> Vehicle | None:
    """The vehicle whose last step was an overrun of that Location."""
    if game.phase != "MPh":
        return None
    here = (each for each in game.movers if isinstance(each, Vehicle) and each.location == location)
    moving = (each for each in here if not each.activity.move_over)
    return next((each for each in moving if each.activity.overran_at == each.activity.mp_spent), None)


def awaits_overrun(game: Game, location: Location) -> bool:
    """Whether an overrun of that Location has been declared, and is yet to be rolled."""
    return bool(game.overrun and not game.overrun.rolled and Location(game.overrun.hex) == location)


def too_soon(game: Game, counter: Counter, target: Location) -> Iterator[Refusal]:
    if awaits_overrun(game, target):
        yield forbidden(f"That is Reaction Fire, so {counter} must wait until the overrun is rolled.", "D7.1", "D7.2")


def out_of_step(game: Game, firer: Counter, target: Location) -> Iterator[Refusal]:
    """Refuses First Fire at an overrun Location that comes too soon or too late. A Gun there may try OVR Prevention."""
    within = firer.location == target
    if within and not isinstance(firer, Gun):
        yield from too_soon(game, firer, target)
    if not (vehicle := has_just_overrun(game, target)):
        return
    if not within:
        yield forbidden(f"{vehicle} has made its overrun, so until it moves on only Reaction Fire is left.", "D7.2")
    elif isinstance(unit := game.holder_or_self(firer), Infantry):
        if unit.activity.cc_counter:
            yield forbidden(f"{unit} has used CC Reaction Fire, which bars any other kind.", "D7.21", "D7.22")
        elif vehicle.serial in unit.activity.failed_paatc:
            yield forbidden(f"{unit} has failed its PAATC, so it makes no Reaction Fire at {vehicle}.", "D7.21")
