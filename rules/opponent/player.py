"""The opponent's next order. `hint` gives the same as advice."""

from collections import Counter as Tally
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from rules.board.layout import OFF
from rules.card.ready import Ready
from rules.core.refusal import Refused
from rules.core.sides import Side
from rules.engine.game import Game, Level
from rules.engine.language import written
from rules.engine.options import Scope
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.firer.mounted import transport_of
from rules.move_orders.leaving import forced_moves
from rules.move_orders.recalled import order_of_recall
from rules.movement.infantry.charging import Charge
from rules.movement.movers import could_move, stack_of
from rules.opponent.artillery import call_artillery
from rules.opponent.chores import chore
from rules.opponent.entering import come_on
from rules.opponent.footwork import Footwork
from rules.opponent.forethought import Forethought
from rules.opponent.gunnery import waits_to_unhook
from rules.opponent.moves import best_advance, best_move, best_push, way_off
from rules.opponent.overrunning import best_overrun
from rules.opponent.parties import party_of
from rules.opponent.setting_up import set_up
from rules.opponent.shots import good_shot
from rules.opponent.situation import SMALL_FORCE, Advice, Situation
from rules.turn.foresight import foreseen
from rules.turn.passing import Pass
from rules.turn.sequence import Next, Start
from rules.units.counters import Counter, Dummy, Infantry, Unit, Vehicle, Weapon, Wreck
from rules.units.markers import Marker
from rules.units.weapons import lone_family

FRONT_LINE = 2
MOST_REPEATS = 12  # No rate of fire lasts this long, so an order that is given more often is going nowhere.


class Opponent:
    """Plays one side for one sitting. All that it keeps is its plan, and which counters it has finished with."""

    def __init__(self, side: Side, level: Level = "normal", whim: int = 0) -> None:
        """`whim` is any number that differs from game to game. It settles choices that are about as good."""
        self.side, self.level, self.whim = side, level, whim
        self._planned: Situation | None = None
        self._finished: set[tuple[object, int]] = set()
        self._given: Tally[tuple[object, str]] = Tally()

    def next_order(self, scope: Scope) -> Advice:
        """Chooses the next order.

        `scope` must be the side's view, and the game must be waiting for that side or taking its plot.
        """
        situation, moment = self._situation(foreseen(scope)), self._moment(scope)
        if scope.game.phase == "setup":
            return set_up(situation) or onward(scope, self.side)
        if advice := call_artillery(situation) or _charge(situation):
            return advice
        if forced := _driving_on(situation):
            return forced
        for counter in in_turn(situation):
            if (moment, counter.serial) in self._finished:
                continue
            if advice := advice_for(situation, counter):
                order = moment, written(advice.action, situation.game)
                self._given[order] += 1
                if self._given[order] <= MOST_REPEATS:
                    return advice
            self._finished.add((moment, counter.serial))
        return onward(scope, self.side)

    def _situation(self, scope: Scope) -> Situation:
        if self._planned and self._planned.game.clock == scope.game.clock:
            return Situation(scope, self.side, self.level, self.whim, self._planned)
        self._planned = Situation(scope, self.side, self.level, self.whim)
        return self._planned

    def _moment(self, scope: Scope) -> object:
        """A value that changes whenever the opponent must think afresh. The DEFENDER thinks again at each step."""
        game = scope.game
        steps = [(each.serial, each.hex, each.activity) for each in game.movers] if game.side != self.side else ()
        return game.clock, *steps


def advise(scope: Scope, side: Side, only: Counter | None = None) -> Advice | None:
    """The best order for a hint.

    To be quick in a large battle, it looks only at the few units that are nearest to the enemy.
    """
    situation = Situation(foreseen(scope), side)
    if scope.game.phase == "setup":
        return set_up(situation)
    if call := call_artillery(situation, only):
        return call
    if (advice := _charge(situation)) and (not only or only in advice.action.counters()):
        return advice
    if forced := _driving_on(situation):
        return forced
    counters = [each for each in in_turn(situation) if not only or each.serial == only.serial]
    few = counters if len(counters) <= SMALL_FORCE else _in_the_front_line(situation, counters)
    if advice := next(filter(None, (advice_for(situation, each) for each in few)), None):
        return advice
    return onward(scope, side) if len(few) == len(counters) and not only else None


def _charge(situation: Situation) -> Advice | None:
    charge = Charge.due(situation.game) if situation.side == situation.game.side else None
    return Advice(charge, "A berserk unit must charge before any other moves.") if charge else None


