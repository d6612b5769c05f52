"""The outcome that a shot begins with."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from rules.core.outcomes import ShotOutcome
from rules.core.refusal import Refused
from rules.damage.ift import Effect
from rules.engine.play import Play
from rules.engine.telling import with_chances
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Counter


def shot_along(
    play: Play,
    line: LineOfFire,
    firers: Sequence[Counter],
    victim: Counter | None,
    weapon: str,
    chances: Callable[[], Mapping[str, Fraction]],
) -> ShotOutcome:
    """Everyone hears of a shot, so a victim that is still hidden is left out, with the chances against it."""
    unseen = bool(victim and play[victim].hidden)
    target = play[victim].named if victim and not unseen else None
    if not victim and line.question_mark:
        target = line.question_mark.named
    shot = ShotOutcome(
        tuple(play[each].named for each in firers), line.firer.side, target, str(line.location), weapon, line.range
    )
    with suppress(Refused):  # A ruling may have waived the want of a figure or a facing.
        return shot if unseen else with_chances(shot, chances())
    return shot


def anyone_there(line: LineOfFire) -> str:
    """The words for the target of a shot that has no Known one."""
    return f'The "?" in {line.location}' if line.question_mark else f"Any Infantry in {line.location}"


def felt_under_it(play: Play, line: LineOfFire, told: Effect, results: Mapping[int, Effect]) -> Effect:
    """The effect on a "?": the one that was told, unless what it covers has made a difference (A12.2)."""
    if not line.question_mark:
        return told
    felt = [results.get(each.serial, "none") for each in line.victims() if each.concealed]
    if told in felt:
        return told
    effect: Effect = next((each for each in felt if each != "none"), "none")
    if effect == "none":
        play.announce('What is under the "?" is better protected than that, and is unharmed.', "A12.2")
    return effect
