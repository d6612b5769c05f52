"""The rules of To Hit that are left to the players, each told only where it could change the shot."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.modifiers import total
from rules.core.refusal import Refused
from rules.core.roll_kinds import RollKind
from rules.core.text import code
from rules.engine.drm import gather
from rules.fire.firer.limits import cannot_fire
from rules.fire.line.arcs import bears, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.fire.line.notices import MOTORCYCLISTS, at_a_motorcycle, shows_its_belly
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.drm import GUN_DRM, ToHitContext
from rules.units.counters import Counter, Vehicle

Notice = tuple[list[Counter], str, str]  # A notice holds the counters that it mentions, its text and its rule.


def left_to_the_players(aimed: AimedShot) -> Iterator[Notice]:
    line, firer, target = aimed.line, aimed.line.firer, aimed.shot_targets[0].victim
    if isinstance(target, Vehicle) and aimed.base.target_type == "vehicle" and shows_its_belly(line, target):
        text = (
            f"{target} is tilted, so a turret hit is an Underbelly Hit on its Aerial AF. Use {code('tokill')} for one."
        )
        yield [target], text, "D4.3"
    if at_a_motorcycle(line):
        yield [], MOTORCYCLISTS, "D15.5"
    if isinstance(target, Vehicle) and _could_win_a_duel(aimed, target):
        text = f"in a Gun Duel {target} could fire first. For that, put its shot ahead of this by {code('ruling')}."
        yield [firer, target], text, "C2.2401"


def _could_win_a_duel(aimed: AimedShot, mover: Vehicle) -> bool:
    """Whether the mover has a weapon that bears, with firer's DRM no worse than the DEFENDER's."""
    line = aimed.line
    if not line.first_fire or line.firer.hidden:
        return False
    reply = LineOfFire(line.game, mover, line.firer)
    step = step_between(line.game, mover.hex, line.firer.hex)
    with suppress(Refused):  # A notice never asks for a figure.
        return any(
            total(gather(GUN_DRM, ToHitContext(RollKind.TO_HIT, line.game, [mover], line=reply, weapons=(weapon,))))
            <= total(aimed.firers_cases) + aimed.context.acquisition
            and bears(mover, weapon, step)
            and not any(cannot_fire(line.game, mover, weapon, intensive=False))
            for weapon in mover.figures.weapons
        )
    return False
