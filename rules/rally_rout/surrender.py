"""Surrender by the broken (A19.12, A20.21)."""

from collections.abc import Iterator

from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.engine.events import LostHeart
from rules.engine.play import Play
from rules.engine.telling import lost
from rules.morale.left_out import has_a_player
from rules.morale.traits import never_surrenders
from rules.rally_rout.danger import Danger
from rules.rally_rout.routes import Route, Routes
from rules.units.counters import Infantry
from rules.units.markers import Marker


class _FreeRoutes(Routes):
    """The routes on which no enemy could Interdict."""

    def objections(self, route: Route, location: Location) -> Iterator[Refusal]:
        yield from super().objections(route, location)
        if self.danger.interdicted(location, route.path[-1]):
            yield forbidden(f"{location} is Interdicted.", "A10.53")


def _has_a_free_way_out(danger: Danger) -> bool:
    legal = Routes(danger)
    paths = (route.path[1:] for route in _FreeRoutes(danger).every if not danger.threatening(route.path[-1]))
    return any(not any(legal.refusals(path, crawl=False)) for path in paths)


def captor_of(danger: Danger, *, in_its_location: bool = False) -> Infantry | None:
    """The ADJACENT Good Order Infantry to which the unit must surrender instead of routing, if there is any."""
    unit = danger.unit
    enemies = (each for each in danger.threatening(unit.location) if isinstance(each, Infantry))
    enemies = (each for each in enemies if each.location == unit.location or not in_its_location)
    captor = next((each for each in enemies if not each.has(Marker.BERSERK)), None)  # A20.2
    if not captor or unit.has(Marker.MELEE) or never_surrenders(danger.game, unit):
        return None
    return captor if unit.has(Marker.DISRUPTED) or not _has_a_free_way_out(danger) else None


def why_it_surrenders(unit: Infantry) -> str:
    return f"{unit} {'is Disrupted' if unit.has(Marker.DISRUPTED) else 'has no way out that is free of Interdiction'}"


def surrender(play: Play, unit: Infantry, captor: Infantry) -> None:
    """Takes a unit that surrenders out of play. Its weapons stay in the hex (A20.24)."""
    rule = "A19.12" if unit.has(Marker.DISRUPTED) else "A20.21"
    play.say(
        unit,
        f"{why_it_surrenders(unit)}, so it surrenders to {captor} and leaves play.",
        rule,
        outcome=lost(unit, "surrendered"),
    )
    if has_a_player(play, captor.side):
        play.leave_to_players(unit, "guarding the prisoners, or giving No Quarter.", "A20.5", "A20.3")
    play.remove(unit)


def surrender_in_the_heat(play: Play, event: LostHeart) -> None:
    """Has a unit that the Heat of Battle has Disrupted surrender to any ADJACENT Good Order Infantry (A15.5)."""
    if isinstance(unit := play.get(event.counter), Infantry) and (captor := captor_of(Danger(play.game, unit))):
        surrender(play, unit, captor)
