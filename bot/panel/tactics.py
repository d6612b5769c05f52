"""The orders to fire that the panel keeps a tap away: Fire Lanes and Opportunity Fire."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.engine.judging import allowed
from rules.engine.options import Scope
from rules.fire.commands.orders import Fire
from rules.fire.ift.laying_lanes import longest_lane
from rules.units.counters import Counter, Infantry, Weapon
from rules.units.weapons import firearm_of


def tactics(scope: Scope, unit: Counter, shots: Iterable[Fire]) -> Iterator[tuple[Fire, str]]:
    """Each such order that is allowed, with what it is good for. Opportunity Fire is offered only with a MG or Gun."""
    game = scope.game
    if game.phase == "PFPh" and isinstance(user := game.holder_or_self(unit), Infantry):
        armed = game.gun_of(user) or any(map(firearm_of, game.weapons_of(user)))
        if armed and allowed(waiting := Fire((user,), opportunity=True), scope):
            yield waiting, "gives up its move, and fires in full after the enemy has"
    for fire in shots if game.phase == "MPh" else ():
        mgs = ((each, firearm) for each in fire.id if isinstance(each, Weapon) and (firearm := firearm_of(each)))
        if (mg := next(mgs, None)) and isinstance(fire.target, Counter):
            end = longest_lane(game, mg[0].hex, fire.target.hex, mg[1].range)
            if end and allowed(laying := replace(fire, lane=end), scope):
                yield laying, "the MG then attacks all who cross that line, and fires at nothing else"
