"""A special rule that changes the ground: one terrain for another, the buildings, or the walls and hedges."""

from rules.board.terrain import ROOFED, TERRAIN
from rules.core.refusal import read_choice
from rules.engine.card import Area
from rules.scenario.areas import Areas, AreaTable, Words, words_of
from rules.setup.rebuilding import REBUILT_AS

Change = tuple[str, dict[str, str]]  # These are a command's verb and its words.
_BORDERS = ("wall", "hedge")


def changes_of_ground(areas: Areas, swap: Words, to: str, within: Area) -> list[Change]:
    """The commands that turn what `swap` names into what `to` names. A building that stays one keeps its shape."""
    if (words := {word.removesuffix("s") for word in words_of(swap)}) <= {*_BORDERS}:
        return _of_hexsides(areas, words, read_choice(to, "hexside", (*_BORDERS, "none")), within)
    kind = read_choice(to.lower().removesuffix(" ground"), "terrain", dict.fromkeys([*TERRAIN, *REBUILT_AS]))
    hexes = sorted(areas.read(AreaTable(terrain=swap)) & within)
    standing = [hex for hex in hexes if kind in REBUILT_AS and areas.game.terrain_at(hex).name in ROOFED]
    fresh = [hex for hex in hexes if hex not in standing and kind in TERRAIN]
    return [
        *(("rebuild", {"hex": hex, "kind": kind}) for hex in standing),
        *(("terrain", {"hex": hex, "kind": kind}) for hex in fresh),
    ]


def _of_hexsides(areas: Areas, borders: set[str], kind: str, within: Area) -> list[Change]:
    """Changes each such side of those hexes. Where a road runs through one, the road is what is left."""
    map, ground = areas.map, areas.game.ground
    pairs = sorted({(min(hex, other), max(hex, other)) for hex in within for other in map.around(hex)})
    sides = ((hex, other, ground.hexside(map.point(hex), map.point(other))) for hex, other in pairs)
    return [
        (
            "hexside",
            {"hex": hex, "other": other, "kind": ("paved-road" if side.paved else "road") if side.road else kind},
        )
        for hex, other, side in sides
        if side.border in borders
    ]
