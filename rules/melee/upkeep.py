"""Resolving each Location's Close Combat as the CCPh ends."""

from dataclasses import replace

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.dice import Roll
from rules.core.sides import SIDES, Side, enemy_of, sides_of
from rules.core.text import series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.views import without
from rules.melee.ambush import roll_for_ambush
from rules.melee.attack import Attack
from rules.melee.concealed import any_concealed, reveal_all
from rules.melee.declaring import as_it_stands, attacks_of, declared_attack, from_the_truck
from rules.melee.escape import rise_up, would_escape
from rules.melee.forces import attacking_firepower, fighters, force, has_strength, serials
from rules.melee.holding import held, lock, release
from rules.melee.left_out import tell_of_fighters
from rules.melee.pillboxes import shut_pillboxes
from rules.melee.progress import ambusher_in
from rules.melee.promotion import for_the_odds, join_the_fight, promotion_after, with_leader
from rules.melee.street_fighting import go_back
from rules.melee.turns import next_to_attack
from rules.melee.vehicles import Assault
from rules.melee.withdrawal import declared_withdrawals, enemies_in, leaving_melee, must_withdraw, withdraw
from rules.morale.casualties import kill
from rules.movement.stacking import on_foot
from rules.units.counters import Dummy, Infantry
from rules.units.markers import Marker


def fights(play: Play) -> list[Step]:
    """The steps that resolve each Location's Close Combat.

    In a battle each Location that both sides hold is fought over; on an own board, only where something is declared.
    """
    game = play.game
    declaring = {serial for each in game.declared for serial in each.units}
    declared_in = {each.location for each in game.counters.values() if each.serial in declaring}
    afoot = (unit for unit in game.every(Infantry) if not unit.holder and (game.battle or unit.location in declared_in))
    contested = {unit.location for unit in afoot if _has_business(game, unit)}
    return [*(Fight(*location) for location in game.in_map_order(contested)), EndFights()]


def _has_business(game: Game, unit: Infantry) -> bool:
    """Whether the unit faces an enemy or its prisoners, or has yet to attack a hulk, go back or end an Ambush."""
    unfinished = declared_attack(game, unit) or unit.activity.street_from or ambusher_in(game, unit.location)
    return bool(enemies_in(game, unit.location, unit) or (game.battle and (unfinished or would_escape(game, unit))))


class Fight(Step, frozen=True):
    name = "fight-in-hex"
    hex: Hex
    floor: int = 0
    pillbox: bool = False

    def resolve(self, play: Play) -> None:
        location = Location(self.hex, self.floor, self.pillbox)
        _muster(play, location)
        _declare_for_absent_passengers(play, location)
        if play.game.battle:
            tell_of_fighters(play, location)
        ambusher = roll_for_ambush(play, location)
        _withdraw_from_ambush(play, location, ambusher, after_attacking=False)
        _come_out_to_attack(play, location, ambusher)
        _attack_guards(play, location)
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
        go_back(play, location)
        lock(play, location)


class EndFights(Step, frozen=True):
    name = "end-fights"

    def resolve(self, play: Play) -> None:
        if play.game.declared or play.game.fights:
            play.set(declared=(), fights=())
        shut_pillboxes(play)
        for location in dict.fromkeys(unit.location for unit in play.game.every(Infantry) if unit.has(Marker.MELEE)):
            release(play, location)


def _muster(play: Play, location: Location) -> None:
    """Reveals the hidden who fight, and asks for any figure that is missing before a die is rolled."""
    release(play, location)
    for unit in [unit for side in SIDES for unit in force(play.game, location, side)]:
        unit = unit if unit.concealed else play.reveal(unit)
        if play.game.battle or declared_attack(play.game, unit):
            attacking_firepower(play.game, unit)
    game = play.game
    if bare := [
        unit
        for side in SIDES
        for unit in on_foot(game, location, side)
        if not (has_strength(game, unit) or isinstance(unit, Dummy))
    ]:
        bare = [play.reveal(unit) for unit in bare]
        play.leave_to_players(
            bare, f"the CC of {series(bare)} in {location}, for I have no strength for that.", "A11.11"
        )


