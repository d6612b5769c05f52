"""The Residual FP of a hit (A8.2, A8.25)."""

from rules.core.modifiers import Cause
from rules.engine.play import Play
from rules.fire.effects.residual import leave_residual
from rules.fire.line.fire_options import FireOptions
from rules.fire.ordnance.aimed import AimedShot


def leave_residual_of_hit(play: Play, aimed: AimedShot, order: FireOptions) -> None:
    """Leaves what a hit in First Fire leaves. Solid shot, smoke and Intensive Fire leave none."""
    if aimed.round.projectile == "ap" or aimed.smoke or order.intensive:
        return
    line = aimed.line
    drm = [each for each in aimed.firers_cases if each.cause is not Cause.PLAYERS_OWN]
    air_bursts = aimed.mortar and line.game.terrain_at(line.hex).woods  # A8.26
    victim = aimed.shot_targets[0].victim
    leave_residual(play, [line], victim, int(aimed.firepower), drm, air_bursts=air_bursts, area=aimed.area)
