"""Who is seen at a corner of its hex, and not at the centre (A6.12)."""

from rules.board.corner import Corner
from rules.engine.game import Game
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.places import Locatable


def corner_of(game: Game, place: Locatable | None) -> Corner | None:
    """The corner that a unit is at, on its way round a rowhouse wall. Broken or pinned, it is back inside (B23.71)."""
    if not isinstance(place, Infantry):
        return place if isinstance(place, Corner) else None
    did = place.activity
    if did.corner and did.moving and game.phase == "MPh" and not place.has(Marker.BROKEN, Marker.PINNED):
        return did.corner if did.corner.hex == place.hex and not did.move_over else None
    return None
