"""The MG with which a vehicle fights in Close Combat (A11.62)."""

from rules.core.dice import Dice, Roll, select_at_random
from rules.crews.harm import disable
from rules.engine.play import Play
from rules.fire.firer.breakdown import breakdown
from rules.fire.firer.limits import handicaps
from rules.melee.forces import mgs_in_cc
from rules.units.counters import Vehicle
from rules.units.markers import MALFUNCTIONED


def risk_malfunction(play: Play, vehicle: Vehicle, roll: Roll, dice: Dice) -> None:
    """Breaks a MG on the CC DR, as an IFT DR would. Random Selection chooses between two (A9.71)."""
    lowered = 2 * len(handicaps(play.game, vehicle))  # A21.11
    mishaps = {
        mg: breakdown(vehicle, mg, benefit=False, intensive=False, lowered=lowered).result(roll.total)
        for mg in mgs_in_cc(vehicle)
    }
    at_risk = [mg for mg, mishap in mishaps.items() if mishap not in ("none", "low-ammo")]
    at_risk = select_at_random(at_risk, lambda _: dice).chosen
    if isinstance(play.get(vehicle), Vehicle):
        for mg in at_risk:
            if mishaps[mg] == "disabled":
                play.say(vehicle, f"The {mg.upper()} of {vehicle} is disabled.", "A21.11")
                disable(play, vehicle, mg)
            else:
                play.say(play.mark(vehicle, MALFUNCTIONED[mg]), f"The {mg.upper()} of {vehicle} malfunctions.", "D3.7")
