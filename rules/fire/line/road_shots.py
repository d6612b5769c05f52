"""Naming the line to a road's hexside, which the bot does not fire along (A4.132)."""

from collections.abc import Iterator

from rules.board.roadside import sees_the_way_in
from rules.core.refusal import Refusal, not_built
from rules.core.text import code
from rules.engine.game import Game
from rules.units.counters import Counter, Infantry


def line_to_the_road(game: Game, firer: Counter, mover: Counter | None) -> Iterator[Refusal]:
    """Tells a firer who cannot see a mover's hex that it does see where the mover came in by road."""
    if not (game.battle and isinstance(mover, Infantry) and mover.activity.by_road and mover.path[1:]):
        return
    ends, point = (mover.hex, firer.hex, mover.path[-2]), game.map.point
    if game.map.adjacent(mover.hex, mover.path[-2]) and sees_the_way_in(game.ground, *map(point, ends)):
        how = f"That line looks clear, so fire by {code('ruling')}."
        yield not_built(f"fire at the road on the hexside {ends[2]}/{mover.hex}", how, "A4.132", waivable=True)