def _driving_on(situation: Situation) -> Advice | None:
    moves = forced_moves(situation.scope) if situation.side == situation.game.side else []
    if moves and isinstance(moves[0].id[0], Infantry):
        return Advice(moves[0], "It may not stay in Bypass, so it must go on (A4.32).")
    return Advice(moves[0], "It cannot harm the AFV in its hex, so it must drive on (D2.6).") if moves else None


def _in_the_front_line(situation: Situation, counters: list[Counter]) -> list[Counter]:
    game = situation.game
    ready = (each for each in counters if each.hex != OFF and (could_move(game, each) or may_fire(game, each)))

    def range_to_enemy(counter: Counter) -> int:
        return min((game.map.range(counter.hex, enemy.hex) for enemy in situation.enemies), default=0)

    return sorted(islice(ready, 2 * SMALL_FORCE), key=range_to_enemy)[:FRONT_LINE]


def in_turn(situation: Situation) -> list[Counter]:
    """The side's counters, in the order that they are given orders.

    Leaders go with their men, and supplies follow their guns, so both come last. A mortar or FT comes first, or its
    holder might use up its fire on small arms.
    """
    game = situation.game
    if not game.battle or game.phase == "RtPh":
        return []
    own = (each for each in game.every(Counter, situation.side) if not isinstance(each, Wreck | Dummy))
    first = sorted(own, key=lambda each: not (isinstance(each, Weapon) and lone_family(each) in ("MTR", "FT")))
    return sorted(first, key=lambda each: each.type == "leader" or bool(isinstance(each, Vehicle) and each.supply))


def advice_for(situation: Situation, counter: Counter) -> Advice | None:
    """The best order for one counter. A counter that lacks a figure is left alone, for nobody is there to ask."""
    with suppress(Refused):
        return next(filter(None, _ideas(situation, counter)), None)
    return None


def _ideas(situation: Situation, counter: Counter) -> Iterator[Advice | None]:
    if isinstance(counter, Vehicle) and (order := order_of_recall(situation.scope, counter)):
        yield Advice(order, "It is Recalled, and must leave by the shortest way (D5.341).")
    game = situation.game
    yield chore(situation, counter)
    if (
        isinstance(counter, Firer)
        and (game.phase, game.side) != ("MPh", situation.side)
        and not _would_hold_up_its_ride(game, counter)
    ):
        yield good_shot(situation, counter)
    if not (isinstance(counter, Unit) and could_move(game, counter)) or counter.has(Marker.TI):
        return
    if (isinstance(counter, Infantry) and game.gun_of(counter)) or waits_to_unhook(situation, counter):
        return
    movers = stack_of(game, counter) if counter.hex == OFF else party_of(situation, counter)
    yield way_off(situation, movers)
    if counter.hex == OFF:
        yield come_on(situation, movers)
    else:
        yield from _moves(situation, counter, movers)


def _moves(situation: Situation, unit: Unit, movers: tuple[Unit, ...]) -> Iterator[Advice | None]:
    plans = situation.skill.plans
    footwork = Footwork(Forethought(situation, movers)) if plans and isinstance(unit, Infantry) else None
    if situation.game.phase == "APh":
        yield footwork.best_advance() if footwork else best_advance(situation, movers)
        return
    if isinstance(unit, Vehicle):
        yield best_push(situation, unit)
    if len([hex for hex in unit.path if hex != OFF]) > 1 or unit.has(Marker.PREP_FIRE):
        return  # It has one move, besides coming on.
    if plans and isinstance(unit, Vehicle) and unit.serial not in situation.plan:
        yield best_overrun(situation, unit)
    yield footwork.best_move() if footwork else best_move(situation, movers)


def _would_hold_up_its_ride(game: Game, firer: Counter) -> bool:
    """Whether fire now by a unit that is aboard would keep its vehicle from moving, and itself from unloading (D.3)."""
    vehicle = transport_of(game, firer)
    return bool(vehicle and game.phase == "PFPh" and not vehicle.has(Marker.PREP_FIRE))


def onward(scope: Scope, side: Side) -> Advice:
    game = scope.game
    if game.phase == "setup" and game.card.setting_up:
        return Advice(Ready(), "Your groups are all set up.")
    if game.phase == "setup":
        return Advice(Start(), "Everything is set up.")
    if game.waits_on_a_step and side == game.defender:
        return Advice(Pass(), "No shot at it is good enough to give your fire away for.")
    return Advice(Next(), "Nothing more is worth doing in this phase.")
