"""Where a Gun may stand (C2.7)."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.game import Game
from rules.fortifications.occupancy import fortified
from rules.setup.buildings import not_upstairs
from rules.units.counters import Counter, Gun
from rules.units.figures import calibre

UPSTAIRS_TYPES, UPSTAIRS_CALIBRE = ("ART", "AT", "INF"), 76  # B23.93


def no_floor_for(game: Game, counter: Counter, location: Location) -> Iterator[Refusal]:
    """Refuses an upper floor to whatever cannot set up there. A light Gun may, if that is fortified and of stone."""
    if not (location.floor and isinstance(counter, Gun) and fortified(game, location)):
        yield from not_upstairs(counter, location)
        return
    known = counter.figures.known
    light = known.gun_type in UPSTAIRS_TYPES and calibre(known.gun or "0") <= UPSTAIRS_CALIBRE
    if not light or game.terrain_at(location.hex).name != "stone-building":
        yield impossible("Only an ART, AT or INF Gun of up to 76mm sets up upstairs, and only in stone.", "B23.93")


def no_site_for(game: Game, gun: Gun, hex: Hex) -> Iterator[Refusal]:
    terrain, kind = game.terrain_at(hex), gun.figures.known.gun_type
    cramped = (terrain.building or terrain.rubble) and not fortified(game, Location(hex))  # B23.93
    if cramped and gun.figures.size < (0 if kind in ("AT", "INF") else 1):
        yield forbidden(f"The {gun.type} is too big for the {terrain} in {hex}.", "C2.7")
    if terrain.name in ("water", "marsh") or (terrain.name == "crag" and kind != "MTR"):
        yield forbidden(f"The {gun.type} cannot stand in the {terrain} in {hex}.", "C2.7")
