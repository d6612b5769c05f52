"""What an Ammunition Shortage does to Infantry that fires its own firepower (A19.131)."""

from collections.abc import Sequence

from rules.engine.play import Play
from rules.morale.casualties import rating, replace_with_worse
from rules.morale.results import select
from rules.units.counters import Infantry
from rules.units.markers import Marker

RUNS_SHORT_ON = 12


def run_short(play: Play, units: Sequence[Infantry]) -> None:
    """Replaces the MMC that Random Selection picks among these, or breaks it if it can sink no lower."""
    units = [play[unit] for unit in units if unit in play]
    if units:
        for unit in select(play, units, 1, play.dice(units[0])):
            if rating(play, unit).replaced_by not in ("", "disrupted"):
                replace_with_worse(play, unit, "Its ammunition runs short", "A19.131")
            elif not unit.has(Marker.BERSERK, Marker.BROKEN):
                play.say(play.mark(unit, Marker.BROKEN), f"Its ammunition runs short, so {unit} breaks.", "A19.131")
