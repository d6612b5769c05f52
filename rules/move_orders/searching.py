"""A Search as the last part of a move (A12.152)."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.board.layout import OFF, Hex
from rules.board.location import Location
from rules.concealment.searching import search, within_reach_of_a_search
from rules.core.refusal import Refusal, forbidden, impossible
from rules.core.text import code, series
from rules.engine.events import Walked
from rules.engine.game import Game
from rules.engine.options import Path, Scope
from rules.engine.play import Play
from rules.fortifications.obstacles import in_view
from rules.fortifications.occupancy import wire_under
from rules.fortifications.types import WIRE
from rules.movement.infantry.footstep import Footstep
from rules.movement.infantry.marching import cannot_set_out
from rules.movement.infantry.walking import cannot_go
from rules.movement.portage import mf_left
from rules.sight.concealment import lose_concealment
from rules.units.counters import Dummy, Fortification, Infantry, Placeholder
from rules.units.markers import Marker
from rules.units.personnel import MMC

SEARCH_MF = 1


class SearchedHexes(Path):
    """The hexes that a Search most wants. `all` prefers none."""

    def read(self, word: str, name: str, scope: Scope) -> tuple[Hex, ...]:
        return () if word.lower() in ("all", "yes") else super().read(word, name, scope)

    def write(self, value: Any, game: Game) -> str:
        return super().write(value, game) or "all"


def cannot_search(
    game: Game, stack: Sequence[Infantry], end: Location, wanted: Sequence[Hex], mf: float
) -> Iterator[Refusal]:
    """The refusals of a Search from `end`, by a stack that has `mf` left there."""
    if not game.battle or game.phase != "MPh" or end.hex == OFF:
        yield impossible("Infantry Searches only as its move ends, on the map and in a battle's MPh.", "A12.152")
        return
    if not any(unit.type in MMC for unit in stack):
        yield forbidden("A Search takes a squad, a half-squad or a crew.", "A12.152")
    for unit in stack:
        if isinstance(unit, Dummy):
            yield impossible(f"{unit} is a dummy, which can only move.", "A12.11")
        if unit.activity.assault or unit.has(Marker.BERSERK):
            yield forbidden(f"{unit} cannot Search while it is berserk or uses Assault Movement.", "A12.152")
    reach = within_reach_of_a_search(game, end)
    for hex in (hex for hex in wanted if hex != end.hex and hex not in reach):
        yield impossible(f"{hex} is not Accessible from {end}, so no Search reaches it.", "A12.152")
    if mf < SEARCH_MF:
        yield forbidden(f"A Search takes {SEARCH_MF} MF more, and there is none left for it.", "A12.152")


def cannot_search_on_wire(stack: Sequence[Infantry], wire: Fortification | None) -> Iterator[Refusal]:
    if wire:
        yield forbidden(
            f"On top of {wire}, {series(stack)} cannot Search. End the path with {code(str(wire))}.", "B26.4"
        )


def wire_at_the_end(game: Game, last: Footstep) -> Fortification | None:
    """The wire that a move's last step leaves the stack on top of, if it is known."""
    return None if last.into or last.crest else in_view(game, last.hex, WIRE)


def is_stopped_by_wire(play: Play, stack: Sequence[Infantry], wanted: Sequence[Hex]) -> bool:
    """Whether wire on the way has cost the stack its Search, by holding it or by taking its MF. If so, says so."""
    if not any(unit.activity.tried_wire or wire_under(play.game, unit) for unit in stack):
        return False
    if stopped := any(cannot_search_in_place(play.game, stack, wanted)):
        play.say(stack, f"The wire leaves {series(stack)} unable to Search.", "B26.4", "A12.152")
    return stopped


def cannot_search_in_place(game: Game, stack: Sequence[Infantry], wanted: Sequence[Hex]) -> Iterator[Refusal]:
    yield from cannot_set_out(game, stack)
    for unit in stack:
        yield from cannot_go(game, unit)
        if unit.activity.move_over or unit.activity.minimum_move or unit.has(Marker.PREP_FIRE, Marker.OPPORTUNITY):
            yield forbidden(f"{unit} has no more of this MPh to Search in.", "A12.152", "A4.2")
    yield from cannot_search_on_wire(stack, wire_under(game, stack[0]))
    left = mf_left(game, stack)
    by_road = (bool(unit.activity.path) and not unit.activity.off_road for unit in stack)  # B3.4
    mf = min(left[unit.serial] + bonus for unit, bonus in zip(stack, by_road, strict=True))
    yield from cannot_search(game, stack, stack[0].location, wanted, mf)


def end_with_a_search(play: Play, stack: Sequence[Infantry], wanted: Sequence[Hex]) -> None:
    """Spends the MF, Searches, and leaves the stack TI."""
    spent = max(unit.activity.mf_spent for unit in stack) + SEARCH_MF
    for unit in stack:
        did, together = unit.activity, min(each.serial for each in stack)
        here = did.mf_here + SEARCH_MF
        play.record(unit, mf_spent=spent, mf_here=here, moving=True, move_over=True, stack=together)
        play.mark(lose_concealment(play, unit), Marker.TI)
    play.emit(Walked(play[stack[0]]))
    search(play, [play[unit] for unit in stack], wanted)


def worth_searching(game: Game, unit: Infantry) -> tuple[Hex, ...]:
    """The hexes beside the unit in which the enemy has a "?"."""
    if not game.has_concealed or game.phase != "MPh" or unit.hex == OFF:
        return ()
    stacks = (each for hex in game.map.around(unit.hex) for each in game.in_hex(hex, Placeholder))
    hexes = {each.hex for each in stacks if each.side != unit.side}
    return tuple(hex for hex in within_reach_of_a_search(game, unit.location) if hex in hexes) if hexes else ()