def _declare_for_absent_passengers(play: Play, location: Location) -> None:
    """Declares the attack of truck passengers whose player is not the one who ends the phase. It costs them nothing."""
    for side in SIDES:
        if side not in sides_of(play.seats) or side in play.seating.computer:
            play.set(declared=(*play.game.declared, *from_the_truck(play.game, location, side)))


def _attack_guards(play: Play, location: Location) -> None:
    """Resolves the attacks of prisoners on their Guards, which come before any other (A20.55)."""
    for rebels, guard in rise_up(play, location):
        attack = Attack(play.game, list(rebels), [guard], frozenset(leaving_melee(play.game, location)))
        attack.resolve(play, attack.roll(play))


def _come_out_to_attack(play: Play, location: Location, ambusher: Side | None) -> None:
    """Takes the "?" off each unit that will attack, unless from Ambush, before any attack is made (A11.41)."""
    while any_concealed(here := play.game.at(location, Infantry)):
        attacks = (each for side in SIDES if side != ambusher for each in attacks_of(play.game, location, side))
        attacking = {serial for each in attacks for serial in each.units}
        if not (showing := [unit for unit in here if unit.concealed and unit.serial in attacking]):
            return
        reveal_all(play, showing)


def _withdraw_from_ambush(play: Play, location: Location, ambusher: Side | None, *, after_attacking: bool) -> None:
    """Withdraws each ambusher that has declared a withdrawal: at once, or after the fight if it attacks (A11.41)."""
    bound = declared_withdrawals(play.game)
    if ambusher:
        for unit in fighters(play.game, location, ambusher):
            if unit.serial in bound and (after_attacking or not declared_attack(play.game, unit)):
                withdraw(play, unit, bound[unit.serial], "A11.41")


def _resolve_attacks(
    play: Play, location: Location, leaving: frozenset[int], ambusher: Side | None, rolled: tuple[Roll, ...] = ()
) -> set[int]:
    """Resolves the Location's attacks. Returns the serials of the units that suffered Casualty Reduction.

    An ambusher makes all his attacks first (A11.32), even with a vehicle there (A11.34). An attack that is dropped
    takes no turn. A new leader has simultaneous attacks figured again, with the DRs that were `rolled` (A18.12).
    """
    at_first, reduced, rolls = play.game, set[int](), list[Roll]()
    start, events = play.checkpoint(), tuple(play.events)
    by_turns = None if ambusher else next_to_attack(at_first, location)
    side = ambusher or by_turns or at_first.side
    waiting = {each: attacks_of(at_first, location, each) for each in SIDES}
    while any(waiting.values()):
        side = side if waiting[side] else enemy_of(side)
        declared = waiting[side].pop(0)
        game = play.game if ambusher or by_turns else _without_infiltrators(at_first, play.game, location)  # A11.3
        attack: Attack | Assault | None
        if declared.target_kind == "infantry":
            attack = as_it_stands(game, declared, location, leaving, ambusher)
        else:
            attack = Assault.as_it_stands(play.game, declared, location)
        if isinstance(attack, Attack):
            again = len(rolls) < len(rolled)
            rolls.append(roll := rolled[len(rolls)] if again else attack.roll(play))
            new = None if again else promotion_after(play, game, roll, attack.units, for_the_odds(attack.column))
            if new and not (ambusher or by_turns):
                play.go_back(start)
                play.events += events
                join_the_fight(play, new)
                return _resolve_attacks(play, location, leaving, ambusher, tuple(rolls))
            if new:
                man = join_the_fight(play, new)
                attack = replace(attack, game=play.game, units=[*attack.units, man])
                waiting = {each: [with_leader(later, new.unit, man) for later in waiting[each]] for each in SIDES}
            reduced.update(serials(attack.resolve(play, roll)))
        elif attack:
            attack.resolve(play)
        side = enemy_of(side) if attack and by_turns else side
    return reduced


def _without_infiltrators(at_first: Game, now: Game, location: Location) -> Game:
    """The position in which simultaneous attacks are made. The fallen are still in it, but not those who have left."""
    still_alive = now.numbered(serials(at_first.at(location, Infantry)))
    gone = {each.serial for each in still_alive if each.location != location}
    return without(at_first, gone) if gone else at_first
