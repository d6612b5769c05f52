"""Resolving each Location's Close Combat as the CCPh ends."""

from itertools import zip_longest

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.sides import SIDES, Side, enemy_of
from rules.core.text import series
from rules.engine.fights import Declaration
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.melee.ambush import roll_for_ambush
from rules.melee.declaring import as_it_stands, attacks_of, declared_attack
from rules.melee.forces import attacking_firepower, fighters, force, has_strength, on_foot, serials
from rules.melee.holding import held, lock, release
from rules.melee.left_out import tell_of_captures, tell_of_fighters
from rules.melee.withdrawal import declared_withdrawals, enemies_in, leaving_melee, must_withdraw, withdraw
from rules.morale.casualties import kill
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker


def fights(play: Play) -> list[Step]:
    """The steps that resolve each Location's Close Combat.

    In a battle each Location that both sides hold is fought over; on an own board, only where something is declared.
    """
    game = play.game
    declaring = {serial for each in game.declared for serial in each.units}
    declared_in = {each.location for each in game.counters.values() if each.serial in declaring}
    afoot = (unit for unit in game.every(Infantry) if not unit.holder and (game.battle or unit.location in declared_in))
    contested = {unit.location for unit in afoot if enemies_in(game, unit.location, unit)}
    return [*(Fight(*location) for location in game.in_map_order(contested)), EndFights()]


class Fight(Step, frozen=True):
    name = "fight-in-hex"
    hex: Hex
    floor: int = 0

    def resolve(self, play: Play) -> None:
        location = Location(self.hex, self.floor)
        _muster(play, location)
        if play.game.battle:
            tell_of_fighters(play, location)
        ambusher = roll_for_ambush(play, location)
        _withdraw_from_ambush(play, location, ambusher, after_attacking=False)
        leaving = leaving_melee(play.game, location)
        reduced = _resolve_attacks(play, location, frozenset(leaving), ambusher)
        _withdraw_from_ambush(play, location, ambusher, after_attacking=True)
        for unit in play.game.at(location, Infantry):
            if unit.serial in leaving and unit.serial in reduced:
                play.say(unit, f"{unit} fails to withdraw.", "A11.2")
            elif unit.serial in leaving:
                withdraw(play, unit, leaving[unit.serial], "A11.2")
        broken = (unit for side in SIDES for unit in fighters(play.game, location, side) if must_withdraw(unit))
        for unit in [unit for unit in broken if held(play.game, unit)]:
            play.say(unit, f"{unit} is broken, and cannot get out of the Melee.", "A11.16")
            kill(play, unit, "A11.16")
        lock(play, location)


class EndFights(Step, frozen=True):
    name = "end-fights"

    def resolve(self, play: Play) -> None:
        if play.game.declared:
            play.set(declared=())
        for location in dict.fromkeys(unit.location for unit in play.game.every(Infantry) if unit.has(Marker.MELEE)):
            release(play, location)
        if play.game.battle:
            tell_of_captures(play)


def _muster(play: Play, location: Location) -> None:
    """Reveals those who fight, and asks for any figure that is missing before a die is rolled."""
    release(play, location)
    for unit in [unit for side in SIDES for unit in force(play.game, location, side)]:
        unit = play.reveal(unit)
        if play.game.battle or declared_attack(play.game, unit):
            attacking_firepower(play.game, unit)
    game = play.game
    if bare := [unit for side in SIDES for unit in on_foot(game, location, side) if not has_strength(game, unit)]:
        bare = [play.reveal(unit) for unit in bare]
        play.leave_to_players(
            bare, f"the CC of {series(bare)} in {location}, for I have no strength for that.", "A11.11"
        )


def _withdraw_from_ambush(play: Play, location: Location, ambusher: Side | None, *, after_attacking: bool) -> None:
    """Withdraws each ambusher that has declared a withdrawal: at once, or after the fight if it attacks (A11.41)."""
    bound = declared_withdrawals(play.game)
    if ambusher:
        for unit in fighters(play.game, location, ambusher):
            if unit.serial in bound and bool(declared_attack(play.game, unit)) == after_attacking:
                withdraw(play, unit, bound[unit.serial], "A11.41")


def _resolve_attacks(play: Play, location: Location, leaving: frozenset[int], ambusher: Side | None) -> set[int]:
    """Resolves the Location's attacks. Returns the serials of the units that suffered Casualty Reduction."""
    at_first, reduced = play.game, set[int]()
    sequential = bool(ambusher or at_first.at(location, Vehicle))  # A11.3
    for declared in _in_order(at_first, location, ambusher):
        if attack := as_it_stands(play.game if sequential else at_first, declared, location, leaving, ambusher):
            reduced.update(serials(attack.resolve(play)))
    return reduced


def _in_order(game: Game, location: Location, ambusher: Side | None) -> list[Declaration]:
    """The Location's attacks, in the order that they are made.

    An ambusher makes all his attacks first (A11.32), even with a vehicle there (A11.34).
    """
    mounted = {vehicle.side for vehicle in game.at(location, Vehicle)}
    if ambusher or not mounted:
        first = ambusher or game.side
        return [*attacks_of(game, location, first), *attacks_of(game, location, enemy_of(first))]
    first = game.defender if mounted == {game.side} else game.side  # A11.31
    if any(unit.activity.fought for unit in fighters(game, location, first)):  # It began by attacking a vehicle.
        first = enemy_of(first)
    turns = zip_longest(attacks_of(game, location, first), attacks_of(game, location, enemy_of(first)))
    return [attack for pair in turns for attack in pair if attack]
