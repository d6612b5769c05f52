"""The DRM of a rally (A10.6)."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, own_drm, special_rules
from rules.morale.drm import CheckContext, leadership
from rules.morale.leadership import acts_as_commissar
from rules.units.counters import holder_of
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
    terrain = rally.game.terrain_at(rally.unit.hex)
    if rally.unit.in_pillbox:
        yield Modifier(-1, "the pillbox", "B30.5")
    elif (terrain.woods or terrain.roofed) and not holder_of(rally.unit):
        yield Modifier(-1, f"the {terrain}")


RALLY_DRM: DrmTable[CheckContext] = (
    leadership,
    self_rally,
    desperation_morale,
    rally_terrain,
    special_rules,
    own_drm,
)
