"""The moves into Bypass and Crest status that are worth offering to a stack."""

from collections.abc import Iterator, Sequence

from rules.board.bypass import next_round, obstacle_in
from rules.board.layout import OFF, Hex
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.move_orders.leaving import ways_from_bypass
from rules.move_orders.move import Move
from rules.movement.infantry.bypassing import first_sides
from rules.sight.corners import skirting_of
from rules.units.counters import Infantry


def bypasses(scope: Scope, stack: Sequence[Infantry]) -> Iterator[Move]:
    """A Bypass each way round every adjacent obstacle. For a stack that is in Bypass, it is each next step."""
    game, unit = scope.game, stack[0]
    if skirting_of(game, unit):
        yield from (move for move in ways_from_bypass(scope, stack) if allowed(move, scope))
    elif game.battle and game.phase == "MPh" and unit.hex != OFF and not unit.floor:
        for hex in game.map.around(unit.hex):
            yield from ways_round(scope, stack, unit.hex, hex)


def ways_round(scope: Scope, stack: Sequence[Infantry], origin: Hex, hex: Hex) -> Iterator[Move]:
    """For each way round the obstacle in a hex, the longest allowed Bypass that costs no more than the shortest."""
    game = scope.game
    if not obstacle_in(game.ground, game.map.point(hex)):
        return
    for side, clockwise in sorted(first_sides(game, origin, hex).items()):
        second = game.map.name(next_round(game.map.point(hex), game.map.point(side), clockwise))
        both = (side, second) if second else (side,)
        moves = (Move(tuple(stack), (hex,), bypass=sides) for sides in (both, both[:1]))
        if move := next((each for each in moves if allowed(each, scope)), None):
            yield move


def crest_moves(scope: Scope, stack: Sequence[Infantry]) -> Iterator[Move]:
    """Each move to the near Crest of an adjacent depression, or up to one in the stack's own hex, or down from it."""
    game, unit = scope.game, stack[0]
    if not game.battle or unit.hex == OFF:
        return
    around, movers = game.map.around(unit.hex), tuple(stack)
    moves = [Move(movers, (hex,), crest=unit.hex) for hex in around if game.terrain_at(hex).depression]
    if unit.crest:
        moves.append(Move(movers, (unit.hex,)))
    elif game.terrain_at(unit.hex).depression:
        moves += (Move(movers, (unit.hex,), crest=hex) for hex in around)
    yield from (move for move in moves if allowed(move, scope))
