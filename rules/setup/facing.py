"""The facings and Bypass that a player can give a vehicle."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.bypass import obstacle_in, obstacle_touches
from rules.board.geometry import HEXSPINES
from rules.board.layout import Hex
from rules.board.stand_ins import POND
from rules.core.refusal import Refusal, Refused, forbidden, impossible
from rules.engine.game import Game
from rules.engine.options import HexName, Path, Text
from rules.fortifications.obstacles import in_view
from rules.fortifications.types import WIRE
from rules.units.counters import Armed, Counter, Gun, VehicleOrWreck, Wreck

Vca = Annotated[str | None, Text("The hull's facing, as the two hexes ahead: K4/L4")]
Tca = Annotated[str | None, Text("The turret's facing, if it differs from the hull's")]
Bypass = Annotated[Hex | None, HexName("In Bypass: the hex across the hexside")]
BypassSides = Annotated[tuple[Hex, ...], Path("In Bypass: the hex across the hexside, or for Infantry each in turn")]


def facings(game: Game, counter: Counter, hex: Hex, vca: str | None, tca: str | None) -> dict[str, int | None]:
    """The fields that give a counter those facings in that hex. The turret turns with the hull unless given its own."""
    if isinstance(counter, Gun):
        return {"vca": game.map.read_facing(hex, word)} if (word := vca or tca) else {}
    if not isinstance(counter, VehicleOrWreck):
        return {}
    hull = game.map.read_facing(hex, vca) if vca else counter.vca
    turret = game.map.read_facing(hex, tca) if tca else counter.tca
    if vca and not tca and hull is not None:
        offset = 0 if counter.vca is None or counter.tca is None else counter.tca - counter.vca
        turret = (hull + offset) % len(HEXSPINES)
    return {"vca": hull, "tca": hull if isinstance(counter, Wreck) else turret}  # D10.1


def facing_refusals(game: Game, counter: Counter, hex: Hex, *words: str | None) -> Iterator[Refusal]:
    for word in filter(None, words):
        if not isinstance(counter, Armed):
            yield impossible(f"A {counter.type} has no facing.")
            return
        try:
            game.map.read_facing(hex, word)
        except Refused as refused:
            yield from refused.refusals


def bypass_refusals(game: Game, hex: Hex, bypass: Hex | None) -> Iterator[Refusal]:
    if bypass and not game.map.adjacent(hex, bypass):
        yield impossible(f"bypass names a hex next to {hex}, and {bypass} is not one.", "D2.3")


def no_room_to_stand(game: Game, hex: Hex, across: Hex | None) -> Iterator[Refusal]:
    """Refuses to put a vehicle or wreck in Bypass on a hexside that a battle's obstacle touches."""
    beside = game.battle and across and game.map.adjacent(hex, across)
    if across and beside and obstacle_touches(game.ground, game.map.point(hex), game.map.point(across)):
        yield from no_room_to_bypass(game, hex, across, "D2.3")


def no_room_to_bypass(game: Game, hex: Hex, across: Hex, *rules: str) -> Iterator[Refusal]:
    """Refuses Bypass of a hex with no obstacle, and along a hexside that the obstacle or wire reaches."""
    ground, point = game.ground, game.map.point
    if not (obstacle := obstacle_in(ground, point(hex))):
        yield forbidden(f"{hex} has no woods or building to Bypass.", *rules)
    elif game.map.adjacent(hex, across) and obstacle_touches(ground, point(hex), point(across)):
        yield forbidden(
            f"There is no way round the {obstacle} in {hex} on the side of {across}, which it touches.", *rules
        )
    elif game.map.adjacent(hex, across) and ground.hexside(point(hex), point(across)).really == POND:
        yield forbidden(f"A pond covers the side {hex}/{across}.", *rules)
    elif wire := in_view(game, hex, WIRE) or in_view(game, across, WIRE):
        yield forbidden(f"{wire} leaves no room for Bypass along {hex}/{across}.", "B26.44")
