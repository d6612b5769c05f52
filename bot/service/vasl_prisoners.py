"""Laying the prisoners of a VASL save onto the table, each with its Guard (A20.5)."""

from collections.abc import Mapping, Sequence

from rules.board.location import Location
from rules.core.sides import UNKNOWN_NATION, Side, enemy_of
from rules.core.text import code, some
from rules.engine.game import Game
from rules.engine.limits import table_is_full
from rules.engine.play import Play
from rules.morale.prisoners import has_room, may_guard, put_under_guard
from rules.units.counters import Counter, Infantry, Prisoner
from rules.units.markers import Marker
from rules.units.places import footing
from storage.readers.vasl.left_out import MOST_NAMED
from storage.readers.vasl.prisoners import SavedPrisoner


def lay_prisoners(play: Play, saved: Sequence[SavedPrisoner], laid: Mapping[str, Counter]) -> None:
    """Lays each prisoner that is not there yet. Only counters in view count, so every importer gets the same."""
    new = [each for each in saved if each.key not in laid]
    if not (left := [each for each in new if not (play.game.battle and _lay(play, each, laid))]):
        return
    places = some(sorted({str(Location(each.hex, each.floor)) for each in left}), MOST_NAMED)
    if play.game.battle:
        place = code(f"place {left[0].type} {Location(left[0].hex, left[0].floor)} id:pow nation:…")
        how = f"I cannot tell their Guard, or their nation. Say {place}, and then {code('mark pow prisoner')}."
    else:
        how = f"They are for battles: {code('import')} the boards, and then this save again."
    play.announce(f"Left out prisoners ({places}). {how}", "A20.5")


def _lay(play: Play, saved: SavedPrisoner, laid: Mapping[str, Counter]) -> bool:
    """Adds the prisoner, if its Guard and its nation can be told, and returns whether it did."""
    game = play.game
    units = _units_with(game, saved, laid)
    if len({each.side for each in units}) != 1 or any(table_is_full(game, 1)):
        return False
    side = enemy_of(units[0].side)
    if not (nation := _only_nation(game, side)):
        return False
    prisoner = Prisoner(
        name="prisoner#",
        type=saved.type,
        side=side,
        nation=nation,
        hex=saved.hex,
        markers=frozenset({Marker.PRISONER, Marker.UNARMED}),
        saved_as=saved.key,
    )
    able = (each for each in units if may_guard(each, prisoner) and has_room(game, each, prisoner))
    if not (guard := next(able, None)):
        return False
    put_under_guard(play, play.change(play.add(prisoner), **footing(guard.location, guard.inside)), guard)
    return True


def _units_with(game: Game, saved: SavedPrisoner, laid: Mapping[str, Counter]) -> list[Infantry]:
    """The Infantry in view in the prisoner's stack, or else in its Location."""
    there = {each.serial: each for each in game.in_hex(saved.hex) if isinstance(each, Infantry) and not each.hidden}
    stacked = [there[laid[key].serial] for key in saved.beside if key in laid and laid[key].serial in there]
    return stacked or [each for each in there.values() if each.floor == saved.floor]


def _only_nation(game: Game, side: Side) -> str | None:
    nations = {each.nation for each in game.every(Infantry, side) if not each.hidden} - {UNKNOWN_NATION}
    return nations.pop() if len(nations) == 1 else None
