"""The conditions in which a scenario writes its goals, orders and lessons."""

from collections.abc import Iterable
from itertools import dropwhile

from rules.board.layout import OFF, Hex
from rules.core.modifiers import total
from rules.core.refusal import Refused, read_number
from rules.core.text import quoted
from rules.engine.game import Game
from rules.units.counters import Counter, Hulk, Wreck
from rules.units.markers import read_marker
from rules.wrecks.cover import sight_for_cover, tem_against_fire

FORMS = (
    "<id> in <hexes>",
    "<id> alive",
    "<id> gone",
    "<id> has <marker>",
    "<id> cover <n> from <hex>",
    "<ids> fired <n>",
    "<ids> hold <n>",
)


def all_hold(game: Game, conditions: Iterable[str]) -> bool:
    return all(holds(game, condition) for condition in conditions)


def holds(game: Game, condition: str) -> bool:
    """Each form may follow `not`. With several ids, as `a,b`, any one will do, or their total counts."""
    negated, words = _read(condition)
    found = counters_called(game, named_in(condition))
    live = [counter for counter in found if not isinstance(counter, Wreck)]
    match words[1:]:
        case ["in", hexes]:
            places = [game.map.read(hex) for hex in hexes.split(",")]
            true = any(counter.hex in places for counter in live)
        case ["alive"]:
            true = bool(live)
        case ["gone"]:
            true = not found
        case ["has", word]:
            marker = read_marker(word)
            true = any(marker in counter.all_markers for counter in found)
        case ["cover", least, "from", hex]:
            firer, needed = game.map.read(hex), read_number(least, "cover")
            true = any(_cover(game, counter, firer) >= needed for counter in live if OFF not in (counter.hex, firer))
        case ["fired", least]:
            true = sum(each.rounds_fired for each in found if isinstance(each, Hulk)) >= read_number(least, "fired")
        case ["hold" | "holds", least]:
            true = sum(len(game.held_by(counter)) for counter in live) >= read_number(least, "hold")
        case _:
            raise Refused(f"{quoted(condition)} is no condition. The forms are: {'; '.join(FORMS)}.")
    return true != negated


def named_in(condition: str) -> list[str]:
    words = _read(condition)[1]
    return words[0].split(",") if words else []


def counters_called(game: Game, names: Iterable[str]) -> list[Counter]:
    ids = (id for name in dict.fromkeys(names) for id in (name, f"axis/{name}", f"allied/{name}"))
    return [game.counters[id] for id in ids if id in game.counters]


def _read(condition: str) -> tuple[bool, list[str]]:
    """Whether it is negated, and its words after any `not`."""
    words = condition.lower().replace(", ", ",").split()
    rest = list(dropwhile("not".__eq__, words))
    return (len(words) - len(rest)) % 2 == 1, rest


def _cover(game: Game, counter: Counter, firer: Hex) -> int:
    return tem_against_fire(game, counter, firer).value + total(sight_for_cover(game, firer, counter.hex).hindrances)
