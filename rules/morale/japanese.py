"""The results that are left to the players for Japanese units, whose rules are in chapter G."""

from rules.core.text import code
from rules.engine.play import Play
from rules.morale.traits import is_japanese
from rules.units.counters import Infantry


def left_to_chapter_g(play: Play, unit: Infantry, result: str) -> bool:
    """Reports the result for a Japanese unit without applying it, and returns whether the unit is Japanese."""
    if is_japanese(unit):
        how = f"Use {code('mark')}, {code('place')} or {code('eliminate')}."
        play.leave_to_players(unit, f"{result} for {unit}, as I do not know the Japanese rules. {how}", "G1")
    return is_japanese(unit)
