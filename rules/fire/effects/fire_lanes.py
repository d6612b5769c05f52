"""What a Fire Lane does once it is laid: its attacks, and its end (A9.22, A9.222, A9.223)."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.roll_kinds import RollKind
from rules.damage.ift import IftAttack
from rules.damage.ift_targets import IftTarget
from rules.engine.drm import DrmTable, gather
from rules.engine.events import CounterEvent
from rules.engine.fire_lanes import FireLane
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import became
from rules.fire.effects.drm import tem
from rules.fire.effects.harm import has_exposed, ift_target
from rules.fire.effects.residual import ResidualAttack, fall_on
from rules.fire.firer.breakdown import break_down
from rules.fire.line.cases import ShotContext, crowding, exposure, hindrances
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.line import Sight
from rules.units.counters import Counter, Infantry, Unit, Vehicle, Weapon, is_moving
from rules.units.markers import Marker
from rules.units.serial import LastingSerial

FIRE_LANE_DRM: DrmTable[ShotContext] = (tem, hindrances, exposure, crowding)


class LaneLine(LineOfFire):
    """The line from a MG to a hex of its Fire Lane. Smoke, grain, brush and marsh only cancel FFMO."""

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.public, self.firer, self.location, fire_lane=True)

    @property
    def hindered(self) -> bool:
        return bool(self.sight.hindrances or Sight(self.public, self.firer, self.location).hindrances)


def meet_lanes(play: Play, event: CounterEvent) -> None:
    """Queues each lane's attack on a unit that has spent MF or MP in it. They come after any other Residual FP."""
    if play.game.lanes and (unit := play.get(event.counter)) and unit.side == play.game.side and not unit.floor:
        queue_attacks(play, [LaneAttack(lane.mg, unit.hex) for lane in play.game.lanes if unit.hex in lane.fp])


def queue_attacks(play: Play, attacks: list["LaneAttack"]) -> None:
    ahead = tuple(takewhile(lambda step: isinstance(step, ResidualAttack | LaneAttack), play.steps))
    play.steps = (*ahead, *(each for each in attacks if each not in ahead), *play.steps[len(ahead) :])


class LaneAttack(Step, frozen=True):
    """One lane's attack on those who move in a hex. It never cowers, and is not rolled if it could do nothing."""

    name = "lane-attack"
    mg: LastingSerial
    hex: Hex

    def resolve(self, play: Play) -> None:
        game = play.game
        if not (lane := next((each for each in game.lanes if each.mg == self.mg and self.hex in each.fp), None)):
            return
        mg, struck = game.counters[lane.mg], list(_targets(game, lane, self.hex))
        if not struck:
            return
        for unit, each in struck:
            play.record(unit, lanes_met=(*unit.activity.lanes_met, (lane.mg, each.ift_attack.drm)))
        what = f"The Fire Lane of {mg}, with {lane.fp[self.hex]} FP in {self.hex},"
        roll = fall_on(play, struck, what, "A9.222", "Fire Lane")
        if roll.total >= lane.mishaps[0] and mg in play:
            answer, play.answer = play.answer, {}  # The answer is the mover's.
            break_down(play, mg, for_good=roll.total >= lane.mishaps[1])
            play.answer = answer


def _targets(game: Game, lane: FireLane, hex: Hex) -> Iterator[tuple[Unit, IftTarget]]:
    """The movers that the lane could harm, and has not attacked in that hex at so low a DRM (A8.22, A8.222)."""
    line = LaneLine(game, game.counters[lane.user], hex)
    for unit in line.victims():
        if isinstance(unit, Infantry) or (isinstance(unit, Vehicle) and has_exposed(line, unit)):
            drm = gather(FIRE_LANE_DRM, ShotContext(RollKind.RESIDUAL_FP, game, (), line=line, victim=unit))
            struck = ift_target(line, unit, IftAttack("infantry", lane.fp[hex], tuple(drm)))
            earlier = (drm for mg, drm in unit.activity.lanes_met if mg == lane.mg)
            could_harm = struck.ift_attack.highest_with_effect or struck.ift_attack.table == "vehicle-line"
            if could_harm and all(struck.ift_attack.drm < each for each in earlier):
                line.need_figures(unit)
                yield unit, struck


def held_by_a_lane(game: Game, user: Infantry, arm: Counter, *, repeat: bool) -> Iterator[Refusal]:
    """Refuses fire by a MG that keeps up a Fire Lane, and repeated fire by its user."""
    for lane in game.lanes:
        if lane.mg == arm.serial:
            yield forbidden(f"{arm} keeps up its Fire Lane, and fires no more until the DFPh.", "A9.22")
        elif lane.user == user.serial and repeat:
            yield forbidden(f"{user} keeps up a Fire Lane, so it does not fire again in this MPh.", "A9.223")


def cancel_lanes(play: Play, event: CounterEvent) -> None:
    for lane in play.game.lanes:
        if why := _why_it_ends(play.game, lane):
            play.set(lanes=tuple(each for each in play.game.lanes if each is not lane))
            mg = play.last_seen(lane.mg)
            play.say(mg, f"The Fire Lane of {mg} ends, for {why}.", "A9.223", outcome=became(mg, "lane-ended"))


def _why_it_ends(game: Game, lane: FireLane) -> str | None:
    mg = game.counters.get(lane.mg)
    if not isinstance(mg, Weapon) or mg.has(Marker.MALFUNCTIONED):
        return "the MG is out of action"
    if not (user := game.user_of(mg)) or user.serial != lane.user:
        return "its user is gone"
    if state := user.has(Marker.BROKEN, Marker.PINNED, Marker.BERSERK):
        return f"{user} is {state}"
    enemies = (each for each in game.stack(user.location) if isinstance(each, Unit) and each.side != user.side)
    if user.activity.fought or any(_must_be_met(game, user, each) for each in enemies):
        return f"{user} has an enemy in its own hex"
    return None


def _must_be_met(game: Game, user: Infantry, enemy: Unit) -> bool:
    """Whether the enemy cancels the lane, as an empty truck or a closed AFV that only drives through does not."""
    if enemy.hidden or enemy.has(Marker.ABANDONED):
        return False
    if isinstance(enemy, Infantry):
        return not (enemy.holder or enemy.has(Marker.UNARMED))
    if not enemy.armored:
        return bool(enemy.figures.has_crew or game.passengers(enemy))
    return not is_moving(enemy) or not enemy.activity.under_way or has_exposed(LineOfFire(game, user, enemy), enemy)
