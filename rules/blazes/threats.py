"""B25.6: which Locations the fires threaten, and how badly. Nothing here rolls."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.blazes.drm import SPREADING_FIRE_DRM, FireContext
from rules.blazes.fuel import fuel, one_building
from rules.board import geometry
from rules.board.buildings import level_of, locations_of
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.modifiers import Modifier, total
from rules.core.roll_kinds import RollKind
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.movement.vehicles.turning import hexspines_between
from rules.units.counters import Wreck
from rules.units.markers import Marker


class Threat(NamedTuple):
    location: Location
    source: str
    modifiers: tuple[Modifier, ...] = ()
    carried_by: Literal["", "Gusts", "Heavy Winds"] = ""  # A fire that Heavy Winds or Gusts carry needs no roll.


def worst_threats(game: Game) -> list[Threat]:
    """The likeliest threat to each Location that can catch fire, by column, row and floor."""
    threats = [
        *(threat for wreck in spreading_wrecks(game) for threat in _from_wreck(game, wreck)),
        *(threat for blaze in spreading_blazes(game) for threat in _from_blaze(game, blaze)),
    ]
    threats.sort(key=lambda threat: (bool(threat.carried_by), total(threat.modifiers)))
    worst = {threat.location: threat for threat in threats if can_catch(game, threat.location)}
    return [worst[location] for location in game.in_map_order(worst)]


def leaps(game: Game) -> list[Threat]:
    """Where Gusts could carry each fire one hex farther, to terrain that has no fire yet (B25.651)."""
    fires = [(blaze.hex, str(blaze), 2) for blaze in spreading_blazes(game)]
    fires += [(wreck.hex, str(wreck), 1) for wreck in spreading_wrecks(game)]
    return [
        Threat(Location(hex), source, carried_by="Gusts")
        for origin, source, far in sorted(fires, key=lambda fire: game.map.point(fire[0]))
        if (hex := _down_the_gusts(game, origin, far))
        and can_catch(game, Location(hex))
        and hex not in game.fires.flames
    ]


def can_catch(game: Game, location: Location) -> bool:
    return str(location) not in game.blazes and bool(fuel(game, location.hex))


def spreading_wrecks(game: Game) -> list[Wreck]:
    burning = (wreck for wreck in game.every(Wreck) if wreck.has(Marker.BURNING))
    return [wreck for wreck in burning if wreck.hex != OFF and not wreck.activity.set_alight]


def spreading_blazes(game: Game) -> list[Location]:
    return game.in_map_order(map(Location.named, game.blazes - game.fires.new_blazes.keys()))


def beside(game: Game, blaze: Location) -> list[Location]:
    """The Locations in the next hexes that a Blaze can reach. From an upper floor it spreads only on its own level."""
    hexes, ground = game.map.around(blaze.hex), game.ground
    if not blaze.floor:
        return [Location(hex) for hex in hexes]
    level = level_of(ground, blaze)
    return [each for hex in hexes for each in locations_of(ground, hex) if level_of(ground, each) == level]


def _from_wreck(game: Game, wreck: Wreck) -> Iterator[Threat]:
    here = Location(wreck.hex)
    if game.fires.gusts_toward is not None:
        yield Threat(here, str(wreck), carried_by="Gusts")
    if game.wind == "heavy":
        yield Threat(here, str(wreck), carried_by="Heavy Winds")
    elif wreck.bypass:
        for location in (here, Location(wreck.bypass)):
            yield Threat(location, str(wreck), _modifiers(game, location, bypass=True))
    else:
        yield Threat(here, str(wreck), _modifiers(game, here))


def _from_blaze(game: Game, blaze: Location) -> Iterator[Threat]:
    source, downwind = str(blaze), _down_the_gusts(game, blaze.hex, 1)
    for location in locations_of(game.ground, blaze.hex):
        if abs(location.floor - blaze.floor) == 1:
            yield Threat(location, source, _modifiers(game, location, blaze))
    for location in (each for each in beside(game, blaze) if can_catch(game, each)):
        if location.hex == downwind:
            yield Threat(location, source, carried_by="Gusts")
        veer = None if one_building(game, blaze.hex, location.hex) else _off_the_wind(game, blaze.hex, location.hex)
        if game.wind != "heavy" or veer is None:
            yield Threat(location, source, _modifiers(game, location, blaze, veer))
        elif veer <= 1:
            yield Threat(location, source, carried_by="Heavy Winds")


def _modifiers(
    game: Game, to: Location, blaze: Location | None = None, veer: int | None = None, *, bypass: bool = False
) -> tuple[Modifier, ...]:
    fire = FireContext(
        RollKind.SPREADING_FIRE,
        game,
        (),
        hex=to.hex,
        floor=to.floor,
        blaze=blaze,
        off_the_wind=veer,
        from_bypass=bypass,
    )
    return tuple(gather(SPREADING_FIRE_DRM, fire))


def _off_the_wind(game: Game, blaze: Hex, hex: Hex) -> int | None:
    """How many hexsides the hex lies from straight downwind of the Blaze, if the wind has a direction."""
    if game.wind_toward is None:
        return None
    return hexspines_between(geometry.side_towards(game.map.point(blaze), game.map.point(hex)), game.wind_toward)


def _down_the_gusts(game: Game, hex: Hex, far: int) -> Hex | None:
    if game.fires.gusts_toward is None:
        return None
    (x, y), (dx, dy) = game.map.point(hex), geometry.STEPS[game.fires.gusts_toward]
    return game.map.name((x + far * dx, y + far * dy))
