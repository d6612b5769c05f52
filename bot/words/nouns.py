"""What a noun means. Only the speaker's own view is searched, so a noun can never find what is hidden from him."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from bot.views.compass import POINTS, bearing
from bot.views.map.objectives import objectives_in
from bot.words.vocabulary import ADJECTIVES, GROUND, KINDS
from rules.board.layout import OFF, Hex
from rules.core.refusal import Refused
from rules.core.sides import NATIONS, SIDES, Side
from rules.core.text import fold, quoted
from rules.engine.game import Game
from rules.engine.options import Scope, read_location
from rules.fire.ordnance.latw import is_latw
from rules.morale.traits import is_commissar
from rules.sight.line import Sight
from rules.turn import hints
from rules.units.counters import (
    Armed,
    Battery,
    Counter,
    Dump,
    Fortification,
    Gun,
    Gunfire,
    Infantry,
    Placeholder,
    Vehicle,
    VehicleOrWreck,
    Weapon,
    Wreck,
    holder_of,
    is_moving,
)
from rules.units.markers import Marker
from rules.units.places import floor_of
from rules.units.ratings import rating_of
from rules.units.weapons import family_of, is_mg, lone_family, model_of

T = TypeVar("T")
HEX = re.compile(r"[0-9]{0,2}[a-z]{1,2}[0-9]{1,2}(h[0-9])?")
DIRECTIONS = tuple(POINTS.values())
QUALIFIERS = ("in", "at", "on", "near", "to", "inside", "by")
PEOPLES = (*map(fold, NATIONS), *SIDES)
FARTHEST_GROUND = 40  # Ground is looked for within this many hexes.
_GUN_NOUNS = {"AT": "atgun", "AA": "aagun", "ART": "howitzer", "INF": "howitzer", "MTR": "mortar"}
_DRIVE_NOUNS = {"halftrack": "halftrack", "truck": "truck", "armored-car": "car"}
_NO_MATTER = ("that", "one", "nearest", "farthest", "other", "everyone", "hex")


class NotHere(Refused):
    """The sentence was read, but one of its nouns fits nothing."""


class AlreadyThere(NotHere):
    """The unit is sent to its own hex. The sentence was understood, so no other reading of it is tried."""


class NoneInSight(NotHere):
    """The unit is told to fire, and sees no enemy. That sentence too was understood."""


@dataclass(frozen=True)
class Setting:
    """All that a sentence is read against."""

    scope: Scope
    subject: Counter | None = None
    it: Counter | None = None  # This counter was the last to be spoken of.
    bereft: bool = False  # The subject was lost, and no other unit takes its orders unasked.

    @property
    def game(self) -> Game:
        return self.scope.game

    @cached_property
    def own(self) -> list[Counter]:
        return hints.own_counters(self.scope)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(fold(each.name) for each in self.game.counters.values() if not isinstance(each, Placeholder))

    @cached_property
    def type_words(self) -> frozenset[str]:
        kinds = {(each.type, getattr(each, "strength", None)): each for each in self.game.counters.values()}
        return frozenset(word for each in kinds.values() for word in _type_words(self.game, each))

    def side_of(self, actor: Counter | None) -> Side | None:
        """The side from which friend and enemy are told."""
        sides = hints.commanded(self.scope)
        return actor.side if actor else sides[0] if len(sides) == 1 else self.game.waiting_for if sides else None

    def is_a_hex(self, word: str) -> bool:
        """Whether the word is written as a hex is. A type or an id, such as T70, is one only if the map has it."""
        if not HEX.fullmatch(word):
            return False
        try:
            return (word not in self.type_words and word not in self.names) or bool(read_location(self.game, word))
        except Refused:
            return False

    def tags(self, word: str) -> str:
        """The parts that a word can play: Name, Head of a noun, Adjective, heX, Ground and Direction."""
        tests = {
            "N": word in self.names,
            "H": word in self.names or word in KINDS or word in self.type_words,
            "A": word in ADJECTIVES or word in PEOPLES,
            "X": self.is_a_hex(word),
            "G": word in GROUND,
            "D": word in DIRECTIONS,
        }
        return "".join(tag for tag, holds in tests.items() if holds)


def _type_words(game: Game, counter: Counter) -> set[str]:
    """A T-34/85 answers to t3485, t34 and 85, and a PzKpfw IVH to ivh, iv and pziv."""
    names = [counter.type]
    if isinstance(counter, Armed):
        names += counter.figures.names
    elif isinstance(counter, Weapon):
        names = [model_of(counter), family_of(model_of(counter))]
    elif isinstance(counter, Infantry) and (rating := rating_of(counter, game.battle)):
        return {fold(rating.strength)}
    words = {fold(name) for name in names}
    for name in names:
        words |= {fold(part) for part in re.split(r"[ /]", name)} | {fold(name.partition("-")[0])}
        if mark := re.match(r"Pz\w* ([IV]+)(\w*)", name):
            words |= {fold(start + mark[1] + end) for start in ("", "pz", "panzer") for end in ("", mark[2])}
    return {word for word in words if len(word) > 1 and word not in ("at", "no", "gun")}


def _weapon_noun(weapon: Weapon) -> str:
    if is_mg(weapon):
        return "mg"
    return {"MTR": "mortar", "FT": "flamethrower", "DC": "explosive"}.get(lone_family(weapon), "")


def _nouns_for(counter: Counter) -> set[str]:
    nouns = {"unit", fold(counter.nation), counter.side, *(fold(marker) for marker in counter.all_markers)}
    if isinstance(counter, VehicleOrWreck):
        known = counter.figures.known
        nouns |= {"vehicle", _DRIVE_NOUNS.get(known.drive or "", "")}
        if known.armor != "none":
            nouns.add("afv")
            if known.drive in ("tracked", None):
                nouns |= {
                    "tank",
                    "assaultgun" if known.turret == "NT" else "",
                    "panzer" if counter.nation == "german" else "",
                }
        if isinstance(counter, Wreck) or counter.has(Marker.ABANDONED):
            nouns.add("wreck")
    elif isinstance(counter, Gun):
        nouns |= {"gun", "weapon", _GUN_NOUNS.get(counter.figures.known.gun_type or "", "")}
    elif isinstance(counter, Infantry):
        nouns |= {"infantry", "stack", fold(counter.type), "commissar" if is_commissar(counter) else ""}
    elif isinstance(counter, Weapon):
        nouns |= {"weapon", "launcher" if is_latw(counter) else _weapon_noun(counter)}
    elif isinstance(counter, Battery):
        nouns = {"howitzer"}  # The vocabulary reads "artillery" so.
    elif isinstance(counter, Dump):
        nouns.add("dump")
    elif isinstance(counter, Fortification):
        nouns = {"fortification", counter.type.removeprefix("at-")}
    return nouns | {"moving"} if is_moving(counter) or counter.has(Marker.MOTION) else nouns


def _fits(setting: Setting, actor: Counter | None, counter: Counter, word: str) -> bool:
    side = setting.side_of(actor)
    match word:
        case _ if word == fold(counter.name) or word in _NO_MATTER:
            return True
        case "me":
            return bool(actor and counter.serial == actor.serial)
        case "it":
            return True
        case "enemy":
            return counter.side != side and not isinstance(counter, Wreck | Weapon | Fortification | Gunfire)
        case "my" | "friend":
            return counter.side == side and not isinstance(counter, Wreck)
        case "loose":
            return not holder_of(counter) and bool(actor and floor_of(actor) == floor_of(counter))
        case "held":
            return bool(actor and holder_of(counter) == actor.serial)
        case "gun" if isinstance(counter, Weapon):
            return not setting.game.every(Gun)
        case "northern" | "southern" | "eastern" | "western":
            return _lies(setting, actor, counter.hex, word.removesuffix("ern"))
    return word in _nouns_for(counter) or word in _type_words(setting.game, counter)


def _lies(setting: Setting, actor: Counter | None, hex: Hex, word: str) -> bool:
    """Whether the hex is in that direction, on that ground, or the one so named."""
    if hex == OFF:
        return False
    if word in DIRECTIONS:
        return bool(actor and actor.hex not in (OFF, hex) and word in bearing(setting.game.map, actor.hex, hex))
    if word in GROUND:
        return is_ground(setting.game, hex, word)
    if word in ("wooden", "stone"):
        return setting.game.terrain_at(hex).name.startswith(word)
    return not HEX.fullmatch(word) or read_location(setting.game, word).hex == hex


def _split(words: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The noun, and the words that say where it is."""
    at = next((index for index, word in enumerate(words) if index and word in QUALIFIERS), len(words))
    return words[:at], words[at + 1 :]


