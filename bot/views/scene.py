"""The scene through one unit's eyes, as a text adventure would tell it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from bot.views import compass
from bot.views.counters import is_named_for_its_place, marker_in_words, notes_on, what_it_is
from rules.board.buildings import level_of
from rules.board.geometry import STEPS
from rules.board.layout import OFF, Hex, hexside
from rules.board.location import Location
from rules.core.lines import Line
from rules.core.text import bold, series, some
from rules.engine.game import Game
from rules.movement.infantry.rowhouses import between_rowhouses
from rules.sight.line import Sight
from rules.sight.smoke import smoke_at
from rules.units.counters import Armed, Counter, Gun, Infantry, Placeholder, VehicleOrWreck, Weapon, Wreck, holder_of
from rules.units.markers import OUT_OF_ACTION, STUCK, Marker

MOST_ENEMIES, MOST_OTHERS = 4, 3
NEAREST_TRIED = 8  # Of friends and of wrecks, no more than this many are tried for a line of sight.
_PLAIN_TO_SEE = (*OUT_OF_ACTION, *STUCK, Marker.MOTION, Marker.PINNED, Marker.BURNING, Marker.SCROUNGED)
_UNDERFOOT = {
    "open": "in the open",
    "road": "on the road",
    "woods-road": "on a road through the woods",
    "shellhole": "among shellholes",
    "crag": "among crags",
    "grain": "in a grainfield",
    "orchard": "in an orchard",
    "bridge": "on a bridge",
    "one-lane-bridge": "on a one-lane bridge",
    "elevated-road": "on an elevated road",
}
_UNCOUNTED = ("woods", "brush", "water", "wooden-rubble", "stone-rubble")


def scene(game: Game, unit: Counter) -> list[Line]:
    """The scene as the unit sees it. `game` is the reader's view."""
    if unit.hex == OFF:
        return [Line(f"You are {unit}, {_one(game, unit)}, off board. From here you can see nothing.")]
    eyes = _Eyes(game, unit)
    paragraphs = [eyes.standing(), eyes.fires(), eyes.enemies(), eyes.others(), eyes.at_hand(), eyes.ways_on()]
    return [Line(text) for sentences in paragraphs if (text := " ".join(sentences))]


