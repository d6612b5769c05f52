"""The parts of `place` and `put` that set a fortification up, or a counter in one."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from msgspec.structs import replace

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, Refused, impossible
from rules.core.text import code, series
from rules.engine.events import Entered
from rules.engine.game import Game
from rules.engine.options import HexName, Piece, Text
from rules.engine.play import Play
from rules.fortifications.occupancy import footing_within, occupants
from rules.fortifications.sites import hard_surface, no_site
from rules.fortifications.types import AT_MINES, MINEFIELDS, PILLBOX, ROADBLOCK, SHELTERS, TYPES, WIRE, read_factors
from rules.units.counters import Counter, Fortification, Gun, Infantry, VehicleOrWreck
from rules.units.markers import Marker
from rules.units.places import whereabouts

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


def resited(game: Game, fort: Fortification, location: Location, vca: str | None, across: Hex | None) -> Fortification:
    """The fortification as `put` would leave it."""
    stays = location.hex == fort.hex
    facing = game.map.read_facing(location.hex, vca) if vca and fort.type == PILLBOX else fort.vca
    side = (across or (fort.across if stays else None)) if fort.type == ROADBLOCK and location.hex != OFF else None
    return replace(fort, hex=location.hex, floor=location.floor, vca=facing, across=side)


def cannot_resite(game: Game, old: Fortification, new: Fortification) -> Iterator[Refusal]:
    yield from no_site(game, new)
    if old.location != new.location and old.type != WIRE and (within := occupants(game, old)):
        yield impossible(f"{old} holds {series(within)}. Put that somewhere else first.", TYPES[old.type].rule)


def resite(play: Play, fort: Fortification) -> None:
    """Sets a fortification up in its new place. Whoever was beneath wire in the old one is free of it."""
    old = play[fort]
    for each in occupants(play.game, old) if old.location != fort.location else ():
        play.change(each, inside=None)
    play.emit(Entered(play.swap(fort), by_hand=True))
    if lies_in_view(play.game, fort):
        play.reveal(fort)
    play.say(fort, f"By hand: {play[fort]} is now {whereabouts(fort)}.")
    tell_of_extensions(play, play[fort])


def set_up_inside(play: Play, counter: Counter, fort: Fortification) -> None:
    """Puts a counter that is in the fortification's hex into it, with its load and any crew."""
    counter = play.game.holder_or_self(play[counter]) if isinstance(counter, Gun) else play[counter]
    for each in (counter, *play.carried(counter)):
        play.swap(sheltered(play[each], fort))
    if fort.hidden and fort.type == PILLBOX:  # B30.7
        play.hide(counter)
    tell_of_garrison(play, play[counter])


def tell_of_garrison(play: Play, counter: Counter) -> None:
    """Tells the players that the first unit in a pillbox is in view, though the enemy may not inspect it (B30.7)."""
    there = [each for each in play.game.at(counter.location, Infantry) if not each.hidden]
    if counter.in_pillbox and not counter.hidden and there == [play.game.holder_or_self(counter)]:
        how = f"I show both sides whoever is not {code('concealed')}."
        play.leave_to_players(counter, f"the enemy may not look into a pillbox. {how}", "B30.7")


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


def tell_of_extensions(play: Play, fort: Fortification) -> None:
    """Tells the players of the woods and buildings that a roadblock reaches into (B29.2)."""
    game = play.game
    beside = [hex for hex in game.map.around(fort.hex) if game.map.adjacent(hex, fort.across)] if fort.across else []
    if ends := [hex for hex in beside if game.terrain_at(hex).woods or game.terrain_at(hex).building]:
        text = f"{fort} extends into {series(ends)}, where it hampers Bypass and covers it. I play only its hexside."
        play.leave_to_players(fort, text, "B29.2")
