"""The rules that a CC roll can trigger, and that are left to the players."""

from collections.abc import Sequence

from rules.core.dice import Roll
from rules.core.text import code, series
from rules.engine.play import Play
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC


def tell_of_extremes(play: Play, roll: Roll, attackers: Sequence[Counter], defenders: Sequence[Counter]) -> None:
    """An Original 2 or 12 allows Infiltration, and a 2 may bring a new leader."""
    if roll.total == 2 and any(isinstance(unit, Infantry) and unit.type in MMC for unit in attackers):
        play.say(attackers, "An Original 2 may create a leader, which is yours to roll.", "A18.12")
    favoured = attackers if roll.total == 2 else defenders if roll.total == 12 else ()
    free = [unit for unit in favoured if isinstance(unit, Infantry) and unit in play and not unit.has(Marker.PINNED)]
    if free and play.game.phase == "CCPh":
        text = f"On an Original {roll.total}, {series(free)} may withdraw at once, which voids any later attack on it."
        play.say(free, f"{text} That is yours to do, with {code('put')}, or {code('place')} if it falls.", "A11.22")


def tell_of_weapons(play: Play, roll: Roll, dropped: Sequence[Counter], kill: int) -> None:
    if dropped and roll.faces[0] == 1:
        text = (
            f"The coloured 1 puts {series(dropped)} at risk: a dr of {kill} or less destroys it. That is yours to roll."
        )
        play.say(dropped, text, "A11.13")
