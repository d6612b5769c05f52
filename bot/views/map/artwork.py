"""Our own drawing of terrain, in the manner of a wargame map."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.views.map.pen import BORDERS, ROAD
from rules.board.terrain import CHART, Season

NAMES = (*CHART, "path")  # A picture of terrain holds places in this list.
LEVEL_ZERO = 100
LOWLAND, VALLEYS, HILLS = "#bfd384", ("#9dbb6c", "#82a65c"), ("#e0c98d", "#cca868", "#b3884d", "#96693a", "#7d542d")
TILE = 192  # Close up, a pattern repeats after this many pixels.
STRIP, REACH = 160, 22  # Close up, no blur or shadow reaches further than the second.
Origin = tuple[int, int]
Motif = Callable[[ImageDraw.ImageDraw, float, float, float, Random], None]  # It takes an x, a y and a size.


def _tree(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    size *= chance.uniform(0.85, 1.15)
    pen.circle((x + size / 5, y + size / 5), size, "#24491f")
    pen.circle((x, y), size, chance.choice(("#3c7434", "#447f39", "#356b30")))
    pen.circle((x - size / 4, y - size / 4), size / 2, "#559447")


def _tuft(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    for lean in (-0.8, 0, 0.8):
        pen.line((x + lean * size / 3, y, x + lean * size, y - size * chance.uniform(0.9, 1.4)), "#3f6231", 2)


def _furrow(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    pen.line((x - size, y - size / 2, x + size, y + size / 2), chance.choice(("#c9a637", "#d5b545")), 3)


def _ripple(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    pen.arc((x - size, y - size / 3, x + size, y + size / 3), 20, 160, "#b9dcf2", 2)


def _rock(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    shade = chance.choice(("#8d8982", "#a7a39b", "#77736d"))
    pen.regular_polygon((x, y, size * chance.uniform(0.7, 1.2)), 5, chance.randrange(72), shade, "#45423e", 2)


def _grave(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    pen.rectangle((x - size / 2, y - size, x + size / 2, y + size), "#ecece6", "#5c5c58")


def _crater(pen: ImageDraw.ImageDraw, x: float, y: float, size: float, chance: Random) -> None:
    pen.circle((x, y), size * chance.uniform(0.8, 1.2), "#b08d57")
    pen.circle((x, y), size / 2, "#54391d")


class Style(NamedTuple):
    fill: str | None = None
    edge: str | None = None
    mark: Motif | None = None
    spacing: int = 48  # The spacing and the next field are in pixels, close up.
    size: float = 8
    scatter: float = 0.3  # A mark strays from its place by up to this share of the spacing.
    core: str | None = None  # This colour runs down the middle.
    shadow: bool = False
    softness: float = 3


_WOODS = Style("#2f5f2a", "#1f401b", _tree, 24, 15)
_SUNKEN, _BRIDGE = Style("#a3814f", "#5e4523"), Style("#a9a9a4", "#3d3d3a", shadow=True)
_WOODEN = Style("#9c6b3c", "#3b2612", core="#b9854f", shadow=True, softness=1.5)
_RUBBLE = Style("#b8b0a4", None, _rock, 19, 7)
# They are painted in this order.
STYLES = {
    "grain": Style("#efd76e", "#c9a637", _furrow, 16, 11, 0, softness=6),
    "brush": Style("#93b35f", "#6f9147", _tuft, 24, 8),
    "marsh": Style("#7fb29f", "#5b8f80", _tuft, 32, 9),
    "shellhole": Style(None, None, _crater, 48, 13),
    "gully": Style("#a9b36a", "#6f8747", core="#8a6535"),
    "stream": Style("#9db56f", "#6f8747", core="#5d9fd3"),
    "water": Style("#6aa9d8", "#e3d9ae", _ripple, 48, 12),
    "graveyard": Style("#a9bf86", None, _grave, 24, 6, 0.08),
    "crag": Style(None, None, _rock, 48, 17),
    "orchard": Style(None, None, _tree, 48, 13, 0.04),
    "woods": _WOODS,
    "woods-road": _WOODS,
    "sunken-road": _SUNKEN,
    "sunken-lane": _SUNKEN,
    "elevated-road": Style("#cfae72", "#7d5c2d"),
    "bridge": _BRIDGE,
    "one-lane-bridge": _BRIDGE,
    "path": Style("#8a6535", softness=1),
    "road": Style(ROAD, "#8f7044"),
    "wooden-rubble": _RUBBLE._replace(fill="#b99a74"),
    "stone-rubble": _RUBBLE,
    "lumberyard": _WOODEN,
    "wooden-building": _WOODEN,
    "stone-building": Style("#85868a", "#2c2c2e", core="#a6a7ab", shadow=True, softness=1.5),
    **{name: Style(colour, "#2b2b26", softness=2) for name, colour in BORDERS.items()},
}
_BARE_FIELD = Style("#c9c588", "#b2ad6e", softness=6)


def render(terrain: Image.Image, levels: Image.Image, scale: float, season: Season, origin: Origin) -> Image.Image:
    """Draws the ground from two grey pictures, of each pixel's terrain and its level."""
    image = Image.new("RGB", terrain.size, LOWLAND)
    present = {shade - LEVEL_ZERO for shade, count in enumerate(levels.histogram()) if count}
    for level in (*range(-1, min(present) - 1, -1), *range(1, max(present) + 1)):
        shades = HILLS if level > 0 else VALLEYS
        mask = levels.point([255 * ((shade - LEVEL_ZERO) / level >= 1) for shade in range(256)])
        style = Style(shades[min(abs(level), len(shades)) - 1], "#7a6a3e" if level > 0 else None)
        _paint(image, mask, style, scale, origin)
    counts = terrain.histogram()
    for name, style in STYLES.items():
        if counts[number := NAMES.index(name)]:
            mask = terrain.point([255 * (shade == number) for shade in range(256)])
            _paint(image, mask, _BARE_FIELD if name == "grain" and not season.grain_stands else style, scale, origin)
    return image