class _Eyes:
    def __init__(self, game: Game, unit: Counter) -> None:
        self.game, self.unit, self.here = game, unit, unit.hex
        self.sees = cache(self._sees)

    def standing(self) -> Iterator[str]:
        game, unit = self.game, self.unit
        where = f"{'upstairs ' if unit.floor else ''}{self._underfoot()} in {unit.location}"
        if isinstance(unit, Infantry) and unit.holder:
            where = f"{'riding on' if unit.rider else 'aboard'} {game.counters[unit.holder]}, {where}"
        if level := level_of(game.ground, unit.location):
            where += f", at level {level}"
        if isinstance(unit, Armed) and unit.vca is not None:
            where += f", facing {compass.facing(unit.vca)}"
            if isinstance(unit, VehicleOrWreck) and unit.tca is not None and unit.tca != unit.vca:
                where += f" with your turret to the {compass.facing(unit.tca)}"
        yield f"You are {unit}, {_one(game, unit)}, {where}."
        if notes := ", ".join(notes_on(game, unit, prose=True)):
            yield f"{notes[0].upper()}{notes[1:]}."
        if held := game.held_by(unit):
            yield f"You {'have' if isinstance(unit, Infantry) else 'carry'} {some(self._named(held), MOST_OTHERS)}."

    def fires(self) -> Iterator[str]:
        """The fires that the unit can see.

        Smoke shows above whatever hides the fire itself, so this needs no line of sight.
        """
        game = self.game
        burning = dict.fromkeys(game.fires.flames, "a Flame flickers")
        burning |= {wreck.hex: f"{wreck} is burning" for wreck in game.every(Wreck) if wreck.has(Marker.BURNING)}
        burning |= dict.fromkeys(game.blazes, "a Blaze roars")
        burning.pop(OFF, None)
        nearest = sorted(map(Location.named, burning), key=lambda each: (game.map.range(self.here, each.hex), each))
        told = [f"{burning[str(each)]} {self._way_to(each)}" for each in nearest[:2]]
        if nearest[2:]:
            told.append("more fires burn beyond")
        if text := "; ".join(told):
            yield f"{text[0].upper()}{text[1:]}."
        if smoke_at(game, self.unit.location):
            yield "Smoke hangs round you."

    def enemies(self) -> Iterator[str]:
        enemies = [each for each in self._units() if each.side != self.unit.side and not each.uses_hip]
        seen = self._in_sight(enemies, MOST_ENEMIES)
        if not seen:
            yield "No enemy is in sight."
        elif self.game.battle:
            yield f"{bold('Enemy')} in sight: {seen}."
        else:
            yield f"{bold('Enemy')}, if your own board gives you a line of sight: {seen}."

    def others(self) -> Iterator[str]:
        friends = [each for each in self._units() if each.side == self.unit.side and not self._is_here(each)]
        if seen := self._in_sight(friends[:NEAREST_TRIED], MOST_OTHERS):
            yield f"Friends: {seen}."
        cold = (each for each in self.game.every(Wreck) if not (self._is_here(each) or each.has(Marker.BURNING)))
        if seen := self._in_sight(self._nearest_first(cold)[:NEAREST_TRIED], MOST_OTHERS):
            yield f"Wrecks: {seen}."

    def at_hand(self) -> Iterator[str]:
        game, unit = self.game, self.unit
        stack = [each for each in game.in_hex(self.here) if each.serial not in (unit.serial, holder_of(unit))]
        stack = list(filter(self._is_here, stack))
        if friends := [each for each in self._units() if each in stack and each.side == unit.side]:
            yield f"With you {'are' if friends[1:] else 'is'} {some(self._named(friends), MOST_OTHERS)}."
        things = [each for each in stack if isinstance(each, Wreck | Weapon) and not holder_of(each)]
        if things := [each for each in things if each.side == unit.side or not each.uses_hip]:
            yield f"Here {'lie' if things[1:] else 'lies'} {some(self._named(things), MOST_OTHERS)}."

    def ways_on(self) -> Iterator[str]:
        ways = compass.exits(self.game.map, self.here)
        floor, near = self.unit.floor, self.game.locations_around(self.unit.location)
        told = [f"{bold(way)} {hex}, {self._ground_of(hex)}" for way, hex in ways.items()]
        if floor:
            told = [f"{bold(way)} {on}" for way, hex in ways.items() if (on := Location(hex, floor)) in near]
        if isinstance(self.unit, Infantry):
            stairs = (each for each in near if each.floor != floor)
            told += (f"{bold('upstairs' if each.floor > floor else 'downstairs')} {each}" for each in stairs)
        yield f"Ways on: {'; '.join(told) or 'none'}."
        if len(ways) < len(STEPS):
            yield "The map ends here."

    def _is_here(self, counter: Counter) -> bool:
        return (counter.hex, counter.floor) == (self.here, self.unit.floor)

    def _underfoot(self) -> str:
        ground, point = self.game.ground, self.game.map.point(self.here)
        terrain = ground.terrain(point)
        name = "road" if terrain.name == "open" and ground.roads_from(point) else terrain.name
        return _UNDERFOOT.get(name) or f"in {terrain if name in _UNCOUNTED else _a(str(terrain))}"

    def _ground_of(self, hex: Hex) -> str:
        game, ground = self.game, self.game.ground
        here, there = game.map.point(self.here), game.map.point(hex)
        terrain = ground.terrain(there)
        text = "open" if terrain.name == "open" else series(ground.terrains(there))
        if ground.road(here, there) and "road" not in terrain.name:
            text = "road" if terrain.name == "open" else f"{text} by road"
        if border := ground.hexside(here, there).border:
            text += f" beyond a {border}"
        elif between_rowhouses(game, self.here, hex):
            text += " round a rowhouse wall"
        elif hexside(self.here, hex) in game.barriers:
            text += " beyond a barrier"
        if climb := ground.level(there) - ground.level(here):
            text += ", uphill" if climb > 0 else ", downhill"
        return f"{text}, ablaze" if hex in game.blazes else text

    def _units(self) -> list[Counter]:
        """The units that the scene lists. Passengers go with their vehicle, and a crew with its Gun."""
        crews = {gun.holder for gun in self.game.every(Gun)}
        return self._nearest_first(
            each
            for each in self.game.counters.values()
            if not isinstance(each, Wreck | Weapon) and each.serial != self.unit.serial and each.serial not in crews
            if not (isinstance(each, Infantry) and each.holder)
        )

    def _nearest_first(self, counters: Iterable[Counter]) -> list[Counter]:
        on_board = (each for each in counters if each.hex != OFF and (each.side == self.unit.side or not each.uses_hip))
        return sorted(on_board, key=lambda each: self.game.map.range(self.here, each.hex))

    def _in_sight(self, counters: list[Counter], most: int) -> str:
        """The counters in sight, in words. No more lines of sight are traced than it takes to fill the list."""
        seen = list(islice((each for each in counters if self.sees(each.location)), most + 1))
        told = [
            f"{name} {self._way_to(each.location, named=is_named_for_its_place(each))}"
            for each, name in zip(seen, self._named(seen[:most]), strict=False)
        ]
        return "; ".join(told) + ("; and more beyond" if seen[most:] else "")

    def _sees(self, location: Location) -> bool:
        return location == self.unit.location or not self.game.battle or Sight(self.game, self.unit, location).clear

    def _named(self, counters: Sequence[Counter]) -> list[str]:
        return [f"{each} ({', '.join(self._at_a_glance(each))})" for each in counters]

    def _at_a_glance(self, counter: Counter) -> list[str]:
        markers = (marker_in_words(self.game, each, prose=True) for each in filter(counter.has, _PLAIN_TO_SEE))
        return [what_it_is(self.game, counter), *(words.partition(" (")[0] for words in markers)]

    def _way_to(self, location: Location, *, named: bool = False) -> str:
        """How far off the Location is, and which way. It is not named again if it has been `named`."""
        if (hex := location.hex) == self.here:
            rise = location.floor - self.unit.floor
            return f"{'above' if rise > 0 else 'below'} you, in {location}" if rise else "in your own hex"
        far = self.game.map.range(self.here, hex)
        way = f"{far} {'hex' if far == 1 else 'hexes'} {compass.bearing(self.game.map, self.here, hex)}"
        return way if named else f"{way}, in {location}"


def _one(game: Game, counter: Counter) -> str:
    return what_it_is(game, counter) if isinstance(counter, Placeholder) else _a(what_it_is(game, counter))


def _a(noun: str) -> str:
    """The noun with its article. Initials and numbers go by how they are spoken: an M4, an 8-0 leader."""
    spelt_out = noun[0] in "FHLMNRSX" and not noun[1:2].islower()
    return f"{'an' if noun[0].lower() in 'aeiou8' or spelt_out else 'a'} {noun}"
