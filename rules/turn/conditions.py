"""The conditions in which a scenario writes its goals, orders and lessons."""

from collections.abc import Iterable

from rules.board.layout import OFF
from rules.core.refusal import Refused, read_choice, read_number
from rules.core.text import quoted
from rules.engine.game import Game
from rules.setup.marking import MARKERS
from rules.units.counters import Counter
from rules.wrecks.cover import Sight, tem, total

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
    words = condition.lower().replace(", ", ",").split()
    if words[:1] == ["not"]:
        return not holds(game, " ".join(words[1:]))
    names = named_in(condition)
    found = [counter for counter in game.counters.values() if counter.name in names]
    live = [counter for counter in found if counter.kind != "wreck"]
    match words[1:]:
        case ["in", hexes]:
            places = [game.map.read(hex) for hex in hexes.split(",")]
            return any(counter.hex in places for counter in live)
        case ["alive"]:
            return bool(live)
        case ["gone"]:
            return not found
        case ["has", marker]:
            marker = read_choice(marker, "marker", MARKERS)
            return any(marker in counter.all_markers for counter in found)
        case ["cover", least, "from", hex]:
            firer, needed = game.map.read(hex), read_number(least, "cover")
            return any(_cover(game, counter, firer) >= needed for counter in live if OFF not in (counter.hex, firer))
        case ["fired", least]:
            return sum(counter.rounds_fired for counter in found) >= read_number(least, "fired")
        case ["hold" | "holds", least]:
            return sum(len(game.held_by(counter)) for counter in live) >= read_number(least, "hold")
    raise Refused(f"{quoted(condition)} is no condition. The forms are: {'; '.join(FORMS)}.")


def named_in(condition: str) -> list[str]:
    words = [word for word in condition.lower().replace(", ", ",").split() if word != "not"]
    return words[0].split(",") if words else []


def _cover(game: Game, counter: Counter, firer: str) -> int:
    return tem(game, counter, firer).drm + total(Sight(game, firer, counter.hex).hindrances())
