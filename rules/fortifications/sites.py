"""Where each fortification may be, and what may set up in it."""

from collections.abc import Callable, Iterator

from rules.board.buildings import is_interior
from rules.board.layout import OFF, Hex
from rules.board.terrain import Terrain
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code
from rules.engine.game import Game
from rules.fortifications.occupancy import fortified, no_room, occupants
from rules.fortifications.types import (
    AT_MINES,
    ENTRENCHMENTS,
    FORTIFIED,
    FOXHOLE,
    MINEFIELDS,
    MINES,
    PILLBOX,
    ROADBLOCK,
    SHELTERS,
    TRENCH,
    TYPES,
    WIRE,
)
from rules.units.counters import Counter, Fortification, Gun, Infantry, VehicleOrWreck

_WET = ("marsh", "water")
_PILLBOX_GROUND = ("open", "road", "shellhole", "brush", "orchard", "grain", "woods")


def _takes_a_spade(terrain: Terrain) -> bool:
    return not (terrain.building or terrain.narrow or terrain.name in (*_WET, "crag", "stream"))


_ALLOWS: dict[str, Callable[[Terrain], bool]] = {
    FOXHOLE: _takes_a_spade,
    TRENCH: _takes_a_spade,
    WIRE: lambda terrain: not (terrain.building or terrain.name in _WET),
    MINES: lambda terrain: not (terrain.bridge or terrain.name in (*_WET, "crag")),
    AT_MINES: lambda terrain: terrain.name not in (*_WET, "crag"),
    ROADBLOCK: lambda terrain: True,
    PILLBOX: lambda terrain: terrain.kind in _PILLBOX_GROUND,
}


def hard_surface(game: Game, hex: Hex) -> bool:
    """Whether the hex has a paved road or a bridge, where no mine can be buried (B28.53)."""
    return hex != OFF and (game.terrain_at(hex).bridge or game.ground.paved(game.map.point(hex)))


def wrong_ground(game: Game, type: str, hex: Hex) -> Iterator[Refusal]:
    """Refuses terrain that cannot have a fortification of that type."""
    title, rule, point = TYPES[type].title, TYPES[type].rule, game.map.point(hex)
    terrains = game.ground.terrains(point)
    if type == FORTIFIED:
        if not terrains[0].roofed:
            yield forbidden(f"Only a building can be fortified, and {hex} is {terrains[0]}.", rule)
    elif terrains[0].rubble:
        yield forbidden(f"The rubble in {hex} takes no fortification.", "B24.5")
    elif wrong := [each for each in terrains if not _ALLOWS[type](each)]:
        yield forbidden(f"The {wrong[0]} in {hex} takes no {title}.", rule)
    elif type in (*ENTRENCHMENTS, MINES) and game.ground.paved(point):
        yield forbidden(f"The paved road in {hex} takes no {title}.", rule)
    elif type in MINEFIELDS and is_interior(game.ground, point):
        yield forbidden(f"{hex} lies wholly within its building, so it takes no mines.", "B28.1")


def no_site(game: Game, fort: Fortification) -> Iterator[Refusal]:
    """Every reason against setting a fortification up where it is."""
    title, rule = TYPES[fort.type].title, TYPES[fort.type].rule
    if not game.battle:
        yield impossible(f"Fortifications are for battles. On an own board, allow for them with {code('drm:')}.", rule)
        return
    if game.phase != "setup":
        dig = f" Infantry digs in with {code('entrench')}." if fort.type == FOXHOLE else ""
        yield forbidden(f"A fortification is placed only in set-up.{dig}", rule)
    if fort.hex == OFF:  # A card's fortifications wait there for `put`.
        return
    yield from wrong_ground(game, fort.type, fort.hex)
    if fort.type == PILLBOX and fort.vca is None:
        yield impossible(f"A pillbox needs its facing, as the two hexes ahead, like {code('vca:K4/L4')}.", "B30.1")
    if fort.floor and fort.type != FORTIFIED:
        yield impossible(f"An upper floor takes no {title}.", rule)
    elif fort.floor and not fortified(game, below := fort.location._replace(floor=fort.floor - 1)):
        yield forbidden(f"A building is fortified from the ground up, so fortify {below} first.", "B23.912")
    if fort.type == ROADBLOCK:
        yield from _no_road(game, fort)
    if rival := next((each for each in game.every(Fortification) if _excludes(each, fort)), None):
        yield impossible(f"{rival} is there already.", rule)


def _no_road(game: Game, block: Fortification) -> Iterator[Refusal]:
    if not block.across or not game.map.adjacent(block.hex, block.across):
        yield impossible(f"A roadblock needs {code('across')}: the next hex along the road from {block.hex}.", "B29.1")
    elif not game.ground.road(game.map.point(block.hex), game.map.point(block.across)):
        yield forbidden(f"No road runs from {block.hex} to {block.across}.", "B29.1")


def _excludes(old: Fortification, new: Fortification) -> bool:
    if old.serial == new.serial:
        return False
    if new.type == ROADBLOCK:
        return {old.hex, old.across} == {new.hex, new.across}
    return old.location == new.location and (old.type == new.type or {old.type, new.type} == set(ENTRENCHMENTS))


def cannot_set_up_in(game: Game, counter: Counter, fort: Fortification) -> Iterator[Refusal]:
    """Every reason against placing a counter inside a fortification."""
    if fort.type not in SHELTERS:
        covers = " It covers all who are in its Location." if fort.type == FORTIFIED else ""
        yield impossible(f"Nothing goes inside {fort}.{covers}", TYPES[fort.type].rule)
    elif fort.hex != counter.hex:
        yield impossible(f"{fort} is in {fort.hex}, and not in {counter.hex}.")
    elif isinstance(counter, Fortification):
        yield impossible("One fortification does not go inside another.")
    elif isinstance(counter, VehicleOrWreck) or counter.type == "cavalry":
        if fort.type != TRENCH:
            yield impossible(f"A {counter.type} can set up in a trench, but not in {fort}.", "B27.51")
    elif isinstance(counter, Gun):
        yield from _no_place_for_a_gun(game, counter, fort)
    elif isinstance(counter, Infantry):
        yield from no_room(game, fort, [counter])
    if fort.type == PILLBOX and any(each.side != counter.side for each in occupants(game, fort)):
        yield impossible(f"The enemy holds {fort}.", "B30.44")


def _no_place_for_a_gun(game: Game, gun: Gun, fort: Fortification) -> Iterator[Refusal]:
    if fort.type == FOXHOLE and gun.figures.known.gun_type != "MTR":
        yield forbidden("No Gun but a mortar sets up in a foxhole.", "B27.1")
    if fort.type == PILLBOX and any(
        isinstance(each, Gun) and each.serial != gun.serial for each in occupants(game, fort)
    ):
        yield forbidden(f"{fort} has a Gun already.", "B30.111")
    if not gun.serial:  # A Gun that is yet to be placed brings a crew.
        crew = Infantry(name="crew", type="crew", side=gun.side, nation=gun.nation, hex=gun.hex)
        yield from no_room(game, fort, [crew])
