"""The screen of a player's standing orders for the enemy's turns: his watches, and being away."""

from collections.abc import Iterator

from bot.panel.labels import label_of
from bot.panel.to_do import Body, where_it_is
from bot.service.screen import PANEL, Choice
from rules.engine.judging import allowed
from rules.engine.language import written
from rules.engine.options import Scope
from rules.first_fire.watches import SetWatch, Unwatch
from rules.turn import hints
from rules.turn.passing import Away
from rules.units.counters import Crewed, Infantry
from rules.units.weapons import is_mg

WATCHES = f"{PANEL} show:watches"


def standing_orders(scope: Scope) -> Body:
    why = "A unit on watch fires by itself at whatever moves in its sight, until it moves. The enemy is not told."
    return [why], [*_watches(scope), *_being_away(scope)]


def _watches(scope: Scope) -> Iterator[Choice]:
    """A choice for each unit that can fire. Infantry watches with its MG, and a crew with its Gun."""
    game = scope.game
    for unit in hints.own_counters(scope):
        if not isinstance(unit, Crewed | Infantry) or game.gun_or_self(unit) is not unit:
            continue
        watch = SetWatch((unit, *filter(is_mg, game.weapons_of(unit))))
        for order, label in ((Unwatch(unit), f"{unit.name}: stand down"), (watch, f"{unit.name}: keep watch")):
            if allowed(order, scope):
                yield Choice(label, f"do {written(order, game)}; {WATCHES}", where_it_is(game, unit))
                break


def _being_away(scope: Scope) -> Iterator[Choice]:
    is_away = not scope.game.away.isdisjoint(scope.seats)
    if not scope.seating.one_player and allowed(order := Away(off=is_away), scope):
        note = "" if is_away else "only those on watch; the enemy's turns then do not wait for you"
        yield Choice(label_of(command := written(order, scope.game)), command, note, "onward")
