"""Smoke, from shells and from fires, and how it drifts and clears (A24, B25.2)."""

from msgspec.structs import replace

from rules.board import geometry
from rules.board.layout import Hex
from rules.core.text import some
from rules.engine.events import Event
from rules.engine.game import Game, SmokeCounter
from rules.engine.play import Play
from rules.units.counters import Wreck
from rules.units.markers import Marker

THICKEST = 3


def burning_wrecks(game: Game, hex: Hex) -> int:
    return sum(bool(wreck.has(Marker.BURNING)) for wreck in game.at(hex, Wreck))


def on_fire(game: Game, hex: Hex) -> bool:
    return hex in game.blazes or bool(burning_wrecks(game, hex))


def smoke_in(game: Game, hex: Hex) -> int:
    """Its Hindrance. Heavy Winds blow it all away (B25.63)."""
    if game.wind == "heavy":
        return 0
    drifted = sum(hex in _downwind(game, source) and on_fire(game, source) for source in game.drifting)
    shells = sum(each.hindrance for each in game.smoke if each.hex == hex)
    return min(THICKEST, shells + 2 * (burning_wrecks(game, hex) + drifted) + 3 * (hex in game.blazes))


def smoke_height(game: Game, hex: Hex) -> int:
    """A24.4"""
    wp = any(each.wp and each.hex == hex for each in game.smoke)
    return 4 if wp or (game.wind == "none" and on_fire(game, hex)) else 2


def _downwind(game: Game, source: Hex) -> list[Hex]:
    if game.wind_toward is None:
        return []
    (x, y), (dx, dy) = game.map.point(source), geometry.STEPS[game.wind_toward]
    reach = range(1, 4 if source in game.blazes else 3)
    return list(filter(None, (game.map.name((x + far * dx, y + far * dy)) for far in reach)))


def drift(play: Play) -> None:
    """As the game and each AFPh begin, a Mild Breeze carries every fire's smoke downwind."""
    game = play.game
    if game.wind != "breeze" or game.wind_toward is None:
        return
    fires = {hex for hex in (*game.stacks, *game.blazes) if on_fire(game, hex)}
    play.set(drifting=frozenset(fires))
    if hexes := [hex for fire in sorted(fires - game.drifting, key=game.map.point) for hex in _downwind(game, fire)]:
        play.announce(f"Smoke drifts into {some(list(dict.fromkeys(hexes)))}.", "A24.61")


def thin_out(play: Play) -> None:
    """A24.4: as its owner's PFPh begins, Dispersed smoke goes, and the rest is Dispersed."""
    _thin(play, [each for each in play.game.smoke if each.side == play.game.side], "A24.4")


def blow_away(play: Play) -> None:
    """B25.651: Gusts clear drifting smoke, and thin both sides' smoke counters."""
    if play.game.drifting:
        play.set(drifting=frozenset())
        play.announce("The drifting smoke clears.", "B25.651")
    _thin(play, list(play.game.smoke), "B25.651")


def _thin(play: Play, counters: list[SmokeCounter], rule: str) -> None:
    thinned = [replace(each, dispersed=True) for each in counters if not each.dispersed]
    play.set(smoke=(*(each for each in play.game.smoke if each not in counters), *thinned))
    for hexes, news in (
        ({each.hex for each in counters if each.dispersed}, "clears"),
        ({each.hex for each in thinned}, "thins"),
    ):
        if hexes:
            play.announce(f"The smoke {news} in {some(sorted(hexes))}.", rule)


def clear_drift(play: Play, event: Event) -> None:
    """Drifting smoke goes when its fire does."""
    if play.game.drifting:
        play.set(drifting=frozenset(hex for hex in play.game.drifting if on_fire(play.game, hex)))