def preferring(found: list[T], test: Callable[[T], object]) -> list[T]:
    return [each for each in found if test(each)] or found


def least(found: Iterable[T], measure: Callable[[T], float]) -> list[T]:
    """All that tie for the lowest measure."""
    measured = [(round(measure(each), 6), each) for each in found]
    lowest = min((value for value, _ in measured), default=0)
    return [each for value, each in measured if value == lowest]


def counters_called(
    setting: Setting, actor: Counter | None, words: Sequence[str], among: Iterable[Counter], must: str = ""
) -> list[Counter]:
    """The counters that the words could mean. One that is named is taken even if it does not fit the noun `must`."""
    noun, where = _split(words)
    found = [
        each
        for each in among
        if all(_fits(setting, actor, each, word) for word in noun)
        and all(_lies(setting, actor, each.hex, word) for word in where)
    ]
    named = [each for each in found if fold(each.name) in noun]
    if must:
        suited = [each for each in found if _fits(setting, actor, each, must)]
        found = suited or ([each for each in found if isinstance(each, Wreck)] if "wreck" in noun else named)
    if named := [each for each in named if each in found]:
        return named
    if "wreck" not in (*noun, must):
        found = preferring(found, lambda each: not isinstance(each, Wreck))
    if setting.it and ("it" in noun or list(noun) in (["that"], ["that", "one"])):
        found = preferring(found, lambda each: setting.it and each.serial == setting.it.serial)
    if setting.it and "other" in noun:
        found = [each for each in found if each.serial != setting.it.serial]
    if actor and actor.hex != OFF and {"nearest", "farthest"} & {*noun}:
        sign, placed = 1 if "nearest" in noun else -1, [each for each in found if each.hex != OFF]
        placed = [each for each in placed if each.serial != actor.serial]
        found = least(placed, lambda each: sign * setting.game.map.range(actor.hex, each.hex))
    return found


