"""Our own silhouettes of the kinds of counter. Each is drawn facing right, on a grid of 100 by 60."""

from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageDraw

from rules.units.counters import Counter, Dump, Fortification, Gun, Infantry, Prisoner, Sniper, VehicleOrWreck

GRID, FINENESS = (100, 60), 4
SOLID, GAP = 255, 0


class _Pen:
    """Draws in the grid's units. A shape is a run of numbers: x, y, x, y and so on."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def shape(self, *points: float, ink: int = SOLID) -> None:
        self._draw.polygon([FINENESS * each for each in points], ink)

    def line(self, width: float, *points: float, ink: int = SOLID) -> None:
        self._draw.line([FINENESS * each for each in points], ink, round(FINENESS * width), "curve")

    def disc(self, x: float, y: float, radius: float, ink: int = SOLID) -> None:
        self._draw.circle((FINENESS * x, FINENESS * y), FINENESS * radius, ink)

    def wheel(self, x: float, y: float, radius: float) -> None:
        for size, ink in ((radius + 3, GAP), (radius, SOLID), (radius / 3, GAP)):
            self.disc(x, y, size, ink)

    def track(self, left: float, right: float, wheels: int) -> None:
        self.line(17, left, 50, right, 50)
        for x in (left, right):
            self.disc(x, 50, 8.5)
        for wheel in range(wheels):
            self.disc(left + (right - left) * wheel / (wheels - 1), 50, 4.5, GAP)


def _tank(pen: _Pen) -> None:
    pen.shape(4, 39, 8, 27, 74, 27, 88, 39)
    pen.shape(22, 25, 27, 7, 52, 7, 60, 13, 60, 25)
    pen.line(6, 56, 16, 99, 16)
    pen.track(12, 79, 5)


def _assault_gun(pen: _Pen) -> None:
    pen.shape(3, 39, 6, 16, 46, 16, 82, 39)
    pen.line(7, 50, 26, 99, 23)
    pen.track(11, 75, 5)


def _halftrack(pen: _Pen) -> None:
    pen.shape(2, 15, 58, 15, 68, 26, 94, 29, 97, 45, 64, 45, 62, 39, 7, 39)
    pen.line(4, 46, 16, 46, 7, 66, 5)
    pen.track(13, 50, 3)
    pen.wheel(81, 48, 11)


def _armored_car(pen: _Pen) -> None:
    pen.shape(3, 34, 14, 24, 76, 24, 97, 36, 90, 47, 8, 47)
    pen.shape(32, 22, 37, 7, 56, 7, 62, 22)
    pen.line(5, 56, 14, 86, 14)
    for x in (24, 74):
        pen.wheel(x, 47, 12)


def _truck(pen: _Pen) -> None:
    pen.shape(2, 8, 6, 4, 52, 4, 56, 8, 56, 45, 2, 45)
    pen.shape(60, 13, 76, 13, 81, 28, 97, 31, 98, 45, 60, 45)
    pen.shape(65, 18, 73, 18, 76, 28, 65, 28, ink=GAP)
    for x in (24, 80):
        pen.wheel(x, 48, 11)


def _gun(pen: _Pen) -> None:
    pen.line(7, 38, 27, 98, 11)
    pen.line(7, 46, 40, 3, 56)
    pen.line(6, 48, 5, 62, 40)
    pen.wheel(48, 44, 15)


def _soldier(pen: _Pen, x: float) -> None:
    pen.disc(x, 8, 7)
    pen.line(14, x, 17, x - 1, 38)
    pen.line(7, x - 9, 59, x - 2, 34, x + 3, 36, x + 8, 59)
    pen.line(4, x - 6, 34, x + 17, 15)


def _soldiers(places: tuple[float, ...], pen: _Pen) -> None:
    for x in places:
        _soldier(pen, x)


def _crew(pen: _Pen) -> None:
    """Two men kneel, with a shell between them."""
    for x, ahead in ((20, 1), (80, -1)):
        pen.disc(x, 17, 7)
        pen.line(14, x, 26, x - 2 * ahead, 46)
        pen.line(7, x - 17 * ahead, 56, x - 2 * ahead, 56, x, 44, x + 12 * ahead, 44, x + 12 * ahead, 59)
        pen.line(5, x, 29, x + 21 * ahead, 33)
    pen.shape(44, 44, 44, 20, 50, 7, 56, 20, 56, 44)


def _leader(pen: _Pen) -> None:
    """One man points the way."""
    pen.disc(42, 8, 7.5)
    pen.line(15, 42, 17, 42, 39)
    pen.line(7, 31, 59, 40, 35, 45, 36, 54, 59)
    pen.line(6, 44, 22, 78, 10)
    pen.line(5, 38, 20, 26, 29, 36, 36)


def _cavalry(pen: _Pen) -> None:
    pen.line(16, 22, 35, 68, 35)
    pen.line(10, 64, 36, 77, 16, 90, 26)
    pen.line(5, 12, 44, 22, 29, 26, 40, 20, 59)
    pen.line(5, 64, 38, 72, 59)
    pen.line(10, 46, 13, 45, 30)
    pen.disc(47, 6, 6)


def _machine_gun(pen: _Pen) -> None:
    pen.shape(3, 18, 22, 20, 24, 15, 58, 15, 58, 29, 22, 29, 3, 34)
    pen.line(6, 56, 21, 98, 21)
    pen.line(6, 26, 58, 48, 28, 72, 58)


def _tube(pen: _Pen) -> None:
    """Any weapon but a MG."""
    pen.line(11, 6, 36, 76, 24)
    pen.shape(70, 25, 80, 12, 98, 20, 84, 34)
    pen.line(6, 42, 32, 44, 52)


def _dump(pen: _Pen) -> None:
    for x in (25, 50, 75):
        pen.shape(x - 9, 50, x - 9, 22, x - 5, 9, x, 2, x + 5, 9, x + 9, 22, x + 9, 50)
    pen.line(7, 8, 56, 92, 56)


def _sniper(pen: _Pen) -> None:
    """The cross-hairs of a telescopic sight."""
    pen.disc(50, 30, 25)
    pen.disc(50, 30, 19, GAP)
    pen.line(4, 18, 30, 82, 30)
    pen.line(4, 50, 0, 50, 60)


def _foxhole(pen: _Pen) -> None:
    pen.line(9, 4, 30, 16, 18, 28, 24, 34, 52, 66, 52, 72, 24, 84, 18, 96, 30)
    pen.disc(50, 22, 9)


def _trench(pen: _Pen) -> None:
    pen.line(10, 2, 44, 20, 44, 20, 16, 42, 16, 42, 44, 62, 44, 62, 16, 82, 16, 82, 44, 98, 44)


def _wire(pen: _Pen) -> None:
    pen.line(5, 2, 30, 98, 30)
    for x in (20, 50, 80):
        pen.line(6, x - 11, 10, x + 11, 50)
        pen.line(6, x + 11, 10, x - 11, 50)


def _mines(pen: _Pen) -> None:
    for x in (18, 50, 82):
        pen.disc(x, 38, 13)
        for lean in (-11, 11):
            pen.line(4, x, 36, x + lean, 12)


def _at_mines(pen: _Pen) -> None:
    pen.shape(8, 54, 14, 28, 86, 28, 92, 54)
    pen.line(12, 36, 18, 64, 18)


def _roadblock(pen: _Pen) -> None:
    pen.line(13, 2, 22, 98, 22)
    for x in (24, 76):
        pen.line(7, x - 14, 58, x, 8, x + 14, 58)


def _pillbox(pen: _Pen) -> None:
    pen.shape(4, 56, 12, 18, 30, 6, 70, 6, 88, 18, 96, 56)
    pen.line(9, 28, 28, 72, 28, ink=GAP)


def _fortified(pen: _Pen) -> None:
    pen.shape(14, 58, 14, 22, 86, 22, 86, 58)
    for x in (22, 50, 78):
        pen.line(16, x, 4, x, 24)


def _question_mark(pen: _Pen) -> None:
    pen.line(9, 35, 19, 38, 9, 46, 5, 55, 5, 63, 10, 64, 19, 58, 26, 50, 31, 50, 40)
    pen.disc(50, 53, 6)


SILHOUETTES: dict[str, Callable[[_Pen], None]] = {
    "tank": _tank,
    "assault gun": _assault_gun,
    "halftrack": _halftrack,
    "armored car": _armored_car,
    "truck": _truck,
    "gun": _gun,
    "squad": partial(_soldiers, (17, 48, 79)),
    "half-squad": partial(_soldiers, (32, 64)),
    "dummy": _question_mark,
    "hero": partial(_soldiers, (48,)),
    "crew": _crew,
    "leader": _leader,
    "cavalry": _cavalry,
    "mg": _machine_gun,
    "weapon": _tube,
    "dump": _dump,
    "foxhole": _foxhole,
    "trench": _trench,
    "wire": _wire,
    "mines": _mines,
    "at-mines": _at_mines,
    "roadblock": _roadblock,
    "pillbox": _pillbox,
    "fortified": _fortified,
    "sniper": _sniper,
}


def silhouette_of(counter: Counter) -> str:
    """The name of the counter's silhouette. A vehicle whose figures are unknown is drawn as a tank."""
    if isinstance(counter, Infantry | Prisoner):
        return counter.type if counter.type in SILHOUETTES else "squad"
    if isinstance(counter, Fortification):
        return counter.type
    if isinstance(counter, Gun | Dump | Sniper):
        return counter.kind
    if not isinstance(counter, VehicleOrWreck):
        return "mg" if counter.type.upper().partition("(")[0].endswith("MG") else "weapon"
    known = counter.figures.known
    if known.drive == "halftrack":
        return "halftrack"
    if known.armor == "none" or known.drive in ("motorcycle", "wagon"):
        return "truck"
    if known.drive in ("armored-car", "truck"):
        return "armored car" if known.armor or known.drive == "armored-car" else "truck"
    return "assault gun" if known.turret == "NT" else "tank"


@lru_cache(maxsize=128)
def stencil(name: str, width: int, *, leftwards: bool = False) -> Image.Image:
    """A mask of the silhouette, that many pixels wide. Callers share it, so none may change it."""
    image = Image.new("L", (FINENESS * GRID[0], FINENESS * GRID[1]))
    SILHOUETTES[name](_Pen(image))
    image = image.resize((width, round(width * GRID[1] / GRID[0])), Image.Resampling.LANCZOS)
    return image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if leftwards else image
