"""The part of `place` that makes a fortification, or sets a counter up in one."""

from typing import Annotated, TypeVar

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refused, impossible
from rules.core.text import code
from rules.engine.game import Game
from rules.engine.options import HexName, Piece, Text
from rules.engine.play import Play
from rules.fortifications.occupancy import footing_within
from rules.fortifications.sites import hard_surface
from rules.fortifications.types import AT_MINES, MINEFIELDS, PILLBOX, ROADBLOCK, SHELTERS, TYPES, read_factors
from rules.units.counters import Counter, Fortification, VehicleOrWreck
from rules.units.markers import Marker

C = TypeVar("C", bound=Counter)
Factors = Annotated[str | None, Text("For a foxhole, mines or a pillbox: like 2, 8 or 1+3+5")]
Across = Annotated[Hex | None, HexName("For a roadblock: the hex beyond its hexside")]
Inside = Annotated[Fortification | None, Piece("The foxhole, trench or pillbox that it is in", discreet=True)]


def built(game: Game, counter: C, factors: str | None, vca: str | None, across: Hex | None) -> C:
    """A new counter, with the options of `place` that only a fortification takes."""
    if across and counter.type != ROADBLOCK:
        raise Refused(f"across is for a roadblock, not for a {counter.type}.")
    if not isinstance(counter, Fortification):
        if factors:
            raise Refused(f"factors is for a fortification, not for a {counter.type}.")
        return counter
    if counter.type == PILLBOX and not vca:
        raise Refused(impossible(f"A pillbox needs its facing, as the two hexes ahead: {code('vca:K4/L4')}.", "B30.1"))
    if vca and counter.type != PILLBOX:
        raise Refused(f"Of the fortifications only a pillbox has a facing, and not {TYPES[counter.type].title}.")
    return replace(
        counter,
        factors=read_factors(counter.type, factors),
        secret_strength=counter.type in MINEFIELDS,
        vca=game.map.read_facing(counter.hex, vca) if vca and counter.hex != OFF else None,
        across=across,
        in_pillbox=counter.type == PILLBOX,
    )


def sheltered(counter: C, fort: Fortification | None) -> C:
    """A new counter, inside the fortification. A vehicle in a trench is Dug-In (B27.52)."""
    if not fort or fort.type not in SHELTERS or fort.hex != counter.hex or isinstance(counter, Fortification):
        return counter
    dug_in = {Marker.DUG_IN} if isinstance(counter, VehicleOrWreck) else set()
    return replace(counter, **footing_within(fort), markers=counter.markers | dug_in)


def lies_in_view(game: Game, counter: Counter) -> bool:
    """Whether the counter is A-T mines that are laid on top of the ground (B28.53)."""
    return isinstance(counter, Fortification) and counter.type == AT_MINES and hard_surface(game, counter.hex)


def tell_of_strength(play: Play, mines: Fortification) -> None:
    """Tells its owner alone the strength of a minefield that both sides can see."""
    play.set(has_fortified=play.game.has_fortified | {mines.side})
    play.whisper(mines.side, f"Only you know that {mines} has a strength of {mines.factors[0]}.", "B28.53")
