"""The Terrain Chart, and what the seasons do to it."""

from typing import Literal, NamedTuple

from rules.core.dates import Month
from seeds import chart

TerrainCost = float | Literal["half", "all", "no"]  # The first two words are shares of the mover's allotment.
MOVERS = ("infantry", "cavalry", "wagon", "motorcycle", "armored-car", "tracked", "halftrack", "truck")
LOWEST, HIGHEST = -9, 9  # No board comes near these levels.
USUAL_DATE: Month = (1944, 7)


class Terrain(NamedTuple):
    name: str
    kind: str  # Terrains of one kind share their rules, as stone and wooden buildings do.
    rule: str
    los: str  # The effect on LOS is obstacle, hindrance, depression, hexside or nothing.
    height: float
    lies: int  # The terrain lies this many levels above the ground around it.
    whole_hex: bool  # The terrain fills its hex, hexsides and vertices included (B.6).
    tem: int
    costs: dict[str, TerrainCost]  # The costs are by mover, off the road, and without any climb.
    bog_drm: int | None  # Terrain with this DRM takes a Bog Check to enter, and the DRM applies at half MP (D8.21).
    spread: int | None  # Fire spreads to the terrain on this Final DR. Without one, the terrain does not burn (B25.6).
    kindle: int | None  # This Final DR starts a Flame in the terrain (B25.11).

    def __str__(self) -> str:
        return "Open Ground" if self.name == "open" else self.name.replace("-", " ").replace("one lane", "one-lane")

    @property
    def depression(self) -> bool:
        return self.los == "depression"

    @property
    def bridge(self) -> bool:
        return self.kind == "bridge"

    @property
    def woods(self) -> bool:
        return self.kind == "woods"

    @property
    def building(self) -> bool:
        return self.kind == "building"

    @property
    def roofed(self) -> bool:
        """Whether the terrain counts as a building.

        A lumberyard is no building for rout, rally, mortars or the weather (B23.211).
        """
        return self.building and self.name != "lumberyard"

    @property
    def rubble(self) -> bool:
        return self.kind == "rubble"

    @property
    def narrow(self) -> bool:
        """Whether the terrain's road leaves no room to pass or turn, as on a bridge (D2.14)."""
        return self.kind in ("sunken-road", "elevated-road", "bridge")

    @property
    def closed_by(self) -> str | None:
        """The rule by which one wreck or vehicle closes the terrain, if any."""
        return {"one-lane-bridge": "B6.431", "sunken-lane": "B4.43"}.get(self.name)


def _cost(cell: str) -> TerrainCost:
    words: dict[str, TerrainCost] = {"half": "half", "all": "all", "no": "no"}
    return words.get(cell) or float(cell)


def _terrain(row: dict[str, str]) -> Terrain:
    return Terrain(
        name=row["terrain"],
        kind=row["kind"],
        rule=row["rule"],
        los=row["los"],
        height=float(row["height"] or 0),
        lies=int(row["lies"] or 0),
        whole_hex=bool(row["whole_hex"]),
        tem=int(row["tem"]),
        costs={mover: _cost(row[mover]) for mover in MOVERS},
        bog_drm=int(row["bog_drm"]) if row["bog_drm"] else None,
        spread=int(row["spread"]) if row["spread"] else None,
        kindle=int(row["kindle"]) if row["kindle"] else None,
    )


CHART = {row["terrain"]: _terrain(row) for row in chart("terrain")}
TERRAIN = {name: terrain for name, terrain in CHART.items() if terrain.los != "hexside"}
BORDERS = {name: terrain for name, terrain in CHART.items() if terrain.los == "hexside"}
OPEN_GROUND = TERRAIN["open"]
ROOFED = frozenset(name for name, terrain in TERRAIN.items() if terrain.roofed)


class Season(NamedTuple):
    month: int

    @property
    def grain_stands(self) -> bool:
        """Whether grain is in season (B15.6)."""
        return 6 <= self.month <= 9

    @property
    def fields_are_soft(self) -> bool:
        """Whether a grainfield costs more than Open Ground, as it does once it is ploughed (B15.6)."""
        return 4 <= self.month <= 9

    @property
    def orchards_in_leaf(self) -> bool:
        """Whether orchards are in season (B14.2)."""
        return 4 <= self.month <= 10
