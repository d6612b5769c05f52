"""Defensive Fire typed after the move: putting a vehicle back where it was hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.boards import Hex
from rules.counters import Counter, Stop
from rules.game import Game
from rules.play import Play
from rules.refusal import Refusal, impossible
from rules.table.marking import DEPLETED, FAULTS
from rules.table.passengers import get_in, get_out
from rules.text import series

# The markers that a moving vehicle can bring on itself.
_OWN_DOING = frozenset(
    {"ce", "bounding-fire", "low-ammo", "recalled", "stunned", "stun+1", *DEPLETED, *FAULTS}
)


def leaving(vehicle: Counter) -> Stop:
    did = vehicle.activity
    place = vehicle.hex, did.mp_spent, vehicle.vca, vehicle.tca, vehicle.bypass
    return Stop(*place, vehicle.markers & _OWN_DOING, len(did.pushing), len(did.shots))


def off_the_path(game: Game, target: Counter, at: Hex | None) -> Iterator[Refusal]:
    path = [*(stop.hex for stop in target.activity.trail if game.phase == "MPh"), target.hex]
    if at and at not in path:
        where = (
            f"Its path in this MPh is {series(path)}" if len(path) > 1 else f"It has stayed in {target.hex}"
        )
        yield impossible(f"{target} did not pass through {at}. {where}.", "D10.1", "A3")


def as_it_was(target: Counter, at: Hex | None) -> Counter:
    """The target when it passed through that hex, without stopping."""
    if (index := _index(target, at)) is None:
        return target
    did, stop = target.activity, target.activity.trail[index]
    did = replace(
        did,
        mp_spent=stop.mp_spent,
        trail=did.trail[:index],
        pushing=did.pushing[: stop.pushes],
        shots=did.shots[: stop.shots],
        stays_in_motion=True,
    )
    markers = target.markers - _OWN_DOING | stop.markers
    return replace(
        target, hex=stop.hex, vca=stop.vca, tca=stop.tca, bypass=stop.bypass, markers=markers, activity=did
    )


def stop_at(play: Play, target: Counter, at: Hex | None) -> None:
    """Voids all that the target did after that hex."""
    target = play[target]
    if (index := _index(target, at)) is None or target.kind != "vehicle":
        return
    path = [*(stop.hex for stop in target.activity.trail), target.hex]
    later = [c for c in play.game.counters.values() if c.activity.since > index]
    for unit in later:
        if unit.holder == target.id:
            play.shift(get_out(play, unit, target), path[min(unit.activity.since, len(path) - 1)])
            play.note(unit, left=None, since=0)
    was = as_it_was(target, at)
    play.shift(target, was.hex, vca=was.vca, tca=was.tca, bypass=was.bypass, markers=was.markers)
    play.change(target, activity=was.activity)
    for unit in later:
        if unit.activity.left == target.id and unit.name == f"{target.name}-crew":
            play.remove(unit)
            play.unmark(target, "abandoned")
        elif unit.activity.left == target.id:
            get_in(play, unit, target, rider=not target.figures.pp)
    play.say(f"That stops {target} in {was.hex}; what it did afterwards is void.")


def _index(target: Counter, at: Hex | None) -> int | None:
    """Which stop of its trail that is: the first time it entered the hex, or else where it began."""
    path = [*(stop.hex for stop in target.activity.trail), target.hex]
    index = path.index(at, 1) if at in path[1:] else 0
    return index if at in path and index < len(path) - 1 else None
