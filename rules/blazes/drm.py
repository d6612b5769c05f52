"""The DRM of the DR by which a Flame grows (B25.151), and of that by which fire spreads (B25.6)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.blazes.fuel import conditions_drm, fuel, touching
from rules.board.buildings import level_of
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.modifiers import Modifier
from rules.engine.drm import DrmTable, RollContext
from rules.fortifications.occupancy import fortified

BREEZE_DRM = (+2, +1, 0, -1)  # These DRM go by how many hexsides a hex lies from straight downwind (B25.64).


@dataclass(frozen=True, kw_only=True)
class FireContext(RollContext):
    """No counter makes these rolls, so they have no actors."""

    hex: Hex  # The fire may catch or grow here.
    floor: int = 0
    blaze: Location | None = None  # It spreads from this Location, and not from a wreck.
    off_the_wind: int | None = None  # The hex lies this many hexsides from straight downwind.
    from_bypass: bool = False


def wreck_in_bypass(fire: FireContext) -> Iterator[Modifier]:
    if fire.from_bypass:
        yield Modifier(-2, "Bypass", "B25.62")


def not_touching(fire: FireContext) -> Iterator[Modifier]:
    if fire.blaze and fire.blaze.hex != fire.hex and not touching(fire.game, fire.blaze.hex, fire.hex):
        yield Modifier(-2, "not touching", "B25.62")


def slope(fire: FireContext) -> Iterator[Modifier]:
    """B25.61"""
    ground = fire.game.ground
    if fire.blaze and (rise := level_of(ground, Location(fire.hex, fire.floor)) - level_of(ground, fire.blaze)):
        way = "stairs" if fire.blaze.hex == fire.hex else "hill"
        yield Modifier(+1, f"up{way}", "B25.6") if rise > 0 else Modifier(-1, f"down{way}", "B25.6")


def breeze(fire: FireContext) -> Iterator[Modifier]:
    if fire.off_the_wind is not None and (drm := BREEZE_DRM[fire.off_the_wind]):
        yield Modifier(drm, "downwind" if drm > 0 else "upwind", "B25.64")


def environmental_conditions(fire: FireContext) -> Iterator[Modifier]:
    if terrain := fuel(fire.game, fire.hex):
        yield from conditions_drm(fire.game, terrain)


def fortified_building(fire: FireContext) -> Iterator[Modifier]:
    """A hidden one gives nothing, for the DRM would show it."""
    if (fort := fortified(fire.game, Location(fire.hex, fire.floor))) and not fort.hidden:
        yield Modifier(-1, "fortified", "B23.94")


FLAME_DRM: DrmTable[FireContext] = (environmental_conditions, fortified_building)
SPREADING_FIRE_DRM: DrmTable[FireContext] = (
    wreck_in_bypass,
    not_touching,
    slope,
    breeze,
    environmental_conditions,
    fortified_building,
)
