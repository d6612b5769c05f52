"""What the opponent makes of fortifications: where it sets them up, which it gets into, and which it keeps out of."""

from collections.abc import Iterator, Sequence

from rules.board.layout import Hex
from rules.board.location import Location
from rules.engine.game import Game
from rules.engine.options import waypoint_of
from rules.fortifications.obstacles import hazards, known_to
from rules.fortifications.occupancy import no_room, shelter_of
from rules.fortifications.pillboxes import within_the_arc
from rules.fortifications.types import ENTRENCHMENTS, PILLBOX, ROADBLOCK, TRENCH, WIRE
from rules.units.counters import Counter, Fortification, Infantry, Unit, Vehicle

HAZARD_TOLL, CLOSED_TOLL = 4, 12  # A way round is worth this many MF or MP.
HAZARD_RISK = 0.25  # Wire or mines are reckoned to cost this share of those who enter.


def tolls_for(game: Game, unit: Unit) -> dict[Hex, float]:
    """What the known fortifications add to a hex, when a far goal is weighed."""
    tolls: dict[Hex, float] = dict.fromkeys(hazards(game, unit), HAZARD_TOLL)
    if isinstance(unit, Vehicle):
        closing = (ROADBLOCK, TRENCH)
        tolls |= {each.hex: CLOSED_TOLL for each in game.every(Fortification) if each.type in closing}
    return tolls


def shelter_for(game: Game, units: Sequence[Counter], location: Location, threat: Hex | None) -> Fortification | None:
    """The pillbox there, if it faces the threat, or else the entrenchment, if it has room for these units."""
    men = [each for each in units if isinstance(each, Infantry) and each.type != "cavalry"]
    for types in ([PILLBOX], ENTRENCHMENTS) if men and not location.floor else ():
        fort = known_to(game, men[0].side, location.hex, *types)
        faces_it = fort and (fort.type != PILLBOX or (threat and within_the_arc(game, fort, threat)))
        if fort and faces_it and not any(no_room(game, fort, men)):
            return fort
    return None


def ways_into_shelter(game: Game, units: Sequence[Unit], location: Location, threat: Hex | None) -> Iterator[str]:
    """The waypoint, if there is one, that takes units in the open into the best shelter there."""
    now = shelter_of(game, units[0]) if units[0].hex == location.hex else None
    if (not now or now.type == WIRE) and (fort := shelter_for(game, units, location, threat)):
        yield waypoint_of(fort)
