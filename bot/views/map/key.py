"""The words under the map, for what the picture alone does not say."""

from collections.abc import Sequence

from bot.views.counters import pending, sketch
from bot.views.map.blasts import key_to_blasts
from bot.views.map.hexes import typed_ground
from bot.views.map.objectives import Objective
from bot.views.map.pieces import CounterPainter
from bot.views.roster import SHORT_LIST, stack_in_words
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.text import plain, plural
from rules.engine.game import Game
from rules.units.counters import Counter, Gunfire, Placeholder, Wreck, holder_of
from rules.units.markers import Marker
from rules.units.places import floor_of

MOST_NAMED = 6  # Of the units that are out of the picture, no more than this many are named.


def key_to_marks(
    game: Game, painter: CounterPainter, objectives: list[Objective], lookout: Location | None
) -> list[str]:
    hexes = painter.window.hexes
    lines = [_about(objective, several=len(objectives) > 1) for objective in objectives]
    if lookout:
        lines.append(f"The dark hexes cannot be seen from {lookout}. A number is the Hindrance.")
    if not hexes.keys().isdisjoint(Location.named(name).hex for name in game.residual):
        lines.append("A number in a burst is Residual FP.")
    if any(hex in hexes for lane in game.lanes for hex in lane.fp):
        lines.append("A number in an arrowhead is a Fire Lane's FP.")
    lines += key_to_blasts(game, painter.window)
    if any(supply.hex in hexes for supply in game.supplies):
        lines.append("A thin coloured border is the reach of a supply.")
    covered = [] if game.battle else [(hex, typed_ground(game, hex)) for hex in painter.stacks]
    if grounds := [" ".join([hex, *words]) for hex, words in covered if words]:
        lines.append(f"Under counters: {', '.join(grounds)}.")
    if elsewhere := [each for each in game.counters.values() if each.hex != OFF and each.hex not in hexes]:
        lines.append(_elsewhere(game, elsewhere))
    if waiting := len(game.stacks.get(OFF, ())):
        lines.append(f"{plural(waiting, 'counter')} off board; look lists them.")
    return [plain(line) for line in (*lines, *(each.text for each in pending(game)))]


def key_to_counters(game: Game, painter: CounterPainter) -> list[str]:
    shown = [each for each in game.counters.values() if each.hex in painter.stacks and not isinstance(each, Gunfire)]
    wanting = [counter for counter in shown if _needs_words(counter, painter)]
    if len(shown) <= SHORT_LIST:
        return [plain(sketch(game, counter)) for counter in wanting]
    floors = game.in_map_order(set(map(floor_of, wanting)))
    stacks = ([each for each in game.in_hex(floor.hex) if floor_of(each) == floor] for floor in floors)
    return [plain(stack_in_words(game, stack)) for stack in stacks]


def _about(objective: Objective, *, several: bool) -> str:
    if objective.targets:
        return "Stars mark your targets."
    held = f"the {objective.holder.title()} side" if objective.holder else "nobody"
    return f"Stars mark the objective{f' at {objective.hexes[0]}' if several else ''}, which {held} holds."


def _elsewhere(game: Game, counters: Sequence[Counter]) -> str:
    units = [each for each in counters if game.stands_alone(each)]
    if not 0 < len(units) <= MOST_NAMED:
        return f"{plural(len(counters), 'counter')} elsewhere; name a hex to see another part."
    wrecks = sum(isinstance(each, Wreck) for each in counters)
    named = [unit.name if isinstance(unit, Placeholder) else f"{unit} in {unit.location}" for unit in units]
    if wrecks:
        named.append(plural(wrecks, "wreck"))
    return f"Elsewhere: {', '.join(named)}."


def _needs_words(counter: Counter, painter: CounterPainter) -> bool:
    """Whether the picture alone does not say what the counter is called, and how it fares."""
    markers = [each for each in counter.all_markers if each not in (Marker.BURNING, Marker.CONCEALED)]
    return (
        bool(markers or holder_of(counter) or counter.floor)
        or len(painter.stacks[counter.hex]) > 1
        or not painter.name_size(counter)
    )
