"""Defensive Fire typed after the move: putting a vehicle back where it was hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.passengers import get_in, get_out
from rules.units.activity import Stop
from rules.units.counters import Counter, Hulk, Infantry, Target, Vehicle, Wreck
from rules.units.markers import DEPLETED, IMMOBILE, MOUNT_OF, Marker

# These markers can come to a vehicle further along its path.
_ON_THE_WAY = frozenset(
    {Marker.CE, Marker.BOUNDING_FIRE, Marker.LOW_AMMO, Marker.RECALLED, Marker.PAST_STUN}
    | {*IMMOBILE, *DEPLETED.values(), *MOUNT_OF}
)


def leaving(vehicle: Vehicle) -> Stop:
    did = vehicle.activity
    place = vehicle.hex, did.mp_spent, vehicle.vca, vehicle.tca, vehicle.bypass
    return Stop(*place, vehicle.markers & _ON_THE_WAY, len(did.pushing), len(did.shots))


def path_of(hulk: Hulk) -> list[Hex]:
    """Its way in this Player Turn, from where it began."""
    return [*(stop.hex for stop in hulk.activity.trail), hulk.hex]


def off_the_path(game: Game, target: Counter, at: Hex | None) -> Iterator[Refusal]:
    if at in (None, target.hex):
        return
    trail = [hex for hex in path_of(target)[:-1] if hex != OFF] if isinstance(target, Hulk) else []
    if game.phase != "MPh":
        trail = []
    if at not in trail:
        where = f"Its path in this MPh is {series([*trail, target.hex])}" if trail else f"It is in {target.hex}"
        yield impossible(f"{target} did not pass through {at}. {where}.", "D10.1", "A3")
    elif isinstance(target, Wreck):
        yield impossible(f"{target} was wrecked further on. To attack it in {at}, {code('undo')} that first.", "D10.1")


def as_it_was(target: Target, at: Hex | None) -> Target:
    """The target when it passed through that hex, without stopping."""
    if not isinstance(target, Vehicle) or (index := _index(target, at)) is None:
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
    markers = target.markers - _ON_THE_WAY - {Marker.TI} | stop.markers
    return replace(target, hex=stop.hex, vca=stop.vca, tca=stop.tca, bypass=stop.bypass, markers=markers, activity=did)


def stop_at(play: Play, target: Target, at: Hex | None) -> None:
    """Voids all that the target did after that hex."""
    target = play[target]
    if not isinstance(target, Vehicle) or (index := _index(target, at)) is None:
        return
    _put_passengers_back(play, target, index)
    was = as_it_was(target, at)
    assert isinstance(was, Vehicle)
    play.shift(target, was.hex, vca=was.vca, tca=was.tca, bypass=was.bypass, activity=was.activity)
    play.unmark(play.mark(target, *sorted(was.markers)), *sorted(target.markers - was.markers))
    play.say(target, f"That stops {target} in {was.hex}; what it did afterwards is void.")


def _put_passengers_back(play: Play, vehicle: Vehicle, index: int) -> None:
    path = path_of(vehicle)
    for unit in [unit for unit in play.game.every(Infantry) if vehicle.id in (unit.holder, unit.activity.left)]:
        did = unit.activity
        if did.got_in > index and not index < did.got_out < did.got_in:
            play.shift(get_out(play, unit, vehicle), path[min(did.got_in, len(path) - 1)])
            play.record(unit, left=None, got_in=0, got_out=0)
        elif did.left and did.got_out > index and unit.name == f"{vehicle.name}-crew":
            play.remove(unit)
        elif did.left and did.got_out > index and unit.hidden == vehicle.hidden and unit.side == vehicle.side:
            get_in(play, unit, vehicle, rider=not vehicle.figures.known.pp)
            play.record(unit, got_in=did.got_in, got_out=0)


def _index(vehicle: Vehicle, at: Hex | None) -> int | None:
    """Which stop of its trail that is: the first time it entered the hex, or else where it began."""
    path = path_of(vehicle)
    index = path.index(at, 1) if at in path[1:] else 0
    return index if at in path and index < len(path) - 1 else None