def _paint(image: Image.Image, mask: Image.Image, style: Style, scale: float, origin: Origin) -> None:
    """Paints strip by strip, and in each only as far as the mask goes, for most terrain covers little of a map."""
    reach, tile = round(REACH * scale) + 4, _tile(style, style.mark, scale) if style.mark else None
    for left in range(0, image.width, STRIP):
        if found := mask.crop((left - reach, 0, left + STRIP + reach, image.height)).getbbox():
            top, bottom = found[1] - reach, found[3] + reach
            box = left - reach, top, left + STRIP + reach, bottom
            part = image.crop(box)
            inside = _paint_area(part, mask.crop(box), style, scale)
            if tile:
                _lay_tiles(part, inside, tile, (origin[0] + box[0], origin[1] + top))
            image.paste(part.crop((reach, 0, reach + STRIP, part.height)), (left, top))


def _paint_area(image: Image.Image, mask: Image.Image, style: Style, scale: float) -> Image.Image:
    """Paints all but the pattern, and gives the mask with its rim smoothed."""
    soft = mask.filter(ImageFilter.GaussianBlur(style.softness * scale))
    inside = _above(soft, 128 if style.softness < 5 else 90)
    if style.shadow:
        image.paste("#2e3320", mask=ImageChops.offset(soft, round(6 * scale) + 1).point(lambda shade: shade // 2))
    if style.edge:
        image.paste(style.edge, mask=_above(soft, 30))
    if style.fill:
        image.paste(style.fill, mask=inside)
    if style.core:
        image.paste(style.core, mask=_above(mask.filter(ImageFilter.BoxBlur(20 * scale)), 225))
    return inside


def _lay_tiles(image: Image.Image, inside: Image.Image, tile: Image.Image, origin: Origin) -> None:
    for left in range(-(origin[0] % tile.width), image.width, tile.width):
        for top in range(-(origin[1] % tile.height), image.height, tile.height):
            part = inside.crop((left, top, left + tile.width, top + tile.height))
            if part.getbbox():
                image.paste(tile, (left, top), ImageChops.darker(part, tile.getchannel("A")))


def _above(soft: Image.Image, shade: int) -> Image.Image:
    """A mask of all that is lighter than that shade, with a smooth rim."""
    return soft.point(_ramp(shade))


@cache
def _ramp(shade: int) -> list[int]:
    return [min(max(128 + 6 * (each - shade), 0), 255) if each else 0 for each in range(256)]


def _tile(style: Style, mark: Motif, scale: float) -> Image.Image:
    """One tile of a terrain's pattern.

    A mark that runs over one edge is drawn again at the other, so that the tiles meet without a seam.
    """
    tile, chance = Image.new("RGBA", (TILE, TILE)), Random(style.spacing)
    pen, count = ImageDraw.Draw(tile), round(TILE / style.spacing)
    for row in range(count):
        for column in range(count):
            x, y = (TILE / count * (at + chance.uniform(-1, 1) * style.scatter) for at in (column + row % 2 / 2, row))
            seed = chance.random()
            for dx, dy in ((dx, dy) for dx in (-TILE, 0, TILE) for dy in (-TILE, 0, TILE)):
                if max(abs(x + dx - TILE / 2), abs(y + dy - TILE / 2)) < TILE / 2 + 2 * style.size:
                    mark(pen, x + dx, y + dy, style.size, Random(seed))
    return tile.resize((max(round(TILE * scale), 8),) * 2, Image.Resampling.LANCZOS)
