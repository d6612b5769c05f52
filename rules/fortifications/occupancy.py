"""Which fortifications are where, and who is in them."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.text import plural, series
from rules.engine.events import CounterEvent
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.types import ENTRENCHMENTS, FORTIFIED, FOXHOLE, PILLBOX, TRENCH, WIRE, capacity
from rules.units.counters import Counter, Fortification, Gun, Infantry, Weapon
from rules.units.personnel import PERSONNEL, SMC, SMC_IN_A_HS
from rules.units.places import footing

_CAPACITY_RULES = {FOXHOLE: "B27.12", TRENCH: "B27.51", PILLBOX: "B30.111"}


def fortification_in(game: Game, hex: Hex, *types: str) -> Fortification | None:
    """The hex's fortification of one of these types. No hex has two of a type, but for roadblocks and floors."""
    for each in () if hex == OFF else game.stacks.get(hex, ()):
        if type(each) is Fortification and each.type in types:
            return each
    return None


def fortified(game: Game, location: Location) -> Fortification | None:
    """The counter that makes a building Location a Fortified one."""
    for each in game.stacks.get(location.hex, ()):
        if type(each) is Fortification and each.type == FORTIFIED and each.location == location:
            return each
    return None


def shelter_of(game: Game, counter: Counter) -> Fortification | None:
    """The pillbox or entrenchment that the counter is in, or else the wire that it is beneath."""
    counter = game.holder_or_self(counter) if isinstance(counter, Weapon) else counter
    if counter.in_pillbox and not isinstance(counter, Fortification):
        return fortification_in(game, counter.hex, PILLBOX)
    fort = game.counters.get(counter.inside) if counter.inside else None
    return fort if isinstance(fort, Fortification) and fort.hex == counter.hex else None


def entrenchment_of(game: Game, counter: Counter) -> Fortification | None:
    """The foxhole or trench that the counter is in."""
    fort = shelter_of(game, counter)
    return fort if fort and fort.type in ENTRENCHMENTS else None


def wire_under(game: Game, unit: Counter) -> Fortification | None:
    """The wire that Infantry is on top of (B26.4)."""
    if not isinstance(unit, Infantry) or unit.inside or unit.in_pillbox or unit.aboard or unit.crest:  # B20.97
        return None
    return fortification_in(game, unit.hex, WIRE)


def footing_within(fort: Fortification) -> dict[str, Any]:
    """The fields of a counter that is in the fortification."""
    return footing(fort.location, None if fort.type == PILLBOX else fort.serial)


def occupants(game: Game, fort: Fortification) -> list[Counter]:
    """Every counter in the fortification, weapons included."""
    there = game.stack(fort.location)
    return [each for each in there if (shelter := shelter_of(game, each)) and shelter.serial == fort.serial]


def squad_equivalents(units: Sequence[Infantry]) -> float:
    """The units' size in squads. Four SMC count for nothing (A5.5)."""
    return sum(PERSONNEL[unit.type].squads for unit in units) + sum(u.type in SMC for u in units) // SMC_IN_A_HS / 2


def no_room(game: Game, fort: Fortification, coming: Sequence[Infantry]) -> Iterator[Refusal]:
    """Refuses more units of a side than an entrenchment or a pillbox holds (A5.6)."""
    if fort.type == WIRE:
        return
    serials, side = {unit.serial for unit in coming}, coming[0].side
    there = [each for each in occupants(game, fort) if isinstance(each, Infantry) and not each.holder]
    there = [each for each in there if each.side == side and each.serial not in serials]
    if squad_equivalents([*there, *coming]) > capacity(fort):
        full = f", and has {series(there)} already" if there else ""
        yield forbidden(f"{fort} holds {plural(capacity(fort), 'squad')}{full}.", _CAPACITY_RULES[fort.type])


def put_inside(play: Play, counter: Counter, fort: Fortification | None) -> None:
    """Puts a counter and its load in an entrenchment or beneath wire in its own Location, or with None above all.

    A crew that goes in or out without its Gun no longer mans it (B27.1).
    """
    for each in (counter, *play.carried(counter)):
        if not isinstance(each, Gun) or each is counter:
            play.change(each, inside=fort.serial if fort else None)
        elif entrenchment_of(play.game, each) != entrenchment_of(play.game, play[counter]):
            play.change(each, holder=None)


def set_up_beneath_wire(play: Play, event: CounterEvent) -> None:
    """Puts whatever sets up on foot in a wire hex beneath the wire, whichever of them was placed first."""
    game, hex = play.game, event.counter.hex
    if game.phase == "setup" and (wire := fortification_in(game, hex, WIRE)):
        for each in game.stack(wire.location):
            if isinstance(each, Infantry | Weapon | Gun) and not (each.inside or each.crest):
                play.change(each, inside=wire.serial)
