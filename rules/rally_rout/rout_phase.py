"""What befalls the broken with no order given: DM, a forced rout, or elimination (A10.5, A10.62)."""

from msgspec.structs import replace

from rules.board.layout import OFF
from rules.board.location import Location
from rules.concealment.dummies import remove_dummies
from rules.core.text import series
from rules.crews.abandoning import abandon
from rules.engine.events import Entered, Revealed
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.engine.telling import lost
from rules.fortifications.occupancy import wire_under
from rules.morale.leader_loss import checking_leader_loss
from rules.morale.traits import is_japanese, never_breaks
from rules.movement.costs import ablaze
from rules.movement.infantry.footstep import Footstep
from rules.movement.passengers import get_out
from rules.rally_rout.danger import Danger
from rules.rally_rout.ducking import Flight
from rules.rally_rout.rout import break_by_choice, flee, has_to_rout, on_their_feet, rout_or_surrender
from rules.rally_rout.surrender import captor_of, surrender
from rules.units.counters import Dummy, Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.serial import Serial


def mark_dm_in_danger(play: Play) -> None:
    """As the RtPh begins, puts DM on each broken unit in danger (A10.62), and has a Disrupted one surrender if it
    must (A19.12).
    """
    for unit in [unit for unit in on_their_feet(play.game) if unit.has(Marker.BROKEN)]:
        danger = Danger(play.game, unit)
        if unit.has(Marker.DISRUPTED) and (captor := captor_of(danger)):
            surrender(play, unit, captor)
        elif not unit.has(Marker.DM) and (danger.beside(unit.location, danger.enemies) or has_to_rout(play.game, unit)):
            play.mark(unit, Marker.DM)


def _take_the_disrupted(play: Play, location: Location) -> None:
    """Has a Disrupted unit surrender, whatever the phase, to Good Order enemy Infantry in its Location (A19.12)."""
    for unit in [unit for unit in play.game.at(location, Infantry) if unit.has(Marker.DISRUPTED) and not unit.holder]:
        if (captor := captor_of(Danger(play.game, unit), in_its_location=True)) is not None:
            surrender(play, unit, captor)


def mark_dm_if_adjacent(play: Play, event: Entered | Revealed) -> None:
    """Puts DM on a broken unit that finds a Known enemy ADJACENT, who has come there or lost a "?" (A10.62)."""
    game, mover = play.game, event.counter
    if not game.battle or game.phase == "setup" or mover.hex == OFF:
        return
    for unit in (unit for hex in (mover.hex, *game.map.around(mover.hex)) for unit in game.in_hex(hex, Infantry)):
        if unit.has(Marker.BROKEN) and not unit.has(Marker.DM):
            danger = Danger(game, unit)
            passing = [
                replace(each, hex=mover.hex, floor=mover.floor, in_pillbox=mover.in_pillbox)
                for each in danger.enemies
                if each.serial == mover.serial
            ]
            if danger.beside(unit.location, danger.enemies + passing):
                play.mark(unit, Marker.DM)
    _take_the_disrupted(play, mover.location)


def attackers_routs(game: Game) -> list[Step]:
    """The steps for the ATTACKER's routs, which come before the DEFENDER's (A10.5)."""
    return [RoutIfItMust(unit.serial) for unit in _at_risk(game) if unit.side == game.side]


def _in_a_blaze(game: Game, unit: Infantry) -> bool:
    """Whether the unit is in a Blaze, as those in a pillbox are if their hex is (B25.4)."""
    return str(unit.location._replace(pillbox=False)) in game.blazes


def _at_risk(game: Game) -> list[Infantry]:
    return [unit for unit in on_their_feet(game) if unit.has(Marker.BROKEN) or _in_a_blaze(game, unit)]


