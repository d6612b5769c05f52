"""What a unit leaves behind as it routs or withdraws (A10.4, A11.21)."""

from rules.engine.play import Play
from rules.movement.portage import free_load
from rules.units.counters import Infantry
from rules.units.weapons import portage_of


def drop_the_excess(play: Play, unit: Infantry, rule: str) -> None:
    """Drops the SW that the unit cannot carry off. The unit keeps as many PP as it can carry free."""
    room = free_load(unit)
    for weapon in sorted(play.game.weapons_of(unit), key=portage_of, reverse=True):
        if portage_of(weapon) <= room:
            room -= portage_of(weapon)
        else:
            play.say(play.change(weapon, holder=None), f"It drops {weapon} in {unit.location}.", rule)
    if gun := play.game.gun_of(unit):
        play.say([unit, gun], f"It leaves {gun} behind.", rule)
