"""The TEM of entrenchments, pillboxes and Fortified Locations (B23.921, B27.3, B30.11)."""

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.modifiers import Modifier
from rules.engine.game import Game
from rules.fortifications.occupancy import entrenchment_of, fortification_in, fortified
from rules.fortifications.pillboxes import within_the_arc
from rules.fortifications.types import PILLBOX, TYPES
from rules.units.counters import Counter, Gun, Infantry, is_moving
from rules.units.places import Locatable, location_of

ENTRENCHED, DUG_DEEP = 2, 4  # B27.3: the second is against OBA and an OVR.


def pillbox_tem(game: Game, target: Locatable, origin: Hex | None) -> Modifier | None:
    """The TEM within a pillbox, to which no other adds (B30.3). Fire with no origin meets that of its NCA."""
    location = location_of(target)
    if not location.pillbox or not (box := fortification_in(game, location.hex, PILLBOX)):
        return None
    if origin and within_the_arc(game, box, origin):
        return pillbox_front(game, location)
    return Modifier(box.factors[2], "the pillbox's walls", "B30.113")


def pillbox_front(game: Game, location: Location) -> Modifier | None:
    """The TEM within a pillbox against fire from its CA."""
    box = fortification_in(game, location.hex, PILLBOX) if location.pillbox else None
    return Modifier(box.factors[1], "the pillbox's front", "B30.112") if box else None


def entrenchment_tem(game: Game, target: Locatable, *, deep: bool = False) -> Modifier | None:
    """The TEM of Infantry or a Gun in a foxhole or trench. It is `deep` against OBA and an OVR (B27.3)."""
    if not (isinstance(target, Counter) and target.inside and isinstance(target, Infantry | Gun)):
        return None
    fort = entrenchment_of(game, target)
    if not fort or target.type == "cavalry":  # A13.5
        return None
    if isinstance(target, Infantry) and target.activity.over_shellholes and is_moving(target):  # A12.15
        return None
    return Modifier(DUG_DEEP if deep else ENTRENCHED, f"the {TYPES[fort.type].title}", "B27.3")


def strengthened(game: Game, location: Location, building: Modifier) -> Modifier:
    """A building's TEM, which is 1 higher in a Fortified Location (B23.921)."""
    if not (building.value and fortified(game, location)):
        return building
    return building._replace(value=building.value + 1, why=f"{building.why}, which is fortified", rule="B23.921")
