"""What lies in one direction from a unit, and where the enemy is. The game is the reader's view."""

from collections.abc import Sequence

from bot.views import compass
from bot.views.counters import what_it_is
from rules.board.layout import OFF, Hex
from rules.core.lines import Line
from rules.core.sides import Side
from rules.core.text import bold
from rules.engine.game import Game
from rules.sight.line import Sight
from rules.units.counters import Counter, Gunfire, Weapon, Wreck
from rules.units.places import whereabouts

MOST_TOLD = 10
GROUND_RANGE = 8  # Ground is told of within this many hexes.


def enemies(game: Game, viewer: Counter | None, side: Side) -> list[Line]:
    found = [
        each
        for each in game.counters.values()
        if each.side != side and not each.uses_hip and not isinstance(each, Wreck | Weapon | Gunfire)
    ]
    return _counters(game, viewer, found) or [Line("You know of no enemy.")]


def toward(game: Game, viewer: Counter, direction: str) -> list[Line]:
    if viewer.hex == OFF:
        return [Line(f"{viewer} is off board, and can see nothing.")]

    def lies_there(hex: Hex) -> bool:
        return hex not in (OFF, viewer.hex) and direction in compass.bearing(game.map, viewer.hex, hex)

    ring, seen = [viewer.hex], {viewer.hex}
    nearest: dict[str, Hex] = {}
    for _ in range(GROUND_RANGE):
        ring = list(dict.fromkeys(other for hex in ring for other in game.map.around(hex) if other not in seen))
        seen.update(ring)
        for hex in filter(lies_there, ring):
            nearest.setdefault(str(game.terrain_at(hex)), hex)
    ground = "; ".join(f"{terrain} from {hex}" for terrain, hex in nearest.items()) or "the map ends"
    found = [
        each
        for each in game.counters.values()
        if lies_there(each.hex) and not isinstance(each, Weapon) and (each.side == viewer.side or not each.uses_hip)
    ]
    return [Line(f"To the {bold(direction)} of {viewer}: {ground}."), *_counters(game, viewer, found)]


def _counters(game: Game, viewer: Counter | None, found: Sequence[Counter]) -> list[Line]:
    here = viewer.hex if viewer else OFF
    if here != OFF:
        found = sorted(found, key=lambda each: (each.hex == OFF, each.hex != OFF and game.map.range(here, each.hex)))
    lines = []
    for counter in found[:MOST_TOLD]:
        text = f"{counter} ({what_it_is(game, counter)}) is {whereabouts(counter)}"
        if OFF not in (here, counter.hex) and here != counter.hex:
            far = game.map.range(here, counter.hex)
            text += (
                f", {far} {'hex' if far == 1 else 'hexes'} {compass.bearing(game.map, here, counter.hex)} of {viewer}"
            )
            if game.battle:
                text += ", in sight" if Sight(game, viewer or here, counter).clear else ", out of sight"
        lines.append(Line(f"{text}."))
    return [*lines, Line(f"And {len(found) - MOST_TOLD} more.")] if found[MOST_TOLD:] else lines
