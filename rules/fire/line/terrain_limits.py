"""Weapons that cannot fire from the terrain that they are in."""

from collections.abc import Iterator

from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.sight.corners import crest_of
from rules.units.counters import Counter, Gun, Weapon
from rules.units.weapons import mortar_figures


def held_back_by_terrain(game: Game, firer: Counter) -> Iterator[Refusal]:
    if not game.battle or not (isinstance(firer, Gun) or (isinstance(firer, Weapon) and mortar_figures(firer))):
        return
    terrain = game.terrain_at(firer.hex)
    if crest_of(game, firer):
        yield forbidden("No Gun or mortar is fired by a unit in Crest status.", "B20.95")
    elif terrain.name in ("marsh", "stream"):
        rule = "B16.32" if terrain.name == "marsh" else "B20.6"
        yield forbidden(f"No Gun or mortar can fire from the {terrain} in {firer.hex}.", rule)
    elif terrain.roofed and (isinstance(firer, Weapon) or firer.figures.mortar):
        yield forbidden(f"No mortar can fire from inside the {terrain} in {firer.hex}.", "B23.423")
