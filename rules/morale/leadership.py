"""A leader's DRM, and whom it reaches (A10.7). Checks, rallies, fire and CC all take it from here."""

from rules.core.modifiers import Modifier, total
from rules.engine.blasts import under_own_shells
from rules.engine.game import Game
from rules.morale.traits import is_commissar
from rules.units.counters import Infantry
from rules.units.markers import Marker
from rules.units.personnel import MMC
from rules.units.ratings import HIGHEST_MORALE, Rating, leadership_of, morale_of, rating_of


def leadership_over(leader: Infantry, unit: Infantry, battle: bool) -> int | None:
    """A leader's DRM as it counts for that unit: 1 worse for another nation's troops (A10.7).

    None passes between Partisans and other troops (A25.24).
    """
    strength = rating_of(leader, battle)
    if leader.type != "leader" or not strength or (leader.nation == "partisan") != (unit.nation == "partisan"):
        return None
    return leadership_of(leader, strength) + (leader.nation != unit.nation)


def leader_drm(leader: Infantry, unit: Infantry, battle: bool) -> list[Modifier]:
    """The leader's DRM for the unit, if he is unbroken and unpinned (A10.7).

    The berserk neither give nor take it (A15.41, A15.42).
    """
    drm = leadership_over(leader, unit, battle)
    if drm is None or leader.has(Marker.BROKEN, Marker.PINNED, Marker.BERSERK) or unit.has(Marker.BERSERK):
        return []
    return [Modifier(drm, str(leader), "A10.7")]


def can_reach_to_lead(game: Game, leader: Infantry, unit: Infantry) -> bool:
    """Whether a leader in the unit's hex can reach it, where either may be aboard a vehicle (A10.7, D6.651)."""
    if (leader.side, leader.uses_hip) != (unit.side, unit.uses_hip) or leader.serial == unit.serial:
        return False
    if leader.holder == unit.holder:
        return True
    if leader.holder and unit.holder:
        return False
    vehicle = game.vehicle(leader.holder or unit.holder)
    if vehicle.in_motion or vehicle.activity.under_way:
        return False
    if unit.holder:
        return not vehicle.activity.departures
    known = vehicle.figures.known
    return known.drive == "halftrack" and known.armor != "none" and bool(vehicle.has(Marker.CE))


def acts_as_commissar(game: Game, unit: Infantry) -> bool:
    """Whether the bot plays the unit as a Commissar, which on an own board it leaves to the players."""
    return game.battle and is_commissar(unit)


def commissars_over(game: Game, unit: Infantry) -> list[Infantry]:
    """The unbroken, unpinned Commissars who have the unit under their eye (A25.221). None is over another."""
    if is_commissar(unit):
        return []
    return [
        man
        for man in game.at(unit.location, Infantry)
        if acts_as_commissar(game, man) and not man.has(Marker.BROKEN, Marker.PINNED)
        if can_reach_to_lead(game, man, unit) and leadership_over(man, unit, game.battle) is not None
    ]


def morale_level(game: Game, unit: Infantry, rating: Rating) -> int:
    """The unit's morale, with what a Commissar and its side's higher broken morale add (A25.221, A25.8, A25.9)."""
    raised = game.army(unit.side).broken if unit.type in MMC and unit.has(Marker.BROKEN) else 0
    watched = bool(commissars_over(game, unit)) and not unit.aboard
    swept_along = bool(unit.has(Marker.WAVE)) and not unit.has(Marker.BROKEN)  # A25.23
    return min(morale_of(unit, rating) + raised + watched + swept_along, HIGHEST_MORALE) - under_own_shells(game, unit)


def best_leader(game: Game, unit: Infantry) -> list[Modifier]:
    """The one DRM that a check takes, be it good or bad (A10.21, A10.72).

    A leader is helped only by one of higher morale (A10.22). A hidden one cannot help without being named.
    A Commissar takes no leader's DRM, and those with him take only his (A25.221).
    """
    if acts_as_commissar(game, unit):
        return []
    commissars = commissars_over(game, unit)

    def morale(man: Infantry) -> int:
        strength = rating_of(man, game.battle)
        return morale_of(man, strength) if strength else 0

    first_fire = game.phase == "MPh" and unit.activity.moving
    helpers = [
        other
        for other in commissars or game.at(unit.location, Infantry)
        if can_reach_to_lead(game, other, unit)
        and (unit.type != "leader" or commissars or morale(other) > morale(unit))
        and (not first_fire or other.activity.moving)
    ]
    best = min(
        (leader_drm(each, unit, game.battle) for each in helpers), key=lambda drm: (not drm, total(drm)), default=[]
    )
    # A hidden unit's checks become public when it is revealed, and its leader may not have been.
    return [each._replace(why="its leader") if unit.hidden else each for each in best if each.value]
