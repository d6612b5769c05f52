"""What D10 needs to know of each kind of terrain."""

from typing import NamedTuple


class Terrain(NamedTuple):
    tem: int = 0
    burnable: bool = False  # B25.14
    narrow: bool = False  # Its road cannot be left, so each wreck or vehicle on it costs 4 MP (D2.14).
    bridge: bool = False  # It has no TEM along its road (B6.31).
    closed_by: str | None = None  # By this rule, one wreck or vehicle closes it.


TERRAIN = {
    "open": Terrain(),
    "brush": Terrain(burnable=True),
    "grain": Terrain(burnable=True),
    "orchard": Terrain(burnable=True),
    "shellhole": Terrain(tem=1),
    "woods": Terrain(tem=1, burnable=True),
    "woods-road": Terrain(tem=1, burnable=True),
    "wooden-building": Terrain(tem=2, burnable=True),
    "stone-building": Terrain(tem=3, burnable=True),
    "bridge": Terrain(tem=1, narrow=True, bridge=True),
    "one-lane-bridge": Terrain(tem=1, narrow=True, bridge=True, closed_by="B6.431"),
    "sunken-road": Terrain(narrow=True),
    "sunken-lane": Terrain(narrow=True, closed_by="B4.43"),
    "elevated-road": Terrain(narrow=True),
}
