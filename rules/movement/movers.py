"""Who could move now, and with whom."""

from rules.board.layout import OFF, Hex
from rules.engine.game import Game
from rules.movement.entry import may_come_on
from rules.units.counters import Counter, Infantry, Unit, Vehicle
from rules.units.markers import Marker


def only_by_road(game: Game, hex: Hex) -> bool | None:
    """The `road` option to suggest. On an own board, only the road rate is known for a woods-road."""
    return True if not game.battle and game.terrain_at(hex).name == "woods-road" else None


def stack_of(game: Game, unit: Unit) -> tuple[Unit, ...]:
    """The unit, with those that would naturally go along: whoever is moving with it, or else a leader in its hex."""
    if isinstance(unit, Vehicle):
        return (unit,)
    free = [
        each for each in game.at(unit.location, Infantry) if could_move(game, each) and each.uses_hip == unit.uses_hip
    ]
    free = [
        each
        for each in free
        if each.serial != unit.serial
        and (each.inside, each.crest) == (unit.inside, unit.crest)
        and not each.has(Marker.PREP_FIRE, Marker.OPPORTUNITY, Marker.TI)
    ]
    if game.phase == "MPh" and (unit.activity.moving or unit.activity.mf_spent):
        did = unit.activity
        others = [each for each in free if (each.activity.stack, each.activity.moving) == (did.stack, did.moving)]
    else:
        leaders = [
            each
            for each in free
            if each.type == "leader" and not (game.phase == "MPh" and (each.activity.path or each.activity.mf_spent))
        ]
        others = [] if unit.type == "leader" else leaders[:1]
    return tuple(sorted([unit, *others], key=lambda each: each.serial))


def could_move(game: Game, counter: Counter) -> bool:
    """Whether the counter may take its turn to move now, without trying any hex."""
    if counter.side != game.side or (counter.hex == OFF and not may_come_on(game, counter)):
        return False
    if isinstance(counter, Infantry):
        did = counter.activity
        done = game.battle and (
            counter.has(Marker.BROKEN, Marker.PINNED, Marker.MELEE)
            or (did.move_over if game.phase == "MPh" else did.advanced)
        )
        return game.phase in ("MPh", "APh") and not (counter.holder or done)
    return isinstance(counter, Vehicle) and game.phase == "MPh" and not (counter.immobile or counter.activity.move_over)
