"""What an aimed shot finds out about a fortification, and does to one (B23.911, B29.5, B30.92)."""

from dataclasses import replace

import msgspec

from rules.core.dice import Roll
from rules.core.modifiers import total
from rules.damage.hidden_cover import claim_shelter
from rules.damage.ift_targets import SharedDice
from rules.engine.drm import gather
from rules.engine.play import Play
from rules.fire.effects.demolition import (
    ROADBLOCK_TEM,
    blow_roadblock,
    cave_in_pillbox,
    roadblock_in_line,
    roadblocks_at,
    wreck_pillbox,
)
from rules.fire.effects.hit import Hit
from rules.fire.line.cases import hindrances
from rules.fire.ordnance.aimed import AimedShot
from rules.fire.ordnance.drm import point_blank, sighted_or_acquired
from rules.fortifications.occupancy import fortified
from rules.units.records import Knowledge


def with_hidden_cover(play: Play, aimed: AimedShot, roll: Roll, dice: SharedDice) -> AimedShot:
    """The shot against a hidden Fortified Location's TEM, if that changes a hit, and so is revealed."""
    line = aimed.line
    if not play.game.has_fortified or aimed.smoke or aimed.area:
        return aimed
    for mark in aimed.shot_targets:
        if mark.victim:
            claim_shelter(play, mark.victim)
    if not ((fort := fortified(line.game, line.location)) and fort.hidden):
        return aimed
    seen = msgspec.structs.replace(fort, knowledge=Knowledge.SEEN)
    game = msgspec.structs.replace(line.game, counters=line.game.counters | {fort.serial: seen})
    harder = replace(aimed, context=replace(aimed.context, game=game, line=line.over(game)))
    outcomes = zip(aimed.shot_targets, aimed.hits(roll, dice), harder.hits(roll, dice), strict=True)
    if all(before == after or not mark.victim for mark, before, after in outcomes):
        return aimed
    play.reveal(fort)
    return harder


def demolishes(play: Play, aimed: AimedShot, hits: list[Hit], to_hit: Roll, roll: Roll) -> bool:
    """Applies the Effects DR to a roadblock or a pillbox. Returns whether it has destroyed the target's pillbox."""
    line, critical = aimed.line, any(hit.critical for hit in hits)
    fp = 2 * aimed.round.fp if critical else aimed.firepower
    if aimed.round.projectile == "he" and line.game.roadblocks:
        _strike_roadblocks(play, aimed, to_hit, roll, fp)
    if aimed.mortar:
        marks = zip(aimed.shot_targets, hits, strict=True)
        on_the_roof = any(hit.critical and (mark.victim or line).location.pillbox for mark, hit in marks)
        return on_the_roof and cave_in_pillbox(play, line.hex, aimed.round.fp) and line.location.pillbox
    tem = 0 if aimed.pierces else line.tem(None).value
    return not aimed.area and wreck_pillbox(play, line.location, roll, fp, tem)


def _strike_roadblocks(play: Play, aimed: AimedShot, to_hit: Roll, roll: Roll, fp: float) -> None:
    line = aimed.line
    if aimed.mortar:
        for each in roadblocks_at(line.game, line.hex):
            blow_roadblock(play, each, roll, fp)
    elif not aimed.area and (block := roadblock_in_line(line.game, line.firer.hex, line.hex)):
        others = gather((point_blank, hindrances, sighted_or_acquired), aimed.context)
        need = aimed.base._replace(drm=total([*aimed.firers_cases, *others]) + ROADBLOCK_TEM)
        if need.hits_on(to_hit):
            blow_roadblock(play, block, roll, fp, drm=0)
