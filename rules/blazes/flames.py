"""B25.15: keeping count of the Flames in each Location. A hex stands for its ground floor."""

from msgspec.structs import replace

from rules.board.layout import Hex
from rules.board.location import Location
from rules.engine.fires import MOST_FLAMES
from rules.engine.play import Play


def set_flame(play: Play, place: Location | Hex) -> None:
    """Puts a Flame in the Location. A Flame from set-up is not new when play begins."""
    fires, name = play.game.fires, str(place)
    if (flames := fires.flames.get(name, 0)) < MOST_FLAMES:
        _count(play, name, flames + 1, fires.new_flames.get(name, 0) + (play.game.phase != "setup"))


def put_out_flame(play: Play, place: Location | Hex) -> None:
    """Removes the Location's oldest Flame."""
    fires, name = play.game.fires, str(place)
    left = fires.flames[name] - 1
    _count(play, name, left, min(left, fires.new_flames.get(name, 0)))


def hamper_flame(play: Play, hex: Hex) -> None:
    """Keeps one Flame from growing in this Player Turn, just as if it were new (B24.721)."""
    fires = play.game.fires
    _count(play, hex, fires.flames[hex], min(fires.new_flames.get(hex, 0) + 1, fires.flames[hex]))


def clear_flames(play: Play, place: Location | Hex) -> None:
    if str(place) in play.game.fires.flames:
        _count(play, str(place), 0, 0)


def _count(play: Play, name: str, flames: int, new: int) -> None:
    def with_count(counts: dict[str, int], number: int) -> dict[str, int]:
        return {each: count for each, count in (counts | {name: number}).items() if count}

    fires = play.game.fires
    play.set(
        fires=replace(fires, flames=with_count(fires.flames, flames), new_flames=with_count(fires.new_flames, new))
    )
