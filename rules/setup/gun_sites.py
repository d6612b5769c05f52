"""Where a Gun may stand (C2.7)."""

from collections.abc import Iterator

from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.fortifications.occupancy import fortified
from rules.units.counters import Gun


def no_site_for(game: Game, gun: Gun, hex: Hex) -> Iterator[Refusal]:
    terrain, kind = game.terrain_at(hex), gun.figures.known.gun_type
    cramped = (terrain.building or terrain.rubble) and not fortified(game, Location(hex))  # B23.93
    if cramped and gun.figures.size < (0 if kind in ("AT", "INF") else 1):
        yield forbidden(f"The {gun.type} is too big for the {terrain} in {hex}.", "C2.7")
    if terrain.name in ("water", "marsh") or (terrain.name == "crag" and kind != "MTR"):
        yield forbidden(f"The {gun.type} cannot stand in the {terrain} in {hex}.", "C2.7")
