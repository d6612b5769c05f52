"""Bringing units on from off board: who rides, and by which hex (A2.5)."""

from collections.abc import Iterator

from rules.board.layout import OFF, Hex
from rules.engine.judging import allowed
from rules.move_orders.move import Move
from rules.movement.carrying.loading import Load
from rules.movement.entry import arriving_with, entry_hexes, may_come_on
from rules.opponent.situation import Advice, Situation
from rules.units.counters import Infantry, Unit, Vehicle

SAFE_RANGE = 12


def come_on(situation: Situation, movers: tuple[Unit, ...]) -> Advice | None:
    """Advice to come on board. A card's group makes for its objective, and any other unit for its friends."""
    game, unit = situation.game, movers[0]
    if group := arriving_with(game, unit):
        hexes = sorted(entry_hexes(game, unit, group), key=lambda hex: _from_the_fighting(situation, hex))
    else:
        hexes = (
            []
            if situation.must_leave(unit)
            else sorted(situation.land.edge, key=lambda hex: _remoteness(situation, hex))
        )
    far = hexes and _from_the_fighting(situation, hexes[0]) > SAFE_RANGE
    paces = (True, False) if far and situation.skill.plans and isinstance(unit, Infantry) else (False,)
    stacks = dict.fromkeys([movers, movers[:1]])
    moves = (Move(each, (hex,), double=double) for each in stacks for hex in hexes for double in paces)
    move = next((move for move in moves if allowed(move, situation.scope)), None)
    return Advice(move, "It can do nothing from off board.") if move else None


def _from_the_fighting(situation: Situation, hex: Hex) -> float:
    """How far an entry hex is from the side's work. Friends in it, or an enemy close by, make it seem farther."""
    map, enemies = situation.game.map, [each.hex for each in situation.enemies]
    way_out = [] if OFF not in situation.objectives.take else situation.way_out(None)
    distance = min((map.range(hex, goal) for goal in situation.objective or way_out or enemies), default=0)
    too_close = max(3 - min((map.range(hex, enemy) for enemy in enemies), default=3), 0)
    return distance + 3 * too_close + sum(each.hex == hex for each in situation.own)


def _remoteness(situation: Situation, hex: Hex) -> int:
    """How far a hex is from friends, or else from a safe range. Only the players know which edge is the side's own."""
    map = situation.game.map
    if friends := [each.hex for each in situation.own if each.hex != OFF]:
        return min(map.range(hex, friend) for friend in friends)
    room = min((map.range(hex, enemy.hex) for enemy in situation.enemies), default=SAFE_RANGE)
    return 9 * abs(room - SAFE_RANGE) + min((map.range(hex, goal) for goal in situation.objective), default=0)


def mounting_up(situation: Situation, unit: Infantry) -> Iterator[Advice]:
    """Advice to ride on in a vehicle of the unit's own group, inside if there is room."""
    game = situation.game
    if game.phase != "RPh" or unit.side != game.side or unit.holder or game.held_by(unit) != game.weapons_of(unit):
        return
    if arriving_with(game, unit) and may_come_on(game, unit):
        vehicles = [each for each in game.stacks[OFF] if isinstance(each, Vehicle) and each.group == unit.group]
        for rider in (False, True):
            for vehicle in (each for each in vehicles if arriving_with(game, each)):
                yield Advice(
                    Load((unit,), vehicle, rider=rider), "It has far to go, and gets there sooner if it rides."
                )
