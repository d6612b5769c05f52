"""Colours and lettering."""

import unicodedata
from functools import cache

from PIL import ImageDraw, ImageFont

from bot.views.map.window import Pixel

INK, PAPER, GRID = "#1d1d1b", "#faf7ee", "#8d8a75"
FIRE, SMOKE, CLIFF = "#e4572e", (70, 70, 70, 95), "#4a2c12"
SIDE_COLOURS = {"axis": "#33567a", "allied": "#8a5a14"}
WRECK = "#f4f4f4"
BORDERS = {"wall": "#8f8f8f", "hedge": "#2f6b2a", "cliff": CLIFF}
ROAD = "#d8b887"
_LETTERS = str.maketrans({"½": "1/2", "¼": "1/4", "¾": "3/4", "·": "-", "•": "-", "×": "x"})


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def lettering(text: str) -> str:
    """Pillow's own font has little but ASCII."""
    return unicodedata.normalize("NFKD", text.translate(_LETTERS)).encode("ascii", "ignore").decode()


def write(
    draw: ImageDraw.ImageDraw,
    at: Pixel,
    text: str,
    size: float,
    fill: str = INK,
    width: float = 9999,
    anchor: str = "mm",
    halo: str | None = None,
) -> None:
    """Shrinks the text a little to fit the width, and then shortens it."""
    text, size = lettering(text), max(round(size), 8)
    least = size * 3 // 4
    while font(size).getlength(text) > width and size > least:
        size -= 1
    while font(size).getlength(text) > width and len(text) > 3:
        text = text[:-3] + ".."
    if halo:
        draw.text(at, text, halo, font(size), anchor, stroke_width=size / 8, stroke_fill=halo)
    draw.text(at, text, fill, font(size), anchor, stroke_width=0.4, stroke_fill=fill)


def wrapped(text: str, size: int, width: float) -> list[str]:
    lines = [""]
    for word in lettering(text).split():
        if lines[-1] and font(size).getlength(f"{lines[-1]} {word}") > width:
            lines.append("   ")
        lines[-1] += f" {word}" if lines[-1] else word
    return lines
