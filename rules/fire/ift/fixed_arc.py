"""The Covered Arc that a MMG or HMG keeps once it has fired from woods, rubble or a building (A9.21)."""

from collections.abc import Iterator, Sequence

from rules.board.geometry import HEXSPINES
from rules.board.layout import Hex
from rules.core.refusal import Refusal, forbidden
from rules.core.text import series
from rules.engine.game import Game
from rules.fire.line.arcs import in_arc, step_between
from rules.units.counters import Weapon
from rules.units.markers import Marker
from rules.units.weapons import firearm_of


def fixed_arcs(game: Game, mg: Weapon) -> list[int] | None:
    """The hexspines of the arcs that hold all the MG's shots so far, or None if it may fire in any direction.

    The arc lapses with the phase, unless the MG's user is pinned.
    """
    user, firearm = game.user_of(mg), firearm_of(mg)
    if not (user and user.activity.volleys and firearm and firearm.heavy):
        return None
    terrain = game.terrain_at(user.hex)
    binding = (each for each in user.activity.volleys if each.phase == game.phase or user.has(Marker.PINNED))
    hexes = [hex for each in binding if mg.serial in each.used for hex in each.hexes if hex != mg.hex]
    return _arcs_holding(game, mg, hexes) if hexes and (terrain.woods or terrain.building or terrain.rubble) else None


def _arcs_holding(game: Game, mg: Weapon, hexes: Sequence[Hex]) -> list[int]:
    return [arc for arc in range(6) if all(in_arc(arc, step_between(game, mg.hex, hex)) for hex in hexes)]


def arcs_in_words(arcs: Sequence[int]) -> str:
    return series((HEXSPINES[arc] for arc in arcs), "or")


def out_of_arc(game: Game, mg: Weapon, hexes: Sequence[Hex]) -> Iterator[Refusal]:
    """Refuses fire at these hexes if they lie outside the MG's fixed arc."""
    if (arcs := fixed_arcs(game, mg)) and set(arcs).isdisjoint(_arcs_holding(game, mg, hexes)):
        keeps = f"In the {game.terrain_at(mg.hex)}, {mg} keeps the Covered Arc of its first shot"
        yield forbidden(f"{keeps}, which is {arcs_in_words(arcs)}. That does not cover {series(hexes)}.", "A9.21")
