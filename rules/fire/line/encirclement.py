"""Encirclement, which is left to the players and told when fire could bring it about (A7.7, A7.71)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from rules.board.geometry import around, touches_hexside
from rules.board.layout import Hex
from rules.core.lines import Line, left_out
from rules.core.text import code
from rules.engine.game import Game
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Armed, Infantry


def encirclement(lines: Sequence[LineOfFire]) -> Iterator[Line]:
    """The notice that this attack, with the phase's earlier ones, surrounds the Infantry in its target hex (A7.7)."""
    line = lines[0]
    game, hex, side = line.public, line.hex, line.firer.side
    if game.phase == "MPh" or not any(
        each.side != side and not each.holder for each in game.at(line.location, Infantry)
    ):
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
            f"{hex} is Encircled if the fire from around it came in a row, within Normal Range, and each attack was "
            "a hit by ordnance or could have caused a NMC. Its Infantry then has 1 less morale, even against this "
            f"attack, fires with {code('drm:1')}, and pays double MF to leave.",
            "A7.7",
        )


def _entry(game: Game, hex: Hex, origin: Hex) -> int:
    """Where fire enters the hex, clockwise from 0 to 11. The even numbers are hexsides, and the odd ones vertices."""
    centre, start = game.map.point(hex), game.map.point(origin)
    sides = [side for side, across in enumerate(around(centre)) if touches_hexside(start, centre, centre, across)]
    return 11 if sides == [0, 5] else sides[0] + sides[-1]
