"""The Blast Area of a FFE, and what the other rules must know of it (C1.32, C1.54, C1.57)."""

from collections.abc import Iterator

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.layout import OFF, Hex
from rules.core.phases import Phase
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Artillery, Battery, Counter
from rules.units.markers import Marker
from rules.units.records import Mission

SR, FFE_2, FFE_C = "SR", "FFE:2", "FFE:C"
BLAST_HEIGHT, HINDERS_FROM = 2, 70


def calling_side(game: Game) -> Side | None:
    """The side whose batteries are called in this phase, if any (C1.2)."""
    callers: dict[Phase, Side] = {"PFPh": game.side, "DFPh": game.defender}
    return callers.get(game.phase)


def battery_of(game: Game, shell: Artillery) -> Battery:
    battery = game.counters[shell.battery]
    assert isinstance(battery, Battery)
    return battery


def shell_of(game: Game, battery: Battery) -> Artillery | None:
    """The battery's SR or FFE, if it has one."""
    return next((each for each in game.every(Artillery) if each.battery == battery.serial), None)


def point_of(game: Game, shell: Artillery) -> Point:
    return shell.beyond if shell.hex == OFF and shell.beyond else game.map.point(shell.hex)


def blast_around(game: Game, centre: Point, mission: Mission = "he") -> list[Hex]:
    """The hexes on the map that a FFE there would cover, by column and row (C1.32, C1.72)."""
    points = {centre, *geometry.around(centre)}
    if mission == "harass":
        points |= {outer for inner in points for outer in geometry.around(inner)}
    return list(filter(None, map(game.map.name, sorted(points))))


def blast_of(game: Game, shell: Artillery) -> list[Hex]:
    return blast_around(game, point_of(game, shell), shell.mission)


def ffes_over(game: Game, hex: Hex) -> list[Artillery]:
    """The FFE that attack whoever enters the hex (C1.51)."""
    return [each for each in game.ffes if each.mission != "smoke" and hex in blast_of(game, each)]


def shelled_hexes(game: Game) -> set[Hex]:
    return {hex for each in game.ffes if each.mission != "smoke" for hex in blast_of(game, each)}


def hinders(game: Game, ffe: Artillery) -> bool:
    return ffe.mission == "he" and battery_of(game, ffe).calibre >= HINDERS_FROM


def under_own_shells(game: Game, unit: Counter) -> bool:
    """Whether a friendly FFE lowers the unit's morale by 1 (C1.54)."""
    if not game.ffes or unit.type == "hero" or unit.has(Marker.HEROIC, Marker.BERSERK):
        return False
    friendly = (each for each in ffes_over(game, unit.hex) if each.side == unit.side)
    return any(not (each.on_himself and battery_of(game, each).called_by == unit.serial) for each in friendly)


def yet_to_fall(game: Game, side: Side) -> list[Artillery]:
    """The side's FFE:2 that must fall in this phase, and have not (C1.5)."""
    due = game.ffes if side == calling_side(game) else ()
    return [each for each in due if each.side == side and each.type == FFE_2 and each.fell_when != game.clock]


def artillery_comes_first(game: Game, side: Side) -> Iterator[Refusal]:
    for ffe in yet_to_fall(game, side):
        name = game.label(battery_of(game, ffe))
        how = f"{code(f'call {name}')} lets it fall, and {code(f'hint {name}')} gives the other choices"
        yield forbidden(f"The artillery of {battery_of(game, ffe)} comes before any other attack: {how}.", "C1.5")


def end_the_calls(play: Play, side: Side) -> None:
    """Records that the side has attacked, after which it is too late in this phase to call a battery (C1.2)."""
    for battery in play.game.every(Battery, side) if side == calling_side(play.game) else ():
        play.change(battery, too_late_when=play.game.clock)
