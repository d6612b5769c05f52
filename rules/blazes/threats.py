"""B25.6: which hexes the fires threaten, and how badly. Nothing here rolls."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.blazes.fuel import fuel, one_building, touching
from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.core.modifiers import Modifier, total
from rules.engine.game import Game
from rules.movement.turning import hexspines_between
from rules.units.counters import Wreck
from rules.units.markers import Marker

BREEZE_DRM = (+2, +1, 0, -1)  # These DRM go by how many hexsides a hex lies from straight downwind (B25.64).


class Threat(NamedTuple):
    hex: Hex
    source: str
    modifiers: tuple[Modifier, ...] = ()  # The EC DRM is not among these, for it is the same whatever the source.
    carried_by: str = ""  # A fire that Heavy Winds or Gusts carry needs no roll.


def worst_threats(game: Game) -> list[Threat]:
    """The likeliest threat to each hex that can catch fire, by column and row."""
    threats = [
        *(threat for wreck in spreading_wrecks(game) for threat in _from_wreck(game, wreck)),
        *(threat for hex in spreading_blazes(game) for threat in _from_blaze(game, hex)),
    ]
    threats.sort(key=lambda threat: (bool(threat.carried_by), total(threat.modifiers)))
    worst = {threat.hex: threat for threat in threats if can_catch(game, threat.hex)}
    return [worst[hex] for hex in sorted(worst, key=game.map.point)]


def leaps(game: Game) -> list[Threat]:
    """Where Gusts could carry each fire one hex farther, to terrain that has no fire yet (B25.651)."""
    fires = [(hex, hex, 2) for hex in spreading_blazes(game)]
    fires += [(wreck.hex, str(wreck), 1) for wreck in spreading_wrecks(game)]
    return [
        Threat(hex, source, carried_by="Gusts")
        for origin, source, far in sorted(fires, key=lambda fire: game.map.point(fire[0]))
        if (hex := _down_the_gusts(game, origin, far)) and can_catch(game, hex) and hex not in game.fires.flames
    ]


def can_catch(game: Game, hex: Hex) -> bool:
    return hex not in game.blazes and bool(fuel(game, hex))


def spreading_wrecks(game: Game) -> list[Wreck]:
    burning = (wreck for wreck in game.every(Wreck) if wreck.has(Marker.BURNING))
    return [wreck for wreck in burning if wreck.hex != OFF and not wreck.activity.set_alight]


def spreading_blazes(game: Game) -> list[Hex]:
    return sorted(game.blazes - game.fires.new_blazes.keys(), key=game.map.point)


def _from_wreck(game: Game, wreck: Wreck) -> Iterator[Threat]:
    if game.fires.gusts_toward is not None:
        yield Threat(wreck.hex, str(wreck), carried_by="Gusts")
    if game.wind == "heavy":
        yield Threat(wreck.hex, str(wreck), carried_by="Heavy Winds")
    elif wreck.bypass:
        for hex in (wreck.hex, wreck.bypass):
            yield Threat(hex, str(wreck), (Modifier(-2, "Bypass", "B25.62"),))
    else:
        yield Threat(wreck.hex, str(wreck))


def _from_blaze(game: Game, blaze: Hex) -> Iterator[Threat]:
    if downwind := _down_the_gusts(game, blaze, 1):
        yield Threat(downwind, blaze, carried_by="Gusts")
    for hex in game.map.around(blaze):
        if not can_catch(game, hex):
            continue
        veer = None if one_building(game, blaze, hex) else _off_the_wind(game, blaze, hex)
        if game.wind != "heavy" or veer is None:
            yield Threat(hex, blaze, _modifiers(game, blaze, hex, veer))
        elif veer <= 1:
            yield Threat(hex, blaze, carried_by="Heavy Winds")


def _modifiers(game: Game, blaze: Hex, hex: Hex, veer: int | None) -> tuple[Modifier, ...]:
    modifiers = []
    if not touching(game, blaze, hex):
        modifiers.append(Modifier(-2, "not touching", "B25.62"))
    if rise := game.ground.level(game.map.point(hex)) - game.ground.level(game.map.point(blaze)):  # B25.61
        modifiers.append(Modifier(+1, "uphill", "B25.6") if rise > 0 else Modifier(-1, "downhill", "B25.6"))
    if veer is not None and (drm := BREEZE_DRM[veer]):
        modifiers.append(Modifier(drm, "downwind" if drm > 0 else "upwind", "B25.64"))
    return tuple(modifiers)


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
