"""Where a unit is told to go, and which way it is told to turn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import atan2, degrees, hypot, sqrt
from typing import TypeVar

from bot.views.compass import exits
from bot.words.nouns import (
    DIRECTIONS,
    HEX,
    AlreadyThere,
    NotHere,
    Setting,
    hexes_called,
    least,
    not_here,
    preferring,
    things_called,
)
from bot.words.vocabulary import GROUND, NUMBERS
from rules.board import geometry
from rules.board.buildings import locations_of
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.engine.game import Game
from rules.fortifications.occupancy import shelter_of
from rules.fortifications.types import ENTRENCHMENTS, PILLBOX, SHELTERS
from rules.turn.foresight import foreseen
from rules.units.counters import Armed, Counter, Fortification, Infantry, Vehicle

T = TypeVar("T")
HexPath = tuple[Hex, ...]
RoutePart = tuple[str, list[str]]  # A part is a direction with no noun, or a word like "to" or "away" with one.
MOST_STEPS, MOST_PATHS = 30, 6
_ON_THE_MAP = {"up": "north", "down": "south"}
STAIRS = {"upstairs": 1, "downstairs": -1}
_RELATIVE = ("forward", "back", "left", "right", "away", "along")
_TURNS = {"left": -1, "counterclockwise": -1, "anticlockwise": -1, "right": 1, "clockwise": 1}


def as_plotted(setting: Setting, unit: Counter) -> Counter:
    """The unit as its side's plot will leave it."""
    return foreseen(setting.scope).game.counters.get(unit.serial, unit)


def _offset(game: Game, here: Hex, there: Hex) -> tuple[float, float]:
    across, down = geometry.minus(game.map.point(there), game.map.point(here))
    return across * sqrt(3), -down


def _angle(game: Game, here: Hex, there: Hex) -> float:
    """Degrees clockwise from north."""
    return degrees(atan2(*_offset(game, here, there)))


def _apart(angle: float, other: float) -> float:
    return abs((angle - other + 180) % 360 - 180)


def _nearest_in_angle(choices: Iterable[T], angle_of: Callable[[T], float], angle: float) -> list[T]:
    return least(choices, lambda each: _apart(angle_of(each), angle))


def _hexspine_angle(hexspine: int) -> float:
    return 30 + 60 * hexspine


def route_of(setting: Setting, words: Sequence[str]) -> list[RoutePart]:
    """The parts of the route that the words give, in the order that a unit would take them."""
    if "via" in words[1:]:
        at = words.index("via", 1)
        return [*route_of(setting, words[at + 1 :]), *route_of(setting, words[:at])]
    if "through" in words[1:] and words[0] == "to":
        return route_of(setting, ["via" if word == "through" else word for word in words])
    words = [word for word in words if word not in ("hex", "more", "further", "again")]
    words = [word for at, word in enumerate(words) if not (word == "up" and words[at - 1 : at] == ["back"])]
    reader = _RouteReader(setting)
    for at, word in enumerate(words):
        reader.read(word, words[at + 1 : at + 2])
    return reader.finish()


def _is_a_number(word: str) -> bool:
    return word in NUMBERS or word.isdecimal()


