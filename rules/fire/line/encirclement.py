"""Encirclement: which fire brings it about, and who bears its marker (A7.7, A7.71).

The places at which fire enters a hex are numbered clockwise from 0 to 11. The even ones are hexsides, and the odd ones
vertices.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from rules.board.geometry import around, touches_hexside
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.lines import Line, left_out
from rules.core.text import bold, code, series
from rules.damage.ift_targets import crew_is_exposed
from rules.engine.events import Entered, Marked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.telling import became
from rules.fire.line.line_of_fire import LineOfFire
from rules.morale.traits import never_pinned
from rules.units.counters import Counter, Infantry, Unit, Vehicle
from rules.units.markers import Marker

PLACES = 12
ORDNANCE_RANGE = 16  # This is the Normal Range of ordnance (A10.532).


def _entry(game: Game, hex: Hex, origin: Hex) -> int:
    """The place at which fire from `origin` enters the hex."""
    centre, start = game.map.point(hex), game.map.point(origin)
    sides = [side for side, across in enumerate(around(centre)) if touches_hexside(start, centre, centre, across)]
    return PLACES - 1 if sides == [0, 5] else sides[0] + sides[-1]


def surround(entries: Collection[int]) -> bool:
    """Whether fire at these places Encircles: no gap between them is more than half of the way round.

    That is so of opposite hexspines, of opposite hexsides, and of three hexsides that do not touch.
    """
    ring = sorted(entries)
    return bool(ring) and all(after - before <= PLACES // 2 for before, after in pairwise([*ring, ring[0] + PLACES]))


def _entries(line: LineOfFire, origins: Collection[Hex]) -> tuple[int, ...]:
    """The places at which this attack from `origins`, and those just before it, enter the target Location."""
    own = {_entry(line.game, line.hex, origin) for origin in origins if origin != line.hex}
    return tuple(sorted(own.union(line.game.encircling.get(str(line.location), ()))))


def can_be_encircled(game: Game, unit: Counter) -> bool:
    """Infantry can, unless it is berserk, heroic or in a pillbox. So can those exposed in an Immobile vehicle."""
    if isinstance(unit, Vehicle):
        return bool(unit.immobile) and crew_is_exposed(unit, soft=not unit.armored, overhead=False)
    if not isinstance(unit, Infantry) or never_pinned(unit) or unit.location.pillbox:  # B30.32
        return False
    vehicle = game.vehicle(unit.holder) if unit.holder else None
    return not vehicle or bool(vehicle.immobile and (unit.rider or vehicle.exposed))


def _by_fire(unit: Counter) -> bool:
    """Whether the unit is Encircled, and not merely for want of a way down (A7.72)."""
    return bool(unit.has(Marker.ENCIRCLED)) and not (isinstance(unit, Infantry) and unit.cut_off)


def _mark(play: Play, unit: Unit) -> Unit:
    if isinstance(unit, Infantry):
        play.change(unit, cut_off=False)
    return play.mark(unit, Marker.ENCIRCLED)


def _newly_encircled(line: LineOfFire, origins: Collection[Hex]) -> list[Unit]:
    game = line.game
    if game.phase == "MPh" or not origins or not surround(_entries(line, origins)):
        return []
    units = (each for each in game.stack(line.location) if isinstance(each, Unit) and not _by_fire(each))
    enemies = (each for each in units if each.side != line.firer.side or each.has(Marker.MELEE))
    return [each for each in enemies if can_be_encircled(game, each)]


def foresee_encirclement(line: LineOfFire, origins: Collection[Hex], condition: str = "It") -> Iterator[Line]:
    """What `aim` says if fire from `origins` would Encircle its target."""
    if not any(not unit.hidden for unit in _newly_encircled(line, origins)):
        return
    effects = "Its Infantry then has 1 less morale, even against this attack"
    if line.game.battle:
        yield Line(f"{condition} would {bold('Encircle')} {line.location}. {effects}.", ("A7.7",))
    else:
        text = f"this fire Encircles {line.hex}. {effects}, fires with {code('drm:1')}, and pays double MF to leave."
        yield left_out(text, "A7.7")


def keep_to_one_target(play: Play, locations: Sequence[Location]) -> None:
    """Forgets the fire at every other Location, for the attacks that Encircle must come in a row."""
    kept = {name: entries for name, entries in play.game.encircling.items() if name in map(str, locations)}
    if kept != play.game.encircling:
        play.set(encircling=kept)


def encircle(play: Play, line: LineOfFire, origins: Collection[Hex]) -> None:
    """Counts valid fire from `origins` towards Encirclement, and marks those whom it Encircles."""
    if line.game.phase == "MPh" or not origins or line.location.pillbox:  # B30.32
        return
    play.set(encircling=play.game.encircling | {str(line.location): _entries(line, origins)})
    if not line.game.battle:
        for notice in foresee_encirclement(line, origins):
            play.tell(notice)
        return
    units = [_mark(play, unit) for unit in _newly_encircled(line, origins) if unit in play]
    for told in filter(None, ([each for each in units if each.hidden == hidden] for hidden in (False, True))):
        text = f"Fire from all round {bold('Encircles')} {series(told)} in {line.location}."
        play.say(told, text, "A7.7", outcome=became(told, "encircled"))


def count_one_attack(play: Play, line: LineOfFire, *, valid: bool) -> None:
    """Counts an attack from one hex. Even one that is not `valid` breaks off the fire at any other target."""
    keep_to_one_target(play, [line.location])
    encircle(play, line, [line.firer.hex] if valid else [])


def forget_encircling_fire(play: Play) -> None:
    """Only the fire of one phase counts together."""
    keep_to_one_target(play, ())


def enter_or_leave_encirclement(play: Play, event: Entered) -> None:
    """Takes the marker off a unit that leaves its Location, and puts it on one that joins Encircled friends."""
    game, unit = play.game, play.get(event.counter)
    if not isinstance(unit, Unit):
        return
    arriving = {unit.serial, *(each.counter.serial for each in play.events if isinstance(each, Entered))}
    hosts = (each for each in game.stack(unit.location) if _by_fire(each) and each.serial not in arriving)
    if any(each.side == unit.side and not each.hidden for each in hosts) and can_be_encircled(game, unit):
        if not _by_fire(unit):
            text = f"{unit} is Encircled with the others in {unit.location}."
            play.say(_mark(play, unit), text, "A7.7", outcome=became(unit, "encircled"))
    elif _by_fire(unit):
        for each in (unit, *game.passengers(unit)):
            play.unmark(each, Marker.ENCIRCLED)
        play.say(unit, f"{unit} is no longer Encircled.", "A7.7", kind="ledger")


def shake_off_encirclement(play: Play, event: Marked) -> None:
    """Takes the marker off a unit that goes berserk or becomes heroic."""
    unit = play.get(event.counter)
    if isinstance(unit, Infantry) and unit.has(Marker.ENCIRCLED) and never_pinned(unit):
        play.unmark(unit, Marker.ENCIRCLED)
