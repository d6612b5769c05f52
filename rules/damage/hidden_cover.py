"""The cover of a hidden fortification, which an attack brings to light (A12.33, B23.911)."""

from rules.core.dice import Roll
from rules.core.modifiers import Cause, Modifier
from rules.damage.ift import IftAttack
from rules.engine.play import Play
from rules.fortifications.occupancy import fortified, shelter_of
from rules.fortifications.types import WIRE
from rules.units.counters import Counter


def claim_shelter(play: Play, victim: Counter) -> None:
    """Reveals the entrenchment or pillbox whose TEM a unit in view has claimed."""
    fort = shelter_of(play.game, victim) if play.game.has_fortified and not victim.uses_hip else None
    if fort and fort.type != WIRE:
        play.reveal(fort)


def behind_hidden_walls(play: Play, victim: Counter, attack: IftAttack, roll: Roll) -> IftAttack:
    """The attack with a hidden Fortified Location's extra TEM, if that changes its result, and so is revealed.

    `attack` was worked out before the roll, without that TEM. A Critical Hit reverses it (B23.921).
    """
    fort = fortified(play.game, victim.location)
    cover = next((each for each in attack.modifiers if each.cause is Cause.TEM and each.value), None)
    if not (fort and cover):
        return attack
    extra = Modifier(1 if cover.value > 0 else -1, "fortified", "B23.921", Cause.TEM)
    stronger = attack._replace(modifiers=(*attack.modifiers, extra))
    if stronger.after(roll).plain_result(roll) == attack.after(roll).plain_result(roll):
        return attack
    play.reveal(fort)
    return stronger
