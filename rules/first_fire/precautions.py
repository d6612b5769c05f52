"""The watches that try for Motion or for smoke, in place of firing (D2.401, D13.2)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.refusal import Refused
from rules.engine.game import Game
from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.engine.secret_orders import Watch
from rules.fire.commands.planning import plan_shot
from rules.fire.commands.smoke import Smoke
from rules.fire.effects.hit import Hit
from rules.fire.effects.kill import kill_chances
from rules.fire.line.arcs import nearest_arc, step_between
from rules.fire.line.fire_options import FireOptions
from rules.fire.ordnance.main_armament import Ordnance
from rules.fire.support_weapons.dispensers import best_screen
from rules.fire.support_weapons.flamethrowers import VehicleFt
from rules.movement.vehicles.motion_attempts import MotionAttempt, is_in_sight, spent_in_sight
from rules.units.counters import Crewed, Unit, Vehicle

USUAL_MOTION_DR = 4


def precautions(
    scope: Scope, watch: Watch, vehicle: Vehicle, movers: Sequence[Unit]
) -> Iterator[Smoke | MotionAttempt]:
    """What the watch would have its vehicle do about these movers. Smoke comes first, for Motion would hamper it."""
    game = scope.game
    for mover in movers if watch.smoke and not vehicle.activity.tried_smoke else ():
        enemy = game.gun_or_self(mover)
        if isinstance(enemy, Crewed) and is_in_sight(game, vehicle, enemy) and _could_kill(game, enemy, vehicle):
            screen = best_screen(game, vehicle, enemy.hex)
            if screen and (watch.motion or screen.need >= (watch.need or 0)):
                yield Smoke.screening(screen)
    for mover in movers if watch.motion and not vehicle.activity.tried_motion else ():
        attempt = MotionAttempt((vehicle,), _front_to(game, vehicle, mover))
        is_likely = spent_in_sight(game, vehicle, mover) - attempt.drm >= (watch.need or USUAL_MOTION_DR)
        if is_likely and allowed(attempt, scope):
            yield attempt


def _front_to(game: Game, vehicle: Vehicle, mover: Unit) -> str | None:
    """The facing that puts the mover in the vehicle's VCA, if it can turn and has to."""
    if vehicle.bypass or vehicle.hex == mover.hex:
        return None
    vca = nearest_arc(vehicle.vca, step_between(game, vehicle.hex, mover.hex))
    return None if vca == vehicle.vca else game.map.facing(vehicle.hex, vca)


def _could_kill(game: Game, enemy: Crewed, vehicle: Vehicle) -> bool:
    """Whether an ordinary hit by the enemy's MA could destroy the vehicle, as the two now stand."""
    with suppress(Refused):
        if not enemy.figures.gun or enemy.fault(enemy.figures.ma):
            return False
        if not vehicle.armored:
            return True
        shot = plan_shot(game, [enemy], vehicle, ["ma"], FireOptions(), None)
        if isinstance(shot, Ordnance) and shot.target_type == "vehicle":
            hits = (shot.aimed.impact(hit) for hit in (Hit("hull"), Hit("turret")))
            return any({"burn", "eliminated"} & kill_chances(each.to_kill_numbers).keys() for each in hits)
        return isinstance(shot, VehicleFt) and shot.line.range <= 2 * shot.figures.range
    return False
