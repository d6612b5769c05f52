"""Wire, mines, roadblocks and entrenchments, as those who move meet them."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from rules.board.buildings import connected, rowhouse_wall
from rules.board.layout import OFF, Hex, hexside_name
from rules.board.terrain import OPEN_GROUND, TERRAIN
from rules.core.modifiers import Modifier
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side
from rules.engine.blasts import shelled_hexes
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.occupancy import fortification_in
from rules.fortifications.types import AT_MINES, FOXHOLE, MINES, ROADBLOCK, TRENCH, WIRE
from rules.units.counters import Fortification, Infantry, Unit, Vehicle
from rules.units.places import bypass_side

WIRE_BOG_DRM = Modifier(+2, "wire")  # D8.21


class Leaving(Protocol):
    """Resolves the attack of any mines on units that are about to leave their hex for the one `across`."""

    def __call__(self, play: Play, units: Sequence[Unit], across: Hex, doing: str = "leave") -> None: ...


def in_view(game: Game, hex: Hex, *types: str) -> Fortification | None:
    """The hex's fortification of one of these types, unless it is hidden, and so costs nothing (A12.33)."""
    fort = fortification_in(game, hex, *types)
    return None if fort and fort.hidden else fort


def known_to(game: Game, side: Side, hex: Hex, *types: str) -> Fortification | None:
    """The hex's fortification of one of these types, if that side knows of it."""
    fort = fortification_in(game, hex, *types)
    return None if fort and fort.hidden and fort.side != side else fort


def _set_off_by(unit: Unit) -> tuple[str, ...]:
    """The minefields that the unit sets off, in the order that they attack (B28.42, B28.5)."""
    return (MINES,) if isinstance(unit, Infantry) or unit.figures.known.drive == "motorcycle" else (MINES, AT_MINES)


def mines_met(game: Game, unit: Unit, hex: Hex, across: Hex) -> list[Fortification]:
    """The minefields in `hex` that attack a unit as it crosses that hex's side with `across` (B28.41, B28.44).

    Mines in a depression lie at its bottom, so a unit at the Crest meets none (B20.97).
    """
    if unit.crest and unit.hex == hex:
        return []
    fields = [mines for type in _set_off_by(unit) if (mines := fortification_in(game, hex, type))]
    if not fields or across in (hex, OFF) or not game.map.adjacent(hex, across):
        return fields
    return [] if _is_indoors(game, hex, across) and not bypass_side(unit) else fields


def _is_indoors(game: Game, hex: Hex, across: Hex) -> bool:
    """Whether the way between two adjacent hexes keeps inside a building."""
    ends = game.map.point(hex), game.map.point(across)
    return connected(game.ground, *ends) and not rowhouse_wall(game.ground, *ends)


def passes_safely(game: Game, origin: Hex, hex: Hex, *, by_trench: bool) -> bool:
    """Whether a step on foot meets none of the `hazards` of its hexes. Mines and wire spare a trench, and indoors."""
    covered = by_trench or origin == hex or (OFF not in (origin, hex) and _is_indoors(game, origin, hex))
    return covered and (origin == hex or hex not in shelled_hexes(game))


def leave_mines_to_players(play: Play, units: Sequence[Unit], across: Hex, doing: str = "leave") -> None:
    """Stands in for the attack of the mines that units leave, in a way of moving that cannot resolve it."""
    for mines in mines_met(play.game, play[units[0]], play[units[0]].hex, across):
        play.leave_to_players([mines, *units], f"{mines} would attack whoever {doing}s {mines.hex}.", "B28.41")


def hazards(game: Game, unit: Unit) -> set[Hex]:
    """The hexes in which the unit's side knows of wire, a blast, or mines that the unit would set off."""
    feared = (WIRE, *_set_off_by(unit))
    known = (each for each in game.every(Fortification) if not each.hidden or each.side == unit.side)
    return {each.hex for each in known if each.type in feared} | shelled_hexes(game)


def foxhole_cost(game: Game, hex: Hex, mover: str) -> float:
    """What foxholes add for Cavalry or a vehicle, which is what shellholes add to Open Ground (B27.43)."""
    if not in_view(game, hex, FOXHOLE):
        return 0
    return float(TERRAIN["shellhole"].costs[mover]) - float(OPEN_GROUND.costs[mover])


def cost_to_drive(game: Game, vehicle: Vehicle, hex: Hex) -> list[Modifier]:
    """The MP that wire and foxholes add to the cost of a hex (B26.43, B27.43)."""
    if hex not in game.stacks:
        return []
    drive = vehicle.figures.drive
    wire = (2 if drive == "tracked" else 4) if in_view(game, hex, WIRE) else 0
    costs = Modifier(wire, "wire", "B26.43"), Modifier(int(foxhole_cost(game, hex, drive)), "foxholes", "B27.43")
    return [each for each in costs if each.value]


def cannot_drive(game: Game, vehicle: Vehicle, hex: Hex, bypass: Hex | None = None) -> Iterator[Refusal]:
    """Refuses a vehicle the way into a hex, or along a side of that hex, that a fortification closes."""
    if game.roadblocks or game.has_fortified:
        yield from _blocked(game, vehicle, hex, bypass)
    if hex == vehicle.hex or hex not in game.stacks:
        return
    drive = vehicle.figures.drive
    if drive != "tracked" and (trench := known_to(game, vehicle.side, hex, TRENCH)):
        yield forbidden(f"{vehicle} is not fully tracked, so {trench} keeps it out of {hex}.", "B27.55")
    if drive in ("motorcycle", "wagon") and (wire := known_to(game, vehicle.side, hex, WIRE)):
        yield forbidden(f"{wire} keeps {vehicle} out of {hex}.", "B26.42")


def _blocked(game: Game, vehicle: Vehicle, hex: Hex, bypass: Hex | None) -> Iterator[Refusal]:
    sides = [{vehicle.hex, hex}, {hex, bypass}]
    for block in game.every(Fortification):
        known = not block.hidden or block.side == vehicle.side
        if block.type == ROADBLOCK and known and {block.hex, block.across} in sides:
            yield forbidden(f"No vehicle can cross {block}, between {block.hex} and {block.across}.", "B29.4")


def note_roadblocks(play: Play, event: CounterEvent) -> None:
    """Keeps the ground's list of roadblocks the same as the counters that are in view."""
    if event.counter.type == ROADBLOCK:
        play.set(roadblocks=roadblocks_in_view(play.game))


def roadblocks_in_view(game: Game) -> frozenset[str]:
    seen = (each for each in game.every(Fortification) if not each.hidden)
    return frozenset(hexside_name(each.hex, each.across) for each in seen if each.across)