class _RouteReader:
    """Gathers a route's parts, a word at a time."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.parts: list[RoutePart] = []
        self.how = "to"  # The next noun is approached in this way.
        self.count = 0  # A number of hexes waits here for its direction.
        self.in_a_noun = False

    @property
    def _noun(self) -> list[str]:
        return self.parts[-1][1]

    def read(self, word: str, after: list[str]) -> None:
        """Takes in one word. `after` holds the next word, unless this is the last."""
        is_noun = bool(set(self.setting.tags(word)) & set("AHXG")) and (word != "one" or self.in_a_noun)
        if word == "road" and self.how == "along":
            self._add_part("along")
        elif is_noun and self.in_a_noun and not (HEX.fullmatch(word) and HEX.fullmatch(self._noun[-1])):
            self._noun.append(word)
        elif is_noun:
            self._add_part(self.how, word)
        elif self.in_a_noun and word in ("in", "at", "to") and after and _says_where(self._noun, word, after[0]):
            self._noun.append(word)
            return
        elif self.in_a_noun and self._noun[-1] in ("in", "at", "to"):
            self._noun.append(word)
        else:
            self._read_between_nouns(word, after)
        self.in_a_noun = is_noun and bool(self._noun)
        if self.count and self.parts and not self._noun and not (_is_a_number(word) and after):
            self._repeat_the_last_part()

    def _read_between_nouns(self, word: str, after: list[str]) -> None:
        if _is_a_number(word):
            self.count = NUMBERS.get(word) or int(word[:3])
            if not 0 < self.count <= MOST_STEPS:
                raise NotHere(f"A unit can be sent from 1 to {MOST_STEPS} hexes at a time.")
        elif word in ("along", "down", "up", "on", "by") and after == ["road"]:
            self.how = "along"
        elif word in ("toward", "near", "behind"):
            self.how = word
        elif word == "from" or (word in ("out", "off") and after and after != ["map"]):
            self.how = "away"
        elif word == "off":
            self.parts.append(("off", []))
        elif way := _direction(word, after):
            self._add_part(way)

    def _add_part(self, how: str, *noun: str) -> None:
        self.parts.append((how, list(noun)))
        self.how = "to"

    def _repeat_the_last_part(self) -> None:
        self.parts += self.parts[-1:] * (self.count - 1)
        self.count = 0

    def finish(self) -> list[RoutePart]:
        if self.how == "away" and not self.parts:
            self._add_part("away")
        if self.count and self.parts and self.parts[-1][0] in ("toward", "away"):
            self._repeat_the_last_part()
        if ("along", []) in self.parts and (others := [each for each in self.parts if each[0] != "along"]):
            return [(how if noun else f"along {how}", noun) for how, noun in others]
        return self.parts


def _direction(word: str, after: list[str]) -> str | None:
    """The direction that the word gives. In "back to the woods" and "up the hill" it gives none."""
    if word in _ON_THE_MAP:
        return _ON_THE_MAP[word] if not after or _is_a_number(after[0]) else None
    if word in ("away", "back", "forward", "straight", "right") and after in (["from"], ["to"], ["into"], ["toward"]):
        return None
    if word == "straight":
        return None if after else "forward"
    return word if word in (*DIRECTIONS, *_RELATIVE, *STAIRS) else None


def _says_where(noun: list[str], word: str, after: str) -> bool:
    """Whether the word goes on with the noun, as in "the woods at F3" and "the house to the north"."""
    if HEX.fullmatch(noun[-1]):
        return False
    return after in DIRECTIONS if word == "to" else bool(HEX.fullmatch(after)) or after in GROUND


def paths(setting: Setting, unit: Counter, route: list[RoutePart]) -> list[HexPath]:
    """The ways that the route could mean. With no route, they are the unit's neighbours."""
    unit = as_plotted(setting, unit)
    if not route:
        return [(hex,) for hex in setting.game.map.around(unit.hex)]
    if route[0][0] in STAIRS:
        return [(str(_next_floor(setting.game, unit, route[0][0])),)]
    if isinstance(unit, Infantry) and not route[1:] and (way := _in_or_out(setting, unit, *route[0])):
        return [(way,)]
    found: list[HexPath] = [(*(unit.path[-2:-1] if isinstance(unit, Infantry | Vehicle) else ()), unit.hex)]
    behind = len(found[0])
    for how, noun in route:
        found = [(*path, hex) for path in found for hex in _next_hexes(setting, unit, path, how, noun)]
        found = list({path[-1]: path for path in found}.values())[:MOST_PATHS]
    if not found:
        raise NotHere(f"The map ends that way from {unit.hex}.")
    if all(path[behind:] == (str(unit.location),) for path in found):
        raise AlreadyThere(f"{unit} is there already, in {unit.location}.")
    return [path[behind:] for path in found]


def _in_or_out(setting: Setting, unit: Infantry, how: str, noun: list[str]) -> str | None:
    """The step into the one fortification that the noun means, or out of the unit's own."""
    if not noun or not setting.game.every(Fortification) or (HEX.fullmatch(noun[0]) and noun[0] not in setting.names):
        return None
    forts = [each for each in things_called(setting, unit, noun, (Counter,)) if each.hex != OFF]
    if how == "away" and shelter_of(setting.game, unit) in forts:
        return unit.hex
    forts = least(forts, lambda each: setting.game.map.range(unit.hex, each.hex)) if unit.hex != OFF else forts
    if how != "to" or len(forts) != 1 or not isinstance(fort := forts[0], Fortification) or fort.type not in SHELTERS:
        return None
    meant = fort.type in ENTRENCHMENTS or fort.hex == unit.hex or (fort.type == PILLBOX and fort.side == unit.side)
    return setting.game.label(fort) if meant else None


def _next_floor(game: Game, unit: Counter, way: str) -> Location:
    there = Location(unit.hex, unit.floor + STAIRS[way])
    if there not in locations_of(game.ground, unit.hex):
        raise NotHere(f"There is no floor {'above' if STAIRS[way] > 0 else 'below'} {unit}.")
    return there


def places(setting: Setting, unit: Counter, noun: Sequence[str], start: Hex) -> list[Hex]:
    if (noun[0] not in setting.names or noun[1:]) and (hexes := hexes_called(setting, unit, noun, start)):
        return hexes
    found = [each for each in things_called(setting, unit, noun, (Counter,)) if each.hex != OFF]
    if hexes := list(dict.fromkeys(each.hex for each in found)):
        return hexes
    raise not_here(noun)


