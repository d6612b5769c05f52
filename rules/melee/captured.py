"""Capturing a vehicle as the CCPh ends (A11.52, A21.2, A21.21)."""

from rules.core.sides import enemy_of
from rules.core.text import bold, code, series
from rules.engine.events import Lost
from rules.engine.game import Game
from rules.engine.play import Play
from rules.engine.steps import Step
from rules.melee.forces import manned_vehicles
from rules.morale.left_out import has_a_player
from rules.movement.carrying.crewing import TakeOver, change_sides, is_taking_over
from rules.movement.stacking import on_foot
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import Marker
from rules.units.personnel import MMC


def captures(play: Play) -> list[Step]:
    """The steps that follow the CCPh's attacks: what is given away, and then what has been ordered."""
    game = play.game
    ordered = [TakeOver()] if any(map(is_taking_over, game.every(Infantry))) else []
    return [CaptureVehicles(), *ordered] if game.battle else []


def _is_defenceless(vehicle: Vehicle) -> bool:
    """Whether the vehicle is unarmed and unarmored, so that it has only a driver (D5.1)."""
    known = vehicle.figures.known
    return known.cs_kind == "passengers" and known.armor == "none" and not vehicle.in_motion


def captors_of(game: Game, vehicle: Vehicle) -> list[Infantry]:
    """The unbroken enemy Infantry with whom the vehicle is alone."""
    location = vehicle.location
    escorts = [each for each in game.at(location, Infantry) if each.side == vehicle.side]
    if escorts or any(each.serial != vehicle.serial for each in manned_vehicles(game, location, vehicle.side)):
        return []
    enemies = on_foot(game, location, enemy_of(vehicle.side))
    return [unit for unit in enemies if not unit.has(Marker.BROKEN)]


class CaptureVehicles(Step, frozen=True):
    name = "capture-vehicles"

    def resolve(self, play: Play) -> None:
        game = play.game
        for vehicle in filter(_is_defenceless, game.every(Vehicle)):
            if captors := captors_of(game, vehicle):
                _capture(play, play.reveal(vehicle), [play.reveal(unit) for unit in captors])
            else:
                _tell_of_passengers(play, vehicle)


def _capture(play: Play, vehicle: Vehicle, captors: list[Infantry]) -> None:
    captor = min(captors, key=lambda unit: unit.type not in MMC)
    load = " Its ammunition now serves only its captors." if vehicle.supply else ""
    play.say([vehicle, captor], f"{captor} {bold('captures')} {vehicle}.{load}", "A11.52", "A21.21")
    change_sides(play, vehicle, captor.side)
    if captor.type not in MMC and has_a_player(play, captor.side):
        text = f"a lone SMC becomes its driver. If {vehicle} is to move, {code('remove')} {captor}."
        play.leave_to_players([vehicle, captor], text, "A21.21")


def _tell_of_passengers(play: Play, vehicle: Vehicle) -> None:
    """Names a vehicle that only its passengers keep from being captured."""
    game, enemy = play.game, enemy_of(vehicle.side)
    passengers, foes = game.passengers(vehicle), on_foot(game, vehicle.location, enemy)
    if passengers and foes and not on_foot(game, vehicle.location, vehicle.side) and has_a_player(play, enemy):
        text = f"capturing {series(passengers)} in CC, which would take {vehicle} too. {code('roll')} it, at -1."
        play.leave_to_players([vehicle, *passengers, foes[0]], text, "A11.52")


def tell_of_temporary_crew(play: Play, event: Lost) -> None:
    """Tells the players what is theirs to keep, when they have changed a vehicle's side by hand."""
    was, vehicle = event.counter, play.get(event.counter)
    by_hand = isinstance(vehicle, Vehicle) and vehicle.side != was.side
    if vehicle and by_hand and vehicle.has(Marker.CAPTURED) == was.has(Marker.CAPTURED) and play.game.battle:
        order = code(f"mark {play.game.label(vehicle)} captured")
        text = f"who mans {vehicle}. {order} gives its weapons their penalty; any limits on its MP are yours to keep."
        play.leave_to_players(vehicle, text, "A21.21", "A21.22")
