"""What makes a platoon of AFV, and what its members share once it has set out (D14.21, D14.22, D14.31)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.dice import Dice, Roll
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.engine.events import CounterEvent, SpentMp
from rules.engine.game import Game
from rules.engine.play import Play
from rules.morale.results import select
from rules.movement.allotment import mp_tally, pay, rolling
from rules.movement.vehicles.bog import halt
from rules.movement.vehicles.starting import amateurs_start, may_stall, starts
from rules.sight.discovery import step_into_view
from rules.units.activity import Platoon
from rules.units.counters import Vehicle, VehicleOrWreck
from rules.units.markers import Marker

LARGEST = 3
BREAKS_DOWN_ON = 12


def no_platoon(game: Game, members: Sequence[Vehicle]) -> Iterator[Refusal]:
    """Refuses vehicles that cannot make a platoon where they stand."""
    if len(members) > LARGEST or len({each.side for each in members}) > 1 or not all(each.armored for each in members):
        yield impossible("A platoon is two or three AFV of one side.", "D14.2")
        return
    if recalled := [each for each in members if each.has(Marker.RECALLED)]:
        yield forbidden(f"{recalled[0]} is Recalled, so it is in no platoon.", "D14.22")
    on_board = [each for each in members if each.hex != OFF]
    if not holds_together(game, [each.hex for each in on_board]):
        yield forbidden("Each AFV of a platoon must be in or next to the hex of another.", "D14.21")
    if len({(rolling(each), rolling(each) and each.gear == "reverse") for each in on_board}) > 1:
        yield forbidden("The AFV of a platoon are all stopped, or all under way in the same gear.", "D14.21")


def holds_together(game: Game, hexes: Sequence[Hex]) -> bool:
    """Whether each of these AFV's hexes is, or is next to, that of another."""
    return not hexes[1:] or all(sum(game.map.range(hex, other) <= 1 for other in hexes) > 1 for hex in hexes)


def _keeps_its_place(vehicle: Vehicle) -> bool:
    return not (vehicle.immobile or vehicle.has(Marker.RECALLED) or (vehicle.hex == OFF and vehicle.activity.move_over))


def mates_of(game: Game, vehicle: VehicleOrWreck) -> list[Vehicle]:
    """The other AFV that are still in the platoon with which this one set out."""
    if not (platoon := vehicle.activity.platoon):
        return []
    others = (each for each in game.every(Vehicle, vehicle.side) if each.serial != vehicle.serial)
    return [
        each
        for each in others
        if (its := each.activity.platoon) and its.first == platoon.first and _keeps_its_place(each)
    ]


def form(play: Play, members: Sequence[Vehicle]) -> None:
    platoon = Platoon(members[0].serial, min(each.allotment for each in members))
    for each in members:
        play.record(each, platoon=platoon, may_move_alone=True)


def strays(game: Game, vehicle: Vehicle, path: Sequence[Hex]) -> Iterator[Refusal]:
    """Refuses a member's own move if any hex of it would leave a gap in the platoon, or fail to close one."""
    mates = [each for each in mates_of(game, vehicle) if each.hex != OFF]
    hexes = [each.hex for each in mates]
    for hex in path if mates and _keeps_its_place(vehicle) else ():
        if hex != OFF and not holds_together(game, [hex, *hexes]):
            together = code(f"move {','.join(game.label(each) for each in (vehicle, *mates))} …")
            text = f"{vehicle} has set out in a platoon with {series(mates)}, and in {hex} would be out of touch."
            yield forbidden(f"{text} Move them together: {together}", "D14.21", "D14.22")
            return


def keep_in_step(play: Play, event: SpentMp) -> None:
    """Has the rest of a platoon spend as much as one member has, and stop or start with it (D14.21, D14.31)."""
    vehicle = play.get(event.counter)
    if not (isinstance(vehicle, Vehicle) and vehicle.activity.platoon):
        return
    did = vehicle.activity
    for mate in mates_of(play.game, vehicle):
        if (behind := did.mp_spent - mate.activity.mp_spent) <= 0:
            continue
        mate = pay(play, mate, behind)
        if mate.hex != OFF and _keeps_its_place(vehicle):
            play.record(mate, under_way=did.under_way, stays_in_motion=did.stays_in_motion, move_over=did.move_over)
            motion = play.mark if vehicle.has(Marker.MOTION) else play.unmark
            motion(play.change(mate, gear=vehicle.gear), Marker.MOTION)
        play.say(mate, f"{mate} keeps in step with its platoon: {mp_tally(mate)}.", "D14.31", kind="ledger")
        step_into_view(play, mate)


def close_ranks(play: Play, event: CounterEvent) -> None:
    """Takes an AFV that is lost, Immobile or Recalled out of its platoon. One that is left alone is free (D14.22)."""
    was, now = event.counter, play.get(event.counter)
    if not (isinstance(was, Vehicle) and (platoon := was.activity.platoon)):
        return
    if isinstance(now, Vehicle) and _keeps_its_place(now):
        return
    left = mates_of(play.game, was)
    for mate in left:
        play.record(mate, platoon=replace(platoon, mp=min(each.allotment for each in left)))


def those_that_start(play: Play, members: Sequence[Vehicle]) -> list[Vehicle]:
    """Makes the rolls for a Start, and gives the vehicles that get going. A platoon makes one DR for all its red MP."""
    if not members[1:]:
        return [play[each] for each in members if starts(play, each)]
    willing = [each for each in members if amateurs_start(play, each)]
    if frail := [each for each in willing if may_stall(each)]:
        dice = platoons_dice(play, frail)
        roll = dice(RollKind.MECHANICAL_RELIABILITY, 2)
        _tell_of_engines(play, frail, roll)
        for each in select(play, frail, 1, dice) if roll.total == BREAKS_DOWN_ON else ():
            play.say(each, f"{each} breaks down, and is {bold('immobilized')}.", "D2.51")
            halt(play, each, Marker.IMMOBILIZED)
    return [play[each] for each in willing if not play[each].immobile]


def _tell_of_engines(play: Play, frail: Sequence[Vehicle], roll: Roll) -> None:
    holds = roll.total < BREAKS_DOWN_ON
    text = f"The platoon rolls once for the red MP of {series(frail)}: {roll}.{' No engine fails.' if holds else ''}"
    play.say(frail, text, "D2.51", "D14.21", kind="idle" if holds else "result")


def platoons_dice(play: Play, members: Sequence[Vehicle]) -> Dice:
    return play.dice(members[0], about=members)
