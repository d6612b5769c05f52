"""Getting beneath wire, and the tracks that flatten it (B26.4, B26.41, B26.53)."""

from rules.core.roll_kinds import RollKind
from rules.core.text import halves
from rules.engine.play import Play
from rules.engine.telling import became, checked
from rules.fortifications.occupancy import put_inside
from rules.units.counters import Fortification, Infantry, Vehicle


def roll_for_wire(play: Play, unit: Infantry, wire: Fortification, mf_left: float) -> tuple[float, bool]:
    """Makes a unit's Wire Exit dr. Returns the MF that it spends, and whether it is now beneath the wire."""
    roll = play.dice(unit)(RollKind.WIRE_EXIT, 1)
    through = roll.total <= mf_left
    play.record(unit, tried_wire=True)
    if through:
        put_inside(play, unit, wire)
    result = f"It gets beneath, for {roll.total} MF." if through else "It is hung up, and goes no farther."
    check = checked(RollKind.WIRE_EXIT, unit, roll, int(mf_left), "through" if through else "caught")
    play.say(unit, f"{unit} tries {wire} with {halves(mf_left)} MF left: {roll}. {result}", "B26.4", outcome=check)
    return min(roll.total, max(mf_left, 0)), through


def flatten(play: Play, vehicle: Vehicle, wire: Fortification) -> None:
    play.remove(wire)
    text = f"With a coloured 1, {vehicle} tears {wire} away."
    play.say([vehicle, wire], text, "B26.53", outcome=became(wire, "demolished"))
