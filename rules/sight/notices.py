"""Saying when a rule of the ground that the bot leaves out could change a line of sight or a shot."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.board.shelter import border_crossed, hexside_tem
from rules.board.stand_ins import cover_notices, sight_notices
from rules.board.terrain import BORDERS
from rules.core.lines import Line, left_out
from rules.core.text import code
from rules.engine.game import Game
from rules.sight.line import Sight
from rules.units.counters import Counter, VehicleOrWreck, Weapon


def los_notices(sight: Sight) -> Iterator[Line]:
    """The notices for a question of what can be seen, which a player may be asking of a place where no counter can
    go yet.
    """
    if not sight.game.battle:
        return
    yield from sight_notices(sight.line)
    if sight.clear:
        for hex in dict.fromkeys((sight.firer, sight.target)):
            if sight.game.terrain_at(hex).bridge:
                text = f"that line is to the bridge in {hex}. A unit beneath it is lower, and may be out of sight."
                yield left_out(text, "B6.4", "B19.2")


def shot_notices(sight: Sight, firer: Counter | None = None, target: Counter | None = None) -> Iterator[Line]:
    game = sight.game
    if not game.battle:
        return
    ground, there, here = game.ground, game.map.point(sight.target), game.map.point(sight.firer)
    yield from sight_notices(sight.line)
    if sight.clear:
        yield from cover_notices(ground, there)
    if not (firer and target):
        return
    wall = BORDERS["wall"]  # Only a SW can point down steeply enough to overlook one (C2.6).
    behind_a_wall = (
        isinstance(firer, Weapon)
        and isinstance(target, VehicleOrWreck)
        and border_crossed(ground, there, here, floor=firer.floor) == wall
    )
    if behind_a_wall and hexside_tem(ground, there, here, floor=firer.floor).value < wall.tem:
        yield left_out(f"from that height, take 1 off the colored dr for where {target} is hit.", "B9.33")


def ask_for_stairwells(game: Game, hex: Hex) -> str:
    """The request for a board that was stored without its stairwells."""
    board = game.map.boards_under(game.map.point(hex))[0].name
    return (
        f"An earlier release read board {board}, and kept no record of its stairwells."
        f" To mend that, {code('import')} VASL's file of it again."
    )
