"""The unarmed who take the arms of an enemy that falls to them in CC, or surrenders beside them (A20.551)."""

from collections.abc import Sequence

from rules.engine.play import Play
from rules.morale.prisoners import unit_size
from rules.units.counters import Counter, Infantry
from rules.units.markers import Marker
from rules.units.ratings import defined, rated, rating_of, rearmed_strength, squads_that_reduce_to


def rearm(play: Play, takers: Sequence[Counter], beaten: Sequence[Infantry]) -> None:
    """Rearms one unarmed taker for each armed enemy of its size or more that is beaten, the largest first."""
    for enemy in sorted((each for each in beaten if not each.has(Marker.UNARMED)), key=unit_size, reverse=True):
        living = (unit for each in takers if isinstance(unit := play.get(each), Infantry))
        fitting = [unit for unit in living if unit.has(Marker.UNARMED) and unit_size(unit) <= unit_size(enemy)]
        if fitting:
            unit = _as_green(play, play.unmark(max(fitting, key=unit_size), Marker.UNARMED))
            play.say(unit, f"{unit} takes the arms of {enemy}, and is a {unit.strength}.", "A20.551")


def _as_green(play: Play, unit: Infantry) -> Infantry:
    """Makes a MMC its nation's Green or Conscript squad or HS. A crew has become a HS (A20.51)."""
    types, was = play.game.types, rating_of(unit, play.game.battle)
    if not was or unit_size(unit) == 1:
        return unit
    type, strength = "half-squad", rearmed_strength(types, unit.nation, was)
    if unit.type == "squad":
        half = rated(unit.nation, type, strength, defined(types, unit.nation, strength))
        squads = squads_that_reduce_to(types, unit.nation, half) if half else []
        type, strength = "squad", squads[0].name if squads else was.name
    return play.change(unit, type=type, strength=strength, printed=defined(types, unit.nation, strength))
