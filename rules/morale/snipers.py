"""Snipers are left to the players, who are told when a roll wakes one (A14.1).

Every roll is an event, so no attack has to remember to ask.
"""

from rules.core.lines import left_out
from rules.core.roll_kinds import MORALE_CHECKS, TASK_CHECKS, RollKind
from rules.core.sides import enemy_of
from rules.core.text import code
from rules.engine.events import Rolled
from rules.engine.play import Play
from rules.morale.left_out import has_a_player

_ATTACKS = {RollKind.TO_HIT, RollKind.BLIND_FIRE, RollKind.IFT, RollKind.RESIDUAL_FP, RollKind.EXPLOSION}
WAKE_A_SNIPER = MORALE_CHECKS | TASK_CHECKS | _ATTACKS


def wake_sniper(play: Play, event: Rolled) -> None:
    game, roll = play.game, event.roll
    if event.kind not in WAKE_A_SNIPER or not roll.side or game.phase not in ("PFPh", "MPh", "DFPh", "AFPh"):
        return
    if roll.total != game.army(enemy := enemy_of(roll.side)).sniper:
        return
    woken = f"the {enemy.title()} sniper, whose number is that {roll.total}"
    if has_a_player(play, enemy):
        text = left_out(f"the attack of {woken}. {code('roll')} his dr, and {code('mark')} any result.").text
    else:
        text = f"I do not handle snipers yet, so there is no attack by {woken}."
    play.say(event.about, text, "A14.1", kind="notice")
