"""Whether a scenario's conditions hold."""

from collections.abc import Iterable

from rules.board.layout import OFF, Hex
from rules.core.modifiers import total
from rules.engine.comparison import Comparison
from rules.engine.condition import Condition, CounterSet, alternatives
from rules.engine.game import Game
from rules.fire.effects.kill import facing_of
from rules.scenario.counts import compares_well
from rules.scenario.forces import count, firers, is_fit, members
from rules.sight.cover import sight_for_cover, tem_against_fire
from rules.units.counters import Counter, Vehicle, Wreck


def all_hold(game: Game, conditions: Iterable[str]) -> bool:
    return all(holds(game, condition) for condition in conditions)


def holds(game: Game, text: str) -> bool:
    return any(condition_holds(game, condition) for condition in alternatives(text))


def condition_holds(game: Game, condition: Condition | Comparison) -> bool:
    if isinstance(condition, Comparison):
        return compares_well(game, condition)
    return _is_so(game, condition) != condition.negated


def hexes_of(game: Game, condition: Condition) -> list[Hex]:
    return [game.map.read(hex) for hex in condition.hexes]


def counted(game: Game, condition: Condition, who: CounterSet) -> list[Counter]:
    """Those of `who` that count towards the condition."""
    found, hexes = members(game, who), hexes_of(game, condition)
    live = [counter for counter in found if not isinstance(counter, Wreck)]
    match condition.form:
        case "in":
            return [counter for counter in live if counter.hex in hexes]
        case "fit" | "control":
            return [counter for counter in live if is_fit(game, counter) and (not hexes or counter.hex in hexes)]
        case "has":
            return [
                counter
                for counter in found
                if condition.marker and condition.marker.meant_for(counter.kind) in counter.all_markers
            ]
        case "cover":
            return [counter for counter in live if _has_cover(game, counter, hexes[0], condition)]
        case "faces":
            return [counter for counter in live if _shows_its_front(game, counter, hexes[0])]
        case "fired":
            return [counter for counter in firers(game, who) if counter.rounds_fired]
        case "hold":
            return [held for counter in live for held in game.held_by(counter)]
        case "alive":
            return live
        case "gone":
            return found


def amount(game: Game, condition: Condition, who: CounterSet) -> float:
    """The figure that is set against the condition's number."""
    if condition.form == "fired":
        return sum(counter.rounds_fired for counter in firers(game, who))
    counters = counted(game, condition, who)
    return count(counters, who.category) if who.side and condition.form != "hold" else len(counters)


def _is_so(game: Game, condition: Condition) -> bool:
    who, number = condition.who, condition.number
    own = amount(game, condition, who)
    if condition.form == "gone":
        return not own
    if condition.form == "control":
        return bool(own) and not amount(game, condition, who.rivals)
    if number == "more":
        return own > amount(game, condition, who.rivals)
    return bool(own) if number is None or condition.form == "cover" else own >= number


def _shows_its_front(game: Game, counter: Counter, firer: Hex) -> bool:
    if not isinstance(counter, Vehicle) or counter.vca is None or OFF in (counter.hex, firer) or counter.hex == firer:
        return False
    return facing_of(game, counter, firer) == "front"


def _has_cover(game: Game, counter: Counter, firer: Hex, condition: Condition) -> bool:
    if OFF in (counter.hex, firer):
        return False
    hindrances = sight_for_cover(game, firer, counter.hex).hindrances
    return tem_against_fire(game, counter, firer).value + total(hindrances) >= float(condition.number or 0)
