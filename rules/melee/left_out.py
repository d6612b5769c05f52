"""Notices of the rules of Close Combat that are left to the players."""

from rules.board.location import Location
from rules.core.text import code, series
from rules.engine.drm import RollContext
from rules.engine.events import Settled
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fire.support_weapons.dispensers import dispensers_of
from rules.melee.drm import CcAtInfantry, CcAtVehicle
from rules.melee.forces import has_strength
from rules.morale.left_out import has_a_player, tell_of_promotion
from rules.morale.traits import is_japanese
from rules.units.counters import Infantry, Vehicle
from rules.units.markers import OUT_OF_ACTION, Marker
from rules.units.personnel import MMC

_FIRST_ROMANIAN_ATMM = (1943, 7)  # A25.87
_FIRST_CLOSE_DEFENCE = (1944, 7)  # A11.622


def _since(game: Game, month: tuple[int, int]) -> bool:
    return game.month is not None and game.month >= month


def tell_of_leader_creation(play: Play, event: Settled) -> None:
    """A18.12: an Original 2 in CC may bring a new leader."""
    mmcs = [unit for unit in event.context.actors if isinstance(unit, Infantry) and unit.type in MMC]
    if mmcs and event.roll.total == 2 and _is_a_rated_attack(event.context):
        tell_of_promotion(play, mmcs[0], "A18.12")


def tell_of_infiltration(play: Play, event: Settled) -> None:
    """A11.22: on an own board, an Original 2 lets the attackers leave the fight, and a 12 the defenders."""
    cc, dr = event.context, event.roll.total
    if cc.game.battle or cc.game.phase != "CCPh" or not _is_a_rated_attack(cc):
        return
    defenders = cc.defenders if isinstance(cc, CcAtInfantry) else ()
    free = [
        unit
        for unit in (cc.actors if dr == 2 else defenders if dr == 12 else ())
        if isinstance(unit, Infantry) and unit.serial in event.game.counters and has_a_player(play, unit.side)
        if not unit.has(Marker.PINNED, Marker.BERSERK, Marker.DISRUPTED)
    ]
    if free:
        text = f"that Original {dr} lets {series(free)} leave the fight, and I take it that nobody does."
        how = f"To leave, use {code('put')}, and take back any later attack's result with {code('place')}."
        play.leave_to_players(free, f"{text} {how}", "A11.22")


def _is_a_rated_attack(context: RollContext) -> bool:
    """Whether the roll was a CC attack, and not one by Infantry whose strength only the players know."""
    at_vehicle = isinstance(context, CcAtVehicle) and has_strength(context.game, context.actor)
    return at_vehicle or isinstance(context, CcAtInfantry)


def tell_of_fighters(play: Play, location: Location) -> None:
    """Names those in a contested Location who have ways of fighting that the bot lacks."""
    game = play.game
    units = [unit for unit in game.at(location, Infantry) if not unit.hidden]
    if japanese := [unit for unit in units if is_japanese(unit)]:
        play.leave_to_players(japanese, f"Hand-to-Hand CC by the Japanese in {location}. I use the usual table.", "G1")
    _tell_of_rear_mgs(play, location, units)
    if _since(game, _FIRST_CLOSE_DEFENCE):
        for afv in game.at(location, Vehicle):
            faced = any(unit.side != afv.side and not unit.holder for unit in units)
            sealed = afv.figures.known.armor == "closed" and not afv.has(Marker.CE, *OUT_OF_ACTION)
            if faced and sealed and _may_have_a_sn(game, afv) and has_a_player(play, afv.side):
                text = f"if {afv} has a close defence weapon (sN), it may fire once attacked: {code('ift')} with 16 FP."
                play.leave_to_players(afv, text, "A11.622")


def _tell_of_rear_mgs(play: Play, location: Location, units: list[Infantry]) -> None:
    for afv in play.game.at(location, Vehicle):
        faced = any(unit.side != afv.side and (unit.rider or not unit.holder) for unit in units)
        manned = not afv.has(Marker.ABANDONED, *OUT_OF_ACTION) and has_a_player(play, afv.side)
        if (fp := afv.figures.known.rear_mg) and faced and manned:
            text = f"the rear MG of {afv} may make a CC attack of its own, with {fp} FP: {code('roll')} it."
            play.leave_to_players(afv, text, "A11.62", "D1.82")


def _may_have_a_sn(game: Game, afv: Vehicle) -> bool:
    if afv.figures.known.dispensers is None:
        return afv.nation == "german"
    return any(each.type == "sn" for each in dispensers_of(game, afv))


def tell_of_romanian_atmm(play: Play, unit: Infantry, vehicle: Vehicle) -> None:
    """Names the DRM that a Romanian anti-tank magnetic mine would give an attack on a vehicle."""
    able = unit.nation == "romanian" and _since(play.game, _FIRST_ROMANIAN_ATMM) and not unit.has(Marker.PINNED)
    if able and has_a_player(play, unit.side):
        play.leave_to_players([unit, vehicle], f"a dr for an ATMM, which is {code('drm:-2')}.", "A25.87")
