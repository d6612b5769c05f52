"""Reading what each hex and hexside holds from a board's pixels.

The centre pixel alone will not do: a grainfield has furrows, and a road runs through the middle of a bridge or a wood.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist

from PIL import Image, ImageDraw

from rules.board import geometry
from rules.board.geometry import Point
from rules.board.sheet import ROWHOUSE, Hexside, HexTerrain, Ink
from rules.board.stand_ins import POND
from rules.board.terrain import BORDERS, TERRAIN
from storage.readers.boards.canvas import Canvas, Pixel

INNER = 0.9  # Only this much of a hex is counted, for its neighbours' terrain leaks over its sides.
# A hex is of the first terrain here that covers that share of it.
_DECISIVE = {
    "bridge": 0.02,
    "stone-building": 0.03,
    "wooden-building": 0.03,
    "stone-rubble": 0.03,
    "wooden-rubble": 0.03,
    "orchard": 0.1,
    "crag": 0.1,
    "graveyard": 0.1,
}
_WIDE = {"sunken-road": 0.2, "elevated-road": 0.2, "lumberyard": 0.2}
_OFF_CENTRE = {"woods": 0.25, "grain": 0.4, "brush": 0.4, "marsh": 0.4, "shellhole": 0.02, "road": 0.06}
_SECOND = {"woods": 0.25, "brush": 0.3}
_TRACE = 0.03
_NO_CLUE = ("open", "road", "path", *BORDERS)


def survey_hexes(canvas: Canvas) -> dict[Point, HexTerrain]:
    return {point: _plot(canvas, point) for point in canvas.hexes}


def _plot(canvas: Canvas, point: Point) -> HexTerrain:
    centre, counts = canvas.ink_at(canvas.pixel(point)), _counted(canvas, point)
    shares: dict[str, float] = dict.fromkeys(TERRAIN, 0.0)
    for ink, count in counts.items():
        shares[ink.terrain] = shares.get(ink.terrain, 0) + count / counts.total()

    def first(least: dict[str, float]) -> str:
        return next((name for name, share in least.items() if shares[name] > share), "")

    at_the_centre = "" if centre.terrain in _NO_CLUE else centre.terrain
    name = first(_DECISIVE) or first(_WIDE) or at_the_centre or first(_OFF_CENTRE) or "open"
    if TERRAIN[name].building and name != "lumberyard":
        name = max(("stone-building", "wooden-building"), key=shares.__getitem__)
    elif name == "woods" and shares["road"] > _OFF_CENTRE["road"]:
        name = "woods-road"
    level = centre.level
    if name == "bridge":
        level = max(ink.level for ink in counts if ink.terrain in ("bridge", "road"))
    also = first(_SECOND) if name in ("gully", "stream") else ""
    if TERRAIN[name].building and shares["woods"] > _SECOND["woods"]:
        also = "woods"
    paved = sum(count for ink, count in counts.items() if ink.paved) > _TRACE * counts.total()
    return HexTerrain(name, level, also, really=_stood_in_for(counts), paved=paved)


def _stood_in_for(counts: Counter[Ink]) -> str:
    """Whichever ground of that sort covers most of a hex, if there is more than a trace of it."""
    areas: Counter[str] = Counter()
    for ink, count in counts.items():
        if ink.really and not _lies_along_hexsides(ink):
            areas[ink.really] += count
    return next((really for really, area in areas.most_common(1) if area > _TRACE * counts.total()), "")


def _lies_along_hexsides(ink: Ink) -> bool:
    return ink.terrain in BORDERS or ink.really == ROWHOUSE


def hexes_showing(canvas: Canvas) -> dict[str, list[Point]]:
    """For each ground that a terrain only stands in for, the hexes that have any pixel of it."""
    found: dict[str, list[Point]] = {ink.really: [] for ink in canvas.inks if ink.really}
    if found:
        for point in canvas.hexes:
            for really in {ink.really for ink in _counted(canvas, point, 1)} & found.keys():
                found[really].append(point)
    return found


def _counted(canvas: Canvas, point: Point, scale: float = INNER) -> Counter[Ink]:
    left, top, *_ = box = canvas.box(point)
    part = canvas.image.crop(box)
    mask = Image.new("L", part.size)
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in canvas.corners(point, scale)], 255)
    return Counter({ink: count for ink, count in zip(canvas.inks, part.histogram(mask), strict=False) if count})


def survey_hexsides(canvas: Canvas, plots: dict[Point, HexTerrain]) -> dict[Point, Hexside]:
    found: dict[Point, Hexside] = {}
    for point in canvas.hexes:
        for side, other in enumerate(geometry.around(point)):
            key = geometry.plus(point, other)
            if key not in found and 0 <= key[0] <= 2 * (canvas.columns - 1) and 0 <= key[1] <= 4 * canvas.rows:
                found[key] = _hexside(canvas, point, side, [plots[each] for each in (point, other) if each in plots])
    for point, other in _end_roads(canvas):
        found[geometry.plus(point, other)] = Hexside(road=True)
    return found


def _end_roads(canvas: Canvas) -> Iterator[tuple[Point, Point]]:
    """A road leaves the end of a board along the side between two half hexes, and serves them both."""
    for x in (0, canvas.columns - 1):
        for y in range(2, 2 * canvas.rows, 2):
            if all(canvas.ink_at(canvas.pixel((x + reach, y))).terrain == "road" for reach in (-0.25, 0, 0.25)):
                yield from (((x, y + down), (x + across, y)) for down in (-1, 1) for across in (-1, 1))


def _hexside(canvas: Canvas, point: Point, side: int, plots: list[HexTerrain]) -> Hexside:
    sections = list(_sections(canvas, point, side))
    floors = [plot.level for plot in plots if TERRAIN[plot.terrain].depression]
    cut = bool(floors) and any(all(ink.level <= max(floors) for ink in section) for section in sections)
    terrains, border = {plot.terrain for plot in plots}, _border(sections)
    road, inks = _has_road(sections, terrains), [ink for section in sections for ink in section]
    really = max((ink.really for ink in inks if ink.terrain == border or ink.really == ROWHOUSE), default="")
    if "water" not in terrains and all(section[2].terrain == "water" for section in sections):
        really = POND
    return Hexside(
        border,
        road,
        cut,
        really,
        paved=road and all(any(section[end].paved for section in sections) for end in (0, -1)),
        path=not road and all(any(section[end].terrain == "path" for section in sections) for end in (1, -2)),
        hillside=border in ("wall", "hedge") and _on_a_hillside(canvas, point, side, plots),
    )


def _on_a_hillside(canvas: Canvas, point: Point, side: int, plots: list[HexTerrain]) -> bool:
    """Whether the higher hex's ground comes right up to a wall or hedge, with none of the lower between (B9.6)."""
    banks = [plot.level + TERRAIN[plot.terrain].depression for plot in plots]
    if len(set(banks)) < 2:
        return False
    way = -1 if banks[0] > banks[1] else 1
    sections = _sections(canvas, point, side, [way * far for far in range(1, 9)])
    beside = [next((ink for ink in section if ink.terrain not in BORDERS), section[-1]) for section in sections]
    return 2 * sum(ink.level >= max(banks) for ink in beside) > len(beside)


