"""The DRM of a Bog Check (D8.21), of Bog Removal (D8.3), and of the Recovery of a SW (A4.44)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.modifiers import Modifier, total
from rules.crews.armor_leaders import leadership
from rules.engine.drm import DrmTable, RollContext, cx, own_drm, special_rules
from rules.units.counters import Counter, Vehicle
from rules.units.markers import Marker


@dataclass(frozen=True, kw_only=True)
class BogContext(RollContext):
    ground: Sequence[Modifier]  # These depend on the way that the vehicle takes, which `crossing.py` knows.

    @property
    def vehicle(self) -> Vehicle:
        assert isinstance(self.actor, Vehicle)
        return self.actor


def ground_pressure(check: BogContext) -> Iterator[Modifier]:
    """D1.41, D1.42, D1.43"""
    pressure = check.vehicle.figures.ground_pressure
    if drm := {"low": 0, "normal": 1, "high": 2}[pressure]:
        yield Modifier(drm, f"{pressure} ground pressure")


def running_gear(check: BogContext) -> Iterator[Modifier]:
    drive = check.vehicle.figures.drive
    if drive != "tracked":
        yield Modifier(+1, "not fully tracked")
    if drive == "truck":
        yield Modifier(+1, "truck movement")


def towing(check: BogContext) -> Iterator[Modifier]:
    if (tow := check.vehicle.towing) and not tow.inside:
        yield Modifier(+1, "towing a Gun")


def ground(check: BogContext) -> Sequence[Modifier]:
    return check.ground


def mired(removal: RollContext) -> Iterator[Modifier]:
    if removal.actor.has(Marker.MIRED):
        yield Modifier(+1, "mired")


def helped(removal: RollContext) -> Iterator[Modifier]:
    """Any actor after the first is an AFV that helps."""
    if removal.actors[1:]:
        yield Modifier(-1, "helped")


def best_led(vehicles: Sequence[Counter]) -> Counter:
    """The vehicle whose armor leader counts: the bogged one, unless its helper has a better."""
    led = (each for each in vehicles[1:] if total(leadership(each)) < 0)
    return min([vehicles[0], *led], key=lambda each: total(leadership(each)))


def one_armor_leader(removal: RollContext) -> Iterator[Modifier]:
    return leadership(best_led(removal.actors))


BOG_DRM: DrmTable[BogContext] = (
    ground_pressure,
    running_gear,
    towing,
    ground,
    special_rules,
    own_drm,
)
BOG_REMOVAL_DRM: DrmTable[RollContext] = (
    mired,
    helped,
    one_armor_leader,
    special_rules,
    own_drm,
)
RECOVERY_DRM: DrmTable[RollContext] = (
    cx,
    special_rules,
)
