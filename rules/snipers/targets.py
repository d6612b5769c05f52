"""Whom a sniper can attack, and whom the bot has him choose (A14.2 to A14.23)."""

from rules.board import geometry
from rules.board.buildings import is_interior
from rules.board.geometry import Point
from rules.board.layout import OFF
from rules.board.location import Location
from rules.core.sides import BYSTANDER, Side
from rules.damage.ift_targets import crew_is_exposed, passenger_is_exposed
from rules.engine.game import Game
from rules.engine.views import view
from rules.sight.cover import tem
from rules.sight.smoke import smoke_in
from rules.units.counters import Counter, Infantry, Sniper, Vehicle
from rules.units.markers import STUCK, Marker
from rules.units.ratings import leadership_of, morale_of, rating_of

SniperTarget = Infantry | Vehicle | Sniper


def has_a_bare_side(vehicle: Vehicle) -> bool:
    """Whether the vehicle is unarmored or only Partially Armored, so that all aboard are Vulnerable (A14.22)."""
    known = vehicle.figures.known
    return known.armor == "none" or "none" in (*(known.hull_af or ()), *(known.turret_af or ()))


def crew_is_vulnerable(vehicle: Vehicle) -> bool:
    figures = vehicle.figures
    return not figures.lacks("armor", "cs_kind") and crew_is_exposed(vehicle, has_a_bare_side(vehicle), overhead=False)


def _is_vulnerable(game: Game, unit: Infantry) -> bool:
    if not unit.aboard or unit.rider:
        return True
    vehicle = game.vehicle(unit.holder)
    return not vehicle.figures.lacks("armor") and passenger_is_exposed(unit, vehicle, has_a_bare_side(vehicle), False)


def _can_be_stopped(vehicle: Vehicle) -> bool:
    """Whether a sniper's 1 would do anything to the vehicle itself (A14.33)."""
    return vehicle.figures.known.armor == "none" and not vehicle.has(Marker.IMMOBILIZED, Marker.ABANDONED)


def eligible(game: Game, location: Location, side: Side, dr: int) -> list[SniperTarget]:
    """What that side's sniper can attack there, in the order placed, with whatever is under a "?".

    An unarmored vehicle with nobody Vulnerable in it counts only if this dr could stop it.
    """
    indoors = is_interior(game.ground, game.map.point(location.hex))
    units = (each for each in game.stack(location) if each.side != side and not (each.uses_hip or indoors))
    found: list[SniperTarget] = [
        each
        for each in units
        if (isinstance(each, Infantry) and _is_vulnerable(game, each))
        or (isinstance(each, Vehicle) and (crew_is_vulnerable(each) or (dr == 1 and _can_be_stopped(each))))
    ]
    return [*found, *(each for each in game.in_hex(location.hex, Sniper) if each.side != side)]  # A14.31


def target_location(game: Game, side: Side, landed: Point, dr: int) -> Location | None:
    """The Location that the sniper attacks, once he has landed on that point, which may be off the map (A14.21)."""
    game = view(game, BYSTANDER)
    held = {each.location for each in game.counters.values() if each.side != side and each.hex != OFF}
    targets = {each: found for each in game.in_map_order(held) if (found := eligible(game, each, side, dr))}

    def rank(location: Location) -> tuple[int, int, bool]:
        there = targets[location]
        cover = min(tem(game, location if isinstance(each, Sniper) else each, None).value for each in there)
        return (
            geometry.distance(landed, game.map.point(location.hex)),
            max(cover + smoke_in(game, location.hex), 0),
            not any(each.type == "leader" for each in there),
        )

    return min(targets, key=rank, default=None)


def candidates(game: Game, location: Location, side: Side, dr: int) -> list[SniperTarget]:
    """The targets among which the sniper's victim is found: one that he picks, or all the Infantry.

    All that is under a "?" counts as one Infantry target, which comes last (A14.23).
    """
    targets = eligible(view(game, BYSTANDER), location, side, dr)
    vehicles = [each for each in targets if isinstance(each, Vehicle)]
    crews: list[SniperTarget] = [each for each in vehicles if crew_is_vulnerable(each)]
    infantry: list[SniperTarget] = [each for each in targets if isinstance(each, Infantry)]
    mobile: list[SniperTarget] = [each for each in vehicles if not each.has(*STUCK)]
    return crews[:1] or infantry or mobile[:1] or targets[-1:]


def best_first(game: Game, tied: list[SniperTarget]) -> list[SniperTarget]:
    """The targets of a tied Random Selection: the best leader, and then the rest in the order placed."""

    def worth(man: Counter) -> tuple[int, int]:
        rating = rating_of(man, game.battle) if isinstance(man, Infantry) else None
        return (leadership_of(man, rating), -morale_of(man, rating)) if isinstance(man, Infantry) and rating else (0, 0)

    best = min((each for each in tied if each.type == "leader"), key=worth, default=tied[0])
    return [best, *(each for each in tied if each is not best)]
