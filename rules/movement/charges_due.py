"""The berserk units that have yet to charge, and so hold up every other move (A15.43)."""

from collections.abc import Iterator

from rules.board.layout import OFF
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side
from rules.core.text import code, series
from rules.engine.game import Game
from rules.sight.enemies import enemy_locations_in_sight
from rules.units.counters import Infantry
from rules.units.markers import Marker

_HELD = (Marker.MELEE, Marker.PINNED, Marker.PREP_FIRE, Marker.OPPORTUNITY)


def berserkers(game: Game, side: Side) -> list[Infantry]:
    marked = (each for each in game.counters.values() if Marker.BERSERK in each.markers)
    return [each for each in marked if isinstance(each, Infantry) and each.side == side]


def must_charge(game: Game, unit: Infantry) -> bool:
    """Whether the unit is berserk and free to move in this MPh, and has somebody to charge that it has not reached."""
    if not (unit.has(Marker.BERSERK) and game.battle and (game.phase, game.side) == ("MPh", unit.side)):
        return False
    if unit.has(*_HELD) or unit.holder or unit.hex == OFF or unit.activity.move_over or unit.activity.minimum_move:
        return False
    targets = enemy_locations_in_sight(game, unit.side, unit.location) or [unit.charging or unit.location]
    return unit.location not in targets


def stack_to_charge(game: Game, first: Infantry | None = None) -> tuple[Infantry, ...]:
    """The berserk units that charge together with `first`, or the next stack that is due. It may be empty.

    One that is on the move goes first, and then they go in the order placed. The wounded go apart from the rest.
    """
    due = [unit for unit in berserkers(game, game.side) if must_charge(game, unit)]
    if not (first := first or min(due, key=lambda unit: not unit.activity.moving, default=None)):
        return ()
    return tuple(unit for unit in due if _pace(unit) == _pace(first))


def _pace(unit: Infantry) -> object:
    return unit.location, unit.has(Marker.WOUNDED), unit.activity.mf_spent


def charge_comes_first(game: Game) -> Iterator[Refusal]:
    if stack := stack_to_charge(game):
        order = code(f"berserk {','.join(map(game.label, stack))}")
        yield forbidden(f"A berserk unit charges before any other move. {order} sends {series(stack)} off.", "A15.43")
