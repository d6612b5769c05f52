"""Riders who must Bail Out (D6.21, D6.24)."""

from collections.abc import Iterable, Iterator, Sequence

from rules.board.geometry import HEXSPINES
from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.board.terrain import Terrain
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.roll_kinds import RollKind
from rules.core.text import bold, code, series
from rules.crews.abandoning import mark_as_fired
from rules.engine.events import Crossed, Settled
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.morale.checks import morale_check
from rules.morale.drm import CheckContext
from rules.movement.passengers import get_out
from rules.movement.vehicles.legs import Leg
from rules.units.counters import Counter, Infantry, Vehicle, Weapon
from rules.units.markers import Marker
from rules.units.ratings import rating_of
from rules.units.serial import Serial
from rules.units.weapons import NEVER, launcher_of

HIGHEST_SAFE_DR = 3
# Woods (B13.43) and buildings sweep Riders off too.
_SWEEPS_RIDERS_OFF = ("orchard", "wooden-rubble", "stone-rubble", "water")


def bail_out(play: Play, unit: Infantry, why: str, *rules: str, hex: Hex | None = None) -> None:
    """Throws a Rider off, in its vehicle's hex or the one given. It takes a NMC, and each SW a dr."""
    vehicle = play.game.vehicle(play[unit].holder)
    unit = play.shift(get_out(play, unit, vehicle), Location(hex or vehicle.hex))
    play.say([unit, vehicle], f"{unit} {bold('Bails Out')} in {unit.hex}, for {why}.", *rules, "D6.24")
    weapons = play.game.weapons_of(unit)
    morale_check(play, CheckContext(RollKind.MC, play.game, [play[unit]], leaders=()), "D6.24")
    if not play.game.battle:
        return
    if unit in play:  # B28.43
        play.emit(Crossed((play[unit],), unit.hex))
    steady = unit in play and not play[unit].has(Marker.BROKEN)
    if steady:
        mark_as_fired(play, unit)
    for weapon in (play[each] for each in weapons if each in play):
        roll = play.dice(unit)(RollKind.BAIL_OUT, 1) if steady and not weapon.has(Marker.MALFUNCTIONED) else None
        if roll and roll.total <= HIGHEST_SAFE_DR:
            play.say(weapon, f"{weapon} lands unharmed: {roll}.", "D6.24")
        elif roll and not _has_an_x_number(play.game, weapon):
            play.say(play.mark(weapon, Marker.MALFUNCTIONED), f"{weapon} malfunctions in the fall: {roll}.", "D6.24")
        elif roll or not steady:
            play.say(weapon, f"{weapon} is lost in the fall{f': {roll}' if roll else ''}.", "D6.24")
            play.remove(weapon)


def _has_an_x_number(game: Game, weapon: Weapon) -> bool:
    return bool((launcher := launcher_of(weapon, game.month)) and launcher.malfunctions_on == NEVER)


def _is_shaken_off(game: Game, unit: Counter | None) -> Marker | None:
    """The state, pinned or broken, for which a Rider must Bail Out (D6.23)."""
    rides = isinstance(unit, Infantry) and unit.rider and unit.aboard and rating_of(unit, game.battle)
    return unit.has(Marker.BROKEN, Marker.PINNED) if unit and rides else None


def bail_out_if_shaken(play: Play, units: Iterable[Infantry]) -> None:
    """Throws off each of these units that is a pinned or broken Rider."""
    for unit in units:
        if state := _is_shaken_off(play.game, play.get(unit)):
            bail_out(play, unit, f"it is {state}", "D6.23")


def bail_out_after_a_check(play: Play, event: Settled) -> None:
    """Queues the fall of a Rider that is still on its vehicle after a check has pinned or broken it."""
    for unit in filter(None, map(play.get, event.context.actors)) if play.game.battle else ():
        if play.game.phase != "setup" and unit.hex != OFF and (state := _is_shaken_off(play.game, unit)):
            play.queue(BailOut(unit.serial, unit.hex, f"it is {state}", "D6.23"))


class BailOut(Step, frozen=True):
    name = "bail-out"
    serial: Serial
    hex: Hex
    why: str
    rule: str = "D6.21"

    def resolve(self, play: Play) -> None:
        unit = play.game.counters.get(self.serial)
        if isinstance(unit, Infantry) and unit.rider and unit.holder and rating_of(unit, play.game.battle):
            bail_out(play, unit, self.why, self.rule, hex=self.hex)


