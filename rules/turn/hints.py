"""What a player can do now, from each action's own ideas and refusals."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from msgspec.structs import replace

from rules.artillery.calls import CallBattery
from rules.artillery.choices import choices_for_later
from rules.board.layout import OFF
from rules.card.ready import Ready
from rules.core.phases import Phase
from rules.core.sides import Side, sides_of
from rules.engine.blasts import artillery_comes_first, calling_side
from rules.engine.command import COMMANDS, Action
from rules.engine.game import Game
from rules.engine.judging import allowed, allowed_ideas
from rules.engine.language import written
from rules.engine.options import Scope
from rules.fire.commands.orders import Fire, is_a_drill
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.targets import Targets, best_shots, has_a_shot
from rules.first_fire.waiting import faces_a_defender
from rules.first_fire.watches import SetWatch, Unwatch
from rules.move_orders.leaving import forced_moves
from rules.move_orders.move import Move
from rules.movement.movers import could_move, stack_of
from rules.movement.reach import within_reach
from rules.turn.foresight import has_ended, is_plotting
from rules.turn.sequence import Next, Start
from rules.units.counters import Artillery, Battery, Counter, Gun, Unit, Weapon, Wreck, is_moving

MOST_FAR_MOVES = 64
_PASSIVE = Wreck | Artillery
PASSES = ("pass", "pass until:move", "pass until:all")


@cache
def suggesting(phase: Phase) -> list[type[Action]]:
    """The actions with ideas, but for moves: there are six to a counter, and they would crowd out the rest."""
    actions = [each for each in COMMANDS.values() if issubclass(each, Action) and each is not Move]
    return sorted((action for action in actions if phase in action.suggested_in), key=lambda action: action is Fire)


def commanded(scope: Scope) -> tuple[Side, ...]:
    """The sides that these seats play. In solitaire the scenario plays the other."""
    scenario, sides = scope.game.scenario, sides_of(scope.seats)
    return (scenario.player,) if scenario and scenario.player in sides else sides


def deeds(scope: Scope, counters: Iterable[Counter], verbs: tuple[str, ...] = ()) -> Iterator[str]:
    """What these counters can do, short of moving. With `verbs`, only those are tried."""
    actions = [action for action in suggesting(scope.game.phase) if not verbs or action.verb in verbs]
    game = scope.game
    shooting = Fire in actions and not is_a_drill(game)

    has_enemies: dict[Side, bool] = {}
    for counter in counters:
        yield from (written(idea, game) for idea in allowed_ideas(scope, actions, counter))
        if any(artillery_comes_first(game, counter.side)):
            continue
        if shooting and counter.side not in has_enemies:
            has_enemies[counter.side] = any(
                each.side != counter.side and _worth_a_shot(game, each) for each in game.counters.values()
            )
        if shooting and isinstance(counter, Firer) and has_enemies[counter.side] and _has_targets(scope, counter):
            yield written(Targets(counter), game)


def _has_targets(scope: Scope, firer: Firer) -> bool:
    """Whether the firer has a target. Looking for a shot is slow, so that is done only while a battle waits for one."""
    return has_a_shot(scope, firer) if scope.game.battle and scope.game.decision else may_fire(scope.game, firer)


def _worth_a_shot(game: Game, counter: Counter) -> bool:
    """Whether to look for a shot for this counter. In the MPh the DEFENDER fires only at what is moving."""
    in_reach = counter.hex != OFF and not isinstance(counter, Wreck | Weapon | Artillery)
    return in_reach and (game.phase != "MPh" or counter.side != game.side or is_moving(counter))


def shots(scope: Scope, counter: Counter) -> list[str]:
    if any(artillery_comes_first(scope.game, counter.side)):
        return []
    return (
        [written(fire, scope.game) for fire, _ in best_shots(scope, counter)]
        if isinstance(counter, Firer) and not is_a_drill(scope.game)
        else []
    )


def moves(scope: Scope, counter: Counter) -> Iterator[str]:
    return (written(idea, scope.game) for idea in allowed_ideas(scope, [Move], counter))


def further_orders(scope: Scope, counter: Counter) -> list[str]:
    """The counter's moves to hexes that are not adjacent, and its watch."""
    game, orders = scope.game, list[Action]()
    if isinstance(counter, Unit) and game.battle and game.phase == "MPh" and could_move(game, counter):
        movers = stack_of(game, counter)
        ends = (way.path[-1] for way in within_reach(game, movers))
        far = (hex for hex in ends if game.map.range(counter.hex, hex) > 1)
        orders += [Move(movers, (hex,)) for hex in sorted(islice(far, MOST_FAR_MOVES), key=game.map.point)]
    if isinstance(counter, Battery) and not scope.seating.one_player and calling_side(game) != counter.side:
        orders += [CallBattery.of(counter, each.request, later=True) for each in choices_for_later(game, counter)]
        if allowed(unwatch := Unwatch(counter), scope):
            orders.append(unwatch)
    if isinstance(counter, Firer) and not scope.seating.one_player:
        orders += [each for each in (SetWatch((counter,)), Unwatch(counter)) if allowed(each, scope)][-1:]
    return [written(order, game) for order in orders]


def could_move_or_fire(game: Game, counter: Counter) -> bool:
    return isinstance(counter, Unit | Gun) and (could_move(game, counter) or may_fire(game, counter))


def own_counters(scope: Scope) -> list[Counter]:
    """The counters that take orders, those of the side that the game waits for first."""
    sides, waiting = commanded(scope), scope.game.waiting_for
    own: list[Counter] = [c for c in scope.game.counters.values() if c.side in sides and not isinstance(c, _PASSIVE)]
    own.sort(key=lambda counter: not isinstance(counter, Battery))  # A battery is called before anything fires.
    return sorted(own, key=lambda counter: counter.side != waiting) if len(sides) > 1 else own


def onward(scope: Scope) -> list[str]:
    """How these seats can move the game along."""
    game, sides = scope.game, sides_of(scope.seats)
    if not sides or game.interrupted:
        return []
    if game.phase == "setup":
        return [each.verb for each in (Ready(), Start()) if allowed(each, scope)] or ["card"]
    if game.scenario and game.scenario.winner:
        return ["next"] if game.between_battles else []
    if is_plotting(scope):
        return ["plot"] if has_ended(scope) else ["next", "plot"]
    if game.waits_on_a_step and faces_a_defender(game, scope.seating):
        return [*PASSES]
    if game.side in sides and (forced := forced_moves(scope)):
        return [written(move, game) for move in forced]
    if not set(Next().orders(scope)) <= set(sides) or not allowed(Next(), scope):
        return []
    if game.plot.held or game.plot.aside or game.waits_on_a_step:
        return ["resume", "next"]
    if game.side not in sides:
        return ["next"] if game.decision else []
    if game.side not in commanded(scope):
        may_fire = game.phase in ("RPh", "PFPh", "MPh") and _has_defensive_fire(scope)
        return ["next to:DFPh" if may_fire else "next to:RPh", "next"]
    if game.phase == "RPh" and not scope.seating.one_player:
        return ["next", "next to:MPh", "next to:RPh"]
    return ["next"] if game.phase == "CCPh" else ["next", "next to:RPh"]


def _has_defensive_fire(scope: Scope) -> bool:
    """Whether a solitaire player has anything to stop in the DFPh for."""
    ahead = Scope(replace(scope.game, phase="DFPh"), scope.seats)
    return any(deeds(ahead, ahead.game.every(Counter, ahead.game.defender), (Fire.verb, CallBattery.verb)))
