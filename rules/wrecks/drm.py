"""The DRM of the survival DR of a crew (D5.6) or a passenger (D6.9)."""

from collections.abc import Iterator

from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, RollContext, special_rules, stunned_before
from rules.units.counters import Vehicle
from rules.units.markers import SHAKEN, Marker


def shaken(survival: RollContext) -> Iterator[Modifier]:
    if state := survival.actor.has(*SHAKEN):
        yield Modifier(+1, state, "D5.6" if isinstance(survival.actor, Vehicle) else "D6.9")


def earlier_stun(survival: RollContext) -> Iterator[Modifier]:
    """A crew that is stunned still has had its +1 for being shaken."""
    if not survival.actor.has(Marker.STUNNED):
        yield from stunned_before(survival)


SURVIVAL_DRM: DrmTable[RollContext] = (
    shaken,
    earlier_stun,
    special_rules,
)
