"""The rules of fire that are left to the players, each told when it could change an attack."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.board.geometry import around, touches_hexside
from rules.board.layout import Hex
from rules.core.lines import Line, left_out
from rules.core.text import code
from rules.engine.game import Game
from rules.fire.line.arcs import in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Armed, Infantry, Weapon
from rules.units.markers import Marker


def encirclement(lines: Sequence[LineOfFire]) -> Iterator[Line]:
    """A7.7: the notice that this attack, with the phase's earlier ones, surrounds the Infantry in its target hex."""
    line = lines[0]
    game, hex, side = line.public, line.hex, line.firer.side
    if game.phase == "MPh" or not any(each.side != side and not each.holder for each in game.at(hex, Infantry)):
        return
    origins = {each.firer.hex for each in lines}
    for each in game.counters.values():
        if each.side == side and isinstance(each, Infantry | Armed):
            shots = each.activity.volleys if isinstance(each, Infantry) else each.activity.shots
            origins |= {each.hex for shot in shots if (shot.phase, shot.at) == (game.phase, hex)}
    entries = {_entry(game, hex, origin) for origin in origins - {hex}}
    opposite = any((entry + 6) % 12 in entries for entry in entries)
    spread = any(a % 2 == 0 and b - a == c - b == 4 for a, b, c in combinations(sorted(entries), 3))
    if opposite or spread:
        yield left_out(
            f"{hex} is Encircled if the fire from around it came in a row, within Normal Range. Its Infantry then has "
            f"1 less morale, even against this attack, fires with {code('drm:1')}, and pays double MF to leave.",
            "A7.7",
        )


def _entry(game: Game, hex: Hex, origin: Hex) -> int:
    """Where fire enters the hex, clockwise from 0 to 11. The even numbers are hexsides, and the odd ones vertices."""
    centre, start = game.map.point(hex), game.map.point(origin)
    sides = [side for side, across in enumerate(around(centre)) if touches_hexside(start, centre, centre, across)]
    return 11 if sides == [0, 5] else sides[0] + sides[-1]


def field_of_fire(line: LineOfFire, mg: Weapon, user: Infantry) -> Iterator[Line]:
    """A9.21: the notice that a MMG or HMG in cover swings outside the arc of its earlier shots."""
    game, terrain = line.game, line.game.terrain_at(user.hex)
    if not (terrain.woods or terrain.building or terrain.rubble):
        return
    pinned = user.has(Marker.PINNED)
    earlier = (each for each in user.activity.volleys if mg.serial in each.used)
    hexes = [each.at for each in earlier if each.at and (each.phase == game.phase or pinned)]
    steps = [step_between(game, user.hex, hex) for hex in (*hexes, line.hex)]
    if not any(all(in_arc(arc, step) for step in steps) for arc in range(6)):
        yield left_out(
            f"In the {terrain}, {mg} keeps the Covered Arc of its first shot, and {line.hex} lies outside it. "
            f"By the rules it holds its fire; {code('undo')} takes a shot back.",
            "A9.21",
        )
