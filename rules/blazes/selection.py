"""A.9: Random Selection among fires."""

from collections.abc import Sequence

from rules.core.dice import selected
from rules.core.lines import EVERYONE
from rules.engine.play import Play


def select_fires(play: Play, names: Sequence[str], what_for: str) -> list[str]:
    """Each gets a dr, unless it is alone. The highest is chosen, with all that tie with it."""
    if len(names) < 2:
        return list(names)
    rolls = {name: play.roll_freely("Random Selection", 1, play.game.side, EVERYONE) for name in names}
    play.announce(f"Random Selection {what_for}: {', '.join(f'{name} {roll}' for name, roll in rolls.items())}.", "A.9")
    return selected(list(rolls.items()))
