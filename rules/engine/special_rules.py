"""Whom a scenario's special rules hold for, and the orders that they forbid."""

from collections.abc import Iterator, Mapping, Sequence

from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden
from rules.engine.game import Game
from rules.engine.scenario import SpecialRule
from rules.units.categories import belongs
from rules.units.counters import Counter


def special_rules_of(game: Game) -> Iterator[tuple[int, SpecialRule]]:
    """Each special rule, with its number."""
    return enumerate(game.scenario.special_rules if game.scenario else (), 1)


def is_about(rule: SpecialRule, counter: Counter) -> bool:
    """Whether the counter is among the rule's `who`."""
    return (
        rule.side in (None, counter.side)
        and (not rule.category or belongs(counter, rule.category))
        and (not rule.names or counter.name in rule.names or counter.group in rule.names)
    )


def holds_for(game: Game, rule: SpecialRule, counter: Counter, hexes: Sequence[Hex] = ()) -> bool:
    """Whether the rule holds for the counter now: where it stands, or else in any of these hexes."""
    in_time = not rule.turns or game.turn in rule.turns
    return in_time and is_about(rule, counter) and not (rule.area and rule.area.isdisjoint(hexes or [counter.hex]))


def forbids_anything(game: Game, verb: str) -> bool:
    """Whether a special rule could forbid an order. Of set-up, it can forbid only Bore Sighting."""
    return (game.phase != "setup" or verb == "boresight") and any(rule.forbid for _, rule in special_rules_of(game))


def prohibitions(
    game: Game, verb: str, words: Mapping[str, str], actors: Sequence[Counter], entered: Sequence[Hex]
) -> Iterator[Refusal]:
    """Refuses an order that a special rule forbids by its verb, by an option, or by an option's value."""
    said = {verb, *words, *(f"{name}:{word.lower()}" for name, word in words.items())}
    for number, rule in special_rules_of(game):
        meant = any(said.issuperset(order.split()) for order in rule.forbid)
        if meant and any(holds_for(game, rule, actor, entered) for actor in actors):
            yield forbidden(f"Special rule {number} forbids that: {rule.text}")
