"""Defensive Fire typed after the move: putting a vehicle back where it was hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.passengers import get_in, get_out
from rules.setup.marking import DEPLETED, FAULTS
from rules.units.counters import IMMOBILE, Counter, Stop

# The markers that can come to a vehicle further along its path.
_ON_THE_WAY = frozenset({"ce", "bounding-fire", "low-ammo", "recalled", "stun+1", *IMMOBILE, *DEPLETED, *FAULTS})


def leaving(vehicle: Counter) -> Stop:
    did = vehicle.activity
    place = vehicle.hex, did.mp_spent, vehicle.vca, vehicle.tca, vehicle.bypass
    return Stop(*place, vehicle.markers & _ON_THE_WAY, len(did.pushing), len(did.shots))


def off_the_path(game: Game, target: Counter, at: Hex | None) -> Iterator[Refusal]:
    trail = [stop.hex for stop in target.activity.trail if game.phase == "MPh" and stop.hex != OFF]
    if at in (None, target.hex):
        return
    if at not in trail:
        where = f"Its path in this MPh is {series([*trail, target.hex])}" if trail else f"It is in {target.hex}"
        yield impossible(f"{target} did not pass through {at}. {where}.", "D10.1", "A3")
    elif target.kind == "wreck":
        yield impossible(f"{target} was wrecked further on. To attack it in {at}, {code('undo')} that first.", "D10.1")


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
    markers = target.markers - _ON_THE_WAY - {"ti"} | stop.markers
    return replace(target, hex=stop.hex, vca=stop.vca, tca=stop.tca, bypass=stop.bypass, markers=markers, activity=did)


def stop_at(play: Play, target: Counter, at: Hex | None) -> None:
    """Voids all that the target did after that hex."""
    target = play[target]
    if (index := _index(target, at)) is None or target.kind != "vehicle":
        return
    path = _path(target)
    for unit in [c for c in play.game.counters.values() if target.id in (c.holder, c.activity.left)]:
        did = unit.activity
        if did.got_in > index and not index < did.got_out < did.got_in:
            play.shift(get_out(play, unit, target), path[min(did.got_in, len(path) - 1)])
            play.note(unit, left=None, got_in=0, got_out=0)
        elif did.left and did.got_out > index and unit.name == f"{target.name}-crew":
            play.remove(unit)
        elif did.left and did.got_out > index:
            get_in(play, unit, target, rider=not target.figures.pp)
            play.note(unit, got_in=did.got_in, got_out=0)
    was = as_it_was(target, at)
    play.shift(target, was.hex, vca=was.vca, tca=was.tca, bypass=was.bypass, markers=was.markers)
    play.change(target, activity=was.activity)
    play.say(f"That stops {target} in {was.hex}; what it did afterwards is void.")


def _path(target: Counter) -> list[Hex]:
    return [*(stop.hex for stop in target.activity.trail), target.hex]


def _index(target: Counter, at: Hex | None) -> int | None:
    """Which stop of its trail that is: the first time it entered the hex, or else where it began."""
    path = _path(target)
    index = path.index(at, 1) if at in path[1:] else 0
    return index if at in path and index < len(path) - 1 else None