def _border(sections: list[list[Ink]]) -> str:
    lengths = Counter(name for section in sections for name in {ink.terrain for ink in section[1:-1]} & BORDERS.keys())
    if any(ink.terrain == "cliff" for ink in sections[len(sections) // 2]):  # A gully's cliff is only a dot.
        return "cliff"
    return next((name for name, length in sorted(lengths.items()) if 2 * length >= len(sections)), "")


def _has_road(sections: list[list[Ink]], terrains: set[str]) -> bool:
    met = {ink.terrain for section in sections for ink in section}
    if terrains == {"graveyard"}:  # B18.4: its road is drawn as a path.
        return "path" in met
    paved = ("road", "bridge", "shellhole")
    crosses = any(section[0].terrain in paved and section[-1].terrain in paved for section in sections)
    return crosses and bool(met & {"road", "bridge"}) and not terrains & {"open", "water"}


def _sections(
    canvas: Canvas, point: Point, side: int, across: Sequence[int] = (-3, -2, 0, 2, 3)
) -> Iterator[list[Ink]]:
    """At each of thirteen places along the hexside, the inks on a short line across it."""
    corners = canvas.corners(point)
    centre, middle = canvas.pixel(point), geometry.part_way(corners[side - 1], corners[side], 0.5)
    out: Pixel = ((middle[0] - centre[0]) / dist(centre, middle), (middle[1] - centre[1]) / dist(centre, middle))
    for place in range(13):
        x, y = geometry.part_way(corners[side - 1], corners[side], (place + 0.5) / 13)
        yield [canvas.ink_at((x + far * out[0], y + far * out[1])) for far in across]
