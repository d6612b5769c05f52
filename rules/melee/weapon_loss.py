"""The SW and Guns that are lost with their holders in Close Combat (A11.13)."""

from collections.abc import Sequence

from rules.core.dice import Dice, Roll
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.engine.play import Play
from rules.engine.telling import lost
from rules.units.counters import Counter


def risk_weapons(play: Play, dropped: Sequence[Counter], roll: Roll, kill: int, dice: Dice) -> None:
    """After a coloured 1, rolls against the attack's Kill Number for each weapon of the fallen."""
    if not dropped or roll.faces[0] != 1:
        return
    if not play.game.battle:
        text = f"the coloured 1 puts {series(dropped)} at risk. On a dr of {kill} or less, {code('remove')} it."
        play.leave_to_players(dropped, text, "A11.13")
        return
    for weapon in play.game.numbered(each.serial for each in dropped):
        dr = dice(RollKind.WEAPON_DESTRUCTION, 1)
        sums = f"The coloured 1 puts {weapon} at risk: {dr}, against {kill}"
        if dr.total <= kill:
            play.say(weapon, f"{sums}. It is {bold('destroyed')}.", "A11.13", outcome=lost(weapon, "destroyed"))
            play.remove(weapon)
        else:
            play.say(weapon, f"{sums}. It is whole.", "A11.13", kind="idle")
