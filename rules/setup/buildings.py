"""Buildings as the players type them, and who may be on an upper floor (B23)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.board.buildings import building_hexes, has_stairs, is_factory, locations_of, stairs_unknown
from rules.board.ground import PLAIN_HOUSE
from rules.board.layout import Hex
from rules.board.location import Location, TypedBuilding
from rules.board.terrain import ROOFED
from rules.core.refusal import Refusal, impossible
from rules.core.text import code, plural, some
from rules.engine.events import GroundChanged
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Armed, Counter, Dump, holder_of

FACTORY_KIND = "factory"


def building_refusals(game: Game, kind: str, floors: int, stairwell: bool) -> Iterator[Refusal]:
    """The refusals of what `terrain` is told of a building."""
    if not (floors or stairwell or kind == FACTORY_KIND):
        return
    if not game.battle:
        yield impossible("Floors, stairwells and factories are for battles. An own board has one floor.", "B23.42")
    elif kind == FACTORY_KIND and floors:
        yield impossible(f"A factory has no upper floor. A {code('stairwell')} makes it a level higher.", "B23.74")
    elif kind != FACTORY_KIND and kind not in ROOFED:
        yield impossible("Only a stone-building or a wooden-building has floors or a stairwell.", "B23.2")
    elif kind != FACTORY_KIND and not floors:
        yield impossible(f"A stairwell needs an upper floor to lead to: add {code('floors:2')}.", "B23.2")


def type_building(play: Play, hex: Hex, floors: int, stairwell: bool, *, factory: bool) -> None:
    """Replaces whatever was typed of the building in a hex."""
    others = {each: typed for each, typed in play.game.buildings.items() if each != hex}
    typed = TypedBuilding(floors, stairwell, factory)
    play.set(buildings=others if typed == PLAIN_HOUSE else others | {hex: typed})


def make_a_factory(play: Play, hex: Hex, stairwell: bool) -> None:
    """Converts the whole building in a hex, in the same shape and material (B23.74)."""
    game = play.game
    hexes = building_hexes(game.ground, hex)
    printed = {
        each for each in hexes if game.ground.plot(game.map.point(each)).stairwell or (stairwell and each == hex)
    }
    typed = TypedBuilding(2 if printed else 1, factory=True, material=game.buildings.get(hex, PLAIN_HOUSE).material)
    play.set(buildings=game.buildings | {each: replace(typed, stairwell=each in printed) for each in hexes})
    for each in hexes:
        play.emit(GroundChanged(each))
    play.announce(f"The {game.terrain_at(hex)} in {some(hexes)} is a factory, with no upper floor.", "B23.74")


def floors_in_words(game: Game, hex: Hex) -> str:
    """What a building hex has above its ground floor, or nothing."""
    ground, point = game.ground, game.map.point(hex)
    if not (floors := ground.upper_floors(point)):
        return "a factory" if is_factory(ground, point) else ""
    if stairs_unknown(ground, point):
        return f"with {plural(floors, 'upper floor')}"
    return f"with {plural(floors, 'upper floor')} and {'a' if has_stairs(ground, point) else 'no'} stairwell"


def not_upstairs(counter: Counter, location: Location) -> Iterator[Refusal]:
    """Refuses an upper floor to whatever cannot be there (B23.4, B23.423)."""
    if location.floor and (isinstance(counter, Armed | Dump) or counter.type == "cavalry"):
        what = "Cavalry" if counter.type == "cavalry" else counter.noun[0].upper() + counter.noun[1:]
        yield impossible(f"{what} cannot be on an upper floor, so not in {location}.", "B23.4", "B23.423")


def come_down(play: Play, event: GroundChanged | None = None) -> None:
    """Brings each counter down to the highest floor that its hex has, when a building or the whole ground changes."""
    game = play.game
    for counter in (each for each in game.counters.values() if each.floor and not holder_of(each)):
        if counter.floor > (top := locations_of(game.ground, counter.hex)[-1]).floor:
            play.shift(counter, top, by_hand=True)
            play.say(counter, f"There is no {counter.location} now, so {counter} is in {top}.", "B23.42")
