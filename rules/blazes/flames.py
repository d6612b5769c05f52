"""B25.15: keeping count of the Flames in each hex."""

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.engine.fires import MOST_FLAMES
from rules.engine.play import Play


def set_flame(play: Play, hex: Hex) -> None:
    """Puts a Flame in the hex. A Flame from set-up is not new when play begins."""
    fires = play.game.fires
    if (flames := fires.flames.get(hex, 0)) < MOST_FLAMES:
        _count(play, hex, flames + 1, fires.new_flames.get(hex, 0) + (play.game.phase != "setup"))


def put_out_flame(play: Play, hex: Hex) -> None:
    """Removes the hex's oldest Flame."""
    left = play.game.fires.flames[hex] - 1
    _count(play, hex, left, min(left, play.game.fires.new_flames.get(hex, 0)))


def clear_flames(play: Play, hex: Hex) -> None:
    if hex in play.game.fires.flames:
        _count(play, hex, 0, 0)


def _count(play: Play, hex: Hex, flames: int, new: int) -> None:
    def with_count(counts: dict[Hex, int], number: int) -> dict[Hex, int]:
        return {each: count for each, count in (counts | {hex: number}).items() if count}

    fires = play.game.fires
    play.set(
        fires=replace(fires, flames=with_count(fires.flames, flames), new_flames=with_count(fires.new_flames, new))
    )
