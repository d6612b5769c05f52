"""Withdrawing from Melee, or from an Ambush (A11.2, A11.41)."""

from collections.abc import Iterator

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.sides import enemy_of
from rules.engine.game import Game
from rules.engine.play import Play
from rules.melee.ambush import ambush_possible
from rules.melee.forces import fighters, manned_vehicles
from rules.morale.casualties import kill
from rules.movement.advancing import HARD_GOING
from rules.movement.costs import ablaze
from rules.movement.footstep import Footstep
from rules.rally_rout.excess_portage import drop_the_excess
from rules.sight.discovery import enter
from rules.units.counters import Infantry, Unit
from rules.units.markers import Marker


def enemies_in(game: Game, hex: Hex, unit: Infantry) -> list[Unit]:
    enemy = enemy_of(unit.side)
    return [*(each for each in game.in_hex(hex, Infantry) if each.side == enemy), *manned_vehicles(game, hex, enemy)]


def _known_enemy_in(game: Game, hex: Hex, unit: Infantry) -> bool:
    return any(not each.hidden for each in enemies_in(game, hex, unit))


def cannot_withdraw(game: Game, unit: Infantry, hex: Hex) -> Iterator[Refusal]:
    if not (unit.has(Marker.MELEE) or ambush_possible(game, unit.hex)):
        yield impossible(f"{unit} is not in Melee, and has no chance of an Ambush.", "A11.2")
    if state := unit.has(Marker.PINNED, Marker.DISRUPTED, Marker.BERSERK):
        yield forbidden(f"{unit} is {state}, so it cannot withdraw.", "A11.2")
    if unit.hex == OFF or not game.map.adjacent(unit.hex, hex):
        yield impossible(f"{hex} is not next to {unit}.", "A11.2")
        return
    if _known_enemy_in(game, hex, unit):
        yield impossible(f"The enemy is in {hex}.", "A11.2")
    yield from ablaze(game, hex)
    if game.barred(unit.hex, hex) or (
        game.battle and any(Footstep(game, unit, unit.location, Location(hex)).refusals())
    ):
        yield forbidden(f"{hex} is not Accessible from {unit.hex}.", "A11.2")


def ways_out(game: Game, unit: Infantry) -> list[Hex]:
    """The hexes that the unit may withdraw to: those with the fewest known enemies beside them first, then the best
    cover.
    """

    def danger(hex: Hex) -> tuple[int, int]:
        return sum(_known_enemy_in(game, each, unit) for each in game.map.around(hex)), -game.terrain_at(hex).tem

    around = game.map.around(unit.hex) if unit.hex != OFF else []
    return sorted((hex for hex in around if not any(cannot_withdraw(game, unit, hex))), key=danger)


def must_withdraw(unit: Infantry) -> bool:
    """Whether the unit must try to withdraw from Melee (A11.16)."""
    return bool(unit.has(Marker.BROKEN) and unit.has(Marker.MELEE))


def declared_withdrawals(game: Game) -> dict[int, Hex]:
    return {serial: each.withdraw for each in game.declared if each.withdraw for serial in each.units}


def leaving_melee(game: Game, hex: Hex) -> dict[int, Hex]:
    """Where each unit that withdraws from this Melee is bound, by serial.

    The bot chooses for the broken who have not.
    """
    declared, bound = declared_withdrawals(game), {}
    for unit in (*fighters(game, hex, game.side), *fighters(game, hex, game.defender)):
        if unit.has(Marker.MELEE) and unit.serial in declared:
            bound[unit.serial] = declared[unit.serial]
        elif must_withdraw(unit) and (ways := ways_out(game, unit)):
            contested = {
                bound.get(each.serial) or declared.get(each.serial) for each in fighters(game, hex, enemy_of(unit.side))
            }
            bound[unit.serial] = min(ways, key=contested.__contains__)
    return bound


def withdraw(play: Play, unit: Infantry, hex: Hex, rule: str) -> None:
    game, unit = play.game, play[unit]
    if hex not in game.map.around(unit.hex) or _known_enemy_in(game, hex, unit):
        play.say(unit, f"{unit} can no longer withdraw to {hex}, and stays.", rule)
        return
    play.say(unit, f"{unit} withdraws to {hex}.", rule)
    drop_the_excess(play, unit, "A11.21")
    enter(play, play.shift(play.unmark(unit, Marker.MELEE), Location(hex)), Location(hex))
    if enemies_in(game, hex, unit):
        play.say(unit, f"{unit} has run into a hidden enemy.", "A11.21")
        kill(play, unit, "A11.21")
    elif (
        game.battle
        and not unit.has(Marker.BROKEN)
        and Footstep(game, unit, unit.location, Location(hex)).mf >= HARD_GOING
    ):
        play.say(play.mark(unit, Marker.CX), f"That makes {unit} CX.", "A11.21")
