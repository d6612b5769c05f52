"""Colours and lettering."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFont

from bot.views.map.window import Pixel

INK, PAPER, GRID = "#1d1d1b", "#faf7ee", "#8d8a75"
FIRE, SMOKE, CLIFF = "#e4572e", (70, 70, 70, 95), "#4a2c12"
# One side is dark and the other light, so that they differ for those who cannot tell colours apart.
SIDE_COLOURS, SIDE_INKS = {"axis": "#24456e", "allied": "#f2a93b"}, {"axis": "white", "allied": INK}
WRECK = "#45423e"
BORDERS = {"wall": "#8f8f8f", "hedge": "#2f6b2a", "cliff": CLIFF}
ROAD = "#d8b887"
_LETTERS = str.maketrans({"½": "1/2", "¼": "1/4", "¾": "3/4", "·": "-", "•": "-", "×": "x"})


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def lettering(text: str) -> str:
    """The text in characters that Pillow's own font has, which is little but ASCII."""
    return unicodedata.normalize("NFKD", text.translate(_LETTERS)).encode("ascii", "ignore").decode()


def text_width(text: str, size: float) -> float:
    return font(round(size)).getlength(lettering(text))


@lru_cache(maxsize=512)
def fitted(text: str, size: float, width: float) -> int | None:
    """The size at which the whole text fits the width, if it need shrink by no more than a quarter."""
    sizes = range(round(size), round(0.75 * size) - 1, -1)
    return next((each for each in sizes if text_width(text, each) <= width), None)


@lru_cache(maxsize=1024)
def _letters(text: str, size: int, anchor: str, stroke: float) -> tuple[Image.Image, int, int]:
    """A mask of a short text, and its corner's place from the anchor. Setting type is slow, so masks are kept."""
    text = lettering(text)
    left, top, right, bottom = map(round, font(size).getbbox(text, anchor=anchor, stroke_width=stroke + 1))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size), anchor, stroke_width=stroke)
    return mask, left, top


class Pen:
    """Draws on an image. A colour with a fourth number lets the ground show through."""

    def __init__(self, image: Image.Image) -> None:
        self.image, self.draw = image, ImageDraw.Draw(image, "RGBA")

    def write(
        self, at: Pixel, text: str, size: float, fill: str = INK, *, anchor: str = "mm", halo: str | None = None
    ) -> None:
        size = max(round(size), 8)
        for colour, stroke in ((halo, size / 7), (fill, size / 45)):
            if colour and text:
                mask, left, top = _letters(text, size, anchor, stroke)
                self.image.paste(colour, (round(at[0]) + left, round(at[1]) + top), mask)

    def stamp(self, mask: Image.Image, centre: Pixel, colour: str) -> None:
        self.image.paste(colour, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)

    def disc(self, centre: Pixel, radius: float, fill: str, edge: str, thickness: float) -> None:
        self.draw.circle(centre, radius, fill, edge, round(thickness))

    def cased_line(self, points: Sequence[Pixel], colour: str, width: float, casing: str) -> None:
        """A line with a thin edge of another colour, which stands out on any ground."""
        self.draw.line(points, casing, max(round(width), 3) + 4, "curve")
        self.draw.line(points, colour, max(round(width), 3), "curve")

    def star(self, centre: Pixel, radius: float, fill: str, edge: str, points: int = 5, waist: float = 0.45) -> None:
        for reach, colour in ((radius + 5, edge), (radius, fill)):
            turns = [(reach * (waist if step % 2 else 1), pi * step / points) for step in range(2 * points)]
            self.draw.polygon([(centre[0] + far * sin(by), centre[1] - far * cos(by)) for far, by in turns], colour)


def wrapped(text: str, size: int, width: float) -> list[str]:
    lines = [""]
    for word in lettering(text).split():
        if lines[-1] and font(size).getlength(f"{lines[-1]} {word}") > width:
            lines.append("   ")
        lines[-1] += f" {word}" if lines[-1] else word
    return lines