class RoutTheRest(Step, frozen=True):
    name = "rout-the-rest"

    def resolve(self, play: Play) -> None:
        for vehicle in play.game.every(Vehicle):
            if vehicle.has(Marker.BROKEN) and not vehicle.figures.lacks("cs_kind"):
                abandon(play, vehicle, "D5.311")
            if vehicle.hex != OFF:
                _put_out_the_broken(play, play[vehicle])
        play.then(*(RoutIfItMust(unit.serial) for unit in _at_risk(play.game)), LoseThoseCaught())


def _put_out_the_broken(play: Play, vehicle: Vehicle) -> None:
    """Routs broken passengers beneath their vehicle, and no farther, once it is abandoned or Recalled."""
    if vehicle.has(Marker.ABANDONED):
        why, rule = "With the crew gone", "D6.1"
    elif vehicle.has(Marker.RECALLED) and not vehicle.in_motion:
        why, rule = "Because of the Recall", "D5.341"
    else:
        return
    for unit in play.game.passengers(vehicle):
        if unit.has(Marker.BROKEN):
            get_out(play, unit, vehicle)
            play.say([unit, vehicle], f"{why}, {unit} routs out of {vehicle}.", rule)


class RoutIfItMust(Step, frozen=True):
    name = "rout-if-it-must"
    serial: Serial

    def resolve(self, play: Play) -> None:
        game = play.game
        if isinstance(unit := game.counters.get(self.serial), Infantry):
            scorched = _in_a_blaze(game, unit) and not (unit.activity.rout_from or unit.has(Marker.MELEE))
            if scorched or has_to_rout(game, unit):
                _get_away(play, unit)


class LoseThoseCaught(Step, frozen=True):
    name = "lose-those-caught"

    def resolve(self, play: Play) -> None:
        for side in [side for side, army in play.game.armies.items() if army.has_routed]:
            play.change_army(side, has_routed=False)
        game = play.game
        fates = [(unit, fate) for unit in on_their_feet(game) if (fate := _caught(game, unit))]
        with checking_leader_loss(play, [unit for unit, _ in fates]):
            for unit, fate in fates:
                play.say(
                    unit,
                    f"{unit} {fate}, and is eliminated.",
                    "B25.4" if _in_a_blaze(game, unit) else "A10.5",
                    outcome=lost(unit, "caught"),
                )
                play.remove(unit)
        if game.blazes:
            remove_dummies(play, [each for each in game.every(Dummy) if _in_a_blaze(game, each)], "B25.4")


def _get_away(play: Play, unit: Infantry) -> None:
    """Takes a unit out of a Blaze (B25.4). In a Blaze an unbroken unit breaks if it may, and otherwise steps out."""
    game, danger = play.game, Danger(play.game, unit)
    if not unit.has(Marker.BROKEN) and danger.may_break() and not (never_breaks(unit) or is_japanese(unit)):
        break_by_choice(play, unit, "to get out of the Blaze", "B25.4")
    danger = Danger(play.game, play[unit])
    if play[unit].has(Marker.BROKEN):
        rout_or_surrender(play, danger)
        return
    steps = (Footstep(game, unit, unit.location, there) for there in game.locations_around(unit.location))
    ways = [s.end for s in steps if not (any(s.refusals()) or any(ablaze(game, s.end)) or danger.threatening(s.end))]
    flee(play, danger, Flight(() if unit.has(Marker.PINNED) else tuple(sorted(ways, key=danger.interdicted)[:1])))


def _caught(game: Game, unit: Infantry) -> str | None:
    if _in_a_blaze(game, unit):
        return "has not got out of the Blaze"
    if not unit.has(Marker.BROKEN) or unit.has(Marker.MELEE) or unit.in_pillbox:  # B30.5
        return None
    danger = Danger(game, unit)
    if near := danger.threatening(unit.location):
        return f"has failed to rout away from {series(near)}"
    stayed = unit.activity.rout_from in (None, unit.hex) or (unit.activity.tried_wire and wire_under(game, unit))
    return "has failed to rout out of the open" if stayed and danger.is_exposed else None
