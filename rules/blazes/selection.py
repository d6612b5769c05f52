"""A.9: Random Selection among fires."""

from collections.abc import Sequence
from functools import partial

from rules.core.dice import select_at_random
from rules.core.lines import EVERYONE
from rules.engine.play import Play


def select_fires(play: Play, names: Sequence[str], what_for: str) -> list[str]:
    """Picks among fires by Random Selection.

    Each gets a dr, unless it is alone, and the highest is chosen with all that tie.
    """
    selection = select_at_random(names, lambda _: partial(play.roll_freely, side=play.game.side, audience=EVERYONE))
    if selection.rolled:
        play.announce(f"Random Selection {what_for}: {selection.drs()}.", "A.9")
    return selection.chosen
