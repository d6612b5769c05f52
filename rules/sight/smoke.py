"""Smoke, from shells and from fires, and how it drifts and clears (A24, B25.2)."""

from msgspec.structs import replace

from rules.board import geometry
from rules.board.buildings import locations_of
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.terrain import HIGHEST
from rules.core.text import some
from rules.engine.battlefield import SmokeCounter
from rules.engine.events import Event
from rules.engine.game import Game
from rules.engine.play import Play
from rules.units.counters import Wreck
from rules.units.markers import Marker

THICKEST = 3


def burning_wrecks(game: Game, hex: Hex) -> int:
    return sum(bool(wreck.has(Marker.BURNING)) for wreck in game.in_hex(hex, Wreck))


def on_fire(game: Game, hex: Hex) -> bool:
    return lowest_blaze(game, hex) is not None or bool(burning_wrecks(game, hex))


def lowest_blaze(game: Game, hex: Hex) -> int | None:
    """The lowest floor of the hex that is ablaze, if any."""
    if not game.blazes:
        return None
    return next((each.floor for each in locations_of(game.ground, hex) if str(each) in game.blazes), None)


def smoke_in(game: Game, hex: Hex, level: int | None = None) -> int:
    """The Hindrance of the smoke in a hex, on its ground or at that level. Heavy Winds blow it away (B25.63)."""
    if game.wind == "heavy":
        return 0
    shells = sum(each.hindrance for each in _counters_in(game, hex, level))
    floor = lowest_blaze(game, hex)  # B25.2: a fire's smoke rises from its own floor.
    blaze = floor == 0 or bool(floor and level is not None and level >= game.ground.level(game.map.point(hex)) + floor)
    return min(THICKEST, shells + 2 * burning_wrecks(game, hex) + 3 * blaze)


def smoke_at(game: Game, location: Location) -> int:
    """The Hindrance of the smoke in a Location. An upper floor may be above it (A24.4)."""
    hex, floor = location.hex, location.floor
    if not floor:
        return smoke_in(game, hex)
    return smoke_in(game, hex, game.ground.level(game.map.point(hex)) + floor) if floor < smoke_height(game, hex) else 0


def smoke_height(game: Game, hex: Hex) -> int:
    """How high the smoke in the hex stands (A24.4)."""
    wp = any(each.wp for each in _counters_in(game, hex, HIGHEST))
    floor = max([lowest_blaze(game, hex) or 0, *(each.floor for each in game.smoke if each.hex == hex)])
    return (4 if wp or (game.wind == "none" and on_fire(game, hex)) else 2) + floor


def _counters_in(game: Game, hex: Hex, level: int | None) -> list[SmokeCounter]:
    """The smoke counters in the hex at that level (A24.61). Drifting smoke never sinks below its source."""
    sources = []
    if game.drifting and hex != OFF:
        level = game.ground.level(game.map.point(hex)) if level is None else level
        sources = [source for source in game.drifting if game.ground.level(game.map.point(source)) <= level]
    drifted = (each for source in sources for each in _drifted_from(game, source))
    here = [each for each in (*game.smoke, *drifted) if each.hex == hex]
    return [each for each in here if not each.floor or _is_at_or_above(game, Location(hex, each.floor), level)]


def _is_at_or_above(game: Game, source: Location, level: int | None) -> bool:
    return level is not None and level >= game.ground.level(game.map.point(source.hex)) + source.floor


def _drifted_from(game: Game, source: Hex) -> list[SmokeCounter]:
    """The smoke that has drifted from one source (A24.61).

    Each source sends Dispersed smoke downwind, for as many hexes as its own Hindrance.
    """
    plumes = [(each.hindrance, each.wp) for each in game.smoke if each.hex == source and not each.grenade]
    if on_fire(game, source):
        plumes.append((2 if lowest_blaze(game, source) is None else 3, False))
    return [
        SmokeCounter(hex, game.side, wp, dispersed=True)
        for length, wp in plumes
        for hex in _downwind(game, source, length)
    ]


def _downwind(game: Game, source: Hex, length: int) -> list[Hex]:
    if game.wind_toward is None:
        return []
    (x, y), (dx, dy) = game.map.point(source), geometry.STEPS[game.wind_toward]
    reach = range(1, length + 1)
    return list(filter(None, (game.map.name((x + far * dx, y + far * dy)) for far in reach)))


def drift(play: Play) -> None:
    """Drifts the smoke of every fire and shell downwind in a Mild Breeze, as the game and each AFPh begin."""
    game = play.game
    if game.wind != "breeze" or game.wind_toward is None or game.fires.gusts_toward is not None:
        return
    sources = _sources(game)
    play.set(drifting=sources)
    new = sorted(sources - game.drifting, key=game.map.point)
    if hexes := [each.hex for source in new for each in _drifted_from(game, source)]:
        play.announce(f"Smoke drifts into {some(list(dict.fromkeys(hexes)))}.", "A24.61")


def _sources(game: Game) -> frozenset[Hex]:
    blazes = (Location.named(name).hex for name in game.blazes)
    fires = (hex for hex in (*game.stacks, *blazes) if hex != OFF and on_fire(game, hex))
    return frozenset((*fires, *(each.hex for each in game.smoke)))


def thin_out(play: Play) -> None:
    """Removes a side's Dispersed smoke as its PFPh begins, and Disperses the rest (A24.4)."""
    _thin(play, [each for each in play.game.smoke if each.side == play.game.side], "A24.4")


def clear_grenade_smoke(play: Play) -> None:
    """Removes the smoke of grenades as the MPh ends (A24.11)."""
    if hexes := sorted({each.hex for each in play.game.smoke if each.grenade}):
        play.set(smoke=tuple(each for each in play.game.smoke if not each.grenade))
        play.announce(f"The smoke of the grenades clears in {some(hexes)}.", "A24.11")


def blow_away(play: Play) -> None:
    """Clears drifting smoke in Gusts, and thins both sides' smoke counters (A24.62, B25.651)."""
    if play.game.drifting:
        play.set(drifting=frozenset())
        play.announce("The drifting smoke clears.", "B25.651")
    _thin(play, list(play.game.smoke), "B25.651")


def _thin(play: Play, counters: list[SmokeCounter], rule: str) -> None:
    thinned = [replace(each, dispersed=True) for each in counters if not each.dispersed]
    play.set(smoke=(*(each for each in play.game.smoke if each not in counters), *thinned))
    clear_drift(play)
    for hexes, news in (
        ({each.hex for each in counters if each.dispersed}, "clears"),
        ({each.hex for each in thinned}, "thins"),
    ):
        if hexes:
            play.announce(f"The smoke {news} in {some(sorted(hexes))}.", rule)


def clear_drift(play: Play, event: Event | None = None) -> None:
    """Removes drifting smoke whose source is gone."""
    if play.game.drifting:
        play.set(drifting=play.game.drifting & _sources(play.game))
