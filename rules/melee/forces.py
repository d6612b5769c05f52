"""Who takes part in a Location's Close Combat, and what each is worth."""

from collections.abc import Iterable, Sequence

from rules.board.location import Location
from rules.core.modifiers import Modifier, total
from rules.core.sides import Side
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.line.acquisition import lose_acquisition
from rules.morale.prisoners import prisoners_of
from rules.morale.traits import inexperienced
from rules.movement.stacking import on_foot
from rules.units.counters import Counter, Infantry, Unit, Vehicle, holder_of
from rules.units.figures import calibre
from rules.units.markers import OUT_OF_ACTION, Marker, Mount
from rules.units.personnel import PERSONNEL, SMC
from rules.units.ratings import rating_of

HEAVIEST_MA_IN_CC = 15


def is_smc(unit: Counter) -> bool:
    return isinstance(unit, Infantry) and unit.type in SMC


def has_strength(game: Game, unit: Counter) -> bool:
    return isinstance(unit, Infantry) and bool(rating_of(unit, game.battle))


def fighters(game: Game, location: Location, side: Side) -> list[Infantry]:
    """The side's Infantry on foot there, and in a battle its Riders (A11.611), but for any that has no strength."""
    riders = [unit for unit in game.at(location, Infantry) if unit.rider and unit.side == side and game.battle]
    return [unit for unit in (*on_foot(game, location, side), *riders) if has_strength(game, unit)]


def is_a_truck_passenger(game: Game, unit: Counter) -> bool:
    """Whether the unit is inside an unarmored vehicle, from which it attacks as Infantry does (A11.52, D6.72)."""
    if not (game.battle and isinstance(unit, Infantry) and unit.holder):
        return False
    return not (unit.rider or game.vehicle(unit.holder).armored)


def truck_passengers(game: Game, location: Location, side: Side) -> list[Infantry]:
    there = (unit for unit in game.at(location, Infantry) if unit.side == side)
    return [unit for unit in there if is_a_truck_passenger(game, unit) and has_strength(game, unit)]


def manned_vehicles(game: Game, location: Location, side: Side) -> list[Vehicle]:
    """The side's vehicles there that have a crew. An unarmed vehicle has no crew (D5.1)."""
    crewed = (each for each in game.at(location, Vehicle) if each.figures.known.cs_kind != "passengers")
    return [each for each in crewed if each.side == side and not each.has(Marker.ABANDONED)]


def force(game: Game, location: Location, side: Side) -> list[Unit]:
    return [*fighters(game, location, side), *manned_vehicles(game, location, side)]


def serials(counters: Iterable[Counter]) -> tuple[int, ...]:
    return tuple(counter.serial for counter in counters)


def firepower(game: Game, unit: Infantry) -> int:
    """The unit's FP in Close Combat. A SMC has 1 FP (A11.14), and so has an unarmed unit (A20.5)."""
    rating = rating_of(unit, game.battle)
    if not rating:
        return 0
    return 1 if is_smc(unit) or unit.has(Marker.UNARMED) else rating.firepower


def attacking_firepower(game: Game, unit: Unit) -> float:
    fp = _vehicles_firepower(game, unit) if isinstance(unit, Vehicle) else firepower(game, unit)
    fp = fp / 2 if prisoners_of(game, unit) else fp  # A20.52
    mounted = isinstance(unit, Infantry) and (unit.rider or is_a_truck_passenger(game, unit))
    if mounted and game.vehicle(holder_of(unit)).in_motion:  # A11.62
        fp /= 2
    return 0 if unit.has(*OUT_OF_ACTION) else fp / 2 if unit.has(Marker.PINNED) else fp


def mans_aamg(vehicle: Vehicle) -> bool:
    """Whether the hatches let the crew use an AAMG: open for most, but shut for one that is worked from inside."""
    return bool(vehicle.exposed) != (vehicle.figures.known.aamg_mount == "remote")


def mgs_in_cc(vehicle: Vehicle) -> list[Mount]:
    """The vehicle's MG that can fight in CC. A light MA in a turret counts as one, with its IFE (A11.62)."""
    figures = vehicle.figures
    light = figures.known.ife and figures.ordnance and calibre(figures.ordnance) <= HEAVIEST_MA_IN_CC
    able = {"cmg": True, "aamg": mans_aamg(vehicle), "ma": light and figures.turret != "NT"}
    return [mg for mg in figures.weapons if able.get(mg) and not vehicle.fault(mg)]


def _vehicles_firepower(game: Game, vehicle: Vehicle) -> float:
    """The vehicle's FP in Close Combat: its MG, but never a BMG, and a halftrack's CE passengers (A11.62)."""
    if vehicle.has(*OUT_OF_ACTION):
        return 0
    figures = vehicle.figures
    fp: float = sum(figures.ife if mg == "ma" else dict(figures.mg_fp).get(mg, 0) for mg in mgs_in_cc(vehicle))
    aboard = [unit for unit in game.passengers(vehicle) if not unit.rider]
    own_attack = any(is_a_truck_passenger(game, unit) for unit in aboard)
    if aboard and figures.drive == "halftrack" and vehicle.exposed and not own_attack:
        fp += sum(attacking_firepower(game, unit) for unit in aboard)
    return fp / 2 if vehicle.in_motion else fp


def ccv_penalties(game: Game, unit: Infantry) -> list[Modifier]:
    """What lowers the unit's CCV (A11.5)."""
    causes = (("Inexperienced", inexperienced(game, unit)), ("pinned", unit.has(Marker.PINNED)))
    return [Modifier(-1, why) for why, applies in causes if applies]


def defending_ccv(game: Game, units: Sequence[Infantry]) -> int:
    """The CCV with which the units defend against a vehicle (A11.62). A SMC who is stacked on a MMC adds only 1."""
    stacked = not all(map(is_smc, units))
    return sum(
        1 if stacked and is_smc(unit) else max(PERSONNEL[unit.type].ccv + total(ccv_penalties(game, unit)), 1)
        for unit in units
    )


def forget_targets(play: Play, attackers: Sequence[Unit]) -> None:
    """Removes the acquisition of a vehicle that fights with its CMG, and of a Gun whose crew fights (C6.5)."""
    for unit in [unit for unit in attackers if unit in play]:
        if isinstance(unit, Vehicle) and "cmg" in mgs_in_cc(unit):
            lose_acquisition(play, unit)
        elif isinstance(unit, Infantry) and (gun := play.game.gun_of(play[unit])):
            lose_acquisition(play, gun)
