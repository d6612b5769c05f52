"""Offboard artillery on the map: each Spotting Round, and each FFE with its Blast Area."""

from bot.views.map.pen import INK, SIDE_COLOURS, SIDE_INKS, Pen
from bot.views.map.window import Window
from rules.board import geometry
from rules.core.lists import only_if
from rules.engine.blasts import FFE_C, SR, blast_of
from rules.engine.game import Game
from rules.units.counters import Artillery

BLAST, FADING_BLAST, SCREEN = (225, 40, 30, 85), (225, 40, 30, 45), (120, 120, 120, 60)
RIM = "#d42a1e"


def _shown(game: Game, window: Window) -> list[Artillery]:
    return [each for each in game.every(Artillery) if any(hex in window.hexes for hex in blast_of(game, each))]


def paint_blasts(game: Game, window: Window, pen: Pen) -> None:
    """Tints the hexes of each blast, and draws a border round them."""
    for ffe in (each for each in _shown(game, window) if each.type != SR):
        hexes = blast_of(game, ffe)
        tint = SCREEN if ffe.mission == "smoke" else FADING_BLAST if ffe.type == FFE_C else BLAST
        for hex in filter(window.hexes.__contains__, hexes):
            pen.draw.polygon(window.corners(hex), tint)
            for side, point in enumerate(geometry.around(window.hexes[hex])):
                if game.map.name(point) not in hexes:
                    pen.draw.line(window.hexside(hex, side), RIM, max(round(window.radius / 12), 3))


def paint_shells(game: Game, window: Window, pen: Pen) -> None:
    """Draws each SR and FFE as a burst in its side's colour, clear of any counters."""
    for shell in (each for each in game.every(Artillery) if each.hex in window.hexes):
        (x, y), size = window.centre(shell.hex), max(0.5 * window.radius, 26)
        at = (x - 0.72 * window.radius, y - 0.5 * window.radius) if shell.hex in game.stacks else (x, y + size / 4)
        pen.star(at, size, SIDE_COLOURS[shell.side], INK, 12, 0.75)
        pen.write(at, shell.type, size * (0.8 if shell.type == SR else 0.5), SIDE_INKS[shell.side])


def key_to_blasts(game: Game, window: Window) -> list[str]:
    shown = _shown(game, window)
    lines = only_if(any(each.type == SR for each in shown), "SR is a Spotting Round, which harms nobody.")
    if any(each.type != SR and each.mission != "smoke" for each in shown):
        lines.append("Artillery attacks whoever enters the red hexes. A FFE:2 will also fall on all of them again.")
    return lines
