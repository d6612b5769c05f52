"""Acquisition: Case N (C6.5)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.sides import BYSTANDER
from rules.engine.events import CounterEvent, Entered, LoadLeft, Lost
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.views import view
from rules.fire.line.arcs import arc_of
from rules.fire.line.line_of_fire import under_way
from rules.sight.line import Sight
from rules.units.counters import Armed, Counter, Crewed, Gun, Infantry, Weapon
from rules.units.figures import calibre
from rules.units.markers import GUNS, OUT_OF_ACTION, Marker, Mount
from rules.units.records import Acquired

SMALLEST_GUN, BEST = 20, -2


def _held(firer: Armed | Weapon, weapon: Mount) -> Acquired | None:
    """The gun's acquisition counter. A vehicle's SA has one of its own."""
    return firer.sa_acquired if weapon == "sa" and isinstance(firer, Armed) else firer.acquired


def _hold(play: Play, firer: Armed | Weapon, weapon: Mount, acquired: Acquired | None) -> None:
    play.change(firer, **{"sa_acquired" if weapon == "sa" else "acquired": acquired})


def _each_held(firer: Armed) -> list[tuple[Mount, Acquired]]:
    return [(weapon, acquired) for weapon in GUNS if (acquired := _held(firer, weapon))]


def held_on(game: Game, firer: Crewed, location: Location, *, area: bool, weapon: Mount = "ma") -> Acquired | None:
    """The firer's acquisition of the Location, if any. To or from Area fire it serves for the whole hex (C6.52).

    A vehicle that is not stopped has none, and in its own MPh only what it has gained there (C6.55).
    """
    acquired = _held(firer, weapon)
    if not acquired or acquired.hex != location.hex or under_way(firer):
        return None
    if acquired.floor != location.floor and not (area or acquired.area):
        return None
    own_mph = game.phase == "MPh" and firer.side == game.side
    return None if own_mph and not any(shot.weapon == weapon for shot in firer.activity.shots) else acquired


def acquire(
    play: Play,
    game: Game,
    firer: Crewed,
    location: Location,
    victims: Sequence[Counter],
    *,
    area: bool,
    weapon: Mount = "ma",
) -> None:
    """Gains a step of acquisition for a shot (C6.53).

    `game`, `firer` and `victims` are as they were before the shot. A hidden unit is acquired only if the shot gave it
    away (C6.57), but Area fire acquires any hex (C6.521).
    """
    arc = arc_of(play[firer], weapon)
    target = next((each for each in victims if not ((now := play.get(each)) and now.hidden)), None)
    worth_aiming_at = area or target or game.terrain_at(location.hex).bridge
    if under_way(firer) or arc is None or calibre(firer.figures.ordnance) < SMALLEST_GUN or not worth_aiming_at:
        lose_acquisition(play, firer, weapon)
        return
    held = held_on(game, firer, location, area=area, weapon=weapon) if area or not (target and target.hidden) else None
    follows = target.serial if target and not area else None
    _hold(play, firer, weapon, Acquired(location.hex, BEST if held else -1, arc, follows, area, location.floor))


def acquire_with_a_sw(play: Play, mortar: Weapon, hex: Hex) -> None:
    """Gains a step of Area acquisition for a mortar that has no Covered Arc (C9.2)."""
    held = mortar.acquired and mortar.acquired.hex == hex
    play.change(mortar, acquired=Acquired(hex, BEST if held else -1, arc=0, area=True))


def keep_acquisition_of_a_sw(play: Play, event: CounterEvent) -> None:
    """Takes a mortar's acquisition when it is moved, left, broken down or dismantled, or its holder breaks (C6.5)."""
    counter = play.get(event.counter) or event.counter
    if isinstance(event, Lost | LoadLeft):
        mortars = [each for each in play.game.at(counter.location, Weapon) if not each.holder]
    elif isinstance(counter, Infantry) and (isinstance(event, Entered) or counter.has(Marker.BROKEN)):
        mortars = play.game.weapons_of(counter)
    else:
        idle = isinstance(counter, Weapon) and counter in play and counter.has(Marker.MALFUNCTIONED, Marker.DISMANTLED)
        mortars = [counter] if idle and isinstance(counter, Weapon) else []
    for mortar in mortars:
        lose_acquisition(play, mortar)


def lose_acquisition(play: Play, firer: Armed | Weapon, weapon: Mount = "ma") -> None:
    if _held(play[firer], weapon):
        _hold(play, firer, weapon, None)


def after_turning(play: Play, firer: Crewed, fired_at: Hex | None = None) -> None:
    """Updates the acquisition of a firer that has turned.

    It keeps its target only if it has fired at that in this phase.
    """
    firer, phase = play[firer], play.game.phase
    if (acquired := firer.acquired) and (arc := arc_of(firer)) != acquired.arc:
        kept = acquired.hex in (fired_at, *(shot.at for shot in firer.activity.shots if shot.phase == phase))
        play.change(firer, acquired=replace(acquired, arc=arc) if kept and arc is not None else None)


def drop_unmanned(play: Play, event: CounterEvent) -> None:
    for gun in play.game.every(Gun):
        if not gun.holder:
            lose_acquisition(play, gun)


def keep_acquisition(play: Play, event: CounterEvent) -> None:
    """Removes an acquisition that is lost with the gun, by harm to the crew, by turning or by starting again."""
    counter = play.get(event.counter)
    firer = play.game.gun_of(counter) if isinstance(counter, Infantry) else counter
    if not (counter and isinstance(firer, Crewed) and (firer.acquired or firer.sa_acquired)):
        return
    restarted = under_way(firer) and any(s.phase == "MPh" for s in firer.activity.shots)
    for weapon, acquired in _each_held(firer):
        if counter.has(*OUT_OF_ACTION) or firer.fault(weapon) or arc_of(firer, weapon) != acquired.arc or restarted:
            lose_acquisition(play, firer, weapon)


def track_target(play: Play, event: Entered) -> None:
    """Moves an acquisition with its target while that is in sight. It then stays on the last hex seen (C6.51)."""
    mover = event.counter
    for firer in [each for each in play.game.every(Armed) if each.acquired or each.sa_acquired]:
        for weapon, acquired in _each_held(firer):
            if firer.serial == mover.serial or (isinstance(firer, Gun) and not firer.holder):
                lose_acquisition(play, firer, weapon)
            elif acquired.follows == mover.serial:
                seen = mover.hex != OFF and not mover.hidden and _sees(play.game, firer, mover.location)
                moved = replace(acquired, hex=mover.hex, floor=mover.floor) if seen else replace(acquired, follows=None)
                _hold(play, firer, weapon, moved)


def _sees(game: Game, firer: Armed, location: Location) -> bool:
    return Sight(view(game, BYSTANDER), firer, location).clear
