"""Choosing a shot, and whether to take it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.board.layout import OFF
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.fire.commands.groups import led_or_not, wide_groups
from rules.fire.commands.orders import Chances, Fire, enemies_of, ranked, worth
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import longest_range, may_fire
from rules.fire.commands.special_weapons import harms_its_thrower
from rules.fire.commands.targets import best_shots, is_final_protective_fire
from rules.fire.commands.ways import other_ways
from rules.fire.line.arcs import bears, step_between
from rules.fire.ordnance.explaining import in_words
from rules.opponent.footwork import Footwork
from rules.opponent.forethought import Forethought, outlook_for
from rules.opponent.moves import choices
from rules.opponent.parties import party_of
from rules.opponent.screens import smoke_round
from rules.opponent.situation import Advice, Situation
from rules.units.counters import Counter, Crewed, Infantry, Unit, Vehicle
from rules.units.markers import Marker

MOST_AIMED_AT = 5
# A shot must be worth this much. Any shot risks its weapon, and First Fire gives up a better one that may follow.
ANY_SHOT, FIRST_FIRE, INTENSIVE, DESPERATE = 0.012, 0.11, 0.2, 0.45
IN_A_BIG_BATTLE = 0.03  # Worse shots than this would only make its turn long.
BETTER_THAN_SMOKE = 0.08
BY_ITSELF = 0.2  # A unit whose own shot is worse than this looks for a fire group of several Locations.
JOINING = 0.8  # Such a group must do better than the number of its Locations to this power.
A_GOOD_PLACE = 2  # A vehicle can expect a better place to serve it for this many turns.
LOST_BY_MOVING = 0.8  # A unit that moves makes up the rest of its shot with Advancing Fire.
FROM_CONCEALMENT = 0.04  # A shot costs its firer a "?".


class RatedShot(NamedTuple):
    gain: float
    advice: Advice


def good_shot(situation: Situation, firer: Firer) -> Advice | None:
    game = situation.game
    if firer.hex == OFF or not may_fire(game, firer):
        return None
    if situation.must_leave(game.holder_or_self(firer)) and (game.phase == "PFPh" or firer.has(Marker.RECALLED)):
        return None
    aim = _best_aim(situation, firer) or _bombardment(situation, firer)
    unit = game.holder_or_self(firer)
    if situation.skill.plans and isinstance(firer, Crewed) and not game.work_of(firer):
        poor = not aim or aim.gain < BETTER_THAN_SMOKE
        if poor and (screen := smoke_round(situation, firer)):
            aim = RatedShot(BETTER_THAN_SMOKE, screen)
    may_move = game.phase == "PFPh" and isinstance(unit, Unit) and _could_move_instead(game, unit)
    if not aim or (may_move and isinstance(unit, Unit) and _has_a_better_move(situation.in_the_mph, unit, aim.gain)):
        return None
    return aim.advice


def _has_a_better_move(situation: Situation, unit: Unit, gain: float) -> bool:
    outlook = outlook_for(situation, party_of(situation, unit))
    if isinstance(outlook, Forethought) and isinstance(unit, Infantry):
        return any(Footwork(outlook).scripts(to_beat=LOST_BY_MOVING * gain))
    lasts = min(situation.moves_left + 1, A_GOOD_PLACE) if situation.skill.thorough else 1
    return any(choices(outlook, to_beat=gain / lasts))


def _could_move_instead(game: Game, unit: Unit) -> bool:
    if isinstance(unit, Vehicle):
        return not unit.activity.shots
    return not (unit.activity.volleys or game.gun_of(unit) or unit.holder or unit.has(Marker.PREP_FIRE, Marker.PINNED))


def _best_aim(situation: Situation, firer: Firer) -> RatedShot | None:
    aims = []
    for fire, chances in _shots(situation, firer):
        assert isinstance(fire.target, Counter)
        gain = worth(chances) * situation.prize(fire.target)
        if gain >= _least_worth(situation, fire) and not _endangers_friends(situation, fire.target):
            gain /= len({each.location for each in fire.id}) ** JOINING  # The others could have fired by themselves.
            aims.append(RatedShot(gain, Advice(fire, f"It is the best shot that {firer} has: {in_words(chances)}.")))
    return max(aims, key=lambda aim: aim.gain, default=None)


def _shots(situation: Situation, firer: Firer) -> Iterator[tuple[Fire, Chances]]:
    """The usual shots at the nearest targets. The levels that plan also try more ways against the best of them."""
    game, scope, reach = situation.game, situation.scope, longest_range(situation.game, firer)
    if game.phase == "AFPh" and situation.is_large and isinstance(firer, Infantry):
        reach /= 2  # Advancing Fire at long range is quartered, and not worth weighing for so many.
    near = (each for each in enemies_of(game, firer) if game.map.range(firer.hex, each.hex) <= reach)
    stacks = {each.location if isinstance(each, Infantry) else each.serial: each for each in near}
    most = MOST_AIMED_AT - 3 * (situation.is_large and not situation.skill.thorough)
    in_sight = (
        each for each in islice(stacks.values(), 2 * MOST_AIMED_AT) if situation.land.hindrance(firer, each) is not None
    )
    yield from (shots := best_shots(scope, firer, list(islice(in_sight, most))))
    if not (situation.skill.plans and shots and isinstance(target := shots[0][0].target, Counter)):
        return
    if isinstance(firer, Infantry) and worth(shots[0][1]) < BY_ITSELF:
        groups = (each for group in wide_groups(game, firer, target) for each in led_or_not(game, group)[:1])
        yield from ranked(scope, (Fire(group, target) for group in groups))
    elif situation.skill.thorough and isinstance(firer, Crewed):
        for each in dict.fromkeys(fire.target for fire, _ in shots[:3] if isinstance(fire.target, Counter)):
            yield from ranked(scope, next(other_ways(game, firer, each)))


def _least_worth(situation: Situation, fire: Fire) -> float:
    game = situation.game
    shot = fire.shot(game)
    refilling = fire.id[0].serial in situation.objectives.replenish and game.work_of(fire.id[0])
    if refilling or is_final_protective_fire(shot) or harms_its_thrower(shot):
        return DESPERATE
    if fire.intensive or (situation.skill.plans and game.work_of(fire.id[0])):  # A shot breaks the work off (E10.3).
        return INTENSIVE
    if fire.id[0].concealed and game.phase != "MPh":
        return FROM_CONCEALMENT
    usual = IN_A_BIG_BATTLE if situation.is_large and not situation.skill.thorough else ANY_SHOT
    return FIRST_FIRE if game.phase == "MPh" or fire.id[0].has(Marker.LOW_AMMO) else usual


def _endangers_friends(situation: Situation, target: Counter) -> bool:
    """Whether a shot at the target could harm the side's own units. Fire into a Melee falls on both sides."""
    return bool(target.has(Marker.MELEE)) and any(each.location == target.location for each in situation.own)


def _bombardment(situation: Situation, gun: Firer) -> RatedShot | None:
    """A shot for a gun that must use up its rounds.

    A gun whose rounds are counted fires them at open country, if it has nothing better.
    """
    game, objectives = situation.game, situation.objectives
    if not (
        isinstance(gun, Crewed) and gun.serial in objectives.gunners and objectives.rounds > 0 and game.phase != "MPh"
    ):
        return None
    near = dict.fromkeys(far for hex in game.map.around(gun.hex) for far in (*game.map.around(hex), hex))
    empty = sorted(
        (hex for hex in near if not game.in_hex(hex)),
        key=lambda hex: not bears(gun, "ma", step_between(game, gun.hex, hex)),
    )
    fire = next((fire for hex in empty[:6] if allowed(fire := Fire((gun,), hex), situation.scope)), None)
    return RatedShot(0.4, Advice(fire, f"Its guns have {objectives.rounds:g} more rounds to fire.")) if fire else None
