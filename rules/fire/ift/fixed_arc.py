"""The Covered Arc that a MMG or HMG keeps once it has fired from woods, rubble or a building (A9.21)."""

from collections.abc import Iterator, Sequence

from rules.board.geometry import HEXSPINES
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.fire.line.arcs import in_arc, step_between
from rules.fire.line.line_of_fire import LineOfFire
from rules.units.counters import Weapon
from rules.units.markers import Marker
from rules.units.weapons import firearm_of


def _binding_shots(game: Game, mg: Weapon) -> list[Location]:
    """The Locations whose attack by the MG has fixed its arc. Its own Location lies in every arc.

    The arc lapses with the phase, unless the MG's user is pinned.
    """
    user, firearm = game.user_of(mg), firearm_of(mg)
    if not (user and user.activity.volleys and firearm and firearm.heavy):
        return []
    terrain = game.terrain_at(user.hex)
    binding = (each for each in user.activity.volleys if each.phase == game.phase or user.has(Marker.PINNED))
    places = (place for each in binding if mg.serial in each.used for place in each.floors_fired_at)
    hemmed_in = terrain.woods or terrain.building or terrain.rubble
    return [each for each in places if hemmed_in and (each.hex, each.floor) != (mg.hex, mg.floor)]


def fixed_arcs(game: Game, mg: Weapon) -> list[int] | None:
    """The hexspines of the arcs that hold all the MG's shots so far, or None if it has no arc out of its hex."""
    hexes = [each.hex for each in _binding_shots(game, mg) if each.hex != mg.hex]
    return _arcs_holding(game, mg, hexes) if hexes else None


def _way_to(mg: Weapon, place: Location) -> str:
    if place.hex != mg.hex:
        return "out of its hex"
    return "up the stairs" if place.floor > mg.floor else "down the stairs"


def _arcs_holding(game: Game, mg: Weapon, hexes: Sequence[Hex]) -> list[int]:
    return [arc for arc in range(6) if all(in_arc(arc, step_between(game, mg.hex, hex)) for hex in hexes)]


def arcs_in_words(arcs: Sequence[int]) -> str:
    return series((HEXSPINES[arc] for arc in arcs), "or")


def out_of_arc(line: LineOfFire, mg: Weapon) -> Iterator[Refusal]:
    """Refuses fire outside the MG's fixed arc. A shot up or down a stairwell fixes a vertical one."""
    game, hexes, target = line.game, line.hexes, line.location
    if not (shots := _binding_shots(game, mg)) or (target.hex, target.floor) == (mg.hex, mg.floor):
        return
    keeps = f"In the {game.terrain_at(mg.hex)}, {mg} keeps the Covered Arc of its first shot"
    if (way := _way_to(mg, shots[0])) != _way_to(mg, target):
        yield forbidden(f"{keeps}, which was {way}. That does not cover {target}.", "A9.21")
    elif (arcs := fixed_arcs(game, mg)) and set(arcs).isdisjoint(_arcs_holding(game, mg, hexes)):
        yield forbidden(f"{keeps}, which is {arcs_in_words(arcs)}. That does not cover {series(hexes)}.", "A9.21")
