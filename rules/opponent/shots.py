"""Choosing a shot, and whether to take it."""

from typing import NamedTuple

from rules.board.layout import OFF
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.fire.commands.orders import Fire, enemies_of, worth
from rules.fire.commands.planning import Firer
from rules.fire.commands.readiness import may_fire
from rules.fire.commands.special_weapons import harms_its_thrower
from rules.fire.commands.targets import best_shots, is_final_protective_fire
from rules.fire.line.arcs import bears, step_between
from rules.fire.ordnance.explaining import in_words
from rules.movement.movers import stack_of
from rules.opponent.moves import choices
from rules.opponent.situation import Advice, Situation
from rules.opponent.standing import Outlook
from rules.units.counters import Counter, Crewed, Unit, Vehicle
from rules.units.markers import Marker

MOST_AIMED_AT = 5
# A shot must be worth this much. Any shot risks its weapon, and First Fire gives up a better one that may follow.
ANY_SHOT, FIRST_FIRE, INTENSIVE, DESPERATE = 0.012, 0.11, 0.2, 0.45

FROM_CONCEALMENT = 0.04  # A shot costs its firer a "?".


class RatedShot(NamedTuple):
    gain: float
    advice: Advice


def good_shot(situation: Situation, firer: Firer) -> Advice | None:
    game = situation.game
    if firer.hex == OFF or not may_fire(game, firer) or situation.must_leave(firer):
        return None
    aim = _best_aim(situation, firer) or _bombardment(situation, firer)
    unit = game.holder_or_self(firer)
    if aim and game.phase == "PFPh" and isinstance(unit, Unit) and _could_move_instead(game, unit):
        ahead = situation.in_the_mph
        if any(choices(Outlook(ahead, stack_of(ahead.game, unit)), to_beat=aim.gain)):
            return None
    return aim.advice if aim else None


def _could_move_instead(game: Game, unit: Unit) -> bool:
    if isinstance(unit, Vehicle):
        return not unit.activity.shots
    return not (unit.activity.volleys or game.gun_of(unit))


def _best_aim(situation: Situation, firer: Firer) -> RatedShot | None:
    game, land, objectives = situation.game, situation.land, []
    near = enemies_of(game, firer)[: 2 * MOST_AIMED_AT]
    in_sight = [each for each in near if land.hindrance(firer, each) is not None]
    for fire, chances in best_shots(situation.scope, firer, in_sight[:MOST_AIMED_AT]):
        assert isinstance(fire.target, Counter)
        gain = worth(chances) * situation.prize(fire.target)
        if gain >= _least_worth(situation, fire) and not _endangers_friends(situation, fire.target):
            objectives.append(
                RatedShot(gain, Advice(fire, f"It is the best shot that {firer} has: {in_words(chances)}."))
            )
    return max(objectives, key=lambda aim: aim.gain, default=None)


def _least_worth(situation: Situation, fire: Fire) -> float:
    game = situation.game
    shot = fire.shot(game)
    if is_final_protective_fire(shot) or harms_its_thrower(shot):
        return DESPERATE
    if fire.intensive:
        return INTENSIVE
    if fire.id[0].concealed and game.phase != "MPh":
        return FROM_CONCEALMENT
    return FIRST_FIRE if game.phase == "MPh" or fire.id[0].has(Marker.LOW_AMMO) else ANY_SHOT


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
