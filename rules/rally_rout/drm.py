"""The DRM of a rally (A10.6)."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, own_drm, special_rules
from rules.engine.game import Game
from rules.fortifications.occupancy import entrenchment_of
from rules.fortifications.types import PILLBOX, TRENCH
from rules.morale.drm import CheckContext, leadership
from rules.morale.leadership import acts_as_commissar
from rules.units.counters import Unit, holder_of
from rules.units.markers import Marker


def self_rally(rally: CheckContext) -> Iterator[Modifier]:
    """A10.63"""
    if not rally.leaders:
        yield Modifier(+1, "self-rally")


def desperation_morale(rally: CheckContext) -> Iterator[Modifier]:
    """A10.62. A Commissar's rally is free of it (A25.222)."""
    if rally.unit.has(Marker.DM) and not any(acts_as_commissar(rally.game, man) for man in rally.leaders or ()):
        yield Modifier(+4, "DM")


def rally_terrain(rally: CheckContext) -> Iterator[Modifier]:
    """A10.61"""
    if cover := good_cover(rally.game, rally.unit):
        yield Modifier(-1, f"the {cover}", "B30.5" if rally.unit.in_pillbox else "")


def good_cover(game: Game, unit: Unit) -> str:
    """The name of the pillbox, trench, woods or building that the unit is in, or nothing (A10.61, A10.62)."""
    if unit.in_pillbox:
        return PILLBOX
    terrain, dug = game.terrain_at(unit.hex), entrenchment_of(game, unit)
    if (terrain.woods or terrain.roofed) and not holder_of(unit):
        return str(terrain)
    return TRENCH if dug and dug.type == TRENCH else ""


RALLY_DRM: DrmTable[CheckContext] = (
    leadership,
    self_rally,
    desperation_morale,
    rally_terrain,
    special_rules,
    own_drm,
)