def can_see(game: Game, actor: Counter | None, counter: Counter) -> bool:
    if not actor or not game.battle or actor.location == counter.location:
        return True
    return OFF not in (actor.hex, counter.hex) and Sight(game, actor, counter).clear


def is_ground(game: Game, hex: Hex, noun: str) -> bool:
    ground, point = game.ground, game.map.point(hex)
    match noun:
        case "hill":
            return ground.level(point) > 0
        case "road":
            return bool(ground.roads_from(point))
        case "crossroads":
            return len(ground.roads_from(point)) > 2
        case "cover":
            return ground.terrain(point).tem > 0
        case "wall" | "hedge":
            borders = (ground.hexside(point, game.map.point(other)).border for other in game.map.around(hex))
            return any(str(border) == noun for border in borders)
        case "objective":
            return any(hex in objective.hexes for objective in objectives_in(game, SIDES))
    return any(terrain.name in GROUND[noun] for terrain in ground.terrains(point))


def _rings(game: Game, start: Hex) -> Iterator[list[Hex]]:
    ring, seen = [start], {start}
    for _ in range(FARTHEST_GROUND):
        yield ring
        ring = list(dict.fromkeys(other for hex in ring for other in game.map.around(hex) if other not in seen))
        seen.update(ring)


def hexes_called(setting: Setting, actor: Counter | None, words: Sequence[str], start: Hex | None = None) -> list[Hex]:
    """The hex that is named, or the nearest with that ground. Several may be as near."""
    game, (noun, where) = setting.game, _split(words)
    if named := [word for word in words if setting.is_a_hex(word)]:
        is_a_hex = any(word in GROUND for word in noun) or all(word in (*named, "hex") for word in noun)
        return [str(read_location(game, named[0]))] if is_a_hex else []
    if not any(word in GROUND for word in noun) or any(word in KINDS for word in noun):
        return []
    start = start or (actor.hex if actor else next((each.hex for each in setting.own), None))
    if not start or start == OFF:
        raise NotHere("Ground is reckoned from a unit on the map. Say which unit, or name the hex.")
    tests = [word.removesuffix("ern") for word in (*noun, *where)]
    for ring in _rings(game, start):
        found = [hex for hex in ring if all(_lies(setting, actor, hex, word) for word in tests)]
        if found and (found != [start] or "other" not in noun):
            return found
    return []


def things_called(
    setting: Setting, actor: Counter | None, words: Sequence[str], kinds: tuple[type[Counter], ...], must: str = ""
) -> list[Counter]:
    """The counters that the words mean to the actor. It is not one itself, unless the words can mean nothing else."""
    game = setting.game
    among = [each for each in game.counters.values() if isinstance(each, kinds)]
    found = counters_called(setting, actor, words, among, must)
    if actor and "my" in words and actor.serial in (each.serial for each in found):
        return [actor]
    if actor and not {"me", fold(actor.name)} & {*words}:
        found = [each for each in found if each.serial != actor.serial] or ([] if must else found)
    if len(found) > 1:
        found = preferring(found, lambda each: not (isinstance(each, Infantry) and (each.aboard or game.gun_of(each))))
        found = preferring(found, lambda each: can_see(game, actor, each))
    return found


def not_here(words: Sequence[str], role: str = "") -> NotHere:
    if not words or words[0] in ("it", "unit"):
        return NotHere(f"I see no {role or 'counter'} that fits that order.")
    return NotHere(f"I see no {role or 'such thing'} here that {quoted(' '.join(words))} could mean.")


def takes_orders(game: Game, counter: Counter) -> bool:
    """A crew's orders go to its Gun."""
    return isinstance(counter, Vehicle | Gun) or (isinstance(counter, Infantry) and not game.gun_of(counter))