def _next_hexes(setting: Setting, unit: Counter, path: HexPath, how: str, noun: list[str]) -> list[Hex]:
    game, here = setting.game, Location.named(path[-1]).hex
    if how == "off":
        return [OFF]
    if how == "to" or (how == "toward" and any(word in GROUND for word in noun)):
        return places(setting, unit, noun, here)
    if here == OFF:
        raise NotHere(f"{unit} is off board, where there are no directions. Name the hex at which it comes on.")
    around = game.map.around(here)
    by_road = [hex for hex in around if game.ground.road(game.map.point(here), game.map.point(hex))]
    if how == "behind" and {"wreck", "cover"} & {*noun}:  # A wreck is cover only for what shares its hex (D9.3, D10.3).
        return places(setting, unit, noun, here)
    if how in ("near", "behind"):
        beside = [hex for place in places(setting, unit, noun, here) for hex in game.map.around(place)]
        if how == "near":
            return least(beside, lambda hex: hypot(*_offset(game, here, hex)))
        threats = _nearest(setting, unit, ["enemy"], here)
        return least(beside, lambda hex: -min(hypot(*_offset(game, hex, each)) for each in threats))
    if how.startswith("along"):
        if not by_road:
            raise NotHere(f"No road runs through {here}.")
        how = how.removeprefix("along").strip()
        if not how and (path[1:] or not isinstance(unit, Armed)):
            return preferring(by_road, lambda hex: hex not in path[-2:])
        angles = list(_angles(setting, unit, path, how or "forward", noun))
        onward = [hex for hex in by_road if any(_apart(_angle(game, here, hex), each) < 90 for each in angles)]
        if how and not onward:
            raise NotHere(f"No road leads {how} from {here}.")
        return least(onward, lambda hex: _apart(_angle(game, here, hex), angles[0]) if how else 0) or by_road
    if how in DIRECTIONS:
        ways = [hex for way, hex in exits(game.map, here).items() if way.endswith(how)]
    else:
        angles = list(_angles(setting, unit, path, how, noun))
        ways = [hex for angle in angles for hex in _nearest_in_angle(around, partial(_angle, game, here), angle)]
        ways = [
            hex for hex in dict.fromkeys(ways) if any(_apart(_angle(game, here, hex), each) < 90 for each in angles)
        ]
    return preferring(ways, by_road.__contains__)


def _nearest(setting: Setting, unit: Counter, noun: Sequence[str], here: Hex) -> list[Hex]:
    found = places(setting, unit, noun, here)
    return least(found, lambda hex: setting.game.map.range(here, hex)) if list(noun) == ["enemy"] else found


def _angles(setting: Setting, unit: Counter, path: HexPath, how: str, noun: list[str]) -> Iterator[float]:
    """Forward is a vehicle's facing. Infantry has none, so it is the way that it came, or else towards the enemy."""
    game, here = setting.game, path[-1]
    turn = {"back": 180, "away": 180, "left": -90, "right": 90}.get(how, 0)
    if how in DIRECTIONS:
        yield 45 * DIRECTIONS.index(how)
    elif how not in ("toward", "away") and isinstance(unit, Armed) and unit.vca is not None:
        yield _hexspine_angle(unit.vca) + turn
    elif how in ("left", "right"):
        yield turn
    elif how in ("forward", "back") and path[1:] and path[-2] not in (OFF, here) and (how != "back" or not path[2:]):
        yield _angle(game, path[-2], here) + turn
    else:
        others = [hex for hex in _nearest(setting, unit, noun or ["enemy"], here) if hex != here]
        yield from (_angle(game, here, hex) + turn for hex in others)
        if not others:
            yield from range(0, 360, 60)


def facings(setting: Setting, unit: Counter, now: int | None, words: Sequence[str]) -> list[int]:
    """The hexspines that the words could mean, for what faces `now`."""
    if words[0] in (*_TURNS, "around", "round", "about", "back"):
        if now is None:
            raise NotHere(f"{unit} has no facing to turn from.")
        return [(now + _TURNS.get(words[0], 3)) % 6]
    if words[0] in DIRECTIONS:
        angles = [45.0 * DIRECTIONS.index(words[0])]
    elif unit.hex == OFF:
        raise NotHere(f"{unit} is off board. Give a point of the compass.")
    else:
        angles = [_angle(setting.game, unit.hex, hex) for hex in _nearest(setting, unit, words, unit.hex)]
    found = (each for angle in angles for each in _nearest_in_angle(range(6), _hexspine_angle, angle))
    return list(dict.fromkeys(found))
