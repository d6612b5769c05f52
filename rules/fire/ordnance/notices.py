"""The rules of To Hit that are left to the players, each told only where it could change the shot."""

from collections.abc import Iterator

from rules.core.text import code
from rules.fire.line.notices import MOTORCYCLISTS, at_a_motorcycle, shows_its_belly
from rules.fire.ordnance.aimed import AimedShot
from rules.units.counters import Counter, Vehicle

Notice = tuple[list[Counter], str, str]  # A notice holds the counters that it mentions, its text and its rule.


def left_to_the_players(aimed: AimedShot) -> Iterator[Notice]:
    line, target = aimed.line, aimed.shot_targets[0].victim
    if isinstance(target, Vehicle) and aimed.base.target_type == "vehicle" and shows_its_belly(line, target):
        text = (
            f"{target} is tilted, so a turret hit is an Underbelly Hit on its Aerial AF. Use {code('tokill')} for one."
        )
        yield [target], text, "D4.3"
    if at_a_motorcycle(line):
        yield [], MOTORCYCLISTS, "D15.5"