def _riders(game: Game, vehicle: Counter) -> list[Infantry]:
    return sorted((unit for unit in game.passengers(vehicle) if unit.rider), key=lambda unit: unit.serial)


def _throw_off(play: Play, vehicle: Vehicle, hex: Hex, why: str) -> None:
    for unit in _riders(play.game, vehicle):
        if rating_of(unit, play.game.battle):
            play.queue(BailOut(unit.serial, hex, why))
        else:
            _leave_to_players(play, unit, vehicle, why)


def _leave_to_players(play: Play, unit: Infantry, vehicle: Vehicle, why: str) -> None:
    text = f"{unit} must Bail Out in {vehicle.hex}, for {why}. {code('unload')} it, and roll its NMC."
    play.leave_to_players([unit, vehicle], text, "D6.21", "D6.24")


def bail_out_if_turret_turned(play: Play, before: Game) -> None:
    """Throws the Riders off each AFV whose turret has turned on its hull since that position."""
    game = play.game
    if not game.battle or before.phase == "setup" or game.counters is before.counters:
        return
    for serial in {
        unit.holder for unit in before.counters.values() if type(unit) is Infantry and unit.rider and unit.holder
    }:
        was = before.vehicle(serial)
        now = play.get(was)
        if isinstance(now, Vehicle) and now.hex != OFF and _turret_on_hull(was) not in (None, _turret_on_hull(now)):
            _throw_off(play, now, now.hex, f"the turret of {now} has turned")


def _turret_on_hull(vehicle: Vehicle) -> int | None:
    if vehicle.vca is None or vehicle.figures.known.turret == "NT":
        return None
    return 0 if vehicle.tca is None else (vehicle.tca - vehicle.vca) % len(HEXSPINES)


def why_riders_fall(leg: Leg) -> str | None:
    """How a leg would throw Riders off: it goes into or out of an obstacle, and not by road or Bypass."""
    crossing, vehicle, arrived = leg.crossing, leg.vehicle, leg.arrived
    game = crossing.game
    if vehicle.hex == arrived.hex or (game.ground.road(crossing.origin, crossing.to) and not arrived.off_road):
        return None
    if not arrived.bypass and (entered := _obstacle(game, arrived.hex)):
        return f"{vehicle} drives into the {entered} in {arrived.hex}"
    if not vehicle.bypass and (left := _obstacle(game, vehicle.hex)):
        return f"{vehicle} drives out through the {left}"
    return None


def cannot_ride(game: Game, legs: Sequence[Leg], joining: Sequence[Counter]) -> Iterator[Refusal]:
    """Refuses a drive whose Riders would Bail Out off board, or before the overrun that they are `joining`."""
    if not (riders := _riders(game, legs[0].vehicle)):
        return
    if legs[0].vehicle.hex == OFF and (why := why_riders_fall(legs[0])):
        text = f"{series(riders)} cannot stay on as {why}. {code('unload')} is free off board, or take another hex."
        yield forbidden(text, "D6.21")
    named = [each for each in joining if each in riders]
    if named and (why := next(filter(None, map(why_riders_fall, legs)), None)):
        yield impossible(f"Leave {series(named)} out of the overrun, for Riders Bail Out before {why}.", "D6.21")


def bail_out_before(play: Play, vehicle: Vehicle, leg: Leg) -> None:
    """Throws the Riders off an AFV that is about to drive this leg, if they cannot stay on."""
    game = play.game
    if vehicle.hex == OFF or not (riders := _riders(game, vehicle)) or not (why := why_riders_fall(leg)):
        return
    play.record(vehicle, moving=True)  # Those who Bail Out can be First Fired on.
    for unit in riders:
        if rating_of(unit, game.battle):
            bail_out(play, unit, why, "D6.21")
        else:
            _leave_to_players(play, unit, vehicle, why)


def would_sweep_riders_off(game: Game, vehicle: Vehicle, hex: Hex) -> bool:
    """Whether to drive into the hex off the road would make anyone Bail Out."""
    return bool(_obstacle(game, hex)) and any(unit.rider for unit in game.passengers(vehicle))


def _obstacle(game: Game, hex: Hex) -> Terrain | None:
    terrains = () if hex == OFF else game.ground.terrains(game.map.point(hex))
    return next((each for each in terrains if each.woods or each.building or each.name in _SWEEPS_RIDERS_OFF), None)
