"""B25.6: which hexes the fires threaten, and how badly. Nothing here rolls."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.blazes.drm import SPREADING_FIRE_DRM, FireContext
from rules.blazes.fuel import fuel, one_building
from rules.board import geometry
from rules.board.layout import OFF, Hex
from rules.core.modifiers import Modifier, total
from rules.core.roll_kinds import RollKind
from rules.engine.drm import gather
from rules.engine.game import Game
from rules.movement.turning import hexspines_between
from rules.units.counters import Wreck
from rules.units.markers import Marker


class Threat(NamedTuple):
    hex: Hex
    source: str
    modifiers: tuple[Modifier, ...] = ()
    carried_by: Literal["", "Gusts", "Heavy Winds"] = ""  # A fire that Heavy Winds or Gusts carry needs no roll.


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
            yield Threat(hex, str(wreck), _modifiers(game, hex, bypass=True))
    else:
        yield Threat(wreck.hex, str(wreck), _modifiers(game, wreck.hex))


def _from_blaze(game: Game, blaze: Hex) -> Iterator[Threat]:
    if downwind := _down_the_gusts(game, blaze, 1):
        yield Threat(downwind, blaze, carried_by="Gusts")
    for hex in game.map.around(blaze):
        if not can_catch(game, hex):
            continue
        veer = None if one_building(game, blaze, hex) else _off_the_wind(game, blaze, hex)
        if game.wind != "heavy" or veer is None:
            yield Threat(hex, blaze, _modifiers(game, hex, blaze, veer))
        elif veer <= 1:
            yield Threat(hex, blaze, carried_by="Heavy Winds")


def _modifiers(
    game: Game, hex: Hex, blaze: Hex | None = None, veer: int | None = None, *, bypass: bool = False
) -> tuple[Modifier, ...]:
    fire = FireContext(RollKind.SPREADING_FIRE, game, (), hex=hex, blaze=blaze, off_the_wind=veer, from_bypass=bypass)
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
