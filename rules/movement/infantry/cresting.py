"""Taking Crest status, and leaving it (B20.91, B20.93, B20.94, B20.96)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.board.crests import same_bank
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refused
from rules.engine.events import Entered, GroundChanged, Marked
from rules.engine.game import Game
from rules.engine.play import Play
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.within_a_hex import StepWithin, cost_of_terrain
from rules.setup.crests import no_crest
from rules.sight.cover import in_front_of_the_crest
from rules.units.counters import Infantry
from rules.units.markers import Marker

UP_MF, OUT_MF = 2, 1  # B20.91, B20.93


def check_crest(game: Game, stack: Sequence[Infantry], hex: Hex, faced: Hex) -> None:
    if refusals := list(dict.fromkeys(refusal for unit in stack for refusal in no_crest(game, unit, hex, faced))):
        raise Refused(*refusals)


def stopping_at_the_crest(step: Footstep) -> Footstep:
    """A step into a depression's hex, made instead only to the Crest of the hexside that it crosses."""
    return step.remade(Footstep, crest=step.origin)


def up_to_the_crest(game: Game, stack: Sequence[Infantry], here: Location, faced: Hex) -> StepWithin:
    return replace(StepWithin.at(game, stack, here, UP_MF, ("up to the Crest", "B20.91")), crest=faced)


def down_from_the_crest(game: Game, stack: Sequence[Infantry], here: Location) -> StepWithin:
    cost = cost_of_terrain(game, stack[0], here.hex) or UP_MF
    return replace(StepWithin.at(game, stack, here, cost, ("down from the Crest", "B20.93")), descends=True)


def up_from_the_crest(game: Game, stack: Sequence[Infantry], here: Location, faced: Hex) -> StepWithin:
    """The step that comes before one onto the bank, like that out of a foxhole."""
    step = StepWithin.at(game, stack, here, OUT_MF, ("up from the Crest", "B20.93"))
    return replace(step, crest=faced, leaves_crest=True)


def is_on_its_bank(game: Game, here: Hex, faced: Hex, to: Hex) -> bool:
    """Whether a unit at a Crest can walk to a hex without going down into the depression."""
    point = game.map.point
    return to != OFF and point(to) in same_bank(game.ground, point(here), point(faced))


def drop_down(play: Play, unit: Infantry, why: str, rule: str) -> None:
    unit = play.record(play.change(unit, crest=None), leaving_crest=False)
    play.say(unit, f"{why}, {unit} drops from the Crest into the {play.game.terrain_at(unit.hex)}.", rule)


def drop_the_broken(play: Play) -> None:
    """Takes Crest status from broken units, as the RtPh begins and for those who break by choice as it ends."""
    for unit in play.game.every(Infantry):
        if unit.crest and unit.has(Marker.BROKEN):
            drop_down(play, unit, "Broken", "B20.96")


def drop_in_melee(play: Play, event: Marked) -> None:
    if event.marker is Marker.MELEE and isinstance(unit := play.get(event.counter), Infantry) and unit.crest:
        drop_down(play, unit, "Held in Melee", "B20.94")


def level_the_crest(play: Play, event: GroundChanged) -> None:
    """Takes Crest status from those whose hex is no longer a depression."""
    for unit in () if play.game.terrain_at(event.hex).depression else play.game.in_hex(event.hex, Infantry):
        if unit.crest:
            play.change(unit, crest=None)


def note_way_over_the_crest(play: Play, event: Entered) -> None:
    """Records that Infantry has come in across the protected front of an enemy in Crest status."""
    unit, origin = play.get(event.counter), event.origin
    if isinstance(unit, Infantry) and origin and origin.hex != OFF and play.game.terrain_at(unit.hex).depression:
        enemies = (each for each in play.game.stack(unit.location) if each.side != unit.side and each.crest)
        if any(in_front_of_the_crest(play.game, each, origin.hex) for each in enemies):
            play.record(unit, over_the_crest=True)
