"""Where Infantry may have Crest status (B20.9, B20.91)."""

from collections.abc import Iterator
from typing import Annotated

from rules.board.layout import OFF, Hex
from rules.core.refusal import Refusal, forbidden, impossible
from rules.engine.game import Game
from rules.engine.options import HexName
from rules.units.counters import Counter, Infantry
from rules.units.markers import NOT_IN_GOOD_ORDER

Crest = Annotated[Hex | None, HexName("Crest status in a gully: the hex that it faces")]


def no_crest(game: Game, unit: Counter, hex: Hex, faced: Hex, inside: Counter | None = None) -> Iterator[Refusal]:
    """Refuses the unit Crest status in a hex, with its middle hexside towards the hex that is `faced`."""
    if not isinstance(unit, Infantry) or unit.type == "cavalry":
        yield impossible("Only Infantry takes Crest status.", "B20.9")
    elif inside:
        yield impossible(f"{inside} is at the bottom, so nobody in it is at the Crest.", "B20.97")
    elif not game.battle:
        yield impossible("On an own board I know no levels, so Crest status is yours to keep.", "B20.9")
    elif not game.terrain_at(hex).depression or any(each.bridge for each in game.ground.terrains(game.map.point(hex))):
        yield impossible(
            f"Crest status needs a gully, stream or sunken road with no bridge, and {hex} is not one.", "B20.9"
        )
    elif faced == OFF or not game.map.adjacent(hex, faced):
        yield impossible(f"crest names a hex next to {hex}, and {faced} is not one.", "B20.91")
    elif game.ground.plot(game.map.point(hex)).really == "a ford":
        yield forbidden(f"The ford in {hex} has no Crest.", "B20.9")
    elif game.ground.joined(*(ends := (game.map.point(hex), game.map.point(faced)))):
        yield forbidden(f"The {game.terrain_at(hex)} runs on into {faced}, so that side has no Crest.", "B20.91")
    elif game.ground.hexside(*ends).border == "cliff":
        yield forbidden(f"The side {hex}/{faced} is a cliff, where nobody has Crest status.", "B20.9")
    elif state := unit.has(*NOT_IN_GOOD_ORDER):
        yield forbidden(f"{unit} is marked {state}, and only a Good Order unit takes Crest status.", "B20.91")
