"""A shot that only just misses one of a stack of vehicles, and may hit another (A5.132)."""

from rules.core.dice import Roll
from rules.core.roll_kinds import RollKind
from rules.core.text import series
from rules.engine.play import Play
from rules.fire.effects.hit import ToHitNumber
from rules.fire.line.line_of_fire import LineOfFire
from rules.sight.line import Sight
from rules.units.counters import Vehicle


def crowded_with(line: LineOfFire) -> list[Vehicle]:
    """The other vehicles that a near miss could hit. There are none unless the target's side is overstacked."""
    target = line.named
    if not (line.game.battle and isinstance(target, Vehicle) and line.game.stack(line.location)[1:]):
        return []
    others = [each for each in line.public.at(line.location, Vehicle) if each.serial != target.serial]
    if not any(each.side == target.side for each in others):
        return []
    return [each for each in others if each.serial != line.firer.serial and Sight(line.public, line.firer, each).clear]


def hit_instead(play: Play, line: LineOfFire, need: ToHitNumber, roll: Roll) -> Vehicle | None:
    """Rolls for a miss that is near enough, and gives the vehicle that it hits, if any."""
    others, margin = crowded_with(line), need.final(roll) - need.to_hit
    vehicles = len(others) + 1
    if not 0 < margin < vehicles or roll.total > need.highest_dr:
        return None
    dr = play.dice(line.firer)(RollKind.NEAR_MISS, 1)
    text = f"That misses by {margin}, among {vehicles} vehicles. On less than {vehicles} it hits another: {dr}."
    play.announce(f"{text}{'' if dr.total < vehicles else ' It does not.'}", "A5.132")
    return _selected(play, line, others) if dr.total < vehicles else None


def _selected(play: Play, line: LineOfFire, rivals: list[Vehicle]) -> Vehicle:
    """Picks one by Random Selection, in which a larger vehicle is likelier. Those that tie roll again, unmodified."""
    drm = {each.serial: -each.figures.size for each in rivals} if rivals[1:] else {}
    while rivals[1:]:
        drs = [play.dice(line.firer)(RollKind.RANDOM_SELECTION, 1).total + drm.get(each.serial, 0) for each in rivals]
        shown = series(f"{each} {dr}" for each, dr in zip(rivals, drs, strict=True))
        play.announce(f"Random Selection{', with their sizes' if any(drm.values()) else ''}: {shown}.", "A5.132")
        rivals, drm = [each for each, dr in zip(rivals, drs, strict=True) if dr == max(drs)], {}
    return rivals[0]
