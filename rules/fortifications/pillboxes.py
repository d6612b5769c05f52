"""A pillbox's Covered Arc, and who may go in and out (B30)."""

from collections.abc import Iterator

from rules.board.geometry import along_an_arc, minus
from rules.board.layout import Hex
from rules.board.location import Location
from rules.core.refusal import Refusal, forbidden
from rules.core.sides import Side, enemy_of
from rules.core.text import code, series
from rules.engine.game import Game
from rules.engine.play import Play
from rules.fortifications.obstacles import in_view
from rules.fortifications.occupancy import fortification_in
from rules.fortifications.types import PILLBOX, TRENCH
from rules.units.counters import Fortification, Infantry, Unit, Vehicle
from rules.units.markers import Marker


def within_the_arc(game: Game, box: Fortification, hex: Hex) -> bool:
    """Whether a hex is in the pillbox's CA, as its own hex is not (B30.1)."""
    step = minus(game.map.point(hex), game.map.point(box.hex))
    return hex != box.hex and min(along_an_arc(box.vca or 0, step)) >= 0


def out_of_its_view(game: Game, inside: Location, other: Hex) -> Fortification | None:
    """The pillbox, if the Location is one and its occupants cannot see that hex (B30.2)."""
    box = fortification_in(game, inside.hex, PILLBOX) if inside.pillbox else None
    return box if box and other != box.hex and not within_the_arc(game, box, other) else None


def stands_guard(game: Game, unit: Unit) -> bool:
    """Whether the unit counts as a presence outside a pillbox (B30.42, B30.6)."""
    if unit.has(Marker.DISRUPTED, Marker.UNARMED):
        return False
    if isinstance(unit, Vehicle) and unit.figures.known.armor == "none":
        crewed = unit.figures.known.cs_kind != "passengers" and not unit.has(Marker.ABANDONED)
        return crewed or bool(game.passengers(unit))
    return True


def outside(game: Game, hex: Hex, side: Side, *, seen: bool = True) -> list[Unit]:
    """The side's units that count outside a pillbox. With `seen`, those that use HIP are left out."""
    units = (each for each in game.stack(Location(hex)) if isinstance(each, Unit) and each.side == side)
    return [each for each in units if not (seen and each.uses_hip) and stands_guard(game, each)]


def cannot_pass_the_door(game: Game, unit: Infantry, box: Fortification, *, entering: bool) -> Iterator[Refusal]:
    """Refuses the step into a pillbox, or out of one, that the enemy prevents. Its hex stays open (B30.43)."""
    enemy = enemy_of(unit.side)
    if (besiegers := outside(game, box.hex, enemy)) and (entering or game.phase != "APh"):
        way = f"cannot enter {box}" if entering else f"can leave {box} only by advancing"
        yield forbidden(f"With {series(besiegers)} outside, {unit} {way}.", "B30.42" if entering else "B30.6")
    garrison = [each for each in game.at(box.location, Infantry) if each.side == enemy and not each.hidden]
    if entering and garrison:
        yield forbidden(f"{box} holds {series(garrison)}. Close Combat with a pillbox is from outside.", "B30.44")


def tell_of_bunker(play: Play, unit: Infantry) -> None:
    """Tells the players if the pillbox that a unit enters or leaves is a bunker, which the bot leaves out."""
    game = play.game
    box = in_view(game, unit.hex, PILLBOX)
    if box and any(in_view(game, hex, TRENCH) for hex in (unit.hex, *game.map.around(unit.hex))):
        how = f"Infantry may pass between the two as along a trench: {code('put')} it there."
        play.leave_to_players([unit, box], f"with a trench at hand, {box} is a bunker. {how}", "B30.8")
