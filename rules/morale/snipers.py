"""Snipers are left to the players, who are told when a roll wakes one (A14.1).

Every DR is an event, so no attack has to remember to ask.
"""

from rules.core.lines import left_out
from rules.core.sides import enemy_of
from rules.core.text import code
from rules.engine.events import Rolled
from rules.engine.play import Play
from rules.morale.left_out import has_a_player

ATTACK_ROLLS = ("To Hit", "firing", "IFT", "Residual FP", "explosion")


def wake_sniper_by_attack(play: Play, event: Rolled) -> None:
    if event.roll.purpose in ATTACK_ROLLS:
        wake_sniper(play, event)


def wake_sniper(play: Play, event: Rolled) -> None:
    game, roll = play.game, event.roll
    if not roll.side or game.phase not in ("PFPh", "MPh", "DFPh", "AFPh"):
        return
    if roll.total != game.army(enemy := enemy_of(roll.side)).sniper:
        return
    woken = f"the {enemy.title()} sniper, whose number is that {roll.total}"
    if has_a_player(play, enemy):
        text = left_out(f"the attack of {woken}. {code('roll')} his dr, and {code('mark')} any result.").text
    else:
        text = f"I do not handle snipers yet, so there is no attack by {woken}."
    play.say(event.about, text, "A14.1")
