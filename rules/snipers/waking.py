"""The rolls that wake a sniper (A14.1). Every roll is an event, so no attack has to remember to ask."""

from rules.core.lines import left_out
from rules.core.roll_kinds import WAKE_A_SNIPER
from rules.core.sides import Side, enemy_of
from rules.core.text import code
from rules.engine.events import Rolled
from rules.engine.play import Play
from rules.engine.steps import when_the_order_is_done
from rules.morale.left_out import has_a_player
from rules.snipers.attack import SniperAttack
from rules.snipers.counter import sniper_of
from rules.units.markers import Marker


def wake_sniper(play: Play, event: Rolled) -> None:
    game, roll = play.game, event.roll
    if event.kind not in WAKE_A_SNIPER or not roll.side or game.phase not in ("PFPh", "MPh", "DFPh", "AFPh"):
        return
    if roll.total != game.army(enemy := enemy_of(roll.side)).sniper:
        return
    if any(each.has(Marker.PRISONER) for each in event.about):
        return
    if game.battle and sniper_of(game, enemy):
        when_the_order_is_done(play, SniperAttack(enemy))
    else:
        play.say(event.about, _notice(play, enemy, roll.total), "A14.1", kind="notice")


def _notice(play: Play, side: Side, san: int) -> str:
    """The words for a sniper who has no counter on the map, as none has on an own board."""
    woken = f"the {side.title()} sniper, whose number is that {san}"
    if not has_a_player(play, side):
        return f"There is no attack by {woken}, for he has no counter."
    how = f"{code('roll')} his dr, and {code('mark')} any result."
    if play.game.battle:
        how += f" I make his attacks once he has a counter: {code(f'place sniper <hex> side:{side}')}."
    return left_out(f"the attack of {woken}. {how}").text
